/** How much of what a probe saw is kept. Expectations are judged on all of it, before any cut. */
import type { Claim } from '../core/claim.ts';
import type { Json, Observation } from '../core/observation.ts';
import type { Redactor } from '../core/text/redaction.ts';
import { count, excerpt } from '../core/text/wording.ts';

export interface Limit {
  characters: number;
  items: number;
}

export const inEvidenceFile: Limit = { characters: 128 * 1024, items: 1000 };
export const inReport: Limit = { characters: 2000, items: 20 };
const claimCharacters = 16 * 1024;

type Cutter = (text: string, length: number) => string;

/** A copy with long texts and lists cut, and a sentence for each cut. */
export function bounded<T extends Observation>(
  observation: T,
  limit: Limit,
  cutText: Cutter = excerpt,
): { kept: T; gaps: string[] } {
  const gaps = new Set<string>();
  const visit = (value: unknown, key: string): unknown => {
    // Half a command would not replay, and an ending is cut already.
    if (key === 'curl' || key === 'ending') return value;
    if (typeof value === 'string') {
      if (value.length <= limit.characters) return value;
      gaps.add(
        `the ${key} is cut to ${count(limit.characters, 'character')} of ${value.length.toLocaleString('en-US')}`,
      );
      return cutText(value, limit.characters);
    }
    if (Array.isArray(value)) {
      const isList = ['rows', 'traces', 'lines', 'links'].includes(key) && value.length > limit.items;
      if (isList) gaps.add(`${limit.items} of ${value.length} ${key} are kept`);
      return (isList ? value.slice(0, limit.items) : value).map((item) => visit(item, key === 'rows' ? 'value' : key));
    }
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)]));
  };
  return { kept: visit(observation, '') as T, gaps: [...gaps] };
}

/** A claim small enough to save. Of a long value it keeps the part that shows a match, if there is one. */
export function boundedClaim(claim: Claim, redactor: Redactor): Claim {
  if (claim.kind === 'either') return { ...claim, claims: claim.claims.map((one) => boundedClaim(one, redactor)) };
  if (claim.kind === 'offences') return { ...claim, offences: claim.offences.slice(0, 100) };
  if (claim.kind === 'state') return { ...claim, elements: claim.elements.slice(0, 20) };
  const { reading, operand } = claim;
  const size = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value)).length;
  if (reading.values.reduce<number>((total, value) => total + size(value), 0) <= claimCharacters) return claim;
  const [first] = reading.values;
  const text = typeof first === 'string' ? first : JSON.stringify(reading.values);
  const found = operand !== undefined && operand.text.length < claimCharacters && text.includes(operand.text);
  const part = found ? operand.text : redactor.excerpt(text, 1000);
  return { ...claim, reading: { ...reading, values: [part], incomplete: 'the value is too long to be saved whole' } };
}
