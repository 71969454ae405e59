import type { Budgets } from './budgets.ts';
import type { Cause } from './cause.ts';
import type { Change } from './change.ts';
import type { BlockerCode, FailureCode } from './codes.ts';
import type { Device } from './device.ts';
import type { BlockedError, Place } from './errors.ts';
import type { LineRange } from './execution.ts';
import type { Baseline, Delta, FailureClass, QuarantineResult, TrendPoint } from './memory.ts';
import type { Observation } from './observation.ts';
import type { Box, BrowserRecord, Navigation, PageRecord } from './page.ts';
import type { SuiteResult } from './suite.ts';

/** `result.json`. Every report is rendered from it. Evidence paths are relative to the proof folder. */
export interface Result {
  format: 1;
  verdict: RunVerdict;
  /** Why the verdict is not `pass`, a sentence for each cause. They quote no body, row or log line. */
  reasons: string[];
  startedAt: string;
  durationMs: number;
  specs: SpecSummary[];
  scenarios: ScenarioResult[];
  suites: SuiteResult[];
  coverage: Coverage[];
  findings: Finding[];
  /** Findings that a rule in the config leaves out of the verdict. */
  ignored: (Finding & { reason: string; suspected?: true })[];
  /** Null for a run with no memory. */
  memory: {
    role: Baseline['role'];
    /** False for the run that sets the baseline. */
    compared: boolean;
    /** Open findings of this run's scenarios that it could not look at. */
    unchecked: number;
    /** The latest runs, ending with this one. */
    trend: TrendPoint[];
  } | null;
  quarantine: QuarantineResult[];
  /** Present for a run with no retry, video, unasked pictures or audits. */
  quick?: true;
  /** The commit that the change was compared with. */
  base: string | null;
  /** How it behaves otherwise than that commit, breaks first. */
  changes: Change[];
  /** How much went to both builds. Null where they were not compared. */
  compared: { scenarios: number; pages: number; impostors: number; variations: number } | null;
  /** Changed lines of product code that nothing executed. */
  untested: LineRange[];
  /** Changed files of product code whose runtime told nothing. */
  notMeasured: string[];
  /** Why checks failed, where that was looked for. */
  causes: Cause[];
  notExecuted: NotExecuted[];
  /** The scenarios whose prose ran as compiled steps. */
  plans: PlanUse[];
  repairs: Repair[];
  usage: Usage;
}

export interface PlanUse {
  spec: string;
  id: string;
  /**
   * `committed` is the plan beside the spec, and `pull-request` is that plan where the change under test edits it.
   * `compiled` was made in this run, and `kept` in an earlier one.
   */
  source: 'committed' | 'pull-request' | 'compiled' | 'kept';
  model: string;
  /** The copy in the proof. */
  file: string;
  diagnosis?: Diagnosis;
}

/** Of a step that failed while its plan was compiled. It changes no verdict. */
export interface Diagnosis {
  step: string;
  finding: 'app-is-wrong' | 'not-found';
  /** In a model's words. */
  why?: string;
  /** The pages that were looked at. */
  lookedAt: string[];
}

/** A model's proposal for a compiled action whose target is gone. It changes no verdict. */
export interface Repair {
  spec: string;
  id: string;
  line: number;
  from: string;
  to: string;
  /** Whether the whole scenario held when code ran it with the new action. */
  passes: boolean;
}

export interface Usage {
  modelCalls: number;
  /** Not counting what was read from or written to the cache. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** At list prices. Null for a model whose price is not known. */
  estimatedCostUsd: number | null;
}

export type RunVerdict = 'pass' | 'pass-with-risks' | 'fail' | 'blocked';
export type ScenarioVerdict = 'pass' | 'fail' | 'flaky' | 'partial' | 'not-verified' | 'blocked' | 'skipped';
export type StepStatus = 'passed' | 'failed' | 'skipped' | 'prose' | 'manual';
export type ScenarioType = 'api' | 'db' | 'ui' | 'mail' | 'static';
export type Phase = 'setup' | 'main' | 'cleanup';

export interface SpecSummary {
  /** Relative to the working directory, with forward slashes. */
  path: string;
  title: string;
  draft: boolean;
  budgets: Budgets;
}

export interface Blocker {
  kind: 'environment' | 'external';
  /** A proof of the first release has none. */
  code?: BlockerCode;
  reason: string;
  /** The log lines that show it. */
  log: string[];
}

export function blockerFrom({ code, message, log }: BlockedError): Blocker {
  return { kind: code === 'external' ? 'external' : 'environment', code, reason: message, log };
}

