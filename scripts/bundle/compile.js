import path from 'node:path';
import * as esbuild from 'esbuild';

export const forNode = { platform: 'node', format: 'esm', target: 'node24', splitting: true };
export const forPage = { platform: 'browser', format: 'iife', target: 'es2022' };

// Short lines keep the diff of an upgrade small.
export const minified = { minify: true, lineLimit: 500 };

/** Importing node:http reads each of its exports, which loads undici and HTTP/2: 40 ms of every start. */
export const lightHttp = {
  name: 'light-http',
  setup(build) {
    build.onResolve({ filter: /^(node:)?http$/ }, ({ kind }) =>
      kind === 'import-statement' ? { path: 'http', namespace: 'node' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'node' }, () => ({
      contents: "module.exports = process.getBuiltinModule('node:http');",
    }));
  },
};

/**
 * One esbuild run, in memory. Gives `files` as [path in dist/, text] and the `inputs` that left code in them.
 *
 * esbuild names a chunk after a hash of its content, so one edit would rename it and rewrite all that import it.
 * `nameChunk(module)` names it for the largest module that it holds.
 */
export async function compile(root, { nameChunk, ...options }) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: root,
    outdir: 'dist',
    chunkNames: 'chunk-[hash]',
    bundle: true,
    // Paths end up in the output, and must not depend on where a linked node_modules really is.
    preserveSymlinks: true,
    write: false,
    metafile: true,
    legalComments: 'none',
    logLevel: 'silent',
    ...options,
  });

  const names = new Map();
  for (const [file, { inputs, entryPoint }] of Object.entries(metafile.outputs)) {
    if (!hashedName.test(file)) continue;
    const [largest] = Object.keys(inputs).sort((a, b) => inputs[b].bytesInOutput - inputs[a].bytesInOutput);
    // A module that is imported both ways gets a chunk with its code and another that only exports it.
    const name = largest ? nameChunk(largest) : entryPoint ? `${nameChunk(entryPoint)}.lazy` : 'bundler-helpers';
    names.set(path.basename(file), `${name}.js`);
  }
  const rename = (text) => text.replace(new RegExp(hashedName, 'g'), (name) => names.get(name) ?? name);
  const inDist = (file) => path.relative(path.join(root, 'dist'), file).replaceAll(path.sep, '/');

  const files = outputFiles.map((file) => [rename(inDist(file.path)), rename(file.text)]);
  if (new Map(files).size < files.length) throw new Error('Two chunks were given the same name.');
  const inputs = Object.values(metafile.outputs).flatMap((output) =>
    Object.keys(output.inputs).filter((input) => output.inputs[input].bytesInOutput > 0),
  );
  return { files, inputs };
}

const hashedName = /chunk-[A-Z0-9]{8}\.js/;
