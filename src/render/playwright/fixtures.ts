/** The files under templates/playwright, which go into a project as they are. */
import fs from 'node:fs';
import path from 'node:path';

export const helpers = {
  app: ['app', 'fixture', 'onApp', 'projectFile', 'unset', 'withAppHeaders'],
  browser: [
    'emptyErrorPage',
    'forgetResponses',
    'landing',
    'lastResponse',
    'responsesIn',
    'responseTo',
    'useDevice',
    'useHeaders',
    'useSlowNetwork',
  ],
  checks: ['brokenImages', 'consoleErrors', 'failedRequests', 'linksOn', 'overflowOf', 'smallTapTargets'],
  commands: ['run', 'shell'],
  database: ['query'],
  gestures: ['choose', 'download', 'longPress', 'press', 'setChecked', 'upload'],
  http: ['basic', 'brokenLinks', 'cookie', 'cookieGaps', 'fileIn', 'follow', 'formData', 'header', 'headerGaps'],
  json: ['json', 'jsonAll', 'jsonCount'],
  mail: ['openEmail', 'openInbox'],
  region: ['checkExit', 'proxyAt'],
  targets: ['anyOf', 'byField', 'byName', 'byRole', 'byText', 'containing', 'frame', 'propertyOf', 'shown', 'textOf'],
  values: [
    'address',
    'amount',
    'asText',
    'captured',
    'decoded',
    'matchable',
    'wholeUrl',
    'folded',
    'found',
    'freshName',
    'holding',
    'inCss',
    'inJson',
    'inPattern',
    'oneOf',
    'pathOf',
    'scalar',
    'stored',
  ],
  totp: ['totp'],
  waiting: ['eventually', 'steadily', 'throughout'],
} as const;

export type Helper = (typeof helpers)[keyof typeof helpers][number];

const types: Record<string, string[]> = {
  app: ['Answer', 'SavedFile'],
  commands: ['Finished'],
  database: ['Rows'],
  mail: ['Email'],
};

/** What to import from each fixture. A test with a browser takes `test` from one too. */
export function importsFor(used: string[], usesBrowser: boolean): [file: string, names: string[]][] {
  const imports = Object.entries(helpers).map(([file, names]): [string, string[]] => [
    file,
    [
      ...(types[file] ?? []).filter((name) => used.includes(name)).map((name) => `type ${name}`),
      ...[
        ...names.filter((name) => used.includes(name)),
        ...(file === 'browser' && usesBrowser ? ['test'] : []),
      ].sort(),
    ],
  ]);
  return imports.filter(([, names]) => names.length > 0);
}

/** The bundle sits one folder below the package, and this source file three. */
function read(name: string): string {
  const root = path.resolve(import.meta.dirname, import.meta.filename.endsWith('.ts') ? '../../..' : '..');
  return fs.readFileSync(path.join(root, 'templates/playwright', `${name}.ts`), 'utf8');
}

/** The named fixtures and all that they import, but for the settings, which are written for each project. */
export function fixtureFiles(names: string[]): [name: string, text: string][] {
  const files = new Map(names.map((name) => [name, '']));
  for (const name of files.keys()) {
    const text = read(name);
    files.set(name, text);
    for (const [, needed = ''] of text.matchAll(/ from '\.\/(\w+)\.js'/g))
      if (needed !== 'settings' && !files.has(needed)) files.set(needed, '');
  }
  return [...files].sort(([a], [b]) => (a < b ? -1 : 1));
}
