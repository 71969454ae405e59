import path from 'node:path';
import type { Environment } from '../app/environment.ts';
import { surroundingsOf } from '../app/surroundings.ts';
import type { AttemptName } from '../core/progress.ts';
import type { AttemptFiles } from '../evidence/layout.ts';
import { ScenarioState } from '../runtime/scenario-state.ts';
import { SentRequests } from './evidence/content.ts';
import { LocatorNotes } from './evidence/locator-notes.ts';
import type { EvidenceSettings } from './evidence/settings.ts';
import { wantsBodies, wantsPages } from './evidence/settings.ts';
import { StepPictures } from './evidence/step-pictures.ts';
import { Video } from './evidence/video.ts';
import { Visits } from './evidence/visits.ts';
import type { RunContext } from './run-context.ts';
import type { StepListener } from './step/listener.ts';
import { progressListener } from './step/listener.ts';

export interface AttemptOptions {
  run: RunContext;
  environment: Environment;
  name: AttemptName;
  files: AttemptFiles;
  evidence: EvidenceSettings;
}

/** A file for each browser that the attempt opens. */
function traceFiles({ run: { traceFolder }, files }: AttemptOptions): (() => string) | undefined {
  if (traceFolder === undefined) return undefined;
  const stem = path.join(traceFolder, files.ui('').replace('/ui/', '-').replace(/\/$/, '').replaceAll('/', '-'));
  let opened = 0;
  return () => `${stem}${++opened > 1 ? `-${opened}` : ''}.zip`;
}

/** One attempt at a scenario: its steps' state, and the evidence that listens to them. */
export class Attempt implements AttemptOptions {
  readonly run: RunContext;
  readonly environment: Environment;
  readonly name: AttemptName;
  readonly files: AttemptFiles;
  readonly evidence: EvidenceSettings;
  readonly state: ScenarioState;
  /** What a limit kept out of the evidence, and evidence that could not be gathered. */
  readonly gaps: Set<string>;
  readonly video: Video;
  readonly visits: Visits;
  readonly sent: SentRequests;
  readonly listeners: StepListener[];
  readonly #startedAt: number;

  private constructor(
    options: AttemptOptions,
    parts: Pick<Attempt, 'state' | 'gaps' | 'video' | 'visits'>,
    notes: LocatorNotes,
  ) {
    this.run = options.run;
    this.environment = options.environment;
    this.name = options.name;
    this.files = options.files;
    this.evidence = options.evidence;
    this.state = parts.state;
    this.gaps = parts.gaps;
    this.video = parts.video;
    this.visits = parts.visits;
    this.sent = new SentRequests(wantsBodies(options.evidence));
    this.#startedAt = parts.video.startedAt;
    this.listeners = [progressListener(options), this.video, notes, new StepPictures(this), this.visits, this.sent];
  }

  static async begin(options: AttemptOptions): Promise<Attempt> {
    const { run, environment, evidence } = options;
    const gaps = new Set<string>();
    const video = new Video(run.redactor);
    const visits = new Visits(wantsPages(evidence), gaps);
    const notes = new LocatorNotes();
    const state = await ScenarioState.begin(surroundingsOf(environment, run.drivers), {
      frameDrawn: evidence.video ? (jpeg) => video.add(jpeg) : undefined,
      keepsAssets: wantsPages(evidence),
      keepsBodies: wantsBodies(evidence),
      traceFile: traceFiles(options),
      pageMayGo: (browser) => visits.note(browser),
      targetFound: evidence.plainLocators ? (tab, target, use) => notes.note(tab, target, use) : undefined,
    });
    return new Attempt(options, { state, gaps, video, visits }, notes);
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }
}
