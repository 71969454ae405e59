import path from 'node:path';
import type { Config } from '../../config/load.ts';
import type { Cause } from '../../core/cause.ts';
import type { Comparison } from '../../core/comparison.ts';
import { BlockedError, type Problem } from '../../core/errors.ts';
import { type AttemptRecord, judgingRules, type Objection, type RunRecord } from '../../core/record.ts';
import type { Shard, ShardRecord } from '../../core/shard.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { defaultOut, proofFiles } from '../../evidence/layout.ts';
import { checkDestination } from '../../evidence/proof-folder.ts';
import { watchTrackedFiles } from '../../git/git.ts';
import { knownRoutes } from '../../judge/findings/routes.ts';
import { needsAnotherRun } from '../../judge/quarantine.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { judgeRun } from '../../judge/verdict.ts';
import type { RunContext } from '../../run/run-context.ts';
import type { Job } from '../../run/scenario-runner.ts';
import { runJobs } from '../../run/schedule/schedule.ts';
import type { Suspects } from '../explain/subjects.ts';
import { Planning, type PlanningOptions } from '../plan/planning.ts';
import { type OpenRun, type RunOptions, withRun } from '../shared/open-run.ts';
import { type WrittenProof, writeProof } from '../shared/proof.ts';
import type { Base } from './base/base.ts';
import { resolveCitations } from './citations.ts';
import { runMeasured } from './measured-run.ts';
import { type Memory, readMemory, recordRun } from './memory.ts';
import { proposeRepairs } from './repairs.ts';
import { takeSecondLooks } from './second-looks.ts';
import { takeShard, takesSuite } from './shards/sharding.ts';
import { planSpecs } from './spec-planning.ts';
import { scenarioKey, specRecord, writeSources } from './spec-record.ts';

export interface VerifyOptions extends RunOptions, PlanningOptions {
  out?: string;
  workers?: Config['workers'];
  /** Have the model look over the screenshots. */
  review?: boolean;
  /** What the caller already holds against the run. */
  objections?: Objection[];
  /** A confirmed bug's spec, which is among those to run, and its test. */
  regression?: { spec: string; test: string };
  /** Further trials on the build, once its scenarios and suites have run. `lostTests` are what the suites no longer check. */
  afterScenarios?(open: OpenRun, attempts: Map<Job, AttemptRecord[]>, lostTests: string[]): Promise<Objection[]>;
  /** With a base, says which failures to find the cause of. */
  explains?(about: Pick<Cause, 'scenario' | 'finding'>): boolean;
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
    const { base } = options;
    const changedFiles = watchTrackedFiles(config.root);
    // First, so that what it finds is masked in all that follows.
    const leaks = config.audits.includes('secret')
      ? await (await import('./leaks.ts')).findLeaks(run, base, baseline)
      : undefined;
    using code =
      base && (config.coverage.measure || config.coverage.required)
        ? new (await import('./untested.ts')).ChangedCode(run, base)
        : undefined;
    const planning = new Planning(open, prepared.specs, options);
    for (const problem of prepared.warnings) run.onProgress({ type: 'problem', problem });

    const specs = await planSpecs(open, planning, { review: options.review, shard }, startedAt);
    // The verdict comes from a replay on an app that no model has touched.
    if (model.usage.modelCalls > 0) await build.stopShared();
    const entries = specs.flatMap((spec) => spec.entries);
    const due = entries.flatMap(({ job, skipped }) => (job && !skipped ? [job] : []));
    const runAll = () =>
      runJobs(build, due, options.workers ?? config.workers, (job, made) => {
        const verdicts = made.map((attempt) => judgeSteps(attempt).verdict);
        return (
          baseline !== null && needsAnotherRun(baseline, startedAt.toISOString(), scenarioKey(config, job), verdicts)
        );
      });
    const { attempts, crashes } = await (code?.meter ? runMeasured(build, due, code.meter, runAll) : runAll());
    const suites =
      options.withSuites && config.suites.length > 0
        ? await (await import('./suites.ts')).runSuites(build, {
            baseline,
            startedAt: startedAt.toISOString(),
            meter: code?.meter,
            isSelected: (name) => takesSuite(prepared, shard, name),
          })
        : undefined;
    const ofBase =
      suites && base && (await (await import('./base/suites-on-base.ts')).askBaseOfSuites(run, base, suites));
    objections.push(...(ofBase?.objections ?? []));
    if (options.regression) {
      const { checkRegressionTest } = await import('./regression-check.ts');
      objections.push(...(await checkRegressionTest(build, options.regression, attempts, options.base)));
    }
    objections.push(...((await options.afterScenarios?.(open, attempts, ofBase?.weakenings ?? [])) ?? []));
    const repairs = model.hasKey && !options.committedPlansOnly ? await proposeRepairs(open, entries, attempts) : [];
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
      suites: suites?.map((suite) => suite.record),
      leaks,
      objections,
      passedOver: options.passedOver,
      routes: knownRoutes(config.routes, baseline),
      citations: resolveCitations(config, prepared.specs),
      plans: specs.flatMap((spec) => writeSources(open, spec)),
      repairs,
      crashes,
      usage: model.usage,
      specs: specs.map((spec) => specRecord(spec, attempts, options)),
      hashes: {},
    };
    const answers =
      base &&
      (await (await import('./base/base-run.ts')).askBase(open, base, record, attempts, options.requireRed === true));
    record.base = answers?.(record);
    Object.assign(record, await takeSecondLooks(run, record, attempts));
    record.base = answers?.(record);
    const checkOfBreak =
      base && config.compare && !signal.aborted
        ? await (await import('./base/comparison.ts')).compareWithBase(
            open,
            { ...options, base, meter: code?.meter },
            record,
            attempts,
          )
        : undefined;
    record.executions = code && [await code.finish()];
    record.causes = await findCauses(run, options, { record, jobs: due, checkOfBreak });
    record.durationMs = Date.now() - startedAt.getTime();
    await open.stop();
    const { folder, files, ...sealed } = writeProof(record, run, out);
    const verified = { result: sealed.result, folder, files, shard };
    if (!memory || shard || baseline?.role !== 'default-branch' || signal.aborted) return verified;
    const manifest = proof.hashes[proofFiles.manifest] ?? '';
    return { ...verified, unrecorded: await recordRun(memory, config, { ...sealed, manifest }) };
  });
}

async function findCauses(
  run: RunContext,
  { base, explains }: VerifyOptions,
  seen: Omit<Suspects, 'result'>,
): Promise<Cause[] | undefined> {
  if (!base || !explains || run.signal.aborted) return undefined;
  const record = run.redactor.data({ ...seen.record, rules: judgingRules });
  const result = judgeRun(record);
  if (result.verdict !== 'fail') return undefined;
  const [{ explain }, { subjectsOf }] = await Promise.all([
    import('../explain/explain.ts'),
    import('../explain/subjects.ts'),
  ]);
  return explain(
    run,
    base,
    subjectsOf({ ...seen, record, result }).filter(({ about }) => explains(about)),
  );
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
