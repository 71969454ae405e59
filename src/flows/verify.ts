import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import type { ProgressListener } from '../core/progress.ts';
import type { AttemptRecord, RunRecord, SpecRecord } from '../core/record.ts';
import type { Redactor } from '../core/redaction.ts';
import type { Result } from '../core/result.ts';
import { fileName, Names, proofFiles, specFolders } from '../evidence/layout.ts';
import { checkDestination, ProofFolder } from '../evidence/proof-folder.ts';
import { Drivers } from '../run/drivers.ts';
import type { RunContext } from '../run/run-context.ts';
import { type Job, unrunAttempt } from '../run/scenario-runner.ts';
import { runJobs } from '../run/schedule.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { shellQuote } from '../steps/shell.ts';
import { learnWrittenCredentials, type Plan, preflight, redactorFor, type Selection } from './preflight.ts';
import { writeProof } from './proof.ts';

export const defaultOut = '.proofgate/verification';

export interface VerifyOptions extends Selection {
  out?: string;
  workers?: number;
  signal: AbortSignal;
  onProgress: ProgressListener;
}

export interface Verified {
  result: Result;
  /** Absolute. */
  folder: string;
  /** Relative to the folder. */
  files: string[];
}

/** Boots the app, runs the scenarios and writes the proof. All that it says, returns or throws is redacted. */
export async function verify(options: VerifyOptions): Promise<Verified> {
  const redactor = redactorFor(options);
  try {
    return await verifyWith(options, redactor);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(redactor.data(error.problems));
    if (error instanceof Error)
      Object.assign(error, { message: redactor.text(error.message), stack: redactor.text(error.stack ?? '') });
    throw error;
  }
}

async function verifyWith(options: VerifyOptions, redactor: Redactor): Promise<Verified> {
  const { config, url, signal, vars = {}, only = [] } = options;
  const startedAt = new Date();
  const out = path.resolve(options.out ?? defaultOut);
  const plan = preflight(options);
  checkDestination(out);
  learnWrittenCredentials(redactor, plan);
  const onProgress: ProgressListener = (event) => options.onProgress(redactor.data(event));
  for (const problem of plan.warnings) onProgress({ type: 'problem', problem });

  const proof = new ProofFolder();
  const run: RunContext = {
    config,
    url,
    variables: vars,
    journeys: plan.journeys,
    redactor,
    drivers: new Drivers(config),
    proof,
    logs: [],
    signal,
    onProgress,
  };
  const jobs = jobsFor(plan, options);
  const today = startedAt.toISOString().slice(0, 10);
  const due = jobs.filter(({ scenario }) => !skipOf(scenario, today));
  let result: Result;
  try {
    const attempts = await runJobs(run, due, options.workers ?? config.workers);
    const record: RunRecord = {
      ...{ format: 1, startedAt: startedAt.toISOString(), durationMs: Date.now() - startedAt.getTime() },
      settings: { audits: config.audits, ignore: config.ignore, partial: only.length > 0 },
      baseline: null,
      specs: specRecords(
        plan,
        options,
        new Map(jobs.map((job) => [job.scenario, attempts.get(job) ?? [unrunAttempt(job, 1, null)]])),
        today,
      ),
      hashes: {},
    };
    result = writeProof(record, run);
  } catch (error) {
    proof.discard();
    throw error;
  }
  const files = proof.finish();
  // A cancelled run has only part of a proof, which must not replace a whole one.
  if (signal.aborted && fs.existsSync(path.join(out, proofFiles.manifest)))
    return { result, folder: proof.staging, files };
  proof.publish(out);
  return { result, folder: out, files };
}

function jobsFor({ specs, isSelected }: Plan, { config }: VerifyOptions): Job[] {
  const folders = specFolders(specs.map((spec) => spec.path));
  const gathering = {
    evidence: config.evidence,
    audits: config.audits,
    stepPictures: config.evidence.viewports.length > 0,
  };
  return specs.flatMap((spec, index) => {
    const names = new Names(['observations.md']);
    const shared = {
      spec: spec.path,
      specFolder: folders[index] ?? '',
      budgets: { ...config.budgets, ...spec.budgets },
      gathering,
    };
    const selected = spec.scenarios.filter((scenario) => isSelected(spec, scenario));
    return selected.map((scenario) => ({ ...shared, scenario, fileName: names.take(fileName(scenario.id)) }));
  });
}

/** A skip whose date has passed no longer applies. */
function skipOf({ skip }: Scenario, today: string): string | undefined {
  if (!skip || (skip.until !== undefined && skip.until < today)) return undefined;
  return `${skip.reason} (${skip.until ? `until ${skip.until}` : 'with no end date'})`;
}

function specRecords(
  { specs }: Plan,
  options: VerifyOptions,
  attempts: Map<Scenario, AttemptRecord[]>,
  today: string,
): SpecRecord[] {
  const { config, url, vars = {} } = options;
  const folders = specFolders(specs.map((spec) => spec.path));
  const flags = [
    ...(config.exists && config.file !== 'proofgate.yml' ? ['--config', config.file] : []),
    ...(url === undefined ? [] : ['--url', url]),
    ...Object.entries(vars).flatMap(([name, value]) => ['--var', `${name}=${value}`]),
  ];
  return specs.map(({ path: file, title, draft, budgets, requirements, scenarios }, index) => ({
    ...{ path: file, title, draft, folder: folders[index] ?? '' },
    budgets: { ...config.budgets, ...budgets },
    requirements: requirements.map(({ id, text, line }) => ({ id, text, line })),
    scenarios: scenarios.map((scenario) => ({
      ...{ id: scenario.id, title: scenario.title, line: scenario.line },
      covers: [...new Set(scenario.covers.map(({ id }) => id))],
      replay: ['proofgate', 'verify', file, '--only', scenario.id, ...flags].map(shellQuote).join(' '),
      selected: attempts.has(scenario),
      skipped: skipOf(scenario, today),
      attempts: attempts.get(scenario) ?? [],
    })),
  }));
}
