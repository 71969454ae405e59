import type { Nodes, Paragraph, RootContent } from 'mdast';
import type { Phase } from '../../core/result.ts';
import { isExpectation } from '../../steps/forms.ts';
import { isCurl, parseStep } from '../../steps/parse.ts';
import type { Origin, Step, StepSource } from '../../steps/step.ts';
import { emptyLists, hasExpectation, type StepLists } from '../draft.ts';
import { isGherkin, readFence } from '../import/fences.ts';
import { gridOf, rowText } from '../import/grid.ts';
import { fieldOf, isVerdict, keywordOf, linkIn, outcomeField, phaseOfField, remarkField } from '../import/keywords.ts';
import { examplesLabel, readExamples } from './examples.ts';
import { lineOf, type Section, sourceOf } from './outline.ts';

export interface Document {
  file: string;
  source: string;
  origin: Origin;
}

const phases = new Map<string, Phase>([
  ['setup', 'setup'],
  ['set-up', 'setup'],
  ['steps', 'main'],
  ['cleanup', 'cleanup'],
  ['clean-up', 'cleanup'],
]);
const labelled = /^(\*\*|__|\*|_|)(covers|skip|set-?up|steps|clean-?up)(?::\1|\1:|\1$)\s*/i;
/** Before the first step a paragraph describes the scenario, unless it is worded as part of the check. */
const wordedAsStep = /^[*_]*(given|when|then|expect(ed)?|verify|assert|pre-?conditions?)\b/i;
const aside = /^[*_]*notes?[*_]*:/i;

export function phaseOfHeading(title: string): Phase | undefined {
  return phases.get(title.toLowerCase().replace(/:$/, ''));
}

/** Reads the body of a scenario or a journey. Whatever could be part of the check becomes a step or prose. */
export function readStepLists(section: Section, folded: (child: Section) => boolean, document: Document): StepLists {
  const reader = new Reader(document);
  const walk = (part: Section) => {
    for (const block of part.blocks) reader.block(block, false);
    for (const child of part.sections.filter(folded)) {
      reader.enter(child.title);
      walk(child);
    }
  };
  walk(section);
  return reader.finish();
}

/** Reads blocks in which nothing is a mere description, such as those of a list item. */
export function readListedSteps(blocks: RootContent[], document: Document): StepLists {
  const reader = new Reader(document);
  for (const block of blocks) reader.block(block, true);
  return reader.finish();
}

class Reader {
  phase: Phase = 'main';
  readonly #lists: StepLists = emptyLists();
  readonly #description: Step[] = [];
  readonly #document: Document;
  /** The last step, while a fenced block may still belong to it. */
  #open: { list: Step[]; source: StepSource } | undefined;

