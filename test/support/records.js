/** Hand-built records, for tests of the judge. Each function gives the least that is valid, under what a test sets. */

export function stepRecord(text, status = 'passed', more = {}) {
  return {
    text,
    line: 1,
    phase: 'main',
    expectation: text.startsWith('Expect'),
    proves: [],
    type: 'api',
    status,
    expected: '',
    actual: '',
    evidence: [],
    exhibits: [],
    startMs: 0,
    durationMs: 0,
    ...more,
  };
}

export const passing = [stepRecord('Send GET /'), stepRecord('Expect status is 200')];
export const failing = [stepRecord('Send GET /'), stepRecord('Expect status is 200', 'failed', { code: 'mismatch' })];
export const unanswered = [
  stepRecord('Send GET /', 'failed', { code: 'no-answer' }),
  stepRecord('Expect status is 200', 'skipped'),
];

export function attemptRecord(steps, more = {}) {
  return { attempt: 1, blockedBy: null, steps, durationMs: 0, cuts: [], ...more };
}

export function pageRecord(path, measurements = {}) {
  return { url: `http://app${path}`, title: '', copy: false, device: 'desktop', views: [], crops: {}, ...measurements };
}

export function browserRecord(more = {}) {
  const files = { console: 'console.txt', network: 'network.har' };
  return { pages: [], navigations: [], console: [], network: [], cookies: [], unaudited: [], files, ...more };
}

/** What the memory knows before a run on the default branch. */
export function baselineRecord(more = {}) {
  return {
    role: 'default-branch',
    established: true,
    findings: [],
    quarantine: [],
    pending: [],
    goneSpecs: [],
    trend: [],
    flakes: { runs: 5, days: 14 },
    ...more,
  };
}

export function requestRecord(path, more = {}) {
  return {
    method: 'GET',
    url: `http://app${path}`,
    type: 'fetch',
    toApp: true,
    requestHeaders: [],
    responseHeaders: [],
    ...more,
  };
}

/** `scenarios` has the attempts of each, by its id, or a scenario's own fields with `attempts` among them. */
export function runRecord(scenarios, { requirements = [], settings, ...more } = {}) {
  const scenarioRecord = ([id, given]) => {
    const { attempts, ...fields } = Array.isArray(given) ? { attempts: given } : given;
    const numbered = attempts.map((attempt, index) => ({ ...attempt, attempt: index + 1 }));
    return {
      id,
      title: `Title of ${id}`,
      line: 1,
      covers: [],
      replay: '',
      selected: true,
      attempts: numbered,
      ...fields,
    };
  };
  const spec = {
    path: 'spec.md',
    title: 'A spec',
    draft: false,
    folder: 'spec',
    budgets: {},
    requirements: requirements.map((id) => ({ id, text: `Text of ${id}`, line: 1 })),
    scenarios: Object.entries(scenarios).map(scenarioRecord),
  };
  return {
    format: 1,
    startedAt: '2030-01-01T00:00:00.000Z',
    durationMs: 0,
    settings: { audits: [], ignore: [], partial: false, ...settings },
    baseline: null,
    plans: [],
    repairs: [],
    usage: {},
    specs: [spec],
    hashes: {},
    ...more,
  };
}
