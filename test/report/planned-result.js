/** A result as it would be had the first two steps of its first scenario been compiled from `prose`. */
export function asPlanned(original, { prose = 'A visitor opens the page', quote = 'opens the page' } = {}) {
  const result = structuredClone(original);
  const [{ spec, id, steps }] = result.scenarios;
  const [{ line }] = steps;
  Object.assign(steps[0], { compiled: { from: prose } });
  Object.assign(steps[1], { line, compiled: { from: prose, quote } });
  return {
    ...result,
    plans: [{ spec, id, source: 'pull-request', model: 'a-model', file: 'spec/spec.plan.md' }],
    repairs: [{ spec, id, line, from: 'Click button "Join"', to: 'Click button "Sign up"', passes: true }],
    usage: {
      modelCalls: 3,
      inputTokens: 1000,
      outputTokens: 200,
      cacheReadTokens: 4000,
      cacheWriteTokens: 500,
      estimatedCostUsd: null,
    },
  };
}
