/** A front end whose API is another process: two scripts of one package, or two packages. */

import path from 'node:path';
import { AppFolder, shellWord } from './app-folder.ts';
import { type NodePackage, readPackage } from './node-package.ts';
import { fixedPortComment, storesIn, variablesRead } from './server-source.ts';
import { frontPage, type Stack } from './stack.ts';

/** One of the two, and the folder that it runs in. */
interface Part {
  name: string;
  folder: AppFolder;
  manifest: NodePackage;
}

const sourceFile = /\.[cm]?[jt]sx?$/;
const frontServers = ['vite', 'next', 'react-scripts'];
const apiLibraries = /^(express|fastify|koa|hono|@nestjs\/core|@hapi\/hapi|json-server)$/;
const apiScript = /^((start|dev):)?(api|server|backend)$|^(api|server|backend):(start|dev)$/;
const namesApi = /(^|_)(API|BACKEND|SERVER|PROXY)(_|$)/;
const localAddress = /https?:\/\/(?:localhost|127\.0\.0\.1):(\d{2,5})/;

const frontServerOf = ({ manifest }: Part) => frontServers.find((name) => manifest.dependencies.includes(name));
const inFolder = ({ name }: Part, command: string) => (name === '.' ? command : `cd ${shellWord(name)} && ${command}`);

function partsOf(root: AppFolder): Part[] {
  const names = root.find(/^([^/]+\/){0,2}package\.json$/).map((file) => path.dirname(file));
  return names.map((name) => {
    const folder = new AppFolder(path.join(root.root, name), root.top);
    return { name, folder, manifest: readPackage(folder) };
  });
}

