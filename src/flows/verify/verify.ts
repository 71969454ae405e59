import path from 'node:path';
import type { Comparison } from '../../core/comparison.ts';
import { BlockedError, type Problem } from '../../core/errors.ts';
import type { AttemptRecord, Objection, RunRecord } from '../../core/record.ts';
import type { Repair } from '../../core/result.ts';
import { type Shard, type ShardRecord, scenarioName } from '../../core/shard.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { defaultOut, fileName, Names, proofFiles, specFolders } from '../../evidence/layout.ts';
import { checkDestination } from '../../evidence/proof-folder.ts';
import { watchTrackedFiles } from '../../git/git.ts';
import { needsAnotherRun } from '../../judge/quarantine.ts';
import { knownRoutes } from '../../judge/routes.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { picturesOf } from '../../run/evidence/settings.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { runJobs } from '../../run/schedule/schedule.ts';
import { Planning, type PlanningOptions } from '../plan/planning.ts';
import { type OpenRun, type RunOptions, withRun } from '../shared/open-run.ts';
import { type WrittenProof, writeProof } from '../shared/proof.ts';
import { skipReason } from '../shared/skip.ts';
import type { Base } from './base.ts';
import { resolveCitations } from './citations.ts';
import { type Memory, readMemory, recordRun } from './memory.ts';
import { takeSecondLooks } from './second-looks.ts';
import { takeShard } from './sharding.ts';
import { type Entry, type SpecEntries, scenarioKey, specRecord, writeSources } from './spec-record.ts';

export interface VerifyOptions extends RunOptions, PlanningOptions {
  out?: string;
  workers?: number;
  /** Have the model look over the screenshots. */
  review?: boolean;
  /** What the caller already holds against the run. */
  objections?: Objection[];
  /** A confirmed bug's spec, which is among those to run, and its test. */
  regression?: { spec: string; test: string };
  /** Further trials on the build, once its scenarios have run. */
  afterScenarios?(open: OpenRun, attempts: Map<Job, AttemptRecord[]>): Promise<Objection[]>;
  /** Files that the search for specs left out, for the report to list. */
  passedOver?: string[];
  memory?: Memory;
  /** The commit that the change starts from, which is run if there is something to ask it. */
  base?: Base;
  requireRed?: boolean;
  /** Asked only if the comparison with the base finds a break. */
  approvalOfBreaks?(): Promise<Comparison['approval']>;
  /** Run one part, and leave the memory for the merge to write. */
  shard?: Shard;
}

export interface Verified extends Omit<WrittenProof, 'record'> {
  shard?: ShardRecord;
  /** Why a run that should have been recorded in the memory was not. */
  unrecorded?: Problem;
}

