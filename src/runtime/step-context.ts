import fs from 'node:fs';
import path from 'node:path';
import { BlockedError, type Place } from '../core/errors.ts';
import { displayPath, isInside } from '../core/text/text-file.ts';
import { type Instruction, traitsOf } from '../steps/forms.ts';
import type { Target, Text } from '../steps/step.ts';
import { fillText, type Lookup } from '../steps/template.ts';
import type { ScenarioState } from './scenario-state.ts';
import type { Surroundings } from './surroundings.ts';

/** A step as the runtime takes it, whether it was read from a spec or called from a rendered test. */
export interface StepToPerform {
  instruction: Instruction;
  within?: number;
  throughout?: number;
  /** What a later step says must never appear. */
  watchFor?: Target[];
  /** Where it is written, for messages. */
  place?: Place;
  /** The folder of its file, for a step of the repository. Any other step may upload from the fixtures folder alone. */
  trustedFolder?: string;
}

/** What one step works with. Nothing is written to it: a step returns what it found. */
export class StepContext {
  readonly state: ScenarioState;
  readonly surroundings: Surroundings;
  readonly step: StepToPerform;
  readonly place: Place | undefined;
  readonly lookup: Lookup;
  readonly timeoutMs: number;

  constructor(state: ScenarioState, step: StepToPerform) {
    const { commandMs, stepMs } = state.surroundings.timeouts;
    this.state = state;
    this.surroundings = state.surroundings;
    this.step = step;
    this.place = step.place;
    this.lookup = state.variables.lookup;
    this.timeoutMs = step.within ?? (traitsOf(step.instruction).gives.includes('command') ? commandMs : stepMs);
  }

  text({ template }: Text): string {
    return fillText(template, this.lookup);
  }

  /** A file to upload: beside the config, beside the step's own file, or in the fixtures folder. */
  file(name: Text): string {
    const { root, fixtures } = this.surroundings.folders;
    const { trustedFolder } = this.step;
    const wanted = this.text(name);
    const isFixture = (file: string) =>
      fs.existsSync(fixtures) && isInside(fs.realpathSync(fixtures), fs.realpathSync(file));
    const found = [root, trustedFolder ?? root, fixtures]
      .map((base) => path.resolve(base, wanted))
      .filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile())
      .find((file) => trustedFolder !== undefined || isFixture(file));
    if (found) return found;
    const where =
      trustedFolder === undefined
        ? `in ${displayPath(fixtures)}, the only folder open to this step`
        : `beside the config, beside the spec or in ${displayPath(fixtures)}`;
    throw new BlockedError('step-mistake', `There is no file "${wanted}" ${where}.`, { place: this.place });
  }
}