function apiBeside(front: Part, parts: Part[]): (Part & { script: string }) | undefined {
  const isServer = ({ folder, manifest }: Part) =>
    manifest.dependencies.some((name) => apiLibraries.test(name)) || /\.listen\(/.test(folder.text(sourceFile));
  const scriptOf = ({ manifest }: Part) => ['start', 'dev'].find((name) => manifest.scripts[name]);
  const apart = parts.find(
    (part) => part !== front && part.name !== '.' && !frontServerOf(part) && scriptOf(part) && isServer(part),
  );
  if (apart) return { ...apart, script: scriptOf(apart) ?? '' };
  const holder = [front, ...parts.filter(({ name }) => name === '.')].flatMap((part) => {
    const { scripts } = part.manifest;
    const script = Object.keys(scripts).find(
      (name) => apiScript.test(name) && !/\b(vite|next)\b/.test(scripts[name] ?? ''),
    );
    return script ? { ...part, script } : [];
  });
  return holder[0];
}

export function frontAndApiStack(root: AppFolder): Stack | undefined {
  const parts = partsOf(root);
  const front = parts.find(frontServerOf);
  const api = front && apiBeside(front, parts);
  if (!front || !api) return undefined;
  const frontSource = `${front.folder.text(sourceFile)}\n${front.folder.read('package.json')}`;
  const apiSource = api.folder.text(sourceFile);
  const origin = originOf(apiSource, frontSource);
  const link = linkOf(frontSource, apiSource, origin.host, origin.port);
  const apiEnv = { ...link.apiEnv, ...origin.env };
  const { database, notes, env: stores } = storesIn(apiSource);
  const port = origin.port ?? '${port}';
  return {
    kind: 'front-and-api',
    description: 'a front end with an API of its own',
    entrance: frontPage,
    app: {
      setup: setUpOf([...parts.filter(({ name }) => name === '.'), front, api]),
      start: inFolder(front, startOf(front, port)),
      url: origin.host === 'localhost' || origin.port ? `http://${origin.host}:${port}` : undefined,
      env: { PORT: port, ...link.frontEnv, ...stores },
    },
    services: {
      api: {
        start: inFolder(api, `${api.manifest.run} ${api.script}`),
        port: link.port,
        env: Object.keys(apiEnv).length > 0 ? apiEnv : undefined,
      },
    },
    comments: {
      start: "The development server, since a build would fix the API's address.",
      url: origin.port
        ? `The API's CORS rule names this address. ${fixedPortComment}`
        : 'The API allows, or sets its cookies for, "localhost" and not 127.0.0.1.',
    },
    database,
    notes,
    runtime: front.manifest.runtime,
  };
}

/** One install serves all the packages of a workspace. */
function setUpOf(parts: Part[]): string {
  const [first] = parts;
  const isWorkspace =
    first?.name === '.' &&
    (first.folder.has('pnpm-workspace.yaml') || /"workspaces"/.test(first.folder.read('package.json')));
  const installing = isWorkspace ? [first] : parts.filter(({ manifest }) => manifest.dependencies.length > 0);
  const commands = installing.map((part) =>
    part.name === '.' ? part.manifest.install : `(${inFolder(part, part.manifest.install)})`,
  );
  return [...new Set(commands)].join(' && ');
}

function startOf(front: Part, port: string): string {
  const { exec } = front.manifest;
  const server = frontServerOf(front);
  if (server === 'vite') return `${exec} vite --host 127.0.0.1 --port ${port} --strictPort`;
  return server === 'next' ? `${exec} next dev --hostname 127.0.0.1 --port ${port}` : `${exec} react-scripts start`;
}

/** Where the page must be for the API to answer it, and to keep its cookies. */
function originOf(
  apiSource: string,
  frontSource: string,
): { host: string; port?: string; env: Record<string, string> } {
  const variable = variablesRead(apiSource).find((name) =>
    /CORS|(CLIENT|FRONTEND|FRONT|WEB|ALLOWED)_(URL|ORIGINS?)/.test(name),
  );
  const [rule = '', fixed] = /origin\b[^\n;]{0,80}?\/\/localhost:(\d{2,5})?/i.exec(apiSource) ?? [];
  const callsLocalhost = /(fetch|axios[.\w]*|baseURL|BASE_URL|API_URL|apiUrl)\b[^\n;]{0,80}?\/\/localhost:/.test(
    frontSource,
  );
  return {
    host: rule || callsLocalhost ? 'localhost' : '127.0.0.1',
    port: variable ? undefined : fixed,
    env: variable ? { [variable]: '${url}' } : {},
  };
}

/** How the front end finds the API: by a variable, or at a port that its source spells out. */
function linkOf(frontSource: string, apiSource: string, host: string, frontPort: string | undefined) {
  const isForPages = (name: string) => Number(/^(VITE|REACT_APP|NEXT_PUBLIC)_/.test(name));
  const named = variablesRead(frontSource)
    .filter((name) => namesApi.test(name) && !/AUTH0|OKTA|COGNITO/.test(name))
    .sort((a, b) => isForPages(b) - isForPages(a));
  const ownPort =
    ['API_PORT', 'BACKEND_PORT', 'SERVER_PORT', 'PORT'].find((name) => variablesRead(apiSource).includes(name)) ??
    'PORT';
  const apiEnv = { [ownPort]: '${api.port}' };
  const address = named.find((name) => /_(URL|URI|ORIGIN|TARGET|BASE)$/.test(name));
  if (address) {
    const [, folder = ''] = new RegExp(`${address}[^\\n]{0,20}?//[\\w.]+:\\d+(/[\\w/]*)`).exec(frontSource) ?? [];
    return { frontEnv: { [address]: `http://${host}:\${api.port}${folder}` }, apiEnv };
  }
  const portName = named.find((name) => name.endsWith('_PORT'));
  if (portName)
    return {
      frontEnv: { [portName]: '${api.port}' },
      apiEnv: variablesRead(apiSource).includes(portName) ? {} : apiEnv,
    };
  const ports = [...frontSource.matchAll(new RegExp(localAddress, 'g'))].map(([, port]) => port);
  const fixed = ports.find((port) => port !== frontPort);
  return { frontEnv: {}, apiEnv, port: fixed === undefined ? undefined : Number(fixed) };
}
