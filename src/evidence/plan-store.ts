import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder } from '../core/system/cache-folder.ts';
import { readTextFile } from '../core/text/text-file.ts';
import { printPlans, readPlans, type ScenarioPlan } from '../spec/plan/plan-file.ts';
import { sha256 } from './manifest.ts';

/** Outside the project, so that a change under test cannot bring plans that would pass for the gate's own. */
export function planStoreFolder(projectRoot: string): string {
  return path.join(cacheFolder(), 'plans', sha256(projectRoot).slice(0, 16));
}

/** Compiled plans, each in a file named by its key, so that the next run replays it and asks no model. */
export class PlanStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Newest first. What cannot be read is as good as not kept. */
  plansFor(spec: string, id: string): ScenarioPlan[] {
    const folder = this.#folderOf(spec, id);
    const files = fs.existsSync(folder)
      ? fs
          .readdirSync(folder)
          .filter((name) => name.endsWith('.md'))
          .map((name) => path.join(folder, name))
      : [];
    return files
      .toSorted((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs)
      .flatMap((file) => {
        try {
          return readPlans(readTextFile(file, 'plan'), file);
        } catch {
          return [];
        }
      });
  }

  keep(spec: string, plan: ScenarioPlan): void {
    const file = path.join(this.#folderOf(spec, plan.id), `${plan.key}.md`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    writeWhole(file, printPlans(path.basename(spec), [plan]));
  }

  #folderOf(spec: string, id: string): string {
    return path.join(this.#folder, sha256(`${spec}\n${id}`).slice(0, 16));
  }
}

/** A reader sees the old file or the new one, and never half of either. */
export function writeWhole(file: string, content: string): void {
  const part = `${file}.${process.pid}.part`;
  try {
    fs.writeFileSync(part, content);
    fs.renameSync(part, file);
  } finally {
    fs.rmSync(part, { force: true });
  }
}
