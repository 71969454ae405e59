import type { AppFolder } from './app-folder.ts';
import { type NodePackage, readPackage } from './node-package.ts';
import { entranceIn, fixedPortComment, portIn, storesIn } from './server-source.ts';
import { frontPage, type Stack } from './stack.ts';

type Start = Pick<Stack, 'kind' | 'description' | 'comments' | 'entrance'> &
  Pick<Stack['app'], 'start' | 'url' | 'env'>;

const serverFiles = ['server', 'src/server', 'app', 'index'].flatMap((name) =>
  ['js', 'mjs', 'cjs', 'ts'].map((ending) => `${name}.${ending}`),
);
const pageServers = /\b(react-scripts|react-router-serve|remix-serve|nuxt|serve|http-server)\b/;

export function nodeStack(folder: AppFolder): Stack | undefined {
  const found = readPackage(folder);
  const source = folder.text(/\.[cm]?[jt]sx?$|^bin\/www$/);
  const chosen = next(folder, found) ?? vite(found) ?? server(folder, found, source);
  if (!chosen) return undefined;
  const { start, url, env, ...about } = chosen;
  const { database, notes, ...stores } = storesIn(source);
  const app = { setup: found.setup, start, url, env: { ...env, ...stores.env } };
  return { ...about, app, database, notes, runtime: found.runtime };
}

function next(folder: AppFolder, { dependencies, scripts, exec }: NodePackage): Start | undefined {
  if (!dependencies.includes('next') || (scripts.start && !/\bnext\b/.test(scripts.start))) return undefined;
  // `next start` refuses a site that is exported.
  const isServed = scripts.build && !/output:\s*['"]export/.test(folder.text(/^next\.config\./));
  return {
    kind: 'next',
    description: 'a Next.js app',
    entrance: frontPage,
    start: `${exec} next ${isServed ? 'start' : 'dev'} --hostname 127.0.0.1 --port \${port}`,
    env: { NEXT_TELEMETRY_DISABLED: '1' },
  };
}

function vite({ dependencies, scripts, exec }: NodePackage): Start | undefined {
  const serves = /\bvite\b(?! build)/;
  const own = scripts.start ?? scripts.dev ?? scripts.preview ?? '';
  // An app with a server of its own may use Vite only to build.
  if (!dependencies.includes('vite') || !serves.test(own)) return undefined;
  return {
    kind: 'vite',
    description: 'a Vite app',
    entrance: frontPage,
    start: `${exec} vite${scripts.build ? ' preview' : ''} --host 127.0.0.1 --port \${port} --strictPort`,
    comments: scripts.build ? { start: 'Serves the build, which is what users get.' } : {},
  };
}

function server(folder: AppFolder, { scripts, run }: NodePackage, source: string): Start | undefined {
  const file = serverFiles.find((name) => /\.listen\(|\bserve\(/.test(folder.read(name)));
  const script = scripts.start ? 'start' : file ? undefined : ['serve', 'dev'].find((name) => scripts[name]);
  if (!script && !file) return undefined;
  const command = scripts[script ?? ''] ?? '';
  const inScript = /(?:\bPORT=|--port[ =]|\s-p )(\d{2,5})\b/.exec(command)?.[1];
  const inSource = /(?:\.listen\(\s*|\b(?:const|let|var) port\s*=\s*)(\d{2,5})\b/i.exec(source)?.[1];
  const isFramework = pageServers.test(command);
  const port = inScript ? portIn('', inScript) : portIn(source, isFramework ? undefined : inSource);
  const hasPages = folder.find(/(^|\/)index\.(html|ejs|pug|jade|hbs)$/).length > 0;
  return {
    kind: 'node',
    description: 'a Node server',
    ...port,
    start: script ? `${run} ${script}` : `node ${file}`,
    comments: { url: fixedPortComment },
    entrance: isFramework ? frontPage : entranceIn(source, hasPages),
  };
}
