import path from 'node:path';
import { unlessMachineFault } from '../../app/machine-fault.ts';
import { BlockedError } from '../../core/errors.ts';
import type { AttemptRecord, Objection } from '../../core/record.ts';
import { displayPath, readTextFile } from '../../core/text/text-file.ts';
import { printable } from '../../core/text/wording.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { renderRegression, testsFolder } from '../../render/regression.ts';
import type { Build } from '../../run/build.ts';
import { runRegression } from '../../run/rendered/regression-run.ts';
import { isReleasedTest, releasedFixtures } from '../../run/rendered/released-tests.ts';
import type { Job } from '../../run/scenario-runner.ts';
import type { Base } from './base/base.ts';

/**
 * Runs a bug's committed test once its spec has passed. The spec follows journeys that a fix could have edited, and the
 * test has them written out. Its runtime is rendered afresh, so editing that gains nothing either.
 */
export async function checkRegressionTest(
  build: Build,
  files: { spec: string; test: string },
  attempts: Map<Job, AttemptRecord[]>,
  base: Base | undefined,
): Promise<Objection[]> {
  const [job, [witnessed] = []] = [...attempts].find(([{ spec }]) => spec === displayPath(files.spec)) ?? [];
  if (!job || !witnessed || judgeSteps(witnessed).verdict !== 'pass') return [];
  const shown = displayPath(files.test);
  const unchecked = (why: string): Objection[] => [{ verdict: 'blocked', reason: `${shown} could not be run. ${why}` }];
  const { config, journeys, variables, proof } = build.run;
  const name = path.basename(files.spec, '.md');
  const { scenario } = job;
  const rendered = renderRegression({
    name,
    title: '',
    scenario,
    witnessed,
    config,
    journeys,
    variables,
    hasOwnConfig: false,
  });
  if ('unrenderable' in rendered) return unchecked(rendered.unrenderable);
  const text = readTextFile(files.test, 'test');
  const beside = isReleasedTest(text)
    ? releasedFixtures(rendered, testsFolder(config), [...(base ? [base.root] : []), config.root])
    : rendered.files.filter(({ role }) => role !== 'own');
  try {
    const ran = await runRegression(build, {
      ...rendered,
      files: [...beside, { path: rendered.test, text, role: 'own' }],
    });
    proof.write(`${job.specFolder}/${rendered.framework.toLowerCase()}.txt`, printable(ran.output));
    if (ran.outcome === 'error') return unchecked(ran.reason);
    return ran.outcome === 'failed' ? [{ verdict: 'fail', reason: `${shown} fails at: ${ran.step.text}` }] : [];
  } catch (thrown) {
    const error = unlessMachineFault(thrown);
    if (error instanceof BlockedError) return unchecked(error.message);
    throw error;
  } finally {
    await build.stopShared();
  }
}
