import fs from 'node:fs';
import path from 'node:path';
import { displayPath } from '../core/text/text-file.ts';
import { stateFile } from '../memory/state.ts';

/** The folders of memory at or under those given, by name. A checkout of the state branch has one for each app. */
export function projectsIn(folders: string[]): Map<string, string> {
  const found = folders.flatMap((folder) => {
    const files = fs.globSync(`**/${stateFile}`, { cwd: folder, exclude: ['**/node_modules'] }).sort();
    return files.length ? files.map((file) => path.resolve(folder, path.dirname(file))) : [path.resolve(folder)];
  });
  return new Map(found.map((folder) => [displayPath(folder), folder]));
}