  /** Set under a bare "Expected:", whose items would otherwise read as actions. */
  #prefix = '';
  #listed = false;
  /** The step of prose that an "Examples:" line was read as, if it was, while a table may follow it. */
  #examplesLabel: { list?: Step[] } | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  enter(heading: string): void {
    this.phase = phaseOfHeading(heading) ?? 'main';
    this.#examplesLabel = examplesLabel.test(heading) ? {} : undefined;
    this.#prefix = outcomeField.test(heading.replace(/:$/, '')) ? 'Expected: ' : '';
  }

  finish(): StepLists {
    const { main } = this.#lists;
    if (main.some(({ instruction }) => isExpectation(instruction))) return this.#lists;
    // In a scenario written as prose, the opening paragraph may be the action.
    const hasProse = main.some((step) => !step.instruction);
    const opening = this.#description.filter(({ text }) => {
      const field = fieldOf(text);
      if (field && remarkField.test(field.name)) return false;
      return main.length === 0 || (hasProse && (!this.#listed || field?.bold));
    });
    return { ...this.#lists, main: [...opening, ...main] };
  }

  block(node: RootContent, inList: boolean): void {
    // In a scenario of prose, the table is a part of what a model compiles.
    if (node.type === 'table' && this.#examplesLabel && !this.#lists.examples && hasExpectation(this.#lists.main)) {
      this.#examplesLabel.list?.pop();
      this.#lists.examples = readExamples(node, this.#document.source);
      return;
    }
    this.#examplesLabel = undefined;
    const grid = gridOf(node, this.#document.source);
    if (grid?.rows.length) {
      for (const row of grid.rows)
        this.#lists[this.phase].push({ ...this.#source(rowText(grid, row), node), line: row.line });
    } else if (node.type === 'code' && isGherkin(node as RootContent)) {
      for (const { setup, main } of readFence(node, this.#document).scenarios) {
        for (const step of setup) this.#lists.setup.push(step);
        for (const step of main) this.#lists[this.phase].push(step);
      }
    } else if (node.type === 'code') {
      this.#fence(node.value, node);
    } else if (node.type === 'paragraph') {
      this.#paragraph(node, inList);
    } else if (node.type === 'list') {
      this.#listed ||= this.#lists.main.length === 0;
      for (const item of node.children) {
        this.#open = undefined;
        const before = this.phase;
        for (const child of item.children) this.block(child, true);
        // "- Setup:" with its steps nested under it ends where the item does.
        if (item.children.some(({ type }) => type === 'list')) this.phase = before;
      }
    } else if (!['thematicBreak', 'definition'].includes(node.type)) {
      const text = withoutComments(sourceOf(node, this.#document.source)).replace(/\s+/g, ' ').trim();
      const isAside = node.type === 'blockquote' && !inList && !wordedAsStep.test(text.replace(/^>\s*/, ''));
      if (text && !isAside) this.#lists[this.phase].push(this.#source(text, node));
    }
  }

  #source(text: string, node: Nodes, linesDown = 0): StepSource {
    const { file, origin } = this.#document;
    return { text, file, origin, line: lineOf(node) + linesDown, column: node.position?.start.column ?? 1 };
  }

  /** A label takes a line of its own, even where markdown joins it to the line above. */
  #paragraph(node: Paragraph, inList: boolean): void {
    const lines = withoutComments(sourceOf(node, this.#document.source)).split('\n');
    const pieces: StepSource[] = [];
    let wraps = false;
    /** The start of the last piece, which is all that a label needs. */
    let head = '';
    for (const [down, written] of lines.entries()) {
      const line = written.trim().replace(/\\$/, '');
      const last = pieces.at(-1);
      const isClause = keywordOf(line) !== undefined || fieldOf(line)?.bold || linkIn(line) || phaseOfField(line);
      const startsAnew =
        isClause ||
        labelled.test(line) ||
        examplesLabel.test(line) ||
        /^\d+[.)]\s/.test(line) ||
        (!inList && wordedAsStep.test(line));
      if (last && wraps && !startsAnew) {
        last.text += ` ${line}`;
        if (head.length < 2000) head = last.text.slice(0, 2000);
      } else if (line) {
        pieces.push(this.#source(line, node, down));
        head = line.slice(0, 2000);
      }
      const isProse = /^\W*set-?up\W+\w/i.test(head) && /^[a-z`]/.test(lines[down + 1]?.trim() ?? '');
      wraps = !(labelled.test(head) || linkIn(head)) || line.endsWith(',') || isProse;
    }
    for (const piece of pieces) {
      // Markdown lets only a list that starts at 1 follow a line of text directly.
      const marker = /^\d+[.)]\s+/.exec(piece.text)?.[0] ?? '';
      this.#line(
        { ...piece, text: piece.text.slice(marker.length), column: piece.column + marker.length },
        inList || marker !== '',
      );
    }
  }

  #line(source: StepSource, inList: boolean): void {
    const [label, , name = ''] = labelled.exec(source.text) ?? [];
    const value = source.text.slice(label?.length);
    const key = name.toLowerCase();
    this.#open = undefined;
    if (examplesLabel.test(source.text) && hasExpectation(this.#lists.main)) {
      this.#lists[this.phase].push(source);
      this.#examplesLabel = { list: this.#lists[this.phase] };
      return;
    }
    if (!label && linkIn(value)) return void this.#lists.mentions.push({ value, line: source.line });
    const fieldPhase = label ? undefined : phaseOfField(value);
    if (isVerdict(value)) return;
    if (label || fieldPhase || (!inList && fieldOf(value)?.bold)) this.#prefix = '';
    if (fieldPhase && this.phase !== 'cleanup') this.phase = fieldPhase;
    const field = fieldPhase && fieldOf(value);
    if (field && field.value === '') {
      if (outcomeField.test(field.name)) this.#prefix = 'Expected: ';
      return;
    }
    if (key === 'covers') this.#lists.covers.push({ value, line: source.line });
    if (key === 'skip') this.#lists.skip = { value, line: source.line };
    this.phase = phases.get(key) ?? this.phase;
    if (key === 'covers' || key === 'skip' || value === '') return;

    const stated = { ...source, text: value, column: source.column + (label?.length ?? 0) };
    const step = parseStep(stated);
    const free = !inList && !label && !fieldPhase && !this.#prefix && !step.instruction;
    if (free && aside.test(value)) return;
    const begun = this.#lists.setup.length + this.#lists.main.length > 0;
    const describes = free && !begun && !wordedAsStep.test(value) && !keywordOf(value);
    const list = describes ? this.#description : this.#lists[this.phase];
    list.push(step.instruction || !this.#prefix ? step : { ...stated, text: this.#prefix + value });
    this.#open = { list, source: stated };
    // "Setup: a user exists" is the whole of the setup.
    if (phases.get(key) === 'setup' && !step.instruction && !value.endsWith(':')) this.phase = 'main';
  }

  #fence(block: string, node: Nodes): void {
    const open = this.#open;
    this.#open = undefined;
    const joined = open && parseStep({ ...open.source, block });
    if (open && joined && (joined.instruction || (!isCurl(block) && !open.list.at(-1)?.instruction))) {
      open.list.pop();
      (open.list === this.#description ? this.#lists[this.phase] : open.list).push(joined);
      return;
    }
    const alone = parseStep({ ...this.#source('', node), block });
    this.#lists[this.phase].push({ ...alone, text: block.replace(/\\\n/g, ' ').replace(/\s+/g, ' ').trim() });
  }
}

/** Drops a comment that ends a line. One inside a step's value is part of the value. */
function withoutComments(text: string): string {
  const trimmed = text.trim();
  if (trimmed.startsWith('<!--') && trimmed.indexOf('-->') === trimmed.length - 3) return '';
  const drop = (line: string) => {
    const start = line.trimEnd().endsWith('-->') ? line.lastIndexOf('<!--') : -1;
    return start < 0 ? line : line.slice(0, start);
  };
  return text.split('\n').map(drop).join('\n');
}
