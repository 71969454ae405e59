import type { Problem } from '../core/errors.ts';
import type { Phase } from '../core/result.ts';
import type { Step } from '../steps/step.ts';
import { assignIds, splitId } from './identifier.ts';
import type { Section } from './outline.ts';
import { type Document, type Label, phaseOfHeading, readStepLists } from './step-list.ts';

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
  covers: { id: string; line: number }[];
  skip?: Skip;
}

const scenariosHeading =
  /^(?:[\d.]+ )?\W*(?:(?:verification|test|acceptance) scenarios?\b|scenarios\W*$|verification plan\b)/i;
const scenarioHeading = /^(VS[-_ ]?\d|Scenario\b)/i;

/** The outermost sections that hold scenarios. One headed "VS-1" counts wherever it is, so that none is lost. */
export function scenarioSections(section: Section): Section[] {
  if (scenariosHeading.test(section.title) || /^VS[-_]?\d/.test(section.title)) return [section];
  return section.sections.flatMap(scenarioSections);
}

export function readScenarios(sections: Section[], document: Document, problems: Problem[]): Scenario[] {
  const found = sections.flatMap((section) => scenariosIn(section, document, problems));
  return assignIds(found, (_, number) => `VS-${number}`);
}

type Found = Omit<Scenario, 'id'> & { id?: string };

function scenariosIn(section: Section, document: Document, problems: Problem[]): Found[] {
  const isHeading = scenariosHeading.test(section.title);
  const isNamed = (part: Section) => scenarioHeading.test(part.title) || splitId(part.title).id !== undefined;
  const hasSteps = section.blocks.some(({ type }) => type === 'list' || type === 'code');
  const isScenario = !isHeading && (hasSteps || (isNamed(section) && !section.sections.some(isNamed)));
  const folded = (child: Section) => phaseOfHeading(child.title) !== undefined || (isScenario && !isNamed(child));
  const children = section.sections.filter((child) => !folded(child));
  const nested = children.flatMap((child) => scenariosIn(child, document, problems));

  const { covers, skip, ...lists } = readStepLists(section, folded, document);
  const isGroup = !hasSteps && children.length === section.sections.length && (children.length > 0 || isHeading);
  if (isGroup) return nested;
  const { id, text } = splitId(section.title);
  if (children.length && lists.main.length === 0) {
    const message = 'These steps belong to no scenario. Put them in each scenario that needs them, or in a journey.';
    problems.push({ file: document.file, line: section.line, severity: 'error', message });
  }
  const scenario: Found = {
    id,
    title: text.replace(/^Scenario(?: \d+)?: /i, '') || section.title,
    line: section.line,
    covers: covers.flatMap(({ value, line }) => idsIn(value).map((covered) => ({ id: covered, line }))),
    skip: skip && readSkip(skip, document.file, problems),
    ...lists,
  };
  return [scenario, ...nested];
}

function idsIn(list: string): string[] {
  return list
    .split(/[\s,;，]+/)
    .map((word) => word.replace(/^[`*[(]+|[`*\]).]+$/g, ''))
    .filter((word) => word !== '' && word.toLowerCase() !== 'and' && word !== '&');
}

function readSkip({ value, line }: Label, file: string, problems: Problem[]): Skip {
  const [, reason = value, until] = /^(.*)\buntil (\S*\d[^\s.]*)\.?$/i.exec(value) ?? [];
  const isDate = (day: string) => /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
  const example = 'as in "Skip: the sandbox is down until 2030-01-31"';
  if (reason.trim() === '')
    problems.push({ file, line, severity: 'error', message: `A skip needs a reason, ${example}.` });
  if (until === undefined) {
    problems.push({ file, line, severity: 'warning', message: `This skip never ends. Give it a date, ${example}.` });
  } else if (!isDate(until)) {
    problems.push({
      file,
      line,
      severity: 'error',
      message: `"${until}" is not a date. Write YYYY-MM-DD, ${example}.`,
    });
  }
  return { reason: reason.trim().replace(/,$/, ''), until, line };
}
