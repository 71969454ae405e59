/** Reads the Acceptance of a contract: a SPEC.md with Goal, Non-goals, Acceptance and Done when. */
import type { ListItem, RootContent } from 'mdast';
import { oneLine, shorten } from '../../core/text/wording.ts';
import { isExpectation } from '../../steps/forms.ts';
import { isCurl, parseStep } from '../../steps/parse.ts';
import type { Step } from '../../steps/step.ts';
import { type Draft, emptyLists, type StepLists, titleLength } from '../draft.ts';
import { bareTitle } from '../read/headings.ts';
import { splitId } from '../read/identifier.ts';
import { lineOf, type Section, sectionsUnder, sourceOf } from '../read/outline.ts';
import { type Document, phaseOfHeading, readListedSteps, readStepLists } from '../read/step-list.ts';

interface Criterion extends StepLists {
  title: string;
  line: number;
}

const titled = (pattern: RegExp) => (section: Section) => pattern.test(bareTitle(section.title));
const [isGoal, isGuards, isDoneWhen] = [titled(/^goals?$/i), titled(/^guards?$/i), titled(/^done when$/i)];
const guardLead = /^[*_]*guard[*_]*:[*_]*\s*/i;
const guardTail = /(?<!\s)\s*[([]guard[)\]]\.?$/i;
const commandLine =
  /^(?:(?<title>[^`]{1,120}):\s+)?`(?<command>[^`]+)`(?<holds>(?: (?:must|should|still))* (?:pass(?:es)?|succeeds?|exits? (?:with )?(?:code )?0|(?:is|be|stays?) green))?\.?$/i;

/** Takes a contract's own sections out of the outline, and reads them. Any other spec is left as it is. */
export function takeAcceptance(root: Section, document: Document): Draft | undefined {
  const all = sectionsUnder(root);
  const isAcceptance = titled(all.some(isDoneWhen) ? /^acceptance( criteria)?$/i : /^acceptance$/i);
  if (!all.some(isGoal) || !all.some(isAcceptance)) return undefined;
  const read = (isWanted: (section: Section) => boolean) =>
    all.filter(isWanted).flatMap((section) => criteriaIn(section, document));
  const runs = ({ main }: Criterion) => main.some(({ instruction }) => instruction);
  const marked = (mark: string) => (criterion: Criterion) => ({ ...criterion, title: `${criterion.title} (${mark})` });
  const own = read(isAcceptance);
  // The rest of "Done when" is about the work, such as a review, and not about the product.
  const criteria = [
    ...(own.some(runs) ? own : []),
    ...read(isGuards).map(marked('guard')),
    ...read(isDoneWhen).filter(runs).map(marked('done when')),
  ];

  const isTaken = (section: Section) =>
    isGuards(section) || isDoneWhen(section) || (isAcceptance(section) && own.some(runs));
  for (const section of [root, ...all]) section.sections = section.sections.filter((child) => !isTaken(child));
  const pairs = criteria.map(({ title: written, ...criterion }) => {
    const { id, text: title } = splitId(written);
    const parent = { id, kind: 'criterion' as const, text: title || written, line: criterion.line };
    return { parent, scenario: { ...withExitCheck(criterion), title: parent.text, parent, derived: true } };
  });
  return { requirements: pairs.map(({ parent }) => parent), scenarios: pairs.map(({ scenario }) => scenario) };
}

function criteriaIn({ blocks, sections }: Section, document: Document): Criterion[] {
  const headed = sections
    .filter((section) => !isGuards(section))
    .flatMap((section) => {
      const isPart = (child: Section) => phaseOfHeading(child.title) !== undefined;
      if (!section.sections.every(isPart)) return criteriaIn(section, document);
      const lists = readStepLists(section, isPart, document);
      const [only, ...others] = lists.main.some(({ instruction }) => instruction) ? [] : criteriaIn(section, document);
      const isCommand = only && others.length === 0 && only.main.every(({ instruction }) => instruction);
      return [{ ...(isCommand ? only : lists), title: section.title, line: section.line }];
    });
  const leadIn = (block: RootContent | undefined) =>
    block?.type === 'paragraph' ? /^([^`]*):[*_]*$/.exec(oneLine(sourceOf(block, document.source)))?.[1] : undefined;
  const own = blocks.flatMap((block, index): Criterion[] => {
    if (block.type === 'code' && !isCurl(block.value)) return commandsIn(block.value, lineOf(block), document);
    if (leadIn(block) !== undefined || block.type === 'html' || block.type === 'thematicBreak') return [];
    const lists = readListedSteps([block], document);
    if (block.type !== 'list') return lists.main.map((step) => criterionOf(step, document));
    const isFlat = block.children.every(({ children }) => children.every(({ type }) => type !== 'list'));
    const isOneCheck =
      isFlat &&
      lists.main.every(({ instruction }) => instruction) &&
      lists.main.some(({ instruction }) => isExpectation(instruction));
    const title = leadIn(blocks[index - 1]) ?? shorten(lists.main.at(-1)?.text ?? '', titleLength);
    return isOneCheck
      ? [{ ...lists, title, line: lineOf(block) }]
      : block.children.flatMap((item) => itemCriterion(item, document));
  });
  return [...own, ...headed];
}

function itemCriterion(item: ListItem, document: Document): Criterion[] {
  const lists = readListedSteps(item.children, document);
  const [first, ...rest] = lists.main;
  if (!first) return [];
  const lead = criterionOf(first, document);
  // Over steps, the item's own line is their title.
  const isTitle = !lead.main[0]?.instruction && rest.some(({ instruction }) => instruction);
  return [{ ...lists, title: lead.title, line: lineOf(item), main: [...(isTitle ? [] : lead.main), ...rest] }];
}

/** A line may be a step or a command, with a title before it and the mark of a guard. */
function criterionOf(step: Step, document: Document): Criterion {
  const written = step.text.replace(/^\[[ xX]\]\s+/, '');
  const unmarked = written.replace(guardLead, '').replace(guardTail, '');
  const { title, command, holds } = commandLine.exec(unmarked)?.groups ?? {};
  const isCommand = command !== undefined && (holds !== undefined || /^\.\/|\s/.test(command));
  const [, lead, tail = ''] = /^([^`"]{1,120}):\s+(Run .*)$/.exec(unmarked) ?? [];
  const readings = [unmarked, tail, isCommand && document.origin === 'repository' ? `Run \`${command}\`` : ''];
  const runnable = readings
    .map((text) => parseStep({ ...step, text, instruction: undefined } as Step))
    .find(({ instruction }) => instruction);
  const name = shorten(title ?? lead ?? unmarked, titleLength);
  return {
    ...emptyLists(),
    title: unmarked === written ? name : `${name} (guard)`,
    line: step.line,
    main: [runnable ?? step],
  };
}

function commandsIn(script: string, fenceLine: number, { file, origin }: Document): Criterion[] {
  const commands = script
    .replace(/\\\n/g, ' ')
    .split('\n')
    .map((line) => line.replace(/^\$ /, '').trim());
  const block = commands.filter((line) => line !== '' && !line.startsWith('#')).join(' && ');
  const step = parseStep({ text: 'Run', block, file, origin, line: fenceLine, column: 1 });
  return block ? [{ ...emptyLists(), title: shorten(block, titleLength), line: fenceLine, main: [step] }] : [];
}

/** A command that is named as acceptance is expected to succeed. */
function withExitCheck<T extends StepLists>(lists: T): T {
  const last = lists.main.at(-1);
  if (last?.instruction?.kind !== 'run' && last?.instruction?.kind !== 'shell') return lists;
  const { file, line, column, origin } = last;
  return { ...lists, main: [...lists.main, parseStep({ text: 'Expect exit code is 0', file, line, column, origin })] };
}
