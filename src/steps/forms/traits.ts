import type { ScenarioType } from '../../core/result.ts';
import type { Source } from '../subjects.ts';

/** All that the rest of the product may know of a form. Nothing keeps a list of kinds. */
export interface Traits {
  /** The part of the app that it exercises, which decides the transcript that it is written to. */
  exercises: ScenarioType | null;
  /** What an earlier step must have left. */
  needs: Source | null;
  /** What it leaves for later steps to read. */
  gives: Source[];
  /** It goes to an address of the app. */
  needsApp: boolean;
  /** It is how the app is operated, and not what is asked of it. Editing one weakens no spec. */
  gesture: boolean;
  /** It fills in a part of a form. */
  enters: boolean;
  /** Whether it loads another page. A click may or may not. */
  navigates: 'always' | 'sometimes' | 'never';
  /** What it replaces. An error there fails the step, unless a later one reads it first. */
  replaces: 'status' | 'exit-code' | null;
  /** It may change the app's state. The control run of a plan leaves it out. */
  changesApp: boolean;
  /** There may be something new to see after it, so discovery looks. */
  showsMore: boolean;
  /** It looks again and again, until something has come or its time is up. */
  waits: boolean;
  /** It would also hold of a blank or dead page. */
  absence: boolean;
  /** It measures speed, so it runs alone and no rendered test can hold it. */
  timed: boolean;
  /** It sets what all scenarios share, so no other runs beside it. */
  alone: boolean;
  /** It takes the place of an answer, so a model may write it only where the spec asks for that. */
  pretends: boolean;
  /** How long it may take beyond its timeout before the page counts as hung. */
  allowanceMs: number;
  /** Whether it works on a native app, or why not. */
  onDevice: true | { obstacle: string };
  /** Who may write it. `people` is any origin, though no model is told of it. */
  writtenBy: 'anyone' | 'people' | 'repository';
  /** For a check with no expected value: what a line of prose must speak of for this to check it. */
  topic: RegExp | null;
}

export const needsBrowser = { obstacle: 'it needs a browser, or is not among the steps that a device can do' };

/** Of a step that does not touch the app. */
export const touchesNothing: Traits = {
  exercises: null,
  needs: null,
  gives: [],
  needsApp: false,
  gesture: false,
  enters: false,
  navigates: 'never',
  replaces: null,
  changesApp: false,
  showsMore: false,
  waits: false,
  absence: false,
  timed: false,
  alone: false,
  pretends: false,
  allowanceMs: 10_000,
  onDevice: true,
  writtenBy: 'anyone',
  topic: null,
};

/** Of a step that works on the page that is open. */
export const onPage: Traits = { ...touchesNothing, exercises: 'ui', needs: 'page', onDevice: needsBrowser };

/** A form, as its group declares it. */
export interface Row<Instruction> {
  pattern: string;
  example: string;
  description: string;
  /** Its method in a rendered test. Committed tests call it, so it never changes. */
  call: string;
  traits: Traits;
  /** The traits that depend on the step's values. */
  refine?(instruction: Instruction): Partial<Traits>;
}

/** A row for each kind of instruction, in the order in which the parser tries them. */
export type Rows<Instruction extends { kind: string }> = {
  [Kind in Instruction['kind']]: Row<Instruction & { kind: Kind }>;
};
