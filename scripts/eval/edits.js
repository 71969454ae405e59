import fs from 'node:fs';
import path from 'node:path';
import { repository } from './cases.js';
import { UsageError } from './usage-error.js';

/** An app that others wrote is a package from npm, of which each build gets a copy under packages/. */
export const installed = (name) => path.join(repository, 'node_modules', name);

/** The new text of each file that a case changes. An edit sees what those before it have done. */
export function changedFiles({ name, folder, files, edits }) {
  const texts = new Map(Object.entries(files));
  for (const [index, { file, find, replace }] of edits.entries()) {
    const refuse = (why) => new UsageError(`Case ${name}, edit ${index + 1}: ${why}.`);
    const original = file.startsWith('packages/') ? installed(file.slice('packages/'.length)) : path.join(folder, file);
    if (!texts.has(file) && !fs.existsSync(original)) throw refuse(`there is no ${file}`);
    const text = texts.get(file) ?? fs.readFileSync(original, 'utf8');
    const at = text.indexOf(find);
    if (at < 0) throw refuse(`${file} does not have ${JSON.stringify(find)}`);
    if (text.includes(find, at + 1)) throw refuse(`${file} has ${JSON.stringify(find)} more than once`);
    if (find === replace) throw refuse('it changes nothing');
    texts.set(file, text.slice(0, at) + replace + text.slice(at + find.length));
  }
  return texts;
}
