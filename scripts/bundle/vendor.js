import fs from 'node:fs';
import path from 'node:path';
import { compile, forNode, forPage, lightHttp, minified } from './compile.js';

/** Libraries that run in the page: either a file to copy, or a global name with what it should hold. */
const pageLibraries = {
  'axe-core': { copy: 'axe.min.js' },
  'web-vitals': { globalName: 'webVitals', exports: '*' },
  mediabunny: {
    globalName: 'Mediabunny',
    exports: '{ Output, WebMOutputFormat, BufferTarget, EncodedVideoPacketSource, EncodedPacket }',
  },
};

// CommonJS packages call `require` for Node's own modules, and an ES module has none.
const requireBanner =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";

// @actions/artifact imports unzip-stream for downloads, and that brings in `buffers`, which states no licence.
const withoutUnzip = {
  name: 'without-unzip',
  setup(build) {
    build.onResolve({ filter: /^unzip-stream$/ }, ({ path: name }) => ({ path: name, namespace: 'left-out' }));
    build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({
      contents: `export default {
        Extract() { throw new Error('unzip-stream is not bundled. Download with skipDecompress.'); },
      };`,
    }));
  },
};

// The cloud SDKs load these CommonJS packages with `import()`, where esbuild would give them only a default export.
const importedLazily = /^(@aws-sdk\/credential-providers|https-proxy-agent)$/;

export function vendorName(specifier) {
  return specifier.replace(/^@|\.[cm]?js$/g, '').replace(/[/:]/g, '-');
}

/** One file for each specifier, with all of its exports, so that it does not change with what our source uses. */
export function buildNodeLibraries(root, specifiers) {
  const wholePackages = {
    name: 'whole-packages',
    setup(build) {
      // The suffix makes esbuild treat the default export of a CommonJS package as Node does.
      build.onResolve({ filter: /^whole:/ }, ({ path: entry }) => ({ path: `${entry}.mjs`, namespace: 'whole' }));
      build.onResolve({ filter: importedLazily }, ({ path: name, kind }) =>
        kind === 'dynamic-import' ? { path: `whole:${name}.mjs`, namespace: 'whole' } : undefined,
      );
      build.onLoad({ filter: /./, namespace: 'whole' }, async ({ path: entry }) => ({
        contents: await reexport(entry.slice('whole:'.length, -'.mjs'.length)),
        resolveDir: root,
      }));
    },
  };
  return compile(root, {
    ...forNode,
    ...minified,
    outdir: 'dist/vendor',
    entryPoints: specifiers.map((specifier) => ({ in: `whole:${specifier}`, out: vendorName(specifier) })),
    banner: { js: requireBanner },
    plugins: [lightHttp, wholePackages, withoutUnzip],
    nameChunk: (module) =>
      `shared-${vendorName(module.replace(/^.*node_modules\/|^whole:|\/(dist[\w-]*|lib|esm|index)\b/g, ''))}`,
  });
}

/** `export *` finds no names in a CommonJS package, so Node is asked which it has. */
async function reexport(specifier) {
  const names = Object.keys(await import(specifier)).filter((name) => /^(?!__esModule$)[\w$]+$/.test(name));
  return `export { ${names.join(', ')} } from '${specifier}';`;
}

export async function buildPageLibraries(root) {
  const installed = Object.entries(pageLibraries).filter(([name]) =>
    fs.existsSync(path.join(root, 'node_modules', name)),
  );
  const parts = await Promise.all(installed.map(([name, library]) => buildPageLibrary(root, name, library)));
  return { files: parts.flatMap((part) => part.files), inputs: parts.flatMap((part) => part.inputs) };
}

function buildPageLibrary(root, name, { copy, globalName, exports }) {
  const file = `vendor/page/${name}.js`;
  if (copy) {
    const source = `node_modules/${name}/${copy}`;
    return { files: [[file, fs.readFileSync(path.join(root, source), 'utf8')]], inputs: [source] };
  }
  return compile(root, {
    ...forPage,
    ...minified,
    outdir: undefined,
    outfile: `dist/${file}`,
    stdin: { contents: `export ${exports} from '${name}';`, resolveDir: root },
    globalName,
    // esbuild declares a `var`, which is local when the script is evaluated inside a function.
    footer: { js: `globalThis.${globalName} = ${globalName};` },
  });
}
