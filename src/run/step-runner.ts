import type { Config } from '../config/load.ts';
import { ActionError, BlockedError, messageOf } from '../core/errors.ts';
import type { StepRecord } from '../core/record.ts';
import type { Phase } from '../core/result.ts';
import { inTime, unlessAborted } from '../core/waiting.ts';
import { bounded, boundedClaim, inEvidenceFile } from '../evidence/limits.ts';
import type { Expectation } from '../steps/forms/expectation.ts';
import type { Instruction } from '../steps/forms.ts';
import { isExpectation, traitsOf } from '../steps/forms.ts';
import { originRefusal } from '../steps/origin.ts';
import { fillShell } from '../steps/shell.ts';
import type { RunnableStep, Step } from '../steps/step.ts';
import { asText, fillValue, references } from '../steps/template.ts';
import { secretName } from '../steps/variables.ts';
import type { Attempt } from './attempt.ts';
import type { BrowserAction } from './browser-actions.ts';
import { browserAction } from './browser-actions.ts';
import { cancellation } from './cancellation.ts';
import { expect, save } from './expectations.ts';
import { noteVisit, takePicture } from './pictures.ts';
import { noteHungPages } from './quiet.ts';
import { checkRegion, exitFault, useRegion } from './region-steps.ts';
import { noteSubject } from './rehearsal.ts';
import { buildRequest, mergeHeaders, parseHeader, sendForStep } from './requests.ts';
import * as service from './service-actions.ts';
import { StepContext } from './step-context.ts';
import { type Unexecuted, unexecuted } from './unexecuted.ts';

const shownLength = 600;

export interface StepOutcome {
  record: StepRecord;
  /** Why it did not pass: an ActionError when the app is at fault, a BlockedError when it could not be checked. */
  error?: ActionError | BlockedError;
  unread?: StepContext['unread'];
  setAside?: Unexecuted;
}

/** The record of a step that has not run. */
export function blankRecord(step: Step, phase: Phase, spec: string): StepRecord {
  const { text, block, file, line, instruction } = step;
  const shown =
    block === undefined || text.startsWith('curl ') || !text ? text : `${text} ${block.replace(/\s+/g, ' ').trim()}`;
  const record: StepRecord = {
    ...{ text: shown, ...(file !== spec && { file }), ...(step.compiled && { compiled: step.compiled }), line, phase },
    ...{ expectation: isExpectation(instruction), proves: instruction ? step.proves : [], status: 'skipped' },
    ...{ expected: '', actual: '', evidence: [], exhibits: [], startMs: 0, durationMs: 0 },
  };
  if (instruction?.kind === 'manual') return { ...record, status: 'manual', actual: 'A person must check this.' };
  if (instruction) return record;
  return {
    ...record,
    status: 'prose',
    actual: step.unplanned ?? `This is prose, not a step. ${step.hint?.message ?? 'Write it in the step language.'}`,
  };
}

