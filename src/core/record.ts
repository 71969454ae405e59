import type { Cause } from './cause.ts';
import type { Claim } from './claim.ts';
import type { Comparison } from './comparison.ts';
import type { Execution } from './execution.ts';
import type { Leak } from './leak.ts';
import type { Baseline } from './memory.ts';
import type { BrowserRecord } from './page.ts';
import type {
  Blocker,
  PlanUse,
  Repair,
  ScenarioResult,
  ScenarioType,
  ScenarioVerdict,
  Severity,
  SpecSummary,
  StepResult,
  Usage,
} from './result.ts';
import type { ShardRecord } from './shard.ts';
import type { SuiteRecord } from './suite.ts';

/** `observations.json`: all that the judge is given. The result is a function of it and of nothing else. */
/** Goes up when a saved claim could be judged otherwise than it was. The first release wrote none. */
export const judgingRules = 2;

export interface RunRecord {
  rules?: number;
  format: 1;
  startedAt: string;
  durationMs: number;
  settings: {
    audits: string[];
    ignore: IgnoreRule[];
    /** `--only` or `--shard` was given, so the run answers for its own scenarios. */
    partial: boolean;
    /** `--quick` was given. */
    quick?: true;
  };
  shard?: ShardRecord;
  /** A merge that lacks some of its parts. */
  shardsMissing?: boolean;
  /** Null for a run with no memory. */
  baseline: Baseline | null;
  base?: BaseRecord;
  /** One for each shard. */
  comparisons?: Comparison[];
  /** Likewise. */
  executions?: Execution[];
  suites?: SuiteRecord[];
  /** Present where the change's files were searched for credentials. */
  leaks?: Leak[];
  causes?: Cause[];
  /** What the config cites for expectations that it calls stale, and what code found there. */
  citations?: { spec: string; id: string; citation: string; found?: string }[];
  /** The files of a folder of specs that did not read as specs. */
  passedOver?: string[];
  /** Patterns for the paths of pages and requests, such as `/s/:key`. The first that fits is a path's route. */
  routes?: string[];
  /** The ids of what was found when a scenario ran once more, to settle a doubt about a finding. */
  secondLooks?: { spec: string; id: string; found: string[] }[];
  plans: PlanUse[];
  repairs: Repair[];
  /** Each start of the app that ended by itself. The judge says whose doing that was. */
  crashes?: Crash[];
  /** What is wrong beside the scenarios, such as a regression test that was changed. */
  objections?: Objection[];
  usage: Usage;
  specs: SpecRecord[];
  /** The SHA-256 of each evidence file and report, which ties them to these observations. */
  hashes: Record<string, string>;
}

export interface AttemptKey {
  spec: string;
  id: string;
  attempt: number;
}

export interface Ending {
  /** The start of a sentence, such as "The app exited with code 1". */
  how: string;
  log: string[];
}

export interface Crash extends Ending {
  /** The attempts that found it down when their steps were over. */
  during: AttemptKey[];
  /** The last attempt that had this start to itself, and left it running. */
  after?: AttemptKey;
}

/** What the commit that a change starts from was asked, and what it answered. */
export interface BaseRecord {
  commit: string;
  /** Why it could not be run. */
  unavailable?: string;
  /** The new requirements, where `--require-red` was given. */
  mustBeRed: { spec: string; id: string; scenarios: { spec: string; id: string }[] }[];
  scenarios: {
    spec: string;
    id: string;
    verdict: ScenarioVerdict;
    failedAt?: string;
    blocker?: string;
    notRed?: string;
  }[];
  /** Present where it stands in for a baseline. */
  findings?: { id: string; severity: Severity }[];
}

export interface Objection {
  verdict: 'fail' | 'blocked' | 'pass-with-risks';
  reason: string;
}

export interface IgnoreRule {
  rule?: string;
  id?: string;
  route?: string;
  element?: string;
  reason: string;
}

export interface SpecRecord extends SpecSummary {
  /** Its path from the config, by which the memory knows it. */
  key?: string;
  /** Lines that read as steps and are in no scenario. */
  leftOut?: { line: number; text: string; why: string }[];
  /** Its folder in the proof. */
  folder: string;
  requirements: { id: string; text: string; line: number }[];
  scenarios: ScenarioRecord[];
}

export interface ScenarioRecord extends Pick<ScenarioResult, 'id' | 'title' | 'line' | 'covers' | 'replay'> {
  /** False for one that `--only` or `--shard` left out, and for those of a draft. */
  selected: boolean;
  /** Why a `Skip:` line sets it aside. */
  skipped?: string;
  /** That line has no date. */
  skippedForGood?: true;
  /** Changes with its steps. */
  fingerprint?: string;
  attempts: AttemptRecord[];
}

/** Something that an attempt did not put to the real thing. It changes no verdict. */
export interface Caveat {
  what: string;
  why: string;
  file?: string;
  line?: number;
  /** The request that a stub answered. */
  stub?: string;
}

export interface AttemptRecord {
  caveats?: Caveat[];
  attempt: number;
  /** What stopped it from being checked. A crash may too, which `judgeSteps` says. */
  blockedBy: Blocker | null;
  /** What each audit of the attempt's content found, under that audit's field. */
  inspections?: Record<string, unknown>;
  /** A step ran out of time, and the machine had next to none to give. */
  busy?: true;
  /** The app had ended by itself when the steps were over. */
  crash?: Ending;
  steps: StepRecord[];
  durationMs: number;
  cuts: string[];
  browser?: BrowserRecord;
}

export interface StepRecord extends StepResult {
  /** What the step exercised, which decides the transcript that it is written to. */
  type?: ScenarioType;
  claim?: Claim;
  /** Redaction or a cut took away what the claim turned on, so it cannot be judged again. */
  claimWithheld?: true;
  steps?: StepRecord[];
  /** It had passed, until what the last action set off came in. */
  failedLate?: true;
  /** Noted only where a test is to be rendered. */
  plainLocator?: PlainLocator;
}

/** One of Playwright's own locators, with an exact name, that found the same elements as a target did. */
export interface PlainLocator {
  by: 'role' | 'label' | 'placeholder' | 'text';
  role?: string;
  inside?: PlainLocator;
}

/** Steps in the order that they ran, those of journeys included. */
export function allSteps<T extends { steps?: T[] }>(steps: T[]): T[] {
  return steps.flatMap((step) => [step, ...allSteps(step.steps ?? [])]);
}
