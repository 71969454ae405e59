// What a rendered test takes into a project. It is CommonJS, which tests of either module kind can import.
import { isBuiltin } from 'node:module';
import { compile, minified } from './compile.js';
import { noticesFile, renderNotices } from './notices.js';

const asCommonJs = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
  ...minified,
};

/** Each is a file of its own, which only the tests that need it take. */
const libraries = ['json-p3', 'mysql2', 'parse5', 'pg', 'postal-mime', 'smtp-server', 'socks'];

const pointAtLibraries = {
  name: 'libraries',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path: name, kind }) =>
      kind !== 'entry-point' && !isBuiltin(name) && libraries.includes(name)
        ? { path: `./vendor/${name}.cjs`, external: true }
        : undefined,
    );
  },
};

// tough-cookie imports the list of public suffixes, which is half of the bundle, for a jar that we do not use.
const withoutSuffixList = {
  name: 'without-suffix-list',
  setup(build) {
    build.onResolve({ filter: /^tldts$/ }, ({ path }) => ({ path, namespace: 'left-out' }));
    build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({
      contents: "export function getDomain() { throw new Error('tldts is not bundled'); }",
    }));
  },
};

/** `pageInputs` are those of the page libraries that go with it. */
export async function buildTestRuntime(root, pageInputs) {
  const outdir = 'dist/runtime';
  const parts = [
    await compile(root, {
      ...asCommonJs,
      outdir,
      entryPoints: ['src/fixture/playwright.ts', 'src/fixture/webdriverio.ts'],
      external: ['@playwright/test', 'webdriverio'],
      // A library's import() would load it as an ES module, whose names Node can only guess.
      supported: { 'dynamic-import': false },
      plugins: [pointAtLibraries, withoutSuffixList],
    }),
    await compile(root, {
      ...asCommonJs,
      outdir: `${outdir}/vendor`,
      entryPoints: libraries.map((name) => ({ in: `whole:${name}`, out: name })),
      plugins: [requiredWhole(root)],
    }),
  ];
  const inputs = parts.flatMap((part) => part.inputs);
  const notices = renderNotices(root, [...inputs, ...pageInputs.filter((input) => !input.includes('mediabunny'))]);
  return { files: [...parts.flatMap((part) => part.files), [`runtime/${noticesFile}`, notices]], inputs };
}

/** What runs in other processes than ours: the reader of SQLite, and the meter inside an app. */
export function buildProcessScripts(root) {
  const entryPoints = {
    'sqlite-reader': 'src/runtime/database/sqlite-reader.ts',
    'node-meter': 'src/run/coverage/node-meter.ts',
  };
  return compile(root, { ...asCommonJs, entryPoints });
}

const requiredWhole = (root) => ({
  name: 'required-whole',
  setup(build) {
    build.onResolve({ filter: /^whole:/ }, ({ path }) => ({ path: path.slice('whole:'.length), namespace: 'whole' }));
    build.onLoad({ filter: /./, namespace: 'whole' }, ({ path: name }) => ({
      // Our bundle takes `default` to be the whole of a CommonJS module.
      contents:
        name === 'postal-mime'
          ? `module.exports = require('${name}').default;`
          : `module.exports = require('${name}');`,
      resolveDir: root,
    }));
  },
});