/** Executes one step. A `Follow` is its caller's to expand. */
export async function runStep(attempt: Attempt, step: RunnableStep, phase: Phase): Promise<StepOutcome> {
  const { run, name } = attempt;
  const context = new StepContext(attempt, step);
  const record = { ...blankRecord(step, phase, name.spec), startMs: attempt.elapsedMs };
  const setAside = unexecuted(attempt, step.instruction);
  if (setAside) return { record: { ...record, actual: setAside.reason }, setAside };
  context.type = traitsOf(step.instruction).exercises ?? undefined;
  attempt.film.captions.push({ atMs: record.startMs, text: run.redactor.text(record.text).slice(0, 200) });
  run.onProgress({ type: 'step-start', name, text: record.text });

  attempt.stepsBegun++;
  let error: StepOutcome['error'];
  try {
    checkOrigin(attempt, step);
    checkRegion(context);
    // Installing and starting the browser is not the step's time.
    if (context.type === 'ui') await unlessAborted(run.drivers.browser(), run.signal);
    // A native app is on its first screen as soon as its session starts.
    if (context.type === 'ui' && run.config.mobile) await unlessAborted(attempt.session(), run.signal);
    await unlessAborted(watched(context, execute(context, step.instruction)), run.signal);
    await inTime(noteSubject(context), 2000, () => undefined);
  } catch (thrown) {
    if (context.type === 'ui' && !run.signal.aborted) await noteHungPages(attempt);
    error = classify(context, thrown);
  }
  error = (await exitFault(context, error instanceof ActionError)) ?? error;
  if (!record.expectation && step.instruction.kind !== 'save' && context.type !== 'db' && context.type !== undefined)
    attempt.actedAt = performance.now();
  learnFromBrowser(attempt);
  const showsPage =
    context.type === 'ui' &&
    !(error instanceof BlockedError) &&
    (error !== undefined || (record.expectation && phase === 'main'));
  if (showsPage) await takePicture(context);
  if (showsPage) await noteVisit(attempt);
  return { record: complete(record, context, error), error, unread: context.unread };
}

/** Why a step may not run, given who wrote it. */
export function refusalOf({ vars }: Config, step: RunnableStep): string | undefined {
  const holdsSecret = (name: string) => references(String(vars[name] ?? '')).some((inner) => secretName(inner.name));
  const refusal = originRefusal(step, (name) => secretName(name) !== undefined || holdsSecret(name));
  return refusal && `${refusal}.`;
}

export function checkOrigin({ run: { config } }: Attempt, step: RunnableStep): void {
  const refusal = refusalOf(config, step);
  if (refusal) throw new BlockedError('step-refused', refusal, { place: { file: step.file, line: step.line } });
}

/** A page that is stuck in a loop never answers, and no timeout of the browser's ends the wait. */
function watched({ attempt, step, timeoutMs, type }: StepContext, work: Promise<unknown>): Promise<unknown> {
  const { allowanceMs } = traitsOf(step.instruction);
  if (attempt.sessions.length === 0 && type !== 'ui') return work;
  // Each command to a device has its own limit, and a slow server is not the app's fault.
  if (attempt.run.config.mobile || allowanceMs === Infinity) return work;
  return inTime(work, 4 * timeoutMs + (step.throughout ?? 0) + allowanceMs, () => {
    for (const session of attempt.sessions) attempt.hung.add(session);
    throw new ActionError('page-hung', 'The page stopped responding');
  });
}

function classify({ attempt, type }: StepContext, thrown: unknown): ActionError | BlockedError {
  const cancelled = cancellation(attempt.run.signal);
  if (cancelled) return cancelled;
  const dead = attempt.sessions.map((session) => session.dead).find(Boolean);
  if (dead) return new BlockedError('browser-lost', `${dead}.`, { log: [messageOf(thrown).split('\n')[0] ?? ''] });
  if (type === 'ui' && attempt.actor.session && attempt.hung.has(attempt.actor.session))
    return new ActionError('page-hung', 'The page stopped responding');
  if (thrown instanceof ActionError || thrown instanceof BlockedError) return thrown;
  // Whatever else goes wrong inside a step is no evidence against the app.
  const log = (thrown instanceof Error ? (thrown.stack ?? '') : '').split('\n').slice(0, type === 'ui' ? 1 : 4);
  return new BlockedError('own-error', `The step could not be carried out: ${messageOf(thrown).split('\n')[0]}`, {
    log,
  });
}

const learned = new WeakMap<object, unknown>();

/** Before anything about this step is shown. The browser gives an entry's full headers a little after the entry. */
export function learnFromBrowser({ sessions, run }: Attempt): void {
  for (const entry of sessions.flatMap(({ traffic }) => traffic.network)) {
    if (learned.get(entry) === entry.responseHeaders) continue;
    learned.set(entry, entry.responseHeaders);
    run.redactor.learnHeaders([...entry.requestHeaders, ...entry.responseHeaders]);
  }
}

