import type { EncoderInput } from '../probes/ui-driver.ts';

const maxFrames = 600;

/** The frames and captions of one attempt's video. A long one keeps its length and loses smoothness. */
export class Film {
  frames: EncoderInput<Buffer>['frames'] = [];
  readonly captions: EncoderInput<Buffer>['captions'] = [];
  #gapMs = 100;

  get thinned(): boolean {
    return this.#gapMs > 100;
  }

  /** A frame soon after another replaces it, unless a step began between them, so each step's last state is kept. */
  add(atMs: number, jpeg: Buffer): void {
    const last = this.frames.at(-1);
    const sameStep = last !== undefined && last.atMs >= (this.captions.at(-1)?.atMs ?? 0);
    if (last && sameStep && atMs - last.atMs < this.#gapMs) last.jpeg = jpeg;
    else this.frames.push({ atMs, jpeg });
    if (this.frames.length <= maxFrames) return;
    this.frames = this.frames.filter((_, index) => index % 2 === 0);
    this.#gapMs *= 2;
  }
}
