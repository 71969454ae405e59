import path from 'node:path';
import { buildDist } from './bundle/dist.js';
import { differences } from './bundle/folder.js';

const root = path.dirname(import.meta.dirname);

// The folder is compared, not `git diff`, which does not see a file that was never added.
const found = differences(path.join(root, 'dist'), await buildDist(root));
for (const { name, kind } of found) console.error(`dist/${name}: ${kind}`);
if (found.length) {
  console.error('dist/ does not match the source. Run `npm run bundle` and commit the result.');
  process.exitCode = 1;
} else {
  console.log('dist/ matches the source.');
}
