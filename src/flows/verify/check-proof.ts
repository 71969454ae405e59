import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ComparisonClaim } from '../../core/claim.ts';
import { BlockedError, InputError, messageOf } from '../../core/errors.ts';
import { allSteps, judgingRules, type RunRecord, type StepRecord } from '../../core/record.ts';
import type { AttemptResult, Result, RunVerdict } from '../../core/result.ts';
import { inClaimTime } from '../../core/text/pattern-match.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { proofFiles } from '../../evidence/layout.ts';
import { readManifest, readProofFile, sha256 } from '../../evidence/manifest.ts';
import { claimAgrees } from '../../evidence/seal.ts';
import { judgeRun } from '../../judge/verdict.ts';

export type ProofCheck =
  | { status: 'absent' | 'tampered'; problems: string[] }
  | { status: 'intact'; problems: []; verdict: RunVerdict; files: number; claims: number; withheld: number };

/** Checks a proof's hashes, and judges its observations again. It needs no app and no network. */
export function checkProof(folder: string): ProofCheck {
  if (!Object.values(proofFiles).some((name) => fs.existsSync(path.join(folder, name)))) {
    return {
      status: 'absent',
      problems: [`There is no proof in ${displayPath(folder)}. Run "proofgate verify" first.`],
    };
  }
  const manifest = readManifest(folder);
  if (!manifest) return { status: 'tampered', problems: [`${proofFiles.manifest} is missing, or is not a manifest.`] };
  if (manifest.format !== 1) {
    throw InputError.at(
      { file: displayPath(path.join(folder, proofFiles.manifest)) },
      `The proof has format ${manifest.format}. Check it with a newer proofgate.`,
    );
  }
  const listed = manifest.files;
  const problems = Object.entries(listed).flatMap(([name, hash]) => {
    const content = readProofFile(folder, name);
    return !content ? [`${name} is missing.`] : sha256(content) === hash ? [] : [`${name} has changed.`];
  });
  const unlisted = (names: string[]) =>
    [...new Set(names)]
      .filter((name) => !Object.hasOwn(listed, name))
      .map((name) => `${name} is cited, and is not in the manifest.`);
  problems.push(...unlisted([proofFiles.record, proofFiles.result]));
  if (problems.length) return { status: 'tampered', problems };

  try {
    const parse = (name: string) => JSON.parse(String(readProofFile(folder, name)));
    const record: RunRecord = parse(proofFiles.record);
    const stated: Result = parse(proofFiles.result);
    const steps = record.specs.flatMap(({ path: spec, scenarios }) =>
      scenarios.flatMap(({ attempts }) =>
        attempts.flatMap((attempt) => allSteps(attempt.steps).map((step) => ({ spec, step }))),
      ),
    );
    // What an earlier release let pass, such as NULL for `is not ""`, is no sign of tampering.
    const isEarlier = (record.rules ?? 1) < judgingRules;
    const findings = steps.map(({ step }) => recheck(step, isEarlier));
    problems.push(
      ...unlisted([...citedFiles(stated), ...Object.keys(record.hashes)]),
      ...Object.entries(record.hashes).flatMap(([name, hash]) =>
        (listed[name] ?? hash) === hash ? [] : [`${name} is not the file that the run wrote.`],
      ),
      ...steps
        .filter((_, index) => findings[index] === 'does not follow')
        .map(
          ({ spec, step }) =>
            `${step.file ?? spec}:${step.line} is "${step.status}", which does not follow from what was observed.`,
        ),
      ...differences(stated, judgeRun(record)),
    );
    if (problems.length) return { status: 'tampered', problems };
    const withheld = steps.filter(({ step }, index) => step.claimWithheld || findings[index] === 'not judged').length;
    const claims = steps.filter(({ step }) => step.claim).length - withheld;
    return {
      status: 'intact',
      problems: [],
      verdict: stated.verdict,
      files: Object.keys(listed).length,
      claims,
      withheld,
    };
  } catch (error) {
    return { status: 'tampered', problems: [`The proof's records cannot be read: ${messageOf(error)}.`] };
  }
}

/** A step may also fail after its claim held, as when the page then left the app. It can never pass without one. */
function recheck(step: StepRecord, isEarlier: boolean): 'follows' | 'does not follow' | 'not judged' {
  const { status, claim, claimWithheld, expectation } = step;
  if (status !== 'passed') return 'follows';
  try {
    const follows = claim ? claimWithheld || inClaimTime(claim, () => claimAgrees(step)) : !expectation;
    if (follows) return 'follows';
    return isEarlier && claim?.kind === 'comparison' && hasNewRules(claim) ? 'not judged' : 'does not follow';
  } catch (error) {
    // A pattern that the run had time for may take longer here, which says nothing against the proof.
    if (error instanceof BlockedError) return 'not judged';
    throw error;
  }
}

/** Columns, nulls, times, long numbers and marks that draw nothing. */
function hasNewRules({ reading: { type, values } }: ComparisonClaim): boolean {
  return type === 'sql' || /null|\d\d:\d\d|\d{16}|\p{Cf}|\p{M}/u.test(JSON.stringify(values));
}

function citedFiles({ scenarios, coverage, findings, changes = [], suites = [] }: Result): string[] {
  const attempts = scenarios.flatMap((scenario) => [scenario, ...scenario.attempts]);
  return [
    ...[...attempts.flatMap(({ steps }) => allSteps(steps)), ...coverage, ...findings, ...changes, ...suites].flatMap(
      ({ evidence }) => evidence,
    ),
    ...attempts.flatMap(({ browser }) => Object.values(browser?.files ?? {})),
    ...attempts.flatMap(
      ({ browser }) =>
        browser?.pages.flatMap(({ views }) => views.flatMap(({ picture, slices }) => [picture, ...slices])) ?? [],
    ),
  ];
}

/** Wording may change between releases, so only what was decided, and on what, is compared. */
function differences(stated: Result, judged: Result): string[] {
  const attempt = ({ verdict, steps }: AttemptResult) => [
    verdict,
    allSteps(steps).map(({ text, status, expected, actual, evidence }) => [text, status, expected, actual, evidence]),
  ];
  const decisions = ({
    verdict,
    scenarios,
    coverage,
    findings,
    changes = [],
    suites = [],
    untested = [],
    notExecuted,
  }: Result) => ({
    'The verdict': verdict,
    'The list of scenarios': scenarios.map((scenario) => [
      scenario.spec,
      scenario.id,
      [scenario, ...scenario.attempts].map(attempt),
    ]),
    'The list of suites': suites.map(({ name, verdict: own, passed, failed, skipped }) => [
      name,
      own,
      passed,
      failed,
      skipped,
    ]),
    'The list of untested lines': untested,
    'The coverage table': coverage.map(({ spec, id, status, evidence }) => [spec, id, status, evidence]),
    'The list of findings': findings.map(({ id, severity }) => [id, severity]),
    'The list of changes': changes.map(({ id, breaking, before, after }) => [id, breaking, before, after]),
    'The list of what was not executed': notExecuted.length,
  });
  const actual: Record<string, unknown> = decisions(judged);
  return Object.entries(decisions(stated))
    .filter(([name, value]) => !isDeepStrictEqual(value, actual[name]))
    .map(
      ([name]) =>
        `${name} in ${proofFiles.result} does not follow from the observations${name === 'The verdict' ? `, which give "${judged.verdict}"` : ''}.`,
    );
}
