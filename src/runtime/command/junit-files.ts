import fs from 'node:fs';
import path from 'node:path';

const usualPlaces = [
  '*.xml',
  '{,*/,*/*/,*/*/*/}{build/test-results/*,target/surefire-reports,test-results,reports}/*.xml',
];
const maxBytes = 50_000_000;

/** The XML files that a command has just written, where it names them or where runners put them. */
export function freshXml(folder: string, command: string, since: number): string[] {
  const named = command.match(/[\w./-]+\.xml\b/g) ?? [];
  // A walk of the project costs more than most commands do.
  const mayTest = /test|spec|check|verify|gradle|mvn|junit|make/i.test(command);
  const found = fs.globSync(mayTest ? usualPlaces : '*.xml', { cwd: folder, exclude: ['**/node_modules'] });
  return [...new Set([...named, ...found].map((name) => path.resolve(folder, name)))].flatMap((file) => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.mtimeMs >= since && stats.size < maxBytes ? [fs.readFileSync(file, 'utf8')] : [];
  });
}
