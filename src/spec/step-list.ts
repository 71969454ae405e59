import type { Nodes, Paragraph, RootContent } from 'mdast';
import type { Phase } from '../core/result.ts';
import { isCurl, parseStep } from '../steps/parse.ts';
import type { Origin, Step, StepSource } from '../steps/step.ts';
import { lineOf, type Section, sourceOf } from './outline.ts';

export interface Document {
  file: string;
  source: string;
  origin: Origin;
}

export interface Label {
  value: string;
  line: number;
}

export interface StepLists extends Record<Phase, Step[]> {
  covers: Label[];
  skip?: Label;
}

const phases: Record<string, Phase> = {
  setup: 'setup',
  'set-up': 'setup',
  steps: 'main',
  cleanup: 'cleanup',
  'clean-up': 'cleanup',
};
const labelled = /^(\*\*|__|\*|_|)(covers|skip|set-?up|steps|clean-?up)(?::\1|\1:|\1$)\s*/i;
/** Before the first step a paragraph describes the scenario, unless it is worded as part of the check. */
const wordedAsStep = /^[*_]*(given|when|then|expect(ed)?|verify|assert|pre-?conditions?)\b/i;
const aside = /^[*_]*notes?[*_]*:/i;

export function phaseOfHeading(title: string): Phase | undefined {
  return phases[title.toLowerCase().replace(/:$/, '')];
}

/** Reads the body of a scenario or a journey. Whatever could be part of the check becomes a step or prose. */
export function readStepLists(section: Section, folded: (child: Section) => boolean, document: Document): StepLists {
  const reader = new Reader(document);
  const walk = (part: Section) => {
    for (const block of part.blocks) reader.block(block, false);
    for (const child of part.sections.filter(folded)) {
      reader.phase = phaseOfHeading(child.title) ?? 'main';
      walk(child);
    }
  };
  walk(section);
  return reader.finish();
}

class Reader {
  phase: Phase = 'main';
  readonly #lists: StepLists = { setup: [], main: [], cleanup: [], covers: [] };
  readonly #description: Step[] = [];
  readonly #document: Document;
  /** The last step, while a fenced block may still belong to it. */
  #open: { list: Step[]; source: StepSource } | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  finish(): StepLists {
    return this.#lists.main.length ? this.#lists : { ...this.#lists, main: this.#description };
  }

  block(node: RootContent, inList: boolean): void {
    if (node.type === 'code') {
      this.#fence(node.value, node);
    } else if (node.type === 'paragraph') {
      this.#paragraph(node, inList);
    } else if (node.type === 'list') {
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
    for (const [down, written] of lines.entries()) {
      const line = written.trim().replace(/\\$/, '');
      const last = pieces.at(-1);
      const startsAnew = labelled.test(line) || /^\d+[.)]\s/.test(line) || (!inList && wordedAsStep.test(line));
      if (last && wraps && !startsAnew) last.text += ` ${line}`;
      else if (line) pieces.push(this.#source(line, node, down));
      const current = pieces.at(-1)?.text ?? '';
      wraps = !labelled.test(current) || /,$/.test(current);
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
    if (key === 'covers') this.#lists.covers.push({ value, line: source.line });
    if (key === 'skip') this.#lists.skip = { value, line: source.line };
    this.phase = phases[key] ?? this.phase;
    if (key === 'covers' || key === 'skip' || value === '') return;

    const stated = { ...source, text: value, column: source.column + (label?.length ?? 0) };
    const step = parseStep(stated);
    const free = !inList && !label && !step.instruction;
    if (free && aside.test(value)) return;
    const begun = this.#lists.setup.length + this.#lists.main.length > 0;
    const list = free && !begun && !wordedAsStep.test(value) ? this.#description : this.#lists[this.phase];
    list.push(step);
    this.#open = { list, source: stated };
  }

  #fence(block: string, node: Nodes): void {
    const open = this.#open;
    this.#open = undefined;
    const joined = open && parseStep({ ...open.source, block });
    if (open && joined && (joined.instruction || (!isCurl(block) && !open.list.at(-1)?.instruction))) {
      open.list.pop();
      this.#lists[this.phase].push(joined);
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
