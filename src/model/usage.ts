import type { Usage } from '../core/result.ts';

/** List prices in dollars for a million tokens in and out, and the share of the first that a cache read costs. */
const prices: Record<string, [input: number, output: number, cacheRead: number]> = {
  'claude-haiku-5-5': [0.1, 0.5, 0.1],
  'claude-haiku-4-5': [1, 5, 0.1],
  'claude-sonnet-5-6': [2, 10, 0.1],
  'claude-opus-5-6': [4, 20, 0.05],
  'claude-opus-5-5': [4, 20, 0.05],
  'claude-fable-5-2': [8, 40, 0.1],
};
const cacheWriteFactor = 1.25;

export function noUsage(): Usage {
  return {
    modelCalls: 0,
    inputTokens: 0,
    outputTokens: 0,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    estimatedCostUsd: 0,
  };
}

/** The API's count of input leaves cached tokens out. */
export function totalTokens({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: Usage): number {
  return inputTokens + outputTokens + cacheReadTokens + cacheWriteTokens;
}

export function estimatedCost(model: string, usage: Usage): number | null {
  const [input, output, cacheRead] = prices[model.replace(/^global\.anthropic\.|[-@]\d{8}$/g, '')] ?? [];
  if (input === undefined || output === undefined || cacheRead === undefined) return null;
  const read = usage.inputTokens + usage.cacheWriteTokens * cacheWriteFactor + usage.cacheReadTokens * cacheRead;
  return Math.round(read * input + usage.outputTokens * output) / 1e6;
}
