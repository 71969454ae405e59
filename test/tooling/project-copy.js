import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const root = path.join(import.meta.dirname, '../..');

/** The project's scripts in a folder of their own, beside the given source files. */
export function projectWith(t, files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-tooling-'));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  fs.cpSync(path.join(root, 'scripts'), path.join(folder, 'scripts'), { recursive: true });
  fs.symlinkSync(path.join(root, 'node_modules'), path.join(folder, 'node_modules'));

  const at = (name) => path.join(folder, name);
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  };
  for (const [name, text] of Object.entries({ 'package.json': '{ "type": "module" }', ...files })) write(name, text);
  return {
    at,
    write,
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    node: (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' }),
  };
}
