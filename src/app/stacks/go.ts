import path from 'node:path';
import { type AppFolder, shellWord } from './app-folder.ts';
import { entranceIn, fixedPortComment, portIn, storesIn } from './server-source.ts';
import type { Stack } from './stack.ts';

export function goStack(folder: AppFolder): Stack | undefined {
  if (!folder.nearest('go.mod')) return undefined;
  const mains = folder.find(/\.go$/).filter((name) => /^func main\(/m.test(folder.read(name)));
  const main =
    mains.find((name) => folder.read(name).includes('ListenAndServe')) ??
    mains.find((name) => /\b(server|web|api)\b/.test(name)) ??
    mains[0];
  if (!main) return undefined;
  const source = folder.text(/\.go$/);
  const flag = /flag\.\w+\((?:&[\w.]+,\s*)?"(port|addr|listen)"/.exec(folder.read(main))?.[1];
  const argument = flag ? ` -${flag} ${flag === 'port' ? '' : '127.0.0.1:'}\${port}` : '';
  const port = flag ? {} : portIn(source, /"(?:localhost|[\d.]*):(\d{2,5})"/.exec(source)?.[1]);
  const { env, database, notes } = storesIn(source);
  const target = path.dirname(main) === '.' ? '.' : shellWord(`./${path.dirname(main)}`);
  return {
    kind: 'go',
    description: 'a Go server',
    database,
    notes,
    comments: { url: fixedPortComment },
    app: {
      setup: `go build -o .proofgate/app ${target}`,
      start: `.proofgate/app${argument}`,
      url: port.url,
      env: { ...port.env, ...env },
    },
    entrance: entranceIn(source, source.includes('"html/template"')),
  };
}
