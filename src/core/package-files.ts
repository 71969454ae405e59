/** The one module that knows where proofgate's own files are. */

import path from 'node:path';

const runsFromSource = import.meta.filename.endsWith('.ts');

/** The bundle sits one folder below it, and this source file two. */
export const packageRoot = path.resolve(import.meta.dirname, runsFromSource ? '../..' : '..');

/** A file that ships as it is written, such as a prompt or a template. */
export function packageFile(name: string): string {
  return path.join(packageRoot, name);
}

/** A file that `npm run bundle` makes, such as a script for the page. A rendered test has its copies beside its runtime. */
export function builtFile(name: string): string {
  return path.join(runsFromSource ? packageFile('dist') : import.meta.dirname, name);
}
