/** Red before green: the acceptance must fail before the work, and hold after it, unchanged. */

import fs from 'node:fs';
import path from 'node:path';
import { BlockedError, InputError } from '../../core/errors.ts';
import type { TestRun } from '../../core/observation.ts';
import { failedStep, type Result, type ScenarioResult } from '../../core/result.ts';
import { displayPath, readTextFile } from '../../core/text/text-file.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { commitOf } from '../../git/git.ts';
import { commandsOf, whyNotRed } from '../../judge/red.ts';
import { type Lock, lockedFile } from '../../memory/contract-lock.ts';
import { isTestFile, matchesPath, pathsOutOfBounds, stanceOf } from '../../spec/change/contract.ts';
import { expanded } from '../../spec/journey.ts';
import { hasProse } from '../../spec/plan/plan.ts';
import { planFileOf } from '../../spec/plan/plan-file.ts';
import { type Spec, stepsOf } from '../../spec/spec.ts';
import type { RunOptions } from '../shared/open-run.ts';
import { loadJourneys, loadSpec } from '../shared/spec-files.ts';
import { verify } from '../verify/verify.ts';
import { acceptanceFiles, contentOf } from './acceptance-files.ts';
import { type ContractStatus, type Contracts, outOfBounds } from './contract-files.ts';
import { owedToEditedTests } from './tests-at-red.ts';

export interface Ruling {
  outcome: 'accepted' | 'refused' | 'blocked';
  status: ContractStatus;
  reasons: string[];
  /** Diffs, or the failing log. */
  details: string[];
  proof?: string;
}

type Options = Pick<RunOptions, 'signal' | 'onProgress' | 'vars'>;

const maxLogLines = 200;

/** Only the plan beside the spec can be locked, so no model and no kept plan takes part. */
async function runAcceptance({ config, tree }: Contracts, file: string, phase: string, options: Options) {
  const before = new Set(tree.untracked());
  const out = path.join(config.root, '.proofgate/contract', phase);
  const { result, folder } = await verify({ ...options, config, specFiles: [file], out, committedPlansOnly: true });
  options.signal.throwIfAborted();
  if (!folder) throw new BlockedError('proof', `There was no room to keep the proof. ${result.reasons.join(' ')}`);
  return { result, proof: displayPath(folder), leftovers: tree.untracked().filter((name) => !before.has(name)) };
}

export async function red(contracts: Contracts, file: string, options: Options): Promise<Ruling> {
  const { config, tree, locks } = contracts;
  const spec = loadSpec(file);
  const name = tree.nameOf(file);
  const earlier = locks.of(name);
  if (earlier && !earlier.green) {
    const status = contracts.statusOf(earlier);
    if (status !== 'red') return standingRefusal(contracts, earlier, spec.path);
    return { outcome: 'accepted', status, reasons: ['It is already locked as red.'], details: [] };
  }
  const files = filesToLock(contracts, spec, file);
  const dirty = contracts
    .uncommitted(earlier ?? { leftovers: [] })
    .filter((one) => contracts.isProduct(one) && !files.includes(one));
  if (dirty.length)
    throw InputError.at(
      {},
      `Red must come before the work, and these are not committed: ${listOf(dirty)}. Commit, stash or ignore them.`,
    );

  const { result, proof, leftovers } = await runAcceptance(contracts, file, 'red', options);
  const reasons = reasonsNotRed(spec, result);
  if (reasons.length) {
    for (const leftover of leftovers) options.onProgress({ type: 'stage', text: `The run left ${leftover} behind.` });
    const unexplained = result.scenarios.filter((scenario) => scenario.verdict !== 'pass' && whyNotRed(scenario));
    return { outcome: 'refused', status: contracts.statusOf(earlier), reasons, details: unexplained.map(logOf), proof };
  }
  for (const finished of locks.all().filter(({ green }) => green)) locks.remove(finished.spec);
  locks.save({
    format: 1,
    spec: name,
    commit: tree.head,
    at: result.startedAt,
    leftovers,
    files: Object.fromEntries(files.map((one) => [one, lockedFile(contentOf(tree.root, one))])),
    outOfBounds: pathsOutOfBounds(readTextFile(file, 'spec')),
    criteria: result.scenarios.map((scenario) => ({
      id: scenario.id,
      title: scenario.title,
      was: scenario.verdict === 'pass' ? 'green' : 'red',
      tests: commandsOf(scenario).map(({ tests }) => tests ?? null),
    })),
    maxAttempts: config.contract.attempts,
    attempts: [],
  });
  const failing = result.scenarios.filter(({ verdict }) => verdict === 'fail');
  const present = files.filter((one) => contentOf(tree.root, one) !== undefined);
  const told = failing.map(({ id, title, steps }) => `${id} (${title}) is red: ${failedStep(steps)?.actual}`);
  return {
    outcome: 'accepted',
    status: 'red',
    reasons: [...told, `Locked: ${listOf(present, 12)}.`],
    details: [],
    proof,
  };
}

