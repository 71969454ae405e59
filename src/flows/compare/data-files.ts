/** The files in which an app may keep its data, so that each start of a checkout finds them as the first did. */

import fs from 'node:fs';
import path from 'node:path';

const database = /\.(db|sqlite3?)(-wal|-shm|-journal)?$/;
const otherData = /\.(json|jsonl|ndjson|csv|txt|log)$/;
const notData = /^(\..*|node_modules|venv|vendor|dist|build|target)$/;

export class DataFiles {
  readonly #root: string;
  #first: Map<string, Buffer> | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** Whether a file that git does not track is likely what a run left behind. */
  static isLeftOver(name: string): boolean {
    return database.test(name) || /(^|\/)(data|db|store|state)(\/[^/]+)?\.(json|jsonl|ndjson)$/.test(name);
  }

  remember(): void {
    this.#first ??= new Map(this.#list().map((file) => [file, fs.readFileSync(file)]));
  }

  restore(): void {
    const first = this.#first;
    if (!first) return;
    for (const file of this.#list().filter((one) => !first.has(one))) fs.rmSync(file);
    for (const [file, content] of first)
      if (!fs.existsSync(file) || !fs.readFileSync(file).equals(content)) fs.writeFileSync(file, content);
  }

  /** It follows no link, so it never leaves the checkout. */
  #list(folder = this.#root): string[] {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return notData.test(entry.name) ? [] : this.#list(file);
      return entry.isFile() && (database.test(entry.name) || otherData.test(entry.name)) ? [file] : [];
    });
  }
}