export interface StepResult {
  text: string;
  /** Present for a step of a journey; otherwise the line is the spec's. */
  file?: string;
  line: number;
  phase: Phase;
  expectation: boolean;
  /** The requirement ids in brackets at the end of the line. */
  proves: string[];
  /** For a step that a model compiled: the line of prose that it stands for, the words that an expectation checks, and the app's wording for those that only describe. */
  compiled?: { from: string; quote?: string; binds?: { words: string; to: string }[] };
  /** Present for an expectation on a stub's own answer, which proves nothing. */
  ofStub?: true;
  /** Present for the step that stands for a budget. */
  budget?: true;
  status: StepStatus;
  /** Why it failed. */
  code?: FailureCode;
  expected: string;
  actual: string;
  evidence: string[];
  /** Excerpts of the evidence, for reports to show inline. */
  exhibits: Observation[];
  /** From the start of the attempt, which is also the start of its video. */
  startMs: number;
  durationMs: number;
  /** The steps of the journey that this step follows. */
  steps?: StepResult[];
}

export interface AttemptResult {
  /** Counted from 1. */
  attempt: number;
  verdict: ScenarioVerdict;
  blockedBy: Blocker | null;
  /** How the app ended, if it did so by itself under this attempt. */
  crash?: string;
  /** The requests that stubs answered, if any did. */
  stubbed?: string[];
  steps: StepResult[];
  durationMs: number;
  /** What a limit kept out of the evidence, and evidence that could not be gathered. */
  cuts: string[];
  /** Present when a browser was used. */
  browser?: {
    pages: Pick<PageRecord, 'url' | 'title' | 'copy' | 'views' | 'sameAs'>[];
    navigations: Navigation[];
    errors: string[];
    files: BrowserRecord['files'];
  };
}

/** Shows the attempt that decided the verdict; `attempts` holds the others. */
export interface ScenarioResult extends AttemptResult {
  spec: string;
  id: string;
  title: string;
  line: number;
  covers: string[];
  types: ScenarioType[];
  /** The command that runs this scenario again. */
  replay: string;
  attempts: AttemptResult[];
  /** For one that failed, is flaky or was blocked. */
  class?: FailureClass;
  classNote?: string;
  /** Until then, its flakiness is out of the verdict. */
  quarantinedUntil?: string;
  /** For a failure or an external blocker, where the base commit was asked. */
  onBase?: 'introduced' | 'same';
}

export interface Coverage {
  spec: string;
  id: string;
  text: string;
  line: number;
  status: 'proven' | 'failed' | 'not-verified' | 'manual';
  scenarios: string[];
  evidence: string[];
}

export const severities = ['blocker', 'critical', 'major', 'minor', 'trivial'] as const;
export type Severity = (typeof severities)[number];

/** Major or worse. */
export function isMajor({ severity }: { severity: Severity }): boolean {
  return severities.indexOf(severity) <= severities.indexOf('major');
}

/** A scenario or a test that failed or is flaky. */
export function isFailure({ rule }: { rule: string }): boolean {
  return rule === 'scenario' || rule === 'test';
}

export interface Finding {
  id: string;
  /** The id of an audit, `scenario`, `test`, `skip`, or `change/` and the kind of a break. */
  rule: string;
  /** Which of the audit's checks, such as `color-contrast`. */
  check: string;
  severity: Severity;
  message: string;
  element: string;
  measured: string;
  required: string;
  routes: string[];
  /** The scenarios that met it. */
  scenarios: { spec: string; id: string }[];
  /** The cropped picture. */
  picture?: string;
  /** Where it is in the picture of a page. */
  outlines: { picture: string; device: Device; boxes: Box[] }[];
  /** Null without a baseline. */
  delta: Delta | null;
  /** How long it has been open. Null without a memory. */
  ageDays: number | null;
  failsRun?: boolean;
  /** The id under which it is told together with others of its cause. */
  group?: string;
  /** The places of a finding that has several, each with an id of its own. */
  parts?: Finding[];
  /** What the memory knew it as, before a pattern was known for its route. */
  formerIds?: string[];
  /** A measurement near its limit, which a busy machine alone could have caused. */
  mayBeNoise?: true;
  /** False for one that is only remembered, since this run did not make its check. */
  checked?: false;
  class?: FailureClass;
  evidence: string[];
}

export interface NotExecuted extends Partial<Place> {
  what: string;
  why: string;
}

/** The step that ended an attempt, inside a journey if that is where it was. */
export function failedStep(steps: StepResult[]): StepResult | undefined {
  const step = steps.find(({ status }) => status === 'failed');
  return (step?.steps && failedStep(step.steps)) ?? step;
}
