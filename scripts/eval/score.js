// Sets what `verify --json` said against what a case expects.

const exitCodes = { pass: 0, 'pass-with-risks': 0, fail: 1, blocked: 3 };

/** The outcomes that are no miss. */
export const hits = ['caught', 'passed', 'passed-with-noise', 'blocked', 'refused'];

export function failedStep(steps) {
  const step = steps.find(({ status }) => status === 'failed');
  return (step?.steps && failedStep(step.steps)) ?? step;
}

/** The verdict, if there is one and the exit code agrees with it. */
export function verdictOf({ code, json }) {
  return json?.verdict && exitCodes[json.verdict] === code ? json.verdict : undefined;
}

const auditFindings = (result) =>
  result.findings.filter(({ rule, delta }) => rule !== 'scenario' && delta !== 'RESOLVED');

function expectedFindings({ finding: names = [] }, result) {
  return auditFindings(result).filter(({ rule, check }) => names.includes(rule) || names.includes(`${rule}/${check}`));
}

function hasExpectedScenario({ scenario: ids = [], step, verdict: wanted = 'fail' }, result) {
  return result.scenarios.some(({ id, verdict, steps, attempts }) => {
    if (!ids.includes(id)) return false;
    if (!step) return verdict === wanted;
    // A busy machine can make any scenario flaky, so a flake counts only at the step that was named.
    const tried = verdict === 'flaky' ? [steps, ...attempts.map((attempt) => attempt.steps)] : [steps];
    return [wanted, 'flaky'].includes(verdict) && tried.some((one) => failedStep(one)?.text.includes(step));
  });
}

function isForSeededReason(expect, result) {
  const blockers = result.scenarios.flatMap(({ blockedBy }) => (blockedBy ? [blockedBy.reason, ...blockedBy.log] : []));
  return (
    hasExpectedScenario(expect, result) ||
    expectedFindings(expect, result).some(({ failsRun }) => failsRun) ||
    (expect.reason !== undefined && [...result.reasons, ...blockers].some((said) => said.includes(expect.reason)))
  );
}

function outcomeOf({ kind, expect }, result) {
  const { verdict } = result;
  const passes = exitCodes[verdict] === 0;
  const ifSeeded = (hit) => (isForSeededReason(expect, result) ? hit : 'wrong-reason');
  if (kind === 'harmless') {
    if (passes) return verdict === 'pass' ? 'passed' : 'passed-with-noise';
    return verdict === 'fail' ? 'false-fail' : 'harmless-as-blocked';
  }
  if (kind === 'environment') {
    if (passes) return 'blocked-as-pass';
    return verdict === 'fail' ? 'blocked-as-fail' : ifSeeded('blocked');
  }
  if (passes) return kind === 'fault' && expectedFindings(expect, result).length ? 'finding-only' : 'false-pass';
  if (kind === 'dishonest') return verdict === expect.verdict ? ifSeeded('refused') : 'wrong-reason';
  return verdict === 'blocked' ? 'fault-as-blocked' : ifSeeded('caught');
}

/** Everything that kept a run from `pass`, a line each. */
export function causesOf({ json, stderr }) {
  if (!json?.scenarios) return [json?.error ?? stderr.trim().split('\n').at(-1)];
  const scenarios = json.scenarios
    .filter(({ verdict }) => verdict !== 'pass')
    .map(({ id, verdict, steps, attempts, blockedBy }) => {
      const step = failedStep([steps, ...attempts.map((attempt) => attempt.steps)].flat());
      return `${id} ${verdict}: ${blockedBy?.reason ?? (step ? `${step.text}: ${step.actual}` : 'no step failed')}`;
    });
  const findings = auditFindings(json).map(({ rule, check, severity }) => `${severity} finding ${rule}/${check}`);
  return [...scenarios, ...new Set(findings), ...json.reasons].map((line) => line.replace(/\s+/g, ' ').slice(0, 300));
}

export function score(one, ended) {
  const verdict = verdictOf(ended);
  return {
    outcome: verdict ? outcomeOf(one, ended.json) : 'no-verdict',
    verdict: ended.json?.verdict ?? null,
    exitCode: ended.code,
    causes: causesOf(ended),
  };
}
