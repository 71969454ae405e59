/** A section that is a scenario by its shape, under a heading that does not say so. */

import { type DraftScenario, hasExpectation, isRunnableCheck } from '../draft.ts';
import { bareTitle } from '../read/headings.ts';
import { type Section, sourceOf } from '../read/outline.ts';
import { type Document, phaseOfHeading, readStepLists } from '../read/step-list.ts';
import { actionField, fieldOf, outcomeField, setupField } from './keywords.ts';

const isSteps = (name: string) => /^steps$/i.test(name) || actionField.test(name);
const isPart = ({ title }: Section) => {
  const name = bareTitle(title);
  return phaseOfHeading(name) !== undefined || isSteps(name) || outcomeField.test(name) || setupField.test(name);
};

export const isSuiteHeading = (title: string) => /^(test )?suite\b|\b(test )?suite$/i.test(bareTitle(title));

/** It has "Steps" and "Expected Results", as fields or as headings. */
export function isTestCase({ blocks, sections }: Section, { source }: Document): boolean {
  const lines = blocks.filter(({ type }) => type !== 'code').flatMap((block) => sourceOf(block, source).split('\n'));
  const fields = lines.flatMap((line) => fieldOf(line.replace(/^\s*([-*+] +)?/, ''))?.name ?? []);
  const names = [...fields, ...sections.map(({ title }) => bareTitle(title))];
  return sections.every(isPart) && names.some(isSteps) && names.some((name) => outcomeField.test(name));
}

/** Its own list is written in steps. Among requirements, nothing else may be in it. */
export function isWrittenScenario(section: Section, document: Document, isAmongRequirements: boolean): boolean {
  const own = [section, ...section.sections.filter(isPart)].flatMap(({ blocks }) => blocks);
  const mayBe = own.some((block) => block.type === 'list' && /\bexpect /i.test(sourceOf(block, document.source)));
  if (!mayBe || isPart(section) || !section.sections.every(isPart)) return false;
  const lists: Pick<DraftScenario, 'setup' | 'main'> = readStepLists(section, isPart, document);
  return isAmongRequirements ? isRunnableCheck(lists) : hasExpectation(lists.main);
}
