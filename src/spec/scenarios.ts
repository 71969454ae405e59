import type { Problem } from '../core/errors.ts';
import type { Phase } from '../core/result.ts';
import type { Step } from '../steps/step.ts';
import type { DraftScenario, StepLists } from './draft.ts';
import { phaseOfField, setupField } from './import/keywords.ts';
import { listedIn } from './import/listing.ts';
import { checkSize } from './limits.ts';
import { bareTitle, namesScenario, roleOf, scenarioName } from './read/headings.ts';
import { splitId } from './read/identifier.ts';
import { withScenarioLabels } from './read/labels.ts';
import { isLabel, type Section } from './read/outline.ts';
import { type Document, phaseOfHeading, readStepLists } from './read/step-list.ts';

export interface Skip {
  reason: string;
  /** The last day on which it applies, as YYYY-MM-DD. */
  until?: string;
  line: number;
}

export interface Scenario extends Record<Phase, Step[]> {
  id: string;
  title: string;
  line: number;
  /** Made from an acceptance criterion, because the spec has no scenarios. */
  derived: boolean;
  covers: { id: string; line: number }[];
  skip?: Skip;
}

const isNamed = ({ title }: Section) => /^Scenario\b/i.test(title) || namesScenario(title) || !!splitId(title).id;
const announces = ({ title }: Section) => !splitId(title).id && /^(scenarios|procedure)$/.test(roleOf(title) ?? '');
const isSetup = ({ title }: Section) => setupField.test(bareTitle(title));
const isPart = ({ title }: Section) => phaseOfField(`${title.replace(/:$/, '')}:`) !== undefined;
const isNoScenario = ({ title }: Section) => /^(\w+ matrix|out of scope|non-goals)$/i.test(bareTitle(title));

/** The scenarios of a section that is one, or that holds several. */
export function scenariosIn(written: Section, document: Document, problems: Problem[]): DraftScenario[] {
  const isHeading = announces(written);
  const section = namesScenario(written.title) ? written : withScenarioLabels(written, document.source, isHeading);
  const hasSteps = section.blocks.some(({ type }) => type === 'list' || type === 'code');
  const isScenario = !isHeading && (hasSteps || (isNamed(section) && !section.sections.some(isNamed)));
  const folded = (child: Section) =>
    phaseOfHeading(child.title) !== undefined ||
    isSetup(child) ||
    (!isHeading && isPart(child)) ||
    (isScenario && !isNamed(child));
  const children = section.sections.filter((child) => !folded(child));
  const nested = children.flatMap((child) => (isNoScenario(child) ? [] : scenariosIn(child, document, problems)));

  const listed = listedIn(section, isHeading, document);
  const isGroup = listed !== undefined || (!hasSteps && children.length > 0);
  const members = [...(listed ?? []), ...nested];
  if (isGroup && children.length === section.sections.length) return members;

  const parts = section.sections.filter(folded).map((child) => (isSetup(child) ? { ...child, title: 'Setup' } : child));
  const lists = readStepLists(
    { ...section, blocks: listed ? [] : section.blocks, sections: parts },
    () => true,
    document,
  );
  const shared = isGroup ? readStepLists({ ...section, blocks: [], sections: parts }, () => true, document) : lists;
  if (shared.main.length === 0 && (isGroup || children.length > 0)) {
    if (
      [...shared.setup, ...shared.cleanup].some(({ instruction }) => !instruction) ||
      !shared.setup.concat(shared.cleanup).length
    ) {
      const repeated = members.length * (shared.setup.length + shared.cleanup.length);
      checkSize('steps', repeated, { file: document.file, line: section.line });
      return members.map((member) => ({
        ...member,
        setup: [...shared.setup, ...member.setup],
        cleanup: [...member.cleanup, ...shared.cleanup],
      }));
    }
    const message = 'These steps belong to no scenario. Put them in each scenario that needs them, or in a journey.';
    problems.push({ file: document.file, line: section.line, severity: 'error', message });
  }
  return [scenarioOf(section, lists, document), ...members];
}

function scenarioOf(section: Section, lists: StepLists, { file, origin }: Document): DraftScenario {
  const { line } = section;
  const { id, title } = scenarioName(section.title);
  // "**VS-1:** Ask for a refund and see the mail." has its check where a heading has its title.
  const isProse = lists.main.every(({ instruction }) => !instruction);
  const isCheck =
    isLabel(section) && isProse && (lists.main.length === 0 || title.split(' ').length > (title.endsWith('.') ? 4 : 8));
  const main = isCheck ? [{ text: title, file, origin, line, column: 1 }, ...lists.main] : lists.main;
  return { ...lists, id, title, line, main, mentions: [...lists.mentions, { value: section.title, line }] };
}
