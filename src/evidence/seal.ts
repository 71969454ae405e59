import type { Observation } from '../core/observation.ts';
import type { NetworkEntry } from '../core/page.ts';
import { type AttemptRecord, allSteps, type RunRecord, type StepRecord } from '../core/record.ts';
import type { Redactor } from '../core/text/redaction.ts';
import { printable } from '../core/text/wording.ts';
import { judgeClaim } from '../runtime/claim.ts';
import { consoleLog, har } from './browser-logs.ts';
import { curlCommand } from './curl.ts';
import { bounded, inReport } from './limits.ts';
import type { ProofFolder } from './proof-folder.ts';
import { transcript } from './transcript.ts';

/** The only response headers that a finding turns on. The rest are in the HAR. */
const judgedHeaders =
  /^(content-type|content-security-policy|x-content-type-options|x-frame-options|strict-transport-security)$/i;

/**
 * Redacts what a run saw, writes its text evidence, and returns the record for the judge. It comes last because
 * a token in the first response is known to be a credential only once a later request has used it.
 */
export function seal(raw: RunRecord, redactor: Redactor, proof: ProofFolder): RunRecord {
  const record = redactor.data(raw);
  for (const spec of record.specs) {
    for (const { id, title, attempts } of spec.scenarios) {
      for (const attempt of attempts)
        sealAttempt(attempt, `${id}: ${title} (attempt ${attempt.attempt})`, spec.path, proof);
    }
  }
  return record;
}

function sealAttempt({ steps, browser }: AttemptRecord, heading: string, spec: string, proof: ProofFolder): void {
  const written = allSteps(steps).filter((step) => !step.steps);
  for (const step of written) step.exhibits = step.exhibits.map(withCurl);
  // A step's first piece of evidence is its transcript.
  for (const [file, group] of Map.groupBy(written, ({ evidence }) => evidence[0])) {
    if (file) proof.write(file, printable(transcript(heading, spec, group)));
  }
  for (const step of written) shrink(step);
  if (!browser) return;
  proof.write(browser.files.console, printable(consoleLog(browser.console)));
  proof.write(browser.files.network, har(browser.network));
  browser.console = browser.console.filter(({ level }) => /error|exception|assert/.test(level));
  browser.network = browser.network
    .filter(({ topLevel, failure, status = 400 }) => topLevel || failure || status >= 400)
    .map(forJudge);
}

function withCurl(observation: Observation): Observation {
  return observation.kind === 'http' ? { ...observation, curl: curlCommand(observation.request) } : observation;
}

function shrink(step: StepRecord): void {
  step.exhibits = step.exhibits.map((exhibit) => bounded(exhibit, inReport).kept);
  if (step.claim && !claimAgrees(step)) step.claimWithheld = true;
}

/** Whether judging the saved claim gives the step's status. */
export function claimAgrees({ claim, status }: StepRecord): boolean {
  try {
    const outcome = claim && judgeClaim(claim).outcome;
    return status === 'passed' ? outcome === 'held' : status === 'failed' ? outcome === 'failed' : outcome !== 'held';
  } catch {
    // A pattern with a redacted secret in it may no longer be a pattern.
    return false;
  }
}

function forJudge({ requestBody: _, ...entry }: NetworkEntry): NetworkEntry {
  return {
    ...entry,
    requestHeaders: [],
    responseHeaders: entry.responseHeaders.filter(([name]) => judgedHeaders.test(name)),
  };
}
