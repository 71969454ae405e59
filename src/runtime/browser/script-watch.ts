/** Tells which parts of its scripts one tab executes. */

import type { CDPSession } from 'playwright-core';
import type { FunctionCoverage } from '../../core/execution.ts';
import { inTime } from '../../core/system/waiting.ts';

export interface PageScript {
  url: string;
  /** Of its source. */
  hash: string;
  sourceMapUrl?: string;
  /** It is written in the document. */
  isInline: boolean;
  source(): Promise<string>;
}

export interface ScriptListener {
  /** Gives the way to report on the script, if it matters. It fails for a script that went before it could be read. */
  met(script: PageScript): Promise<((functions: FunctionCoverage[]) => void) | undefined>;
}

/** A page that is stuck in a loop never answers. */
const patienceMs = 3000;

export class ScriptWatch {
  readonly #cdp: CDPSession;
  /** By id and address, since another process counts its ids from the start. */
  readonly #scripts = new Map<string, ReturnType<ScriptListener['met']>>();

  private constructor(cdp: CDPSession, listener: ScriptListener) {
    this.#cdp = cdp;
    cdp.on('Debugger.scriptParsed', ({ scriptId, url, hash, sourceMapURL, startLine, startColumn }) => {
      // What we evaluate has no address.
      if (!url) return;
      const source = async () => (await cdp.send('Debugger.getScriptSource', { scriptId })).scriptSource;
      const script = { url, hash, sourceMapUrl: sourceMapURL, isInline: startLine + startColumn > 0, source };
      this.#scripts.set(
        `${scriptId} ${url}`,
        listener.met(script).catch(() => undefined),
      );
    });
    // A "debugger" statement stops a page once a debugger is there.
    cdp.on('Debugger.paused', () => void cdp.send('Debugger.resume').catch(() => {}));
  }

  static async begin(cdp: CDPSession, listener: ScriptListener): Promise<ScriptWatch> {
    const watch = new ScriptWatch(cdp, listener);
    await Promise.all([
      cdp.send('Profiler.enable'),
      cdp.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true }),
      cdp.send('Debugger.enable'),
      cdp.send('Debugger.setSkipAllPauses', { skip: true }),
    ]);
    return watch;
  }

  /** Reports what has been executed since the last call. */
  async take(): Promise<void> {
    const taking = this.#cdp.send('Profiler.takePreciseCoverage').catch(() => undefined);
    const { result = [] } = (await inTime(taking, patienceMs, () => undefined)) ?? {};
    for (const { scriptId, url, functions } of result) (await this.#scripts.get(`${scriptId} ${url}`))?.(functions);
  }

  async end(): Promise<void> {
    await this.take();
    for (const domain of ['Profiler', 'Debugger'] as const) this.#cdp.send(`${domain}.disable`).catch(() => {});
  }
}
