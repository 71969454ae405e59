import fs from 'node:fs';
import { builtFile } from '../../core/package-files.ts';

const cache = new Map<string, string>();

function read(file: string): string {
  const source = cache.get(file) ?? fs.readFileSync(builtFile(file), 'utf8');
  cache.set(file, source);
  return source;
}

/** Wraps bundles in a function, so that their variables stay out of the page. Its value is what they `provide`. */
function enclosed(...sources: string[]): string {
  return `(() => { let provided; const provide = (value) => { provided = value; };\n${sources.join('\n;')}\n;return provided; })()`;
}

/** The code that runs in pages. It is evaluated and never added as a tag, which a strict CSP would refuse. */
export const scripts = {
  probe: () => enclosed(read('vendor/page/web-vitals.js'), read('page/probe.js')),
  engine: () => enclosed(read('page/engine.js')),
  mask: (secrets: string[]) => enclosed(`const secrets = ${JSON.stringify(secrets)}`, read('page/mask.js')),
  encoder: () => enclosed(read('vendor/page/mediabunny.js'), read('page/encoder.js')),
  // axe would otherwise register with a page's own module loader.
  axe: () => enclosed('const define = undefined, module = undefined', read('vendor/page/axe-core.js')),
};
