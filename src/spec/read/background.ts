/** `## Background` is the set-up of every scenario, where it lists steps. Most specs use the word for an introduction. */

import type { Step } from '../../steps/step.ts';
import { stepsOf } from '../spec.ts';
import { bareTitle, namesScenario } from './headings.ts';
import { type Section, sectionsUnder } from './outline.ts';
import { type Document, readListedSteps } from './step-list.ts';

/** Takes its lists out of the document, so that no other reader meets them. */
export function takeBackground(root: Section, document: Document): Step[] {
  const isOfFile = ({ title, depth }: Section) => /^background$/i.test(bareTitle(title)) && depth <= 3;
  const parents = [root, ...sectionsUnder(root)].filter((section) => !namesScenario(section.title));
  return parents.flatMap((parent) =>
    parent.sections.filter(isOfFile).flatMap((section) => {
      const firstList = section.blocks.findIndex(({ type }) => type === 'list');
      const listed = section.blocks
        .slice(Math.max(firstList, 0))
        .filter(({ type }) => type === 'list' || type === 'code');
      const steps = firstList < 0 ? [] : stepsOf(readListedSteps(listed, document));
      // An introduction may well say "Run `npm install`".
      const runnable = steps.filter((step) => step.instruction || step.hint?.mended);
      const isSetUp =
        2 * runnable.length >= steps.length && runnable.some(({ instruction }) => instruction?.kind !== 'shell');
      const isCommands = steps.length > 0 && steps.every(({ instruction }) => instruction) && isStrict(document);
      if (!isSetUp && !isCommands) return [];
      parent.sections = parent.sections.flatMap((child) => (child === section ? section.sections : child));
      return steps;
    }),
  );
}

const isStrict = ({ source }: Document) => /^\s*(\d+[.)]|[-*+]) +Expect /m.test(source);
