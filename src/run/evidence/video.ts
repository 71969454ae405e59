import type { AttemptRecord, StepRecord } from '../../core/record.ts';
import type { Redactor } from '../../core/text/redaction.ts';
import type { EncoderInput } from '../../page/api.ts';
import type { Attempt } from '../attempt.ts';
import type { StepListener } from '../step/listener.ts';
import { briefCause, inEvidenceTime } from './time-limit.ts';

const maxFrames = 600;

/** The frames and captions of one attempt's video. A long one keeps its length and loses smoothness. */
export class Video implements StepListener {
  /** The attempt's steps are timed from here too. */
  readonly startedAt = performance.now();
  readonly #redactor: Redactor;
  readonly #captions: EncoderInput<Buffer>['captions'] = [];
  #frames: EncoderInput<Buffer>['frames'] = [];
  #gapMs = 100;

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  get thinned(): boolean {
    return this.#gapMs > 100;
  }

  stepBegins({ startMs, text }: StepRecord): void {
    this.#captions.push({ atMs: startMs, text: this.#redactor.text(text).slice(0, 200) });
  }

  /** A frame soon after another replaces it, unless a step began between them, so each step's last state is kept. */
  add(jpeg: Buffer): void {
    const atMs = Math.round(performance.now() - this.startedAt);
    const last = this.#frames.at(-1);
    const sameStep = last !== undefined && last.atMs >= (this.#captions.at(-1)?.atMs ?? 0);
    if (last && sameStep && atMs - last.atMs < this.#gapMs) last.jpeg = jpeg;
    else this.#frames.push({ atMs, jpeg });
    if (this.#frames.length <= maxFrames) return;
    this.#frames = this.#frames.filter((_, index) => index % 2 === 0);
    this.#gapMs *= 2;
  }

  /** Captions are redacted again, since later steps may have shown more to be secret. */
  until(endMs: number): EncoderInput<Buffer> {
    const captions = this.#captions
      .filter(({ atMs }) => atMs <= endMs)
      .map(({ atMs, text }) => ({ atMs, text: this.#redactor.text(text) }));
    return { frames: this.#frames, captions, endMs };
  }
}

/** Adds the video to a finished record. It needs neither the app nor the attempt's browsers. */
export async function recordVideo(attempt: Attempt, { browser, durationMs, cuts }: AttemptRecord): Promise<void> {
  const { video, evidence, run, files } = attempt;
  if (!browser || !evidence.video || run.signal.aborted) return;
  try {
    const input = video.until(durationMs);
    if (input.frames.length === 0) throw new Error('the browser drew nothing');
    const driver = await inEvidenceTime(attempt, run.drivers.browser.driver());
    run.proof.write(files.ui('session.webm'), await inEvidenceTime(attempt, driver.encodeVideo(input)));
    browser.files.video = files.ui('session.webm');
    if (video.thinned) cuts.push('The video has fewer frames a second than usual, because it is long.');
  } catch (error) {
    cuts.push(`There is no video: ${briefCause(error)}.`);
  }
}
