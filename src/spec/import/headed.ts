import type { RootContent } from 'mdast';
import { shorten } from '../../core/text/wording.ts';
import { type DraftRequirement, isRunnableCheck, titleLength } from '../draft.ts';
import { isLabel, lineOf, plainText, type Section } from '../read/outline.ts';
import { type Document, phaseOfHeading, readListedSteps, readStepLists } from '../read/step-list.ts';
import { entryRequirements, isRequirementId, rowRequirements } from '../requirements.ts';
import { entriesOf, textOf } from './entries.ts';
import { gridOf } from './grid.ts';
import {
  claimsSuccess,
  fieldOf,
  isEarsSentence,
  isPlaceholder,
  isUserStory,
  keywordOf,
  normative,
  remarkField,
} from './keywords.ts';
import { entryScenario } from './listed-scenarios.ts';

/** Adds its body to a requirement that is a heading, and returns the parts of that body with ids of their own. */
export function readBody(requirement: DraftRequirement, section: Section, document: Document): DraftRequirement[] {
  const { text: title, line } = requirement;
  const body = section.blocks.filter((block) => {
    if (block.type !== 'paragraph') return true;
    const text = plainText(block);
    const isRemark = remarkField.test(fieldOf(text)?.name ?? '') && !normative.test(text);
    return !isRemark && !isPlaceholder(text) && !claimsSuccess(text) && (title === '' || !isUserStory(text));
  });
  const parts = [
    ...entriesOf(body, document.source)
      .filter(({ id }) => isRequirementId(id))
      .flatMap((entry) => entryRequirements(entry, undefined, document, requirement)),
    ...body
      .flatMap((block) => gridOf(block, document.source) ?? [])
      .flatMap((grid) => rowRequirements(grid, undefined, document))
      .flatMap((row) => (isRequirementId(row.id) ? { ...row, parent: requirement } : [])),
  ];
  const partLines = new Set(parts.map((part) => part.line));
  const isParts = (block: RootContent) =>
    (block.type === 'list' ? block.children : block.type === 'table' ? block.children.slice(1) : [block]).every(
      (node) => partLines.has(lineOf(node)),
    );
  const own = body.filter((block) => !isParts(block));
  requirement.text = [title, textOf(own)].filter(Boolean).join(': ');

  const entries = entriesOf(own, document.source);
  const isClauses = entries.some(({ form }) => form === 'clauses');
  requirement.steps = () => {
    const lists = readStepLists(
      { ...section, blocks: own },
      (child) => phaseOfHeading(child.title) !== undefined,
      document,
    );
    return isRunnableCheck(lists)
      ? { ...lists, title: shorten(title || requirement.text, titleLength), line }
      : undefined;
  };
  const sentences = entries.filter(({ form, text }) => form !== 'item' && isEarsSentence(text));
  if (requirement.kind !== 'criterion' && sentences.length > (isClauses ? 1 : 0)) {
    requirement.check = () =>
      sentences.map((sentence, index) => ({
        ...entryScenario(sentence, document),
        row: sentences.length > 1 ? index + 1 : undefined,
      }));
    return parts;
  }
  if (requirement.kind !== 'criterion' && !isClauses) return parts;
  requirement.check = () => {
    const lists = readListedSteps(own, document);
    const isOnlyTitle = lists.main.length > 0 && !keywordOf(title) && (isClauses || !isLabel(section));
    const stated = { text: title, file: document.file, origin: document.origin, line, column: 1 };
    const main = title === '' || isOnlyTitle ? lists.main : [stated, ...lists.main];
    return [{ ...lists, main, title: shorten(title || requirement.text, titleLength), line }];
  };
  return parts;
}