/** Finds steps for the prose, boots the app, runs the scenarios and writes the proof. */
export function verify(options: VerifyOptions): Promise<Verified> {
  const startedAt = new Date();
  const out = path.resolve(options.out ?? defaultOut);
  return withRun(options, async (open) => {
    const { run, build, prepared, model } = open;
    const { config, proof, signal } = run;
    checkDestination(out);
    const objections = [...(options.objections ?? [])];
    const { memory, only = [] } = options;
    const remembered = memory && (await readMemory(memory, config).catch(objectTo(objections)));
    const { baseline = null, scenarios: known = [] } = remembered ?? {};
    const shard = options.shard && takeShard(options.shard, { config, prepared, only, out, known });
    const changedFiles = watchTrackedFiles(config.root);
    const planning = new Planning(open, prepared.specs, options);
    for (const problem of prepared.warnings) run.onProgress({ type: 'problem', problem });

    const specs = await planSpecs(open, planning, { review: options.review, shard }, startedAt);
    // The verdict comes from a replay on an app that no model has touched.
    if (model.usage.modelCalls > 0) await build.stopShared();
    const due = specs.flatMap(({ entries }) => entries).flatMap(({ job, skipped }) => (job && !skipped ? [job] : []));
    const { attempts, crashes } = await runJobs(build, due, options.workers ?? config.workers, (job, made) => {
      const verdicts = made.map((attempt) => judgeSteps(attempt).verdict);
      return (
        baseline !== null && needsAnotherRun(baseline, startedAt.toISOString(), scenarioKey(config, job), verdicts)
      );
    });
    if (options.regression) {
      const { checkRegressionTest } = await import('./regression-check.ts');
      objections.push(...(await checkRegressionTest(build, options.regression, attempts, options.base)));
    }
    objections.push(...((await options.afterScenarios?.(open, attempts)) ?? []));
    const repairs = model.hasKey && !options.committedPlansOnly ? await proposeRepairs(open, attempts) : [];
    await build.close();
    objections.push(...editsDuringRun(changedFiles()));

    const record: RunRecord = {
      format: 1,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      settings: {
        audits: config.audits,
        ignore: config.ignore,
        partial: only.length > 0 || shard !== undefined,
        ...(options.quick && { quick: true }),
      },
      shard,

      baseline,
      objections,
      passedOver: options.passedOver,
      routes: knownRoutes(config.routes, baseline),
      citations: resolveCitations(config, prepared.specs),
      plans: specs.flatMap((entries) => writeSources(open, entries)),
      repairs,
      crashes,
      usage: model.usage,
      specs: specs.map((entries) => specRecord(entries, attempts, options)),
      hashes: {},
    };
    const answers =
      options.base &&
      (await (
        await import('./base-run.ts')
      ).askBase(open, options.base, record, attempts, options.requireRed === true));
    record.base = answers?.(record);
    Object.assign(record, await takeSecondLooks(run, record, attempts));
    record.base = answers?.(record);
    if (options.base && config.compare && !signal.aborted) {
      const { compareWithBase } = await import('./comparison.ts');
      Object.assign(record, await compareWithBase(open, { ...options, base: options.base }, record, attempts));
    }
    record.durationMs = Date.now() - startedAt.getTime();
    await open.stop();
    const { folder, files, ...sealed } = writeProof(record, run, out);
    const verified = { result: sealed.result, folder, files, shard };
    if (!memory || shard || baseline?.role !== 'default-branch' || signal.aborted) return verified;
    const manifest = proof.hashes[proofFiles.manifest] ?? '';
    return { ...verified, unrecorded: await recordRun(memory, config, { ...sealed, manifest }) };
  });
}

/** Without its baseline a run can still fail, but it cannot pass. */
const objectTo = (objections: Objection[]) => (error: unknown) => {
  if (!(error instanceof BlockedError)) throw error;
  objections.push({ verdict: 'blocked', reason: error.message });
  return null;
};

function editsDuringRun(files: string[]): Objection[] {
  const names = listOf(files.map(displayPath));
  const reason = `${count(files.length, 'tracked file')} changed during the run, so what was judged is not what is there: ${names}.`;
  return files.length ? [{ verdict: 'pass-with-risks', reason }] : [];
}

async function planSpecs(
  open: OpenRun,
  planning: Planning,
  options: { review?: boolean; shard?: ShardRecord },
  today: Date,
): Promise<SpecEntries[]> {
  const { specs, isSelected, added } = open.prepared;
  const { audits, budgets, model } = open.run.config;
  const review =
    options.review || model.review ? (await import('../../agent/reviewer.ts')).visualReviewer(open) : undefined;
  const evidence = { ...picturesOf(open.run.config), audits, review };
  const folders = specFolders(specs.map((spec) => spec.path));
  const own = options.shard && new Set(options.shard.own);
  const planned: SpecEntries[] = [];
  for (const [index, spec] of specs.entries()) {
    const folder = folders[index] ?? '';
    const names = new Names(['observations.md']);
    const entries: Entry[] = [];
    for (const scenario of spec.scenarios) {
      const skipped = skipReason(scenario, today);
      const selected = isSelected(spec, scenario) && (own?.has(scenarioName(spec.path, scenario.id)) ?? true);
      const found = selected && !skipped ? await planning.stepsFor(spec, scenario) : { scenario };
      if (added.has(scenario) && !found.plan && !found.blocker) continue;
      const place = { spec: spec.path, specFolder: folder, fileName: names.take(fileName(scenario.id)) };
      const job = {
        ...place,
        scenario: found.scenario,
        uncompiled: found.blocker,
        budgets: { ...budgets, ...spec.budgets },
        evidence,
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
    const { movedAction, proposeRepair } = await import('../../agent/repair.ts');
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
