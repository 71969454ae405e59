/**
 * Every Node process of a measured app loads this first. As the process ends, it leaves what V8 counted in its own
 * folder. `NODE_V8_COVERAGE` would write nothing on a signal, and would lack the source that a loader compiled.
 */

import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { Profiler, Session } from 'node:inspector';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import type { NodeReport } from './node-report.ts';

const folder = import.meta.dirname;

function ask<Answer>(session: Session, method: string, parameters?: object): Answer {
  let answer: unknown;
  // Within its own thread, the inspector answers at once.
  session.post(method, parameters, (_error, result) => {
    answer = result;
  });
  return answer as Answer;
}

function sourceMapOf(url: string, source: string): { map?: string; mapUrl?: string } {
  const named = [...source.matchAll(/\/\/[#@] sourceMappingURL=(\S+)\s*$/gm)].at(-1)?.[1];
  if (!named) return {};
  if (named.startsWith('data:')) return { map: Buffer.from(named.slice(named.indexOf(',') + 1), 'base64').toString() };
  try {
    const address = new URL(named, path.isAbsolute(url) ? pathToFileURL(url) : url);
    return { map: fs.readFileSync(fileURLToPath(address), 'utf8'), mapUrl: address.href };
  } catch {
    return {};
  }
}

function report(session: Session, file: string): void {
  const wanted: string[] = JSON.parse(fs.readFileSync(path.join(folder, 'wanted.json'), 'utf8'));
  const { result } = ask<Profiler.TakePreciseCoverageReturnType>(session, 'Profiler.takePreciseCoverage');
  const own = result.filter(
    ({ url }) => url.includes('/') && !/^node:|\/node_modules\//.test(url) && !url.includes(folder),
  );
  const written: NodeReport = { scripts: [], unmapped: [], sawOwnCode: own.length > 0 };
  if (own.length > 0) ask(session, 'Debugger.enable');
  for (const { scriptId, url, functions } of own) {
    const source =
      ask<{ scriptSource: string } | undefined>(session, 'Debugger.getScriptSource', { scriptId })?.scriptSource ?? '';
    const { map, mapUrl } = sourceMapOf(url, source);
    if (!map) written.unmapped.push(url);
    if (!wanted.some((name) => (map ?? decodeURI(url)).includes(name))) continue;
    // A suite may start thousands of processes with the same scripts.
    const content = JSON.stringify({ url, source, map, mapUrl });
    const script = `${createHash('sha256').update(content).digest('hex')}.script`;
    if (!fs.existsSync(path.join(folder, script))) fs.writeFileSync(path.join(folder, script), content);
    written.scripts.push({ script, functions });
  }
  fs.writeFileSync(file, JSON.stringify(written));
}

function measure(): void {
  const session: Session = new (require('node:inspector').Session)();
  const file = path.join(folder, `${randomUUID()}.counts`);
  session.connect();
  ask(session, 'Profiler.enable');
  ask(session, 'Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  let reports = 0;
  const flush = () => unlessItFails(() => report(session, `${file}${reports++}`));
  process.once('exit', flush);
  for (const signal of isMainThread ? ['SIGTERM', 'SIGINT'] : [])
    process.prependOnceListener(signal as NodeJS.Signals, () => {
      flush();
      // Without this listener, the signal would have ended the process.
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    });
}

/** The app must go on as it would have. Its files are then "not measured". */
function unlessItFails(work: () => void): void {
  try {
    work();
  } catch {}
}

// Two readers of V8's counts would take them from each other.
if (!process.env.NODE_V8_COVERAGE) unlessItFails(measure);
