import type { List, ListItem, Table } from 'mdast';
import { assignIds, splitId } from './identifier.ts';
import { lineOf, plainText, type Section } from './outline.ts';

export type RequirementKind = 'requirement' | 'criterion' | 'edge-case';

export interface Requirement {
  id: string;
  kind: RequirementKind;
  text: string;
  line: number;
}

type Found = Omit<Requirement, 'id'> & { id?: string };

const idPrefixes: Record<RequirementKind, string> = { requirement: 'REQ', criterion: 'AC', 'edge-case': 'EDGE' };
const notRequirements =
  /non[- ]?goals?|out[- ]of[- ]scope|not in scope|glossary|\btasks\b|matrix|traceability|open questions/i;
const knownPrefix = /^(REQ|EDGE|N?FR|AC|EC)[-_]?\d/i;

function kindOfHeading(title: string): RequirementKind | undefined {
  if (/\b(edge|corner)[- ]?cases?\b/i.test(title)) return 'edge-case';
  if (/\b(acceptance|success) criteri/i.test(title)) return 'criterion';
  return /\brequirements?\b/i.test(title) ? 'requirement' : undefined;
}

/** Reads the tables and lists under requirement headings, and those anywhere else whose ids say what they are. */
export function readRequirements(root: Section, scenarioSections: ReadonlySet<Section>): Requirement[] {
  const found: Found[] = [];
  const strays: Found[] = [];
  const walk = (section: Section, inherited: RequirementKind | undefined) => {
    const heading = splitId(section.title);
    const isRequirement = heading.id !== undefined && knownPrefix.test(heading.id);
    // A document's title names the feature, whatever words it has.
    const isTitle = section.depth === 1 && section.sections.length > 0 && root.sections.length === 1;
    if (scenarioSections.has(section) || (!isTitle && !isRequirement && notRequirements.test(section.title))) return;
    if (isRequirement) {
      const text = heading.text || section.blocks.map(plainText).join(' ');
      (inherited ? found : strays).push(item({ ...heading, text }, inherited, section.line));
    }
    const kind = kindOfHeading(section.title) ?? inherited;
    for (const block of isRequirement ? [] : section.blocks) {
      const items =
        block.type === 'table' ? tableItems(block, kind) : block.type === 'list' ? listItems(block, kind) : [];
      if (kind) found.push(...items);
      else strays.push(...items.filter(({ id }) => knownPrefix.test(id ?? '')));
      if (block.type !== 'paragraph') continue;
      const labelled = splitId(plainText(block));
      if (knownPrefix.test(labelled.id ?? '')) strays.push(item(labelled, kind, lineOf(block)));
    }
    for (const child of section.sections) walk(child, isTitle ? undefined : kind);
  };
  walk(root, undefined);

  // Elsewhere in a spec, a known id is a mention and not a second requirement.
  const ids = new Set(found.map(({ id }) => id));
  const unmentioned = strays.filter(({ id }) => !ids.has(id) && ids.add(id));
  const all = [...found, ...unmentioned].sort((a, b) => a.line - b.line);
  return assignIds(all, ({ kind }, number) => `${idPrefixes[kind]}-${String(number).padStart(3, '0')}`);
}

function item({ id, text }: { id?: string; text: string }, kind: RequirementKind | undefined, line: number): Found {
  const byId = /^(EDGE|EC)[-_]?\d/i.test(id ?? '')
    ? 'edge-case'
    : /^AC[-_]?\d/i.test(id ?? '')
      ? 'criterion'
      : undefined;
  return { id, kind: byId ?? kind ?? 'requirement', text, line };
}

function tableItems(table: Table, kind: RequirementKind | undefined): Found[] {
  const [header, ...rows] = table.children;
  const titles = header?.children.map(plainText) ?? [];
  const titled = titles.findIndex((title) => /^(#|(\w+ )?id|ref|key|no\.?)$/i.test(title));
  const idColumn = Math.max(titled, 0);
  const wordy = /requirement|description|criteri|scenario|case|behaviou?r|expected|statement|condition/i;
  const textColumns = titles.flatMap((title, column) => (wordy.test(title) && column !== titled ? [column] : []));
  return rows.flatMap((row) => {
    const cells = row.children.map(plainText);
    if (cells.every((cell) => cell === '')) return [];
    const first = splitId(cells[idColumn] ?? '');
    const id = first.id ?? (titled >= 0 && /^(?!\d+$)[\w.-]+$/.test(first.text) ? first.text : undefined);
    cells[idColumn] = titled >= 0 && !first.id ? '' : first.text;
    const chosen = textColumns.map((column) => cells[column]).filter(Boolean);
    return [item({ id, text: (chosen.length ? chosen : cells.filter(Boolean)).join(': ') }, kind, lineOf(row))];
  });
}

/** Nested bullets are detail of their parent, unless they have ids of their own. */
function listItems(list: List, kind: RequirementKind | undefined): Found[] {
  const wholeText = (entry: ListItem): string =>
    entry.children
      .map((child) => (child.type === 'list' ? child.children.map(wholeText).join('; ') : plainText(child)))
      .join(' ');
  return list.children.flatMap((entry) => {
    const nested = entry.children.flatMap((child) => (child.type === 'list' ? listItems(child, kind) : []));
    const grouping = nested.some(({ id }) => id !== undefined);
    const own = splitId(
      grouping
        ? entry.children
            .filter(({ type }) => type !== 'list')
            .map(plainText)
            .join(' ')
        : wholeText(entry),
    );
    const isRequirement = own.id !== undefined || (!grouping && !/^(none|n\/a|)\.?$/i.test(own.text));
    return [...(isRequirement ? [item(own, kind, lineOf(entry))] : []), ...(grouping ? nested : [])];
  });
}
