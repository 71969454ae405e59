import type { RootContent } from 'mdast';
import {
  actionField,
  fieldOf,
  keywordOf,
  linkField,
  outcomeField,
  remarkField,
  setupField,
} from '../import/keywords.ts';
import { namesScenario, type Role, requirementHeading, roleOf, storyNumber } from './headings.ts';
import { splitId } from './identifier.ts';
import {
  inlineText,
  isLabel,
  labelDepth,
  lineOf,
  paragraphAt,
  type Section,
  sourceOf,
  splitParagraph,
} from './outline.ts';

/** A line that stands in for a heading. A `part` holds items, and a `caption` is any other line in bold. */
interface Heading {
  rank: 'part' | 'item' | 'caption';
  title: string;
  /** How much of the line it takes. */
  length: number;
}

const bold = /^(\*\*|__)(.{1,300}?)\1[:：]?\s*/;
const remarkLabel = /^(notes?|pre-?requisites?)$/i;
const scenarioFields = [actionField, outcomeField, setupField, /^(steps|set-?up|clean-?up|covers|skip|examples)$/i];

function headingIn(line: string): Heading | undefined {
  const [lead, , words] = bold.exec(line) ?? [];
  const field = fieldOf(line);
  const whole = lead?.length === line.length;
  const title = inlineText(words ?? line.slice(0, 300));
  if (
    namesScenario(title) ||
    requirementHeading(title) ||
    storyNumber(title) ||
    (lead && /^(?!(step|phase|p|v)\W?\d)./i.test(splitId(title).id ?? ''))
  ) {
    // In "**VS-1:** Refund" the title comes after the bold.
    const isBare = lead === undefined || /^\S+( \S+)?$/.test(title.replace(/[:：]\s*\S.*/, ' x y'));
    return isBare
      ? { rank: 'item', title: inlineText(line), length: line.length }
      : { rank: 'item', title, length: lead.length };
  }
  if (field && !keywordOf(line) && (field.bold || field.value === '') && field.name.split(' ').length <= 4) {
    const role = remarkLabel.test(field.name) ? 'aside' : roleOf(field.name);
    const isLink = field.value !== '' && (linkField.test(field.name) || role === 'requirement');
    if (role && !isLink) return { rank: 'part', title: field.name, length: line.length - field.value.length };
  }
  const name = title.replace(/[:：]$/, '');
  const isField = keywordOf(line) || [...scenarioFields, remarkField].some((known) => known.test(name));
  return whole && !isField ? { rank: 'caption', title: name, length: line.length } : undefined;
}

function* pieces(blocks: RootContent[], source: string, headingOf: (line: string) => Heading | undefined) {
  for (const block of blocks) {
    const parts = block.type === 'paragraph' ? splitParagraph(block, source, (line) => !!headingOf(line)) : [block];
    for (const part of parts) {
      const text = part.type === 'paragraph' ? sourceOf(part, source) : '';
      const heading = headingOf(text.split('\n', 1)[0]?.trimEnd() ?? '');
      if (!heading) {
        yield { block: part };
        continue;
      }
      // A title that is not in bold may wrap.
      const wrapped =
        heading.rank === 'item' ? (/^(?:[ \t]*\n[ \t]*[a-z`(].*)*/.exec(text.slice(heading.length))?.[0] ?? '') : '';
      const title = `${heading.title} ${inlineText(wrapped.trim())}`.trim();
      const rest = text.slice(heading.length + wrapped.length).replace(/^[\s\\]*(?:[-–—:]\s+)?/, '');
      const skipped = text.slice(0, text.length - rest.length);
      const from = (part.position?.start.offset ?? 0) + skipped.length;
      const line = lineOf(part) + skipped.split('\n').length - 1;
      const blocks = rest ? [paragraphAt(source, line, from, from + rest.length)] : [];
      const section: Section = { title, depth: labelDepth, line: lineOf(part), blocks, sections: [] };
      yield { block: part, rank: heading.rank, section };
    }
  }
}

/** The section with its bold labels as subsections. */
export function withLabels(section: Section, source: string): Section {
  const top: Section = { ...section, blocks: [], sections: [] };
  let part: Section | undefined;
  let item: Section | undefined;
  let partInItem: Section | undefined;
  let captioned = false;
  for (const { block, rank, section: label } of pieces(section.blocks, source, headingIn)) {
    const open = partInItem ?? item ?? part ?? top;
    if (!label) {
      open.blocks.push(block);
    } else if (rank === 'part' && item && namesScenario(item.title) && roleOf(label.title) === 'edge-case') {
      item.blocks.push(block);
    } else if (rank === 'part' && item && !part && !namesScenario(item.title)) {
      partInItem = label;
      item.sections.push(label);
    } else if (rank === 'part') {
      [part, item, partInItem, captioned] = [label, undefined, undefined, false];
      top.sections.push(label);
    } else if (rank === 'item') {
      // A one-line part such as "**Notes:** none" holds no items.
      if (part && (isAside(part) || (!item && part.blocks.length > 0))) part = undefined;
      [item, partInItem] = [label, undefined];
      (part ?? top).sections.push(label);
    } else if (item && !partInItem) {
      item.blocks.push(block);
    } else {
      // Captions that divide a part start right under its label. A later one starts another topic.
      if (part && part.blocks.length === 0 && !isAside(part)) captioned = true;
      if (!captioned) [part, item, partInItem] = [undefined, undefined, undefined];
      (part ?? top).blocks.push(block);
    }
  }
  return { ...top, sections: [...top.sections, ...section.sections] };
}

/** A section whose text is left out. "Notes" as a heading may be a feature, but as a label it is a remark. */
export function isAside(section: Section, role: Role | undefined = roleOf(section.title)): boolean {
  return role === 'aside' || role === 'unwanted' || (isLabel(section) && remarkLabel.test(section.title));
}

function dividedAt(section: Section, source: string, reader: (line: string) => Heading | undefined): Section {
  const top: Section = { ...section, blocks: [], sections: [] };
  for (const { block, section: label } of pieces(section.blocks, source, reader)) {
    if (label) top.sections.push(label);
    else (top.sections.at(-1) ?? top).blocks.push(block);
  }
  return top;
}

/** The section with the labels that name scenarios as subsections. Other labels are part of a scenario. */
export function withScenarioLabels(section: Section, source: string, holdsOnlyScenarios: boolean): Section {
  for (const rank of holdsOnlyScenarios ? ['item', 'caption'] : ['item']) {
    const top = dividedAt(section, source, (line) => [headingIn(line)].find((heading) => heading?.rank === rank));
    if (top.sections.length > (holdsOnlyScenarios ? 0 : 1))
      return { ...top, sections: [...top.sections, ...section.sections] };
  }
  return section;
}

/** The section, then each of its fields as a section, as a bug report has them. */
export function fieldSections(section: Section, source: string): Section[] {
  const top = dividedAt(section, source, (line) => {
    const field = fieldOf(line);
    const isField = field && (field.bold || field.value === '' || /^(expected|actual)/i.test(field.name));
    return isField ? { rank: 'part', title: field.name, length: line.length - field.value.length } : undefined;
  });
  return [top, ...top.sections];
}
