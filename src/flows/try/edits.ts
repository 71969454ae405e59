/** Tells when files of the project are edited. */

import fs from 'node:fs';
import path from 'node:path';
import { sleep } from '../../core/system/waiting.ts';
import { git } from '../../git/git.ts';

/** An editor saves in several writes. */
const settleMs = 50;
const notSource = /^(\..+|node_modules|vendor|venv|__pycache__)$/;
const editorsOwn = /(^|\/)(\.|#)[^/]*$|~$|\.(swp|tmp)$|(^|\/)\d+$/;
/** The app may write these itself, and each run would then set off the next. */
const mayBeData = /\.(db|sqlite3?|json|jsonl|ndjson|csv|txt|log|pid)(-wal|-shm|-journal)?$/;

function isReadableFolder(folder: string): boolean {
  try {
    fs.opendirSync(folder).closeSync();
    return true;
  } catch {
    return false;
  }
}

export class Edits {
  /** Set while the app is at work on our account. */
  isRunning = false;
  readonly #root: string;
  readonly #watchers = new Map<string, fs.FSWatcher>();
  readonly #pending = new Set<string>();
  #tracked = new Set<string>();
  #wake: (() => void) | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** Watches the project's folders, and those of these files. A recursive watch would take in all of node_modules. */
  watch(files: string[]): void {
    const tracked = git(this.#root, 'ls-files', '-z', '--', '*.json', '*.csv', '*.txt') ?? '';
    this.#tracked = new Set(tracked.split('\0').map((name) => path.resolve(this.#root, name)));
    for (const folder of [...this.#folders([this.#root]), ...files.map((file) => path.dirname(file))]) {
      if (this.#watchers.has(folder) || !isReadableFolder(folder)) continue;
      const watcher = fs.watch(folder, (_, name) => this.#note(path.join(folder, name ?? '')));
      this.#watchers.set(
        folder,
        watcher.on('error', () => this.#watchers.delete(folder)),
      );
    }
  }

  /** The files edited since the last call, once there are any. None if the signal has fired. */
  async next(signal: AbortSignal): Promise<string[]> {
    const wake = () => this.#wake?.();
    signal.addEventListener('abort', wake);
    let files: string[] = [];
    while (files.length === 0 && !signal.aborted) {
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#wake = resolve;
      if (this.#pending.size === 0) await promise;
      await sleep(settleMs);
      files = this.#unignored([...this.#pending]);
      this.#pending.clear();
    }
    signal.removeEventListener('abort', wake);
    return signal.aborted ? [] : files;
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #note(file: string): void {
    // A folder that is made anew, as by a change of branch, needs a new watcher.
    for (const [folder, watcher] of this.#watchers)
      if (folder === file || (folder === path.dirname(file) && path.basename(folder) === path.basename(file))) {
        watcher.close();
        this.#watchers.delete(folder);
      }
    const isData = this.isRunning && mayBeData.test(file) && !this.#tracked.has(file);
    if (editorsOwn.test(file) || notSource.test(path.basename(file)) || isData) return;
    this.#pending.add(file);
    this.#wake?.();
  }

  #unignored(files: string[]): string[] {
    const ignored =
      files.length > 0
        ? (git(this.#root, '-c', 'core.quotePath=false', 'check-ignore', '--', ...files.slice(0, 2000)) ?? '')
        : '';
    const names = new Set(ignored.split('\n'));
    return files.filter((file) => !names.has(file));
  }

  #folders(level: string[]): string[] {
    const inner = level
      .filter(isReadableFolder)
      .flatMap((folder) =>
        fs
          .readdirSync(folder, { withFileTypes: true })
          .flatMap((entry) =>
            entry.isDirectory() && !notSource.test(entry.name) ? path.join(folder, entry.name) : [],
          ),
      );
    return level.length === 0 ? [] : [...level, ...this.#folders(this.#unignored(inner))];
  }
}
