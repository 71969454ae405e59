import fs from 'node:fs';
import path from 'node:path';
import { BlockedError } from '../core/errors.ts';
import type { AttemptRecord, Objection, RunRecord, SpecRecord } from '../core/record.ts';
import type { PlanUse, Repair, Result } from '../core/result.ts';
import { fileName, Names, proofFiles, specFolders } from '../evidence/layout.ts';
import { checkDestination } from '../evidence/proof-folder.ts';
import { judgeSteps } from '../judge/scenario.ts';
import { type Job, unrunAttempt } from '../run/scenario-runner.ts';
import { runJobs } from '../run/schedule.ts';
import { planFileOf, printPlans } from '../spec/plan-file.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { shellQuote } from '../steps/shell.ts';
import { type OpenRun, type RunOptions, withRun } from './open-run.ts';
import { type Planned, Planning, type PlanningOptions } from './planning.ts';
import type { LoadedSpec } from './preflight.ts';
import { writeProof } from './proof.ts';
import { skipReason } from './skip.ts';

export const defaultOut = '.proofgate/verification';

export interface VerifyOptions extends RunOptions, PlanningOptions {
  out?: string;
  workers?: number;
  /** Have the model look over the screenshots. */
  review?: boolean;
  /** What the caller already holds against the run. */
  objections?: Objection[];
  /** A confirmed bug's spec, which is among those to run, and its test. */
  regression?: { spec: string; test: string };
}

export interface Verified {
  result: Result;
  /** Absolute. */
  folder: string;
  /** Relative to the folder. */
  files: string[];
}

/** A scenario of this run. One that is not selected has no job. */
interface Entry extends Planned {
  job?: Job;
  skipped?: string;
}

interface SpecEntries {
  spec: LoadedSpec;
  folder: string;
  entries: Entry[];
}

/** Finds steps for the prose, boots the app, runs the scenarios and writes the proof. */
export function verify(options: VerifyOptions): Promise<Verified> {
  const startedAt = new Date();
  const out = path.resolve(options.out ?? defaultOut);
  return withRun(options, async (open) => {
    const { run, environments, prepared, model } = open;
    const { config, proof, signal } = run;
    checkDestination(out);
    const planning = new Planning(open, prepared.specs, options);
    for (const problem of prepared.warnings) run.onProgress({ type: 'problem', problem });

    const specs = await planSpecs(open, planning, options, startedAt);
    // The verdict comes from a replay on an app that no model has touched.
    if (model.usage.modelCalls > 0) await environments.stopShared();
    const due = specs.flatMap(({ entries }) => entries).flatMap(({ job, skipped }) => (job && !skipped ? [job] : []));
    const attempts = await runJobs(run, environments, due, options.workers ?? config.workers);
    const objections = [...(options.objections ?? [])];
    if (options.regression) {
      const { checkRegressionTest } = await import('./regression-check.ts');
      objections.push(...(await checkRegressionTest(open, options.regression, attempts)));
    }
    const repairs = model.hasKey ? await proposeRepairs(open, attempts) : [];
    await open.stop();

    const record: RunRecord = {
      ...{ format: 1, startedAt: startedAt.toISOString(), durationMs: Date.now() - startedAt.getTime() },
      settings: { audits: config.audits, ignore: config.ignore, partial: (options.only ?? []).length > 0 },
      ...{
        baseline: null,
        objections,
        plans: specs.flatMap((entries) => writeSources(open, entries)),
        repairs,
        usage: model.usage,
      },
      specs: specs.map((entries) => specRecord(entries, attempts, options)),
      hashes: {},
    };
    const result = writeProof(record, run);
    const files = proof.finish();
    // A cancelled run has only part of a proof, which must not replace a whole one.
    if (signal.aborted && fs.existsSync(path.join(out, proofFiles.manifest)))
      return { result, folder: proof.staging, files };
    proof.publish(out);
    return { result, folder: out, files };
  });
}

