import type { RootContent } from 'mdast';
import { isExpectation } from '../../steps/forms.ts';
import type { DraftScenario, StepLists } from '../draft.ts';
import { checkSize } from '../limits.ts';
import { bareTitle, namesScenario, roleOf, scenarioName } from '../read/headings.ts';
import { lineOf, type Section, sourceOf } from '../read/outline.ts';
import { type Document, phaseOfHeading, readListedSteps, readStepLists } from '../read/step-list.ts';
import { type Entry, entriesOf } from './entries.ts';
import { isGherkin, readFence } from './fences.ts';
import { gridOf } from './grid.ts';
import { fieldOf, isPlaceholder, keywordOf, phaseOfField, statesOutcome } from './keywords.ts';
import { entryScenario, isCaseTable, listsScenarios, rowScenario } from './listed-scenarios.ts';

/**
 * The scenarios that a section lists as items, rows or Gherkin, or undefined when its body is one scenario.
 * `isHeading` is true of "Verification Scenarios" itself, where a list is most often of scenarios and not of steps.
 */
export function listedIn(section: Section, isHeading: boolean, document: Document): DraftScenario[] | undefined {
  const isOne = namesScenario(section.title);
  const read = section.blocks.map((block) => ({ block, found: scenariosOfBlock(block, isHeading, isOne, document) }));
  const whole = read.flatMap(({ found }) => found);
  if (isOne && whole.length < 2) return undefined;

  const others = read.filter(({ found }) => found.length === 0).map(({ block }) => block);
  const entries = entriesOf(others, document.source).flatMap((entry) => (entry.entries.length ? entry.entries : entry));
  const items = entries.filter(
    ({ form, id, text }) => id !== undefined || (form !== 'paragraph' && !isPlaceholder(text)),
  );
  const rest = others.filter(({ type }) => type === 'code' || type === 'table');
  const lists = readStepLists({ ...section, blocks: others, sections: [] }, () => false, document);
  const itemsAreScenarios = areScenarios(items, section, isHeading, lists, document);
  const listed = [...whole, ...(itemsAreScenarios ? items.map((item) => entryScenario(item, document)) : [])];
  listed.sort((a, b) => a.line - b.line);

  if (listed.length === 0) {
    const hasSteps = items.length > 0 || rest.some((block) => block.type === 'code' || isStepTable(block, document));
    return isHeading && !hasSteps ? [] : undefined;
  }
  // A heading over one piece of Gherkin is that scenario's title.
  if (!isHeading && listed.length === 1 && !section.blocks.some(({ type }) => type === 'table')) return undefined;

  const taken = new Set(items.flatMap(({ blocks }) => blocks));
  const checks = entries.filter(({ form, text }) => form === 'paragraph' && (keywordOf(text) || phaseOfField(text)));
  const strays = [
    ...rest.filter((block) => !taken.has(block)),
    ...[...checks, ...(itemsAreScenarios ? [] : items)].flatMap(({ blocks }) => blocks),
  ];
  const { id } = scenarioName(section.title);
  const shared = itemsAreScenarios ? [] : [...lists.covers, ...lists.mentions];
  checkSize('links', listed.length * shared.length, { file: document.file, line: section.line });
  return withStrays(listed, strays, document).map((scenario, index) => ({
    ...scenario,
    ...(isOne && id && !scenario.id && { id: index ? `${id}.${index + 1}` : id, row: undefined }),
    mentions: [...scenario.mentions, ...shared, { value: section.title, line: scenario.line }],
    skip: scenario.skip ?? (itemsAreScenarios ? undefined : lists.skip),
  }));
}

function isStepTable(block: RootContent, { source }: Document): boolean {
  return /^steps?( ?(#|no\.?))?$/i.test(gridOf(block, source)?.titles[0] ?? '');
}

function scenariosOfBlock(block: RootContent, isHeading: boolean, isOne: boolean, document: Document): DraftScenario[] {
  if (isGherkin(block)) return readFence(block, document).scenarios;
  const grid = isOne || isStepTable(block, document) ? undefined : gridOf(block, document.source);
  if (!grid) return [];
  const namesRows =
    isCaseTable(grid) || grid.rows.every(({ id }) => id) || grid.titles.some((title) => /scenario/i.test(title));
  return (isHeading ? listsScenarios(grid) : namesRows) ? grid.rows.map((row) => rowScenario(grid, row, document)) : [];
}

function areScenarios(items: Entry[], section: Section, isHeading: boolean, lists: StepLists, { source }: Document) {
  if (items.length === 0) return false;
  const isWritten = [...lists.setup, ...lists.main].some(({ instruction }) => isExpectation(instruction));
  const allNamed = items.every(({ id, text }) => id !== undefined || namesScenario(text));
  const allComplete = items.every(({ text }) => keywordOf(text) === 'given' && statesOutcome(text));
  if (!isHeading) return !isWritten && (allNamed || allComplete);

  const isField = (text: string) => phaseOfField(text) || phaseOfHeading(fieldOf(text)?.name ?? '');
  const isTitled = ({ text, blocks: [first] }: Entry) =>
    first &&
    /^(\*\*|__)/.test(sourceOf(first, source)) &&
    !isField(text) &&
    !keywordOf(text) &&
    !/^(covers|skip|manual):/i.test(text);
  if (allNamed || allComplete || items.every(isTitled)) return true;
  if (isWritten || lists.covers.length || lists.skip || lists.main.every(({ instruction }) => instruction))
    return false;
  const isProcedure = roleOf(section.title) === 'procedure' || /(plan|scenario)$/i.test(bareTitle(section.title));
  const isOrdered = section.blocks.some((block) => block.type === 'list' && block.ordered);
  return !(isProcedure && isOrdered) && !items.some(({ text }) => isField(text));
}

/** What stands between listed scenarios belongs to the one above it. Before the first, it sets up each. */
function withStrays(scenarios: DraftScenario[], strays: RootContent[], document: Document): DraftScenario[] {
  const pending = strays.sort((a, b) => lineOf(b) - lineOf(a));
  const stepsBefore = (line = Number.POSITIVE_INFINITY) => {
    const blocks = pending.splice(pending.findLastIndex((block) => lineOf(block) >= line) + 1).reverse();
    const { setup, main, cleanup } = readListedSteps(blocks, document);
    return [...setup, ...main, ...cleanup];
  };
  const opening = stepsBefore(scenarios[0]?.line);
  checkSize('steps', scenarios.length * opening.length, { file: document.file, line: opening[0]?.line });
  return scenarios.map((scenario, at) => ({
    ...scenario,
    setup: [...opening, ...scenario.setup],
    main: [...scenario.main, ...stepsBefore(scenarios[at + 1]?.line)],
  }));
}