function filesToLock(contracts: Contracts, spec: Spec, file: string): string[] {
  const { config, tree } = contracts;
  const all = tree.files();
  const journeys = loadJourneys(config);
  const { named, runsSuite } = acceptanceFiles(config, spec, journeys, all);
  const text = readTextFile(file, 'spec');
  const matches = (patterns: string[], name: string) => patterns.some((pattern) => matchesPath(name, pattern));
  const tests = all.filter((name) => isTestFile(name) && !name.endsWith('.md') && (runsSuite || text.includes(name)));
  const stems = [...named, ...tests].filter(isTestFile).map((name) => path.basename(name, path.extname(name)));
  const snapshots = all.filter(
    (name) => /snap|golden|\.ambr$/.test(name) && stems.some((stem) => name.includes(`/${stem}.`)),
  );
  const followed = spec.scenarios.flatMap((scenario) => expanded(stepsOf(scenario), journeys)).map((step) => step.file);
  return [
    ...new Set([
      ...[file, planFileOf(file), config.file, ...followed].map((one) => tree.nameOf(one)),
      ...[...named, ...tests, ...snapshots, ...all.filter((name) => matches(config.contract.lock, name))].filter(
        (name) => !matches(config.contract.unlock, name),
      ),
    ]),
  ];
}

function reasonsNotRed(spec: Spec, { scenarios, coverage }: Result): string[] {
  if (scenarios.length === 0)
    return [`${spec.path} has no acceptance that runs. Give it steps or a command, and no "status: draft".`];
  const reasons = scenarios.flatMap((result) => {
    const { id, title, verdict } = result;
    const written = spec.scenarios.find((scenario) => scenario.id === id);
    const stance = written ? stanceOf(spec, written) : 'red';
    if (verdict === 'pass' && stance !== 'red') return [];
    if (stance === 'guard' && verdict === 'fail')
      return [`${id} (${title}) is a guard, and must hold before the work too.`];
    const why = whyNotRed(result);
    const plan = written && hasProse(written) && verdict !== 'pass' ? ' For prose, run "proofgate plan" first.' : '';
    const rewrite = verdict === 'pass' ? ' A person has to rewrite it, or mark it "(guard)".' : '';
    return why ? [`${id} (${title}) is not red: ${why}.${rewrite}${plan}`] : [];
  });
  const uncovered = coverage
    .filter(({ scenarios: named }) => named.length === 0)
    .map(({ id }) => `No scenario covers ${id}.`);
  const isAllGreen = reasons.length === 0 && scenarios.every(({ verdict }) => verdict === 'pass');
  return [
    ...reasons,
    ...uncovered,
    ...(isAllGreen ? ['It is already green: every criterion holds. A person has to rewrite it.'] : []),
  ];
}

/** The refusal of a contract that was changed, or whose repairs are spent. */
export function standingRefusal(contracts: Contracts, lock: Lock, shown: string): Ruling {
  const edits = contracts.edits(lock);
  const reason = edits.length
    ? `The contract has changed since it was red. Put these files back. If it was wrong, a person can run "proofgate contract close ${shown}".`
    : `${count(lock.attempts.length, 'repair attempt')} failed, which is the limit. Stop, and give this log to a person, who can run "proofgate contract reopen ${shown}".`;
  const details = edits.length ? edits : [lock.attempts.at(-1)?.log ?? ''];
  return { outcome: 'refused', status: edits.length ? 'changed' : 'escalated', reasons: [reason], details };
}

export function lockOf({ tree, locks }: Contracts, file: string): Lock {
  const lock = locks.of(tree.nameOf(file));
  if (lock) return lock;
  const shown = displayPath(file);
  const absent = fs.existsSync(file) ? '' : ' There is no such spec file either.';
  throw InputError.at(
    { file: shown },
    `This contract has no lock. Run "proofgate contract red ${shown}" before the work.${absent}`,
  );
}

