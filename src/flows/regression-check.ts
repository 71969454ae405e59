import path from 'node:path';
import type { AgentContext } from '../agent/agent-context.ts';
import { unlessMachineFault } from '../app/machine-fault.ts';
import { BlockedError } from '../core/errors.ts';
import type { AttemptRecord, Objection } from '../core/record.ts';
import { displayPath, readTextFile } from '../core/text-file.ts';
import { printable } from '../core/wording.ts';
import { judgeSteps } from '../judge/scenario.ts';
import { refuseMishap } from '../run/mishaps.ts';
import type { Job } from '../run/scenario-runner.ts';
import { frameworkFor } from '../run/test-framework.ts';
import { stepsOf } from '../spec/spec.ts';

/**
 * Runs a bug's committed test once its spec has passed. The spec follows journeys that a fix could have edited, and the
 * test has them written out. Its fixtures are rendered afresh, so editing those gains nothing either.
 */
export async function checkRegressionTest(
  { run, environments }: AgentContext,
  files: { spec: string; test: string },
  attempts: Map<Job, AttemptRecord[]>,
): Promise<Objection[]> {
  const [job, [rehearsal] = []] = [...attempts].find(([{ spec }]) => spec === displayPath(files.spec)) ?? [];
  if (!job || !rehearsal || judgeSteps(rehearsal).verdict !== 'pass') return [];
  const shown = displayPath(files.test);
  const unchecked = (why: string): Objection[] => [{ verdict: 'blocked', reason: `${shown} could not be run. ${why}` }];
  const { config, journeys, variables } = run;
  const framework = frameworkFor(run, stepsOf(job.scenario));
  const rendered = framework.render({
    ...{ name: path.basename(files.spec, '.md'), title: '', scenario: job.scenario, rehearsal },
    ...{ config, journeys, variables, hasPlaywrightConfig: false },
  });
  if ('unrenderable' in rendered) return unchecked(rendered.unrenderable);
  const text = readTextFile(files.test, 'test');
  const committed = { ...rendered, files: rendered.files.map((file) => (file.shared ? file : { ...file, text })) };
  try {
    await environments.stopShared();
    const environment = await environments.shared();
    const position = environment.log.position;
    const ran = await framework.run(run, environment, committed);
    run.proof.write(`${job.specFolder}/${framework.name.toLowerCase()}.txt`, printable(ran.output));
    if (ran.outcome === 'error') return unchecked(ran.reason);
    if (ran.outcome === 'failed') await refuseMishap(run, environment, position);
    return ran.outcome === 'failed' ? [{ verdict: 'fail', reason: `${shown} fails at: ${ran.step.text}` }] : [];
  } catch (thrown) {
    const error = unlessMachineFault(thrown);
    if (error instanceof BlockedError) return unchecked(error.message);
    throw error;
  } finally {
    await environments.stopShared();
  }
}
