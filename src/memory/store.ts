import fs from 'node:fs';
import path from 'node:path';
import { BlockedError, codeOf, messageOf } from '../core/errors.ts';
import { displayPath } from '../core/text/text-file.ts';
import { stateFile } from './state.ts';

/** Where the text of a state is kept. */
export interface Store {
  /** For messages. */
  name: string;
  /** Undefined only when it is certain that there is none. */
  read(): Promise<string | undefined>;
  /** Replaces the text with what `change` makes of the latest one, unless that is nothing. It may be asked twice. */
  update(change: (text: string | undefined) => Promise<string | undefined>): Promise<void>;
}

export function folderStore(folder: string): Store {
  const file = path.resolve(folder, stateFile);
  const name = displayPath(file);
  const read = async () => {
    try {
      return fs.readFileSync(file, 'utf8');
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw new BlockedError('state', `The state in ${name} cannot be read: ${messageOf(error)}.`);
    }
  };
  const update: Store['update'] = async (change) => {
    try {
      fs.mkdirSync(folder, { recursive: true });
      await whileLocked(path.join(folder, '.lock'), async () => {
        const text = await change(await read());
        if (text === undefined) return;
        const part = path.join(folder, '.incoming');
        try {
          fs.writeFileSync(part, text, { flush: true });
          fs.renameSync(part, file);
        } finally {
          fs.rmSync(part, { force: true });
        }
      });
    } catch (error) {
      if (error instanceof BlockedError) throw error;
      throw new BlockedError('state', `The state in ${name} cannot be written: ${messageOf(error)}.`);
    }
  };
  return { name, read, update };
}

/** SQLite is how Node reaches the system's file locks, which end with their process, however that ends. */
async function whileLocked(file: string, work: () => Promise<void>): Promise<void> {
  const { DatabaseSync } = await import('node:sqlite');
  const lock = new DatabaseSync(file, { timeout: 60_000 });
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
    await work();
  } finally {
    lock.close();
  }
}