async function planSpecs(
  open: OpenRun,
  planning: Planning,
  options: VerifyOptions,
  today: Date,
): Promise<SpecEntries[]> {
  const { specs, isSelected, added } = open.prepared;
  const { evidence, audits, budgets, model } = open.run.config;
  const review =
    options.review || model.review ? (await import('../agent/reviewer.ts')).visualReviewer(open) : undefined;
  const gathering = { evidence, audits, stepPictures: evidence.viewports.length > 0, review };
  const folders = specFolders(specs.map((spec) => spec.path));
  const planned: SpecEntries[] = [];
  for (const [index, spec] of specs.entries()) {
    const folder = folders[index] ?? '';
    const names = new Names(['observations.md']);
    const entries: Entry[] = [];
    for (const scenario of spec.scenarios) {
      const skipped = skipReason(scenario, today);
      const selected = isSelected(spec, scenario);
      const found = selected && !skipped ? await planning.stepsFor(spec, scenario) : { scenario };
      if (added.has(scenario) && !found.plan && !found.blocker) continue;
      const place = { spec: spec.path, specFolder: folder, fileName: names.take(fileName(scenario.id)) };
      const job = {
        ...place,
        scenario: found.scenario,
        uncompiled: found.blocker,
        budgets: { ...budgets, ...spec.budgets },
        gathering,
      };
      entries.push({ ...found, skipped, job: selected ? job : undefined });
    }
    planned.push({ spec, folder, entries });
  }
  return planned;
}

async function proposeRepairs(open: OpenRun, attempts: Map<Job, AttemptRecord[]>): Promise<Repair[]> {
  const repairs: Repair[] = [];
  for (const [{ spec, scenario }, made] of attempts) {
    if (!made.every((attempt) => judgeSteps(attempt).verdict === 'fail')) continue;
    const { movedAction, proposeRepair } = await import('../agent/repair.ts');
    const broken = movedAction(scenario, made[0]);
    try {
      const repair = broken && (await proposeRepair(open, spec, scenario, broken));
      if (repair) repairs.push(repair);
    } catch (error) {
      if (!(error instanceof BlockedError) && !open.run.signal.aborted) throw error;
      const message = `No repair was proposed for ${scenario.id}. ${error instanceof BlockedError ? error.message : ''}`;
      open.run.onProgress({ type: 'problem', problem: { severity: 'warning', message } });
    }
  }
  return repairs;
}

/** Puts in the proof what the repository may not hold: the plans that ran, and a spec that is not a file. */
function writeSources({ run: { proof, redactor } }: OpenRun, { spec, folder, entries }: SpecEntries): PlanUse[] {
  const name = fileName(path.basename(spec.path));
  if (!spec.file) proof.write(`${folder}/${name}`, redactor.text(spec.text));
  const plans = entries.flatMap(({ plan }) => plan ?? []);
  const file = `${folder}/${planFileOf(name)}`;
  if (plans.length > 0) proof.write(file, redactor.text(printPlans(name, plans)));
  return entries.flatMap(({ plan, source }) =>
    plan && source ? [{ spec: spec.path, id: plan.id, source, model: plan.model, file }] : [],
  );
}

function specRecord(
  { spec, folder, entries }: SpecEntries,
  attempts: Map<Job, AttemptRecord[]>,
  options: VerifyOptions,
): SpecRecord {
  const { config, url, vars = {} } = options;
  const flags = [
    ...(config.exists && config.file !== 'proofgate.yml' ? ['--config', config.file] : []),
    ...(url === undefined ? [] : ['--url', url]),
    ...Object.entries(vars).flatMap(([name, value]) => ['--var', `${name}=${value}`]),
  ];
  // Run as a file, a stranger's text would lose the limits of its origin.
  const replay = ({ id }: Scenario) =>
    spec.file
      ? ['proofgate', 'verify', spec.path, '--only', id, ...flags].map(shellQuote).join(' ')
      : '# This spec is not a file. Run the job again.';
  return {
    ...{
      path: spec.path,
      title: spec.title,
      draft: spec.draft,
      folder,
      budgets: { ...config.budgets, ...spec.budgets },
    },
    requirements: spec.requirements.map(({ id, text, line }) => ({ id, text, line })),
    scenarios: entries.map(({ scenario, job, skipped }) => ({
      ...{ id: scenario.id, title: scenario.title, line: scenario.line, replay: replay(scenario), skipped },
      covers: [...new Set(scenario.covers.map(({ id }) => id))],
      selected: job !== undefined,
      attempts: job ? (attempts.get(job) ?? [unrunAttempt(job, 1, null)]) : [],
    })),
  };
}
