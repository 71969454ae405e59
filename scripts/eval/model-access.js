const hosted = 'https://api.anthropic.com';

/** How the model stages reach a model, or undefined if they cannot. `env` and `flags` are for proofgate. */
export function modelAccess({ ANTHROPIC_API_KEY: key, ANTHROPIC_AUTH_TOKEN: token, ANTHROPIC_BASE_URL: url }, name) {
  if (!key && !token && !url) return undefined;
  const address = URL.parse(url || hosted);
  const isHosted = address?.origin === hosted;
  // proofgate asks no model without a credential, though a local server may want none.
  const credential = token && !key ? { ANTHROPIC_AUTH_TOKEN: token } : { ANTHROPIC_API_KEY: key || 'none' };
  // A login or a query in the address may be a secret.
  const shown = address ? `${address.origin}${address.pathname}`.replace(/\/$/, '') : 'that was given';
  return {
    isHosted,
    reached: isHosted ? 'the hosted API' : `the base URL ${shown}`,
    name: name ?? null,
    env: { ...credential, ANTHROPIC_BASE_URL: url || hosted },
    flags: name ? ['--model', name] : [],
    // proofgate stops waiting for a model after an hour.
    limitMs: 70 * 60_000,
  };
}

/** What a stage spent. Whatever answers at a base URL may invent its token counts, so it gets no cost. */
export function modelWork({ isHosted, reached, name }, records) {
  const usages = records.flatMap(({ usage }) => usage ?? []);
  const sum = (field) => usages.reduce((total, usage) => total + usage[field], 0);
  const isPriced = isHosted && usages.every(({ estimatedCostUsd }) => estimatedCostUsd !== null);
  const model = { reached, name, calls: sum('modelCalls'), costUsd: isPriced ? sum('estimatedCostUsd') : null };
  const cost = isPriced ? `, about $${model.costUsd.toFixed(2)} at list prices` : '';
  return { model, line: `Model: ${name ?? "the config's"}, through ${reached}. Calls: ${model.calls}${cost}` };
}

/** What a record keeps of a command's `usage`. */
export function usageOf({ json }, { isHosted }) {
  const { modelCalls = 0, outputTokens = 0, estimatedCostUsd = 0 } = json?.usage ?? {};
  return { modelCalls, outputTokens, estimatedCostUsd: isHosted ? estimatedCostUsd : null };
}