export async function green(contracts: Contracts, file: string, options: Options): Promise<Ruling> {
  const { tree, locks } = contracts;
  const lock = lockOf(contracts, file);
  const shown = displayPath(file);
  if (/changed|escalated/.test(contracts.statusOf(lock))) return standingRefusal(contracts, lock, shown);
  if (!commitOf(tree.top, lock.commit))
    throw InputError.at(
      {},
      `The commit that was red, ${lock.commit.slice(0, 7)}, is not in this repository. Fetch it, or have a person close the contract.`,
    );
  const changed = tree.changedSince(lock.commit).filter((name) => !lock.leftovers.includes(name));
  const trespass = outOfBounds(
    tree,
    lock.spec,
    lock.outOfBounds,
    changed.filter((name) => !(name in lock.files)),
  );
  if (trespass.length) {
    const reasons = [`The spec puts these out of bounds, and the change touches them: ${listOf(trespass, 20)}.`];
    return { outcome: 'refused', status: 'red', reasons, details: [] };
  }
  const dirty = contracts.uncommitted(lock);
  if (dirty.length)
    throw InputError.at(
      {},
      `Green needs a clean tree, and these are not committed: ${listOf(dirty)}. Commit, stash or ignore them.`,
    );

  const { result, proof, leftovers } = await runAcceptance(contracts, file, 'green', options);
  const next: Lock = { ...lock, green: undefined, leftovers: [...new Set([...lock.leftovers, ...leftovers])] };
  const reasons = reasonsNotGreen(lock, result);
  if (contracts.uncommitted(next).length)
    reasons.push(`The run itself changed ${listOf(contracts.uncommitted(next))}.`);
  if (!reasons.length && changed.every((name) => name in lock.files))
    reasons.push('Nothing has changed since red, so the acceptance does not depend on the work.');
  const owed = reasons.length ? undefined : await owedToEditedTests(contracts, lock, options);
  if (owed) reasons.push(owed);
  if (!reasons.length) {
    locks.save({ ...next, attempts: [], green: { commit: tree.head, branch: tree.branch, at: result.startedAt } });
    const reason = `${count(lock.criteria.length, 'criterion holds', 'criteria hold')} at ${tree.head.slice(0, 7)}, as locked.`;
    return { outcome: 'accepted', status: 'green', reasons: [reason], details: [], proof };
  }
  const unmet = result.scenarios.filter(({ verdict }) => verdict !== 'pass');
  const log = (unmet.length ? unmet : result.scenarios).map(logOf).join('\n\n');
  // An outage is not a repair that failed.
  const isOutage =
    unmet.length > 0 &&
    unmet.every((scenario) => scenario.blockedBy && commandsOf(scenario).every(({ tests }) => !tests));
  const attempts = isOutage ? lock.attempts : [...lock.attempts, { at: result.startedAt, commit: tree.head, log }];
  locks.save({ ...next, attempts });
  const left = lock.maxAttempts - attempts.length;
  const last =
    left > 0
      ? [`${count(left, 'repair attempt')} left.`]
      : standingRefusal(contracts, { ...next, attempts }, shown).reasons;
  return {
    outcome: isOutage ? 'blocked' : 'refused',
    status: left > 0 ? 'red' : 'escalated',
    reasons: [...reasons, ...last],
    details: [log],
    proof,
  };
}

function reasonsNotGreen({ criteria }: Lock, { scenarios }: Result): string[] {
  return criteria.flatMap(({ id, title, was, tests }) => {
    const now = scenarios.find((scenario) => scenario.id === id);
    const name = `${was === 'green' ? 'The guard ' : ''}${id} (${title})`;
    if (now?.verdict !== 'pass')
      return [`${name} does not hold: it is ${now?.verdict ?? 'missing'}. ${now?.blockedBy?.reason ?? ''}`.trim()];
    return tests.flatMap((atRed, index) => {
      const loss = atRed && lostTests(atRed, commandsOf(now)[index]?.tests);
      return loss ? [`${name} does not run the tests that were red: ${loss}.`] : [];
    });
  });
}

function lostTests(before: TestRun, now: TestRun | undefined): string | undefined {
  if (!now) return `${before.runner} reported on them then, and nothing does now`;
  const [ran, runs] = [before, now].map(({ passed, failed }) => passed + failed) as [number, number];
  if (runs < ran && !now.rough) return `${count(ran, 'test')} ran then, and ${runs} now`;
  return now.skipped > before.skipped ? `${before.skipped} were skipped then, and ${now.skipped} now` : undefined;
}

/** The failure itself, and no summary of it. */
function logOf(scenario: ScenarioResult): string {
  const { id, title, steps, blockedBy } = scenario;
  const step = failedStep(steps);
  return [
    `${id}: ${title}`,
    ...(step ? [step.text, `expected: ${step.expected}`, `actual:   ${step.actual}`] : []),
    ...(blockedBy ? [blockedBy.reason, ...blockedBy.log] : []),
    ...commandsOf(scenario).flatMap(({ command, output, ending = output }) => [
      `$ ${command}`,
      ...ending.trimEnd().split('\n').slice(-maxLogLines),
    ]),
  ].join('\n');
}
