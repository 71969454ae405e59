import fs from 'node:fs';
import path from 'node:path';
import type { Claim } from '../core/claim.ts';
import { BlockedError } from '../core/errors.ts';
import type { Observation } from '../core/observation.ts';
import type { Rehearsed } from '../core/record.ts';
import type { ScenarioType } from '../core/result.ts';
import { displayPath, isInside } from '../core/text-file.ts';
import type { RunnableStep, Text } from '../steps/step.ts';
import { fillText, type Lookup } from '../steps/template.ts';
import type { Attempt } from './attempt.ts';

/** One step while it runs: what it needs, and what it has found so far. */
export class StepContext {
  readonly attempt: Attempt;
  readonly step: RunnableStep;
  readonly lookup: Lookup;
  readonly timeoutMs: number;
  readonly exhibits: Observation[] = [];
  type: ScenarioType | undefined;
  expected = '';
  actual = '';
  claim: Claim | undefined;
  /** Set in a rehearsal. */
  readonly rehearsed: Rehearsed | undefined;
  /** A result that fails the step unless a later one reads this subject. */
  unread: { subject: 'status' | 'exit-code'; problem: string; pageMayExplain?: boolean } | undefined;

  constructor(attempt: Attempt, step: RunnableStep) {
    const { config } = attempt.run;
    const isCommand = step.instruction.kind === 'run' || step.instruction.kind === 'shell';
    this.attempt = attempt;
    this.step = step;
    this.rehearsed = attempt.gathering.rehearsal ? {} : undefined;
    this.lookup = attempt.variables.lookup;
    this.timeoutMs = step.within ?? config[isCommand ? 'command-timeout' : 'step-timeout'];
  }

  text({ template }: Text): string {
    return fillText(template, this.lookup);
  }

  /** Adds evidence. While polling, a later observation of the same kind replaces the earlier. */
  show(observation: Observation): void {
    const index = this.exhibits.findIndex(({ kind }) => kind === observation.kind && kind !== 'http');
    if (index >= 0) this.exhibits[index] = observation;
    else this.exhibits.push(observation);
  }

  /** A file to upload: beside the config, beside the step's own file, or in the fixtures folder. */
  fixture(name: Text): string {
    const { root, fixtures } = this.attempt.run.config;
    const folder = path.resolve(root, fixtures);
    const wanted = this.text(name);
    const trusted = this.step.origin === 'repository';
    const found = [root, path.dirname(path.resolve(this.step.file)), folder]
      .map((base) => path.resolve(base, wanted))
      .filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile())
      .find((file) => trusted || (fs.existsSync(folder) && isInside(fs.realpathSync(folder), fs.realpathSync(file))));
    if (found) return found;
    const where = trusted
      ? `beside the config, beside the spec or in ${displayPath(folder)}`
      : `in ${displayPath(folder)}, the only folder open to this step`;
    throw new BlockedError('step-mistake', `There is no file "${wanted}" ${where}.`, { place: this.place });
  }

  get place() {
    return { file: this.step.file, line: this.step.line };
  }
}