function complete(record: StepRecord, context: StepContext, error: Error | undefined): StepRecord {
  const { attempt, type, claim } = context;
  const { redactor } = attempt.run;
  const exhibits = context.exhibits.map((exhibit) => {
    const { kept, cuts } = bounded(exhibit, inEvidenceFile, (text, length) => redactor.excerpt(text, length));
    const read = exhibit.kind === 'http' ? exhibit.response : exhibit;
    const unfinished =
      read && 'incomplete' in read && !('cutOff' in read && read.cutOff === 'not-read') && read.incomplete;
    for (const cut of [...cuts, ...(unfinished ? [unfinished] : [])]) attempt.cuts.add(`Line ${record.line}: ${cut}.`);
    return kept;
  });
  const pictures = exhibits.flatMap((exhibit) => (exhibit.kind === 'picture' ? [exhibit.path] : []));
  // A step that fails needs a file to cite, even one that touches nothing.
  const transcript = type ?? (error ? 'static' : undefined);
  return {
    ...record,
    ...{ type, exhibits, claim: claim && boundedClaim(claim, redactor) },
    ...(type === 'ui' && context.rehearsed && { rehearsed: context.rehearsed }),
    status: !error ? 'passed' : error instanceof BlockedError ? 'skipped' : 'failed',
    ...(error instanceof ActionError && { code: error.code }),
    expected: redactor.excerpt(context.expected || (error ? 'it can be done' : ''), shownLength),
    actual: redactor.excerpt(error?.message ?? context.actual, shownLength),
    evidence: transcript ? [attempt.files.transcript(transcript), ...pictures] : [],
    durationMs: attempt.elapsedMs - record.startMs,
  };
}

async function execute(context: StepContext, instruction: Instruction): Promise<unknown> {
  const { attempt, lookup } = context;
  const { actor, run } = attempt;
  switch (instruction.kind) {
    case 'send':
      return sendForStep(context, buildRequest(context, instruction), instruction.followRedirects === true);
    case 'load':
      return service.load(context, instruction);
    case 'download-path':
      return service.downloadPath(context, instruction.path);
    case 'query':
      return service.query(context, instruction.sql);
    case 'wait-email':
      return service.waitForEmail(
        context,
        context.text(instruction.address),
        instruction.subject && context.text(instruction.subject),
      );
    case 'run':
      return service.command(
        context,
        attempt.environment.placeholders.command(run.config.commands[instruction.name.template] ?? 'false'),
      );
    case 'shell':
      return service.command(context, fillShell(instruction.command.template, lookup));
    case 'act-as':
      return attempt.actAs(context.text(instruction.name));
    case 'use-device':
      actor.device = instruction.device;
      return actor.applySettings();
    case 'use-slow-network':
      actor.slowNetwork = true;
      return actor.applySettings();
    case 'use-header':
      actor.headers = mergeHeaders(actor.headers, [parseHeader(context.text(instruction.value))]);
      run.redactor.learnHeaders(actor.headers);
      return actor.applySettings();
    case 'use-login':
      actor.login = context.text(instruction.value);
      run.redactor.learnLogin(actor.login);
      return actor.applySettings();
    case 'use-region':
      return useRegion(context, context.text(instruction.value));
    case 'set': {
      const value = fillValue(instruction.value.template, lookup);
      context.actual = `${instruction.variable} = ${asText(value.json)}`;
      return attempt.variables.set(instruction.variable, value);
    }
    case 'save':
      return save(context, instruction.subject, instruction.variable, instruction.pattern);
    case 'follow':
    case 'manual':
      throw new Error(`"${instruction.kind}" is not a step to execute`);
    default:
      return isBrowserAction(instruction) ? browserAction(context, instruction) : expect(context, instruction);
  }
}

function isBrowserAction(instruction: BrowserAction | Expectation): instruction is BrowserAction {
  return !isExpectation(instruction);
}
