/** Gathers what Node processes and pages execute of the changed files. */

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Environment } from '../../app/environment.ts';
import type { FunctionCoverage } from '../../core/execution.ts';
import { builtFile } from '../../core/package-files.ts';
import type { PageScript, ScriptListener } from '../../runtime/browser/script-watch.ts';
import { send, toWire } from '../../runtime/http/send.ts';
import type { LineCounts } from './line-counts.ts';
import type { NodeReport, Script } from './node-report.ts';
import { executedPlaces, placesIn } from './places.ts';

type Reporter = ((functions: FunctionCoverage[]) => void) | undefined;

const mapTimeoutMs = 10_000;

export class Meter {
  readonly preload: string;
  readonly #folder: string;
  readonly #files: LineCounts[];
  /** The paths of all the project's files. */
  readonly #sources: string[];
  readonly #pageScripts = new Map<string, Promise<Reporter>>();
  #hasGivenUp = false;
  #sawNode = false;
  #sawOpaque = false;

  constructor(files: LineCounts[], sources: string[]) {
    this.#files = files;
    this.#sources = sources.map((name) => `/${name.replace(/^(\.\.\/)+/, '')}`);
    this.#folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-meter-')));
    // An app that is started as root may drop to another user.
    fs.chmodSync(this.#folder, 0o1777);
    this.preload = path.join(this.#folder, 'node-meter.cjs');
    fs.copyFileSync(builtFile('node-meter.cjs'), this.preload);
    const wanted = files.map(({ name }) => path.basename(name));
    fs.writeFileSync(path.join(this.#folder, 'wanted.json'), JSON.stringify(wanted));
  }

  /** Whether a file of which nothing was told cannot have been executed: Node was measured, and no script hid its sources. */
  get sawEverything(): boolean {
    return this.#sawNode && !this.#sawOpaque;
  }

  get hasGivenUp(): boolean {
    return this.#hasGivenUp;
  }

  /** The app behaves otherwise when it is measured, so what was counted is not of the run that is judged. */
  giveUp(): void {
    this.#hasGivenUp = true;
    for (const file of this.#files) file.forget();
  }

  listenerFor(environment: Environment): ScriptListener {
    return {
      met: (script) => {
        const key = `${script.hash} ${script.isInline}`;
        const read = () => this.#read(script, environment);
        // A page that is left at once takes its scripts with it, and a later one may have them too.
        const reading = this.#pageScripts.get(key)?.catch(read) ?? read();
        this.#pageScripts.set(key, reading);
        return reading;
      },
    };
  }

  /** Call once the processes have ended. */
  readNodeReports(): void {
    if (this.#hasGivenUp) return;
    const reporters = new Map<string, Reporter>();
    for (const name of fs.readdirSync(this.#folder).filter((one) => one.includes('.counts'))) {
      const { scripts = [], unmapped = [], sawOwnCode = false } = this.#parsed<NodeReport>(name) ?? {};
      this.#sawNode ||= sawOwnCode;
      this.#sawOpaque ||= unmapped.some(
        (url) => !this.#sources.some((source) => url.replace(/\?.*/, '').endsWith(source)),
      );
      for (const { script, functions } of scripts) {
        if (!reporters.has(script)) reporters.set(script, this.#reporterOf(this.#parsed<Script>(script)));
        reporters.get(script)?.(functions);
      }
    }
  }

  remove(): void {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  /** A process may have been killed while it wrote. */
  #parsed<Content>(name: string): Content | undefined {
    try {
      return JSON.parse(fs.readFileSync(path.join(this.#folder, name), 'utf8'));
    } catch {
      this.#sawOpaque = true;
      return undefined;
    }
  }

  async #read(script: PageScript, environment: Environment): Promise<Reporter> {
    const { url, sourceMapUrl, isInline } = script;
    const isAnothers = url.startsWith('http') && !environment.isPartOfApp(url);
    if (isAnothers || /\/node_modules\/|\/@vite\/|\/@react-refresh/.test(url)) return undefined;
    const source = await script.source();
    const mapUrl = sourceMapUrl && URL.parse(sourceMapUrl, url)?.href;
    const map = mapUrl ? await sourceMapAt(mapUrl, environment).catch(() => undefined) : undefined;
    const name = `/${path.posix.basename(url.replace(/[?#].*/, ''))}`;
    this.#sawOpaque ||= !map && !isInline && !this.#sources.some((file) => file.endsWith(name));
    return this.#reporterOf({ url, source, map, mapUrl: mapUrl?.startsWith('http') ? mapUrl : undefined });
  }

  #reporterOf(script: Script | undefined): Reporter {
    try {
      const places = script ? placesIn(script, this.#files).sort((a, b) => a.offset - b.offset) : [];
      if (places.length === 0) return undefined;
      return (functions) => {
        const executed = executedPlaces(places, functions);
        for (const [index, { file, line, isEmbedded }] of places.entries())
          (file as LineCounts).note(line, executed[index] === true, isEmbedded);
      };
    } catch {
      // Its source map is not one.
      this.#sawOpaque = true;
      return undefined;
    }
  }
}

async function sourceMapAt(url: string, environment: Environment): Promise<string | undefined> {
  if (url.startsWith('data:')) return (await fetch(url)).text();
  if (!environment.isPartOfApp(url)) return undefined;
  const request = toWire({ method: 'GET', url, headers: environment.headersFor(url) });
  const { response } = await send(request, { timeoutMs: mapTimeoutMs, signal: environment.options.signal });
  return response?.status === 200 ? response.body : undefined;
}
