import type { Phase } from '../core/result.ts';
import { isExpectation } from '../steps/forms.ts';
import type { Step } from '../steps/step.ts';
import type { RequirementKind } from './requirements.ts';

export interface Label {
  value: string;
  line: number;
}

export interface Examples {
  line: number;
  columns: string[];
  rows: { line: number; cells: string[] }[];
}

export interface StepLists extends Record<Phase, Step[]> {
  /** `Covers:` lines, in which every word must be an id. */
  covers: Label[];
  /** Other text that may name requirements. */
  mentions: Label[];
  skip?: Label;
  examples?: Examples;
}

/** What the readers find, before ids are given out and names are resolved. */
export interface DraftRequirement {
  id?: string;
  kind: RequirementKind;
  text: string;
  line: number;
  parent?: DraftRequirement;
  /** The scenario that it would give, for a criterion. */
  check?: () => DraftScenario[];
  /** The steps that are written under it, if they can run by themselves. */
  steps?: () => DraftScenario | undefined;
}

export interface DraftScenario extends StepLists {
  id?: string;
  title: string;
  line: number;
  /** The requirement that it is written under. */
  parent?: DraftRequirement;
  derived?: boolean;
  /** Its place among the examples of an outline, from 1. */
  row?: number;
}

export interface Draft {
  title?: string;
  requirements: DraftRequirement[];
  scenarios: DraftScenario[];
}

/** For a title made from a scenario's own text. */
export const titleLength = 200;

/** It needs no model, and can fail. */
export function isRunnableCheck({ setup, main }: Pick<StepLists, 'setup' | 'main'>): boolean {
  return [...setup, ...main].every(({ instruction }) => instruction) && hasExpectation(main);
}

export const hasExpectation = (steps: Step[]) => steps.some(({ instruction }) => isExpectation(instruction));

export function emptyLists(): StepLists {
  return { setup: [], main: [], cleanup: [], covers: [], mentions: [] };
}
