import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import { displayPath } from '../core/text/text-file.ts';

const tests = z.object({
  runner: z.string(),
  passed: z.int(),
  failed: z.int(),
  skipped: z.int(),
  rough: z.boolean().optional(),
});

/** Paths are relative to the config. */
const schema = z.object({
  format: z.literal(1),
  spec: z.string(),
  /** The folder of the config, from the top of the repository. */
  folder: z.string(),
  commit: z.string(),
  at: z.string(),
  /** Null for a file that must stay absent. The text is kept to show a diff. */
  files: z.record(z.string(), z.object({ hash: z.string(), text: z.string().optional() }).nullable()),
  outOfBounds: z.array(z.string()),
  /** Untracked files that runs of the acceptance leave behind. */
  leftovers: z.array(z.string()),
  criteria: z.array(
    z.object({ id: z.string(), title: z.string(), was: z.enum(['red', 'green']), tests: z.array(tests.nullable()) }),
  ),
  maxAttempts: z.int(),
  /** The repairs that failed. */
  attempts: z.array(z.object({ at: z.string(), commit: z.string(), log: z.string() })),
  green: z.object({ commit: z.string(), branch: z.string(), at: z.string() }).optional(),
});

export type Lock = z.output<typeof schema>;

const maxKeptText = 200_000;

export function lockedFile(text: string | undefined): Lock['files'][string] {
  return text === undefined
    ? null
    : { hash: hash('sha256', text), text: text.length <= maxKeptText ? text : undefined };
}

/** The locks of one config's contracts. */
export class Locks {
  readonly #store: string;
  readonly #folder: string;

  constructor(store: string, folder: string) {
    this.#store = store;
    this.#folder = folder;
  }

  all(): Lock[] {
    const locks = fs.globSync('*.lock.json', { cwd: this.#store }).map((name) => read(path.join(this.#store, name)));
    return locks.filter(({ folder }) => folder === this.#folder);
  }

  of(spec: string): Lock | undefined {
    return fs.existsSync(this.#fileOf(spec)) ? read(this.#fileOf(spec)) : undefined;
  }

  save(lock: Omit<Lock, 'folder'>): void {
    const file = this.#fileOf(lock.spec);
    fs.mkdirSync(this.#store, { recursive: true });
    fs.writeFileSync(`${file}.part`, `${JSON.stringify({ ...lock, folder: this.#folder }, null, 2)}\n`);
    fs.renameSync(`${file}.part`, file);
  }

  remove(spec: string): void {
    fs.rmSync(this.#fileOf(spec), { force: true });
  }

  #fileOf(spec: string): string {
    return path.join(this.#store, `${hash('sha256', path.posix.join(this.#folder, spec)).slice(0, 16)}.lock.json`);
  }
}

function read(file: string): Lock {
  let data: { format?: unknown } | undefined;
  try {
    data = JSON.parse(fs.readFileSync(file, 'utf8'));
    return schema.parse(data);
  } catch {
    const isNewer = Number(data?.format) > 1;
    const problem = isNewer
      ? 'needs a newer proofgate'
      : 'is corrupt. A person can delete it, and the contract then starts over';
    throw InputError.at({ file: displayPath(file) }, `This contract lock ${problem}.`);
  }
}
