import fs from 'node:fs';
import path from 'node:path';
import { noticesFile } from './notices.js';

/** How `folder` differs from `files`, a map from path to text. */
export function differences(folder, files) {
  const present = new Set(filesIn(folder));
  return [...new Set([...files.keys(), ...present])].sort().flatMap((name) => {
    if (!files.has(name)) return [{ name, kind: 'extra' }];
    if (!present.has(name)) return [{ name, kind: 'missing' }];
    const file = path.join(folder, name);
    if (!fs.readFileSync(file).equals(Buffer.from(files.get(name)))) return [{ name, kind: 'changed' }];
    const runnable = process.platform === 'win32' || fs.statSync(file).mode & 0o100;
    return isProgram(files.get(name)) && !runnable ? [{ name, kind: 'not executable' }] : [];
  });
}

/** Renames only what changed into place, so that a process running from the folder never reads half a file. */
export function replaceFolder(folder, files) {
  const present = filesIn(folder);
  if (present.length && !present.includes(noticesFile)) {
    throw new Error(`${folder} holds files that are not a bundle. Choose an empty folder, or remove this one.`);
  }
  const found = differences(folder, files);
  const fresh = found.filter(({ kind }) => kind !== 'extra').map(({ name }) => name);

  fs.mkdirSync(folder, { recursive: true });
  const staging = fs.mkdtempSync(`${folder}.staging-`);
  try {
    for (const [index, name] of fresh.entries()) {
      const text = files.get(name);
      fs.writeFileSync(path.join(staging, String(index)), text, { mode: isProgram(text) ? 0o755 : 0o644 });
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    }
    for (const [index, name] of fresh.entries()) {
      fs.renameSync(path.join(staging, String(index)), path.join(folder, name));
    }
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  for (const { name, kind } of found) if (kind === 'extra') fs.rmSync(path.join(folder, name), { force: true });
}

function filesIn(folder) {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'));
}

function isProgram(text) {
  return text.startsWith('#!');
}
