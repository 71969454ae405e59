import fs from 'node:fs';
import path from 'node:path';

const maxFiles = 300;
const maxBytes = 512 * 1024;
const notSource = /^(\.|(node_modules|vendor|dist|build|out|coverage|qa|tests?|__tests__|e2e)$)|[._](test|spec)\./;

/** The files of an app, for guessing from. One that cannot be read counts as empty. */
export class AppFolder {
  readonly root: string;
  /** The top of the repository. */
  readonly top: string;

  constructor(root: string, top: string) {
    this.root = root;
    this.top = top;
  }

  has(name: string): boolean {
    return fs.existsSync(path.join(this.root, name));
  }

  read(name: string): string {
    try {
      const file = path.join(this.root, name);
      const stat = fs.statSync(file);
      return stat.isFile() && stat.size <= maxBytes ? fs.readFileSync(file, 'utf8').replace(/^\ufeff/, '') : '';
    } catch {
      return '';
    }
  }

  /** The first of these here or above, since a workspace keeps its lockfile at the top. */
  nearest(...names: string[]): string | undefined {
    for (let folder = this.root; ; folder = path.dirname(folder)) {
      const name = names.find((one) => fs.existsSync(path.join(folder, one)));
      if (name) return path.relative(this.root, path.join(folder, name));
      if (folder === this.top || folder === path.dirname(folder)) return undefined;
    }
  }

  /** As a workflow names it. */
  fromTop(name: string): string {
    return path.relative(this.top, path.join(this.root, name)) || '.';
  }

  /** Source files, the shallowest first. */
  find(pattern: RegExp): string[] {
    const found: string[] = [];
    const folders = ['.'];
    for (const [index, folder] of folders.entries()) {
      if (index >= maxFiles || found.length >= maxFiles) break;
      for (const entry of this.#entries(folder).filter(({ name }) => !notSource.test(name))) {
        const name = path.join(folder, entry.name);
        if (entry.isDirectory()) folders.push(name);
        else if (pattern.test(name)) found.push(name);
      }
    }
    return found.slice(0, maxFiles);
  }

  text(pattern: RegExp): string {
    return this.find(pattern)
      .map((name) => this.read(name))
      .join('\n');
  }

  #entries(folder: string): fs.Dirent[] {
    try {
      return fs.readdirSync(path.join(this.root, folder), { withFileTypes: true });
    } catch {
      return [];
    }
  }
}

/** A file name as one word of a shell command. */
export function shellWord(name: string): string {
  return /^[\w./@-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
}
