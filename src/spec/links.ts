import type { Problem } from '../core/errors.ts';
import { didYouMean } from '../core/text/suggestion.ts';
import { listOf, trimEnd } from '../core/text/wording.ts';
import { isExpectation } from '../steps/forms.ts';
import type { Draft, DraftRequirement, DraftScenario, Label } from './draft.ts';
import { checkSize, specLimits } from './limits.ts';
import { assignIds, idsNamedIn } from './read/identifier.ts';
import { readSkip } from './read/skip.ts';
import type { Requirement, RequirementKind } from './requirements.ts';
import type { Scenario } from './scenarios.ts';

const idPrefixes: Record<RequirementKind, string> = { requirement: 'REQ', criterion: 'AC', 'edge-case': 'EDGE' };

/** A spec written in steps is held to their rules. One written as prose was not written for us, so we adapt to it. */
export function isWrittenInSteps(scenarios: Pick<DraftScenario, 'setup' | 'main' | 'cleanup' | 'derived'>[]): boolean {
  const steps = scenarios
    .filter(({ derived }) => !derived)
    .flatMap(({ setup, main, cleanup }) => [...setup, ...main, ...cleanup]);
  const isRunnable = steps.length > 0 && steps.every(({ instruction }) => instruction);
  return isRunnable || steps.some(({ instruction }) => isExpectation(instruction));
}

/** Gives everything an id of its own, and resolves what each scenario covers. */
export function link(
  draft: Draft,
  file: string,
  problems: Problem[],
): { requirements: Requirement[]; scenarios: Scenario[] } {
  checkSize('scenarios', draft.scenarios.length, { file, line: draft.scenarios[specLimits.scenarios]?.line });
  let [steps, links] = [0, 0];
  for (const { setup, main, cleanup, line } of draft.scenarios) {
    steps += setup.length + main.length + cleanup.length;
    checkSize('steps', steps, { file, line });
  }
  const strict = isWrittenInSteps(draft.scenarios);
  const distinct = <T extends { id: string; line: number }>(items: T[]) =>
    withDistinctIds(items, strict, file, problems);

  const numbered = assignIds(
    draft.requirements,
    ({ kind }, number) => `${idPrefixes[kind]}-${String(number).padStart(3, '0')}`,
  );
  const requirements = distinct(numbered).map(({ id, kind, text, line }) => ({ id, kind, text, line }));
  const idOf = new Map(draft.requirements.map((requirement, at) => [requirement, requirements[at]?.id]));
  const ids = requirements.map(({ id }) => id);
  const places = new Map(ids.map((id, at) => [id, at]));
  // Which of two requirements a repeated id means is anyone's guess.
  const ambiguous = new Set(numbered.flatMap(({ id }, at) => (id === ids[at] ? [] : id)));

  const mentioned = ({ value, line }: Label, isLabel: boolean) =>
    idsNamedIn(value).flatMap(({ id, endsRange }, at, all) => {
      const [from, to] = [places.get(all[at - 1]?.id ?? ''), places.get(id)];
      // In a title, 1.2 is its place in the outline.
      if (to === undefined || ambiguous.has(id) || (!isLabel && /^\d/.test(id))) return [];
      const between = endsRange && from !== undefined ? ids.slice(from + 1, to) : [];
      links += between.length + 1;
      checkSize('links', links, { file, line });
      const series = trimEnd(id, /\d/);
      return [...between.filter((other) => other.startsWith(series)), id].map((one) => ({
        id: one,
        line,
      }));
    });

  const checkKnown = (id: string, line: number) => {
    if (places.has(id)) return;
    const others = ids.length ? ` It has ${listOf(ids, 8)}.` : ' List it under "## Requirements".';
    const message = `This spec has no requirement ${id}.${(problems.length < 50 && didYouMean(id, ids)) || others}`;
    problems.push({ file, line, severity: strict ? 'error' : 'warning', message });
  };

  const declared = (label: Label) => {
    const named = strict ? wordsIn(label.value) : idsNamedIn(label.value).map(({ id }) => id);
    for (const id of named) checkKnown(id, label.line);
    return strict ? named.map((id) => ({ id, line: label.line })) : mentioned(label, true);
  };

  const above = (parent: DraftRequirement | undefined, line: number): Scenario['covers'] => {
    const id = parent && idOf.get(parent);
    return parent ? [...(id ? [{ id, line }] : []), ...above(parent.parent, line)] : [];
  };

  const scenarios = distinct(withScenarioIds(draft.scenarios, idOf)).map((scenario): Scenario => {
    const { id, title, line, setup, main, cleanup, skip, derived = false } = scenario;
    const named = scenario.mentions.flatMap((label) => mentioned(label, label.line !== line));
    // A criterion that refers to another does not check it, and a "Covers:" line overrules a title.
    const implied = derived ? [] : named.filter((cover) => scenario.covers.length === 0 || cover.line !== line);
    const all = [...above(scenario.parent, line), ...scenario.covers.flatMap(declared), ...implied];
    const covers = [...new Map(all.map((cover) => [cover.id, cover])).values()];
    for (const step of [...setup, ...main, ...cleanup]) {
      for (const proved of step.instruction ? step.proves : []) checkKnown(proved, step.line);
    }
    return { id, title, line, derived, covers, skip: skip && readSkip(skip, file, problems), setup, main, cleanup };
  });
  return { requirements, scenarios };
}

/** A derived scenario has its criterion's id, and the rows of an outline share one: VS-2.1, VS-2.2. */
function withScenarioIds(scenarios: DraftScenario[], idOf: Map<DraftRequirement, string | undefined>) {
  const named = scenarios.map((one) => (one.derived && one.parent ? { ...one, id: idOf.get(one.parent) } : one));
  const firsts = assignIds(
    named.filter(({ row = 1 }) => row === 1),
    (_, number) => `VS-${number}`,
  );
  let at = -1;
  return named.map((scenario) => {
    if ((scenario.row ?? 1) === 1) at++;
    const id = firsts[at]?.id ?? 'VS-0';
    return { ...scenario, id: scenario.row ? `${id}.${scenario.row}` : id };
  });
}

/** Prose specs start again at AC1 in each story, so there a repeat becomes AC1-2. */
function withDistinctIds<T extends { id: string; line: number }>(
  items: T[],
  strict: boolean,
  file: string,
  problems: Problem[],
): T[] {
  const written = new Set(items.map(({ id }) => id.toLowerCase()));
  const seen = new Map<string, { line: number; count: number }>();
  return items.map((item) => {
    const key = item.id.toLowerCase();
    const first = seen.get(key);
    if (!first) {
      seen.set(key, { line: item.line, count: 1 });
      return item;
    }
    do first.count++;
    while (written.has(`${key}-${first.count}`));
    const id = `${item.id}-${first.count}`;
    const message = `${item.id} is already the id on line ${first.line}`;
    const place = { file, line: item.line };
    if (strict) problems.push({ ...place, severity: 'error', message: `${message}. Give each its own.` });
    else problems.push({ ...place, severity: 'warning', advice: true, message: `${message}, so this one is ${id}.` });
    return { ...item, id };
  });
}

function wordsIn(list: string): string[] {
  return list
    .split(/[\s,;，]+/)
    .map((word) => trimEnd(word.replace(/^[`*[(]+/, ''), /[`*\]).]/))
    .filter((word) => word !== '' && word.toLowerCase() !== 'and' && word !== '&');
}
