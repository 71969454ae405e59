import path from 'node:path';
import { parseArgs } from 'node:util';
import { buildDist } from './bundle/dist.js';
import { replaceFolder } from './bundle/folder.js';

const root = path.dirname(import.meta.dirname);

try {
  const { values } = parseArgs({ options: { out: { type: 'string', default: path.join(root, 'dist') } } });
  const files = await buildDist(root);
  replaceFolder(path.resolve(values.out), files);
  console.log(`Bundled ${files.size} files into ${path.relative('.', values.out) || '.'}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
