import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { compile, forNode, forPage, lightHttp } from './compile.js';
import { vendorName } from './vendor.js';

const entries = {
  cli: 'src/cli/cli.ts',
  triage: 'src/actions/triage.ts',
  verify: 'src/actions/verify.ts',
  validate: 'src/actions/validate.ts',
};

// These read their own files at run time and do not survive bundling.
const unbundled = /^(playwright-core|lighthouse)(\/|$)/;

/** Every chunk sits directly in dist/, so that `import.meta.dirname` is the same in all of them. */
export async function buildNodeCode(root) {
  const specifiers = new Set();
  const pointAtVendor = {
    name: 'vendor',
    setup(build) {
      build.onResolve({ filter: /^[^./]/ }, ({ path: specifier, kind }) => {
        if (kind === 'entry-point' || isBuiltin(specifier)) return undefined;
        if (unbundled.test(specifier)) return { external: true };
        specifiers.add(specifier);
        return { path: `./vendor/${vendorName(specifier)}.js`, external: true };
      });
    },
  };
  const { files, inputs } = await compile(root, {
    ...forNode,
    entryPoints: entries,
    plugins: [lightHttp, pointAtVendor],
    nameChunk: (module) => module.replace(/^src\/|\.\w+$/g, '').replace(/[/:]/g, '-'),
  });
  return {
    files: files.map(([name, text]) => [name, name === 'cli.js' ? withShebang(text) : text]),
    inputs,
    specifiers: [...specifiers].sort(),
  };
}

/** Scripts that are evaluated in the page under test. */
export function buildPageScripts(root) {
  const sources = fs.globSync('src/**/*.entry.ts', { cwd: root }).sort();
  return compile(root, {
    ...forPage,
    entryPoints: sources.map((source) => ({ in: source, out: `page/${path.basename(source, '.entry.ts')}` })),
  });
}

function withShebang(text) {
  return text.startsWith('#!') ? text : `#!/usr/bin/env node\n${text}`;
}
