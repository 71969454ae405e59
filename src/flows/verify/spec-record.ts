/** What the record of a run says of each spec. */

import { hash } from 'node:crypto';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import type { ScenarioKey } from '../../core/memory.ts';
import type { AttemptRecord, SpecRecord } from '../../core/record.ts';
import type { PlanUse } from '../../core/result.ts';
import { fileName } from '../../evidence/layout.ts';
import { type Job, unstartedAttempt } from '../../run/scenario-runner.ts';
import { planFileOf, printPlans } from '../../spec/plan/plan-file.ts';
import { whyLeftOut } from '../../spec/read/left-out.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { stepsOf } from '../../spec/spec.ts';
import { shellQuote } from '../../steps/shell.ts';
import type { Planned } from '../plan/planning.ts';
import type { OpenRun } from '../shared/open-run.ts';
import type { LoadedSpec, Selection } from '../shared/preflight.ts';

/** A scenario of this run. One that is not selected has no job. */
export interface Entry extends Planned {
  job?: Job;
  skipped?: string;
}

export interface SpecEntries {
  spec: LoadedSpec;
  folder: string;
  entries: Entry[];
}

/** Puts in the proof what the repository may not hold: the plans that ran, and a spec that is not a file. */
export function writeSources({ run: { proof, redactor } }: OpenRun, { spec, folder, entries }: SpecEntries): PlanUse[] {
  const name = fileName(path.basename(spec.path));
  if (!spec.file) proof.write(`${folder}/${name}`, redactor.text(spec.text));
  const plans = entries.flatMap(({ plan }) => plan ?? []);
  const file = `${folder}/${planFileOf(name)}`;
  if (plans.length > 0) proof.write(file, redactor.text(printPlans(name, plans)));
  return entries.flatMap(({ plan, source, diagnosis }) =>
    plan && source
      ? [{ spec: spec.path, id: plan.id, source, model: plan.model, file, ...(diagnosis && { diagnosis }) }]
      : [],
  );
}

export function specRecord(
  { spec, folder, entries }: SpecEntries,
  attempts: Map<Job, AttemptRecord[]>,
  options: Selection,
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
    path: spec.path,
    key: specKey(config, spec.path),
    title: spec.title,
    draft: spec.draft,
    folder,
    budgets: { ...config.budgets, ...spec.budgets },
    leftOut: spec.leftOut.map((one) => ({ ...one, why: `It ${whyLeftOut(one.text)}` })),
    requirements: spec.requirements.map(({ id, text, line }) => ({ id, text, line })),
    scenarios: entries.map(({ scenario, job, skipped }) => ({
      id: scenario.id,
      title: scenario.title,
      line: scenario.line,
      replay: replay(scenario),
      skipped,
      covers: [...new Set(scenario.covers.map(({ id }) => id))],
      selected: job !== undefined,
      fingerprint: fingerprint(scenario),
      ...(skipped !== undefined && scenario.skip?.until === undefined && { skippedForGood: true as const }),
      attempts: job ? (attempts.get(job) ?? [unstartedAttempt(job, 1, null)]) : [],
    })),
  };
}

export function scenarioKey(config: Config, { spec, scenario }: Pick<Job, 'spec' | 'scenario'>): ScenarioKey {
  return { spec: specKey(config, spec), id: scenario.id, title: scenario.title, fingerprint: fingerprint(scenario) };
}

function specKey({ root }: Config, spec: string): string {
  return path.relative(root, path.resolve(spec)).replaceAll(path.sep, '/');
}

function fingerprint(scenario: Scenario): string {
  return hash('sha256', JSON.stringify(stepsOf(scenario).map(({ text, block }) => [text, block]))).slice(0, 16);
}
