/** Runs the suites on the base, to learn which tests a change takes away and which of its new ones need its code. */

import fs from 'node:fs';
import path from 'node:path';
import { unlessBlocked } from '../../../app/machine-fault.ts';
import type { Config } from '../../../config/load.ts';
import type { SuiteSettings } from '../../../config/suites.ts';
import type { Objection } from '../../../core/record.ts';
import { standsForOthers } from '../../../core/suite.ts';
import { count, listOf, shorten } from '../../../core/text/wording.ts';
import type { RunContext } from '../../../run/run-context.ts';
import type { ReportedTest } from '../../../run/suites/reports.ts';
import { SuiteRunner } from '../../../run/suites/suite-runner.ts';
import { isTestCode } from '../../../spec/change/contract.ts';
import type { RanSuite } from '../suites.ts';
import type { Base } from './base.ts';
import { appOf, hasSameLockfiles, withDependencies } from './checkout.ts';

export interface BaseAnswers {
  /** Each needs a maintainer's approval. */
  weakenings: string[];
  objections: Objection[];
}

export async function askBaseOfSuites(run: RunContext, base: Base, all: RanSuite[]): Promise<BaseAnswers> {
  const answers: BaseAnswers = { weakenings: [], objections: [] };
  const suites = all.filter(({ record }) => record.runs.length > 0);
  if (suites.length === 0 || run.signal.aborted) return answers;
  run.onProgress({ type: 'stage', text: `Running the suites on the base commit ${base.commit.slice(0, 7)}` });
  // The base's own checkout may have been given the change's tests.
  const { root, remove } = base.tree.checkOut(base.commit);
  fs.mkdirSync(root, { recursive: true });
  const config: Config = { ...run.config, ...appOf(base.config ?? run.config), root };
  const runner = new SuiteRunner(
    {
      ...run,
      url: undefined,
      logs: [],
      config: withDependencies(config, run.config.root, base.tree, hasSameLockfiles(base.changed)),
    },
    false,
  );
  const testsOf = async (settings: SuiteSettings) => (await runner.run(settings).catch(unlessBlocked))?.tests;
  try {
    const added = new Map<RanSuite, ReportedTest[]>();
    for (const suite of suites) {
      const { name } = suite.settings;
      const former = base.config?.suites.find((one) => one.name === name);
      const before = await testsOf(former ?? suite.settings);
      if (!before && former) {
        const reason = `The suite "${name}" could not be run on the base commit, so it is not known whether a test is gone.`;
        answers.objections.push({ verdict: 'pass-with-risks', reason });
      }
      if (former && before) answers.weakenings.push(...lostTests(name, before, suite.tests));
      noteFailuresOnBase(suite, before ?? []);
      added.set(
        suite,
        pairTests(before ?? [], suite.tests).added.filter(({ state }) => state === 'passed'),
      );
    }
    const testFiles = base.changed.filter(
      (name) => isTestCode(name) || suites.some(({ tests }) => tests.some(({ file }) => file === name)),
    );
    const isProductCode = (name: string) =>
      !testFiles.includes(name) &&
      !/\.(md|feature|ya?ml)$/.test(name) &&
      !suites.some(({ settings }) => settings.report === name);
    if (!base.changed.some(isProductCode)) return answers;
    for (const name of testFiles) copyOrRemove(path.resolve(run.config.root, name), path.resolve(root, name));
    for (const [{ settings, record }, fresh] of [...added].filter(([, tests]) => tests.length > 0)) {
      const passing = new Set(
        (await testsOf(settings))?.filter(({ state }) => state === 'passed').map(({ name }) => name),
      );
      const idle = new Set(fresh.map(({ name }) => name)).intersection(passing);
      for (const test of record.tests) if (idle.has(test.name)) test.provesNothing = true;
    }
    return answers;
  } finally {
    await runner.close();
    remove();
  }
}

function copyOrRemove(from: string, to: string): void {
  fs.rmSync(to, { recursive: true, force: true });
  if (fs.existsSync(from)) fs.cpSync(from, to, { recursive: true });
}

/** By their names, and then by their titles, since a test that is moved to another file is not lost. */
function pairTests(before: ReportedTest[], now: ReportedTest[]) {
  const named = new Map(now.map((test) => [test.name, test]));
  const formerNames = new Set(before.map(({ name }) => name));
  const unknown = Map.groupBy(
    now.filter(({ name }) => !formerNames.has(name)),
    ({ title }) => title,
  );
  const heirs = new Map(before.map((test) => [test, named.get(test.name) ?? unknown.get(test.title)?.shift()]));
  return { heirs, added: [...unknown.values()].flat() };
}

function lostTests(suite: string, before: ReportedTest[], now: ReportedTest[]): string[] {
  // What does not load is reported in place of its tests: on the base it is no test, and here it fails already.
  const broken = now.filter(({ state }) => state === 'failed');
  const isAccountedFor = (test: ReportedTest) =>
    standsForOthers(test.name, now) || broken.some(({ name }) => standsForOthers(name, [test]));
  const ran = [...pairTests(before, now).heirs].filter(
    ([test, heir]) => test.state !== 'skipped' && (heir || !isAccountedFor(test)),
  );
  const say = (what: string, pairs: typeof ran) => {
    const names = listOf(pairs.map(([{ name }]) => shorten(name, 120)));
    return pairs.length > 0
      ? [`The suite "${suite}" ${what} ${count(pairs.length, 'test')} that the base runs: ${names}.`]
      : [];
  };
  return [
    ...say(
      'no longer has',
      ran.filter(([, heir]) => !heir),
    ),
    ...say(
      'now skips',
      ran.filter(([, heir]) => heir?.state === 'skipped'),
    ),
  ];
}

function noteFailuresOnBase({ record }: RanSuite, before: ReportedTest[]): void {
  const states = new Map(before.map(({ name, state }) => [name, state]));
  for (const test of record.tests.filter((one) => one.states.includes('failed'))) {
    if (states.get(test.name) === 'failed') test.onBase = 'same';
    if (states.get(test.name) === 'passed') test.onBase = 'introduced';
  }
}
