/** A bug report as steps: read from an issue, and printed as the spec that guards the fix. */

import type { RootContent } from 'mdast';
import { InputError } from '../core/errors.ts';
import { oneLine, printable, shorten } from '../core/text/wording.ts';
import { isExpectation } from '../steps/forms.ts';
import { isCurl, parseStep } from '../steps/parse.ts';
import { printStep } from '../steps/print.ts';
import type { Step } from '../steps/step.ts';
import type { StepLists } from './draft.ts';
import { setupField } from './import/keywords.ts';
import { type Outline, readOutline, type Section, sourceOf } from './read/outline.ts';
import { type Document, phaseOfHeading, readListedSteps } from './read/step-list.ts';
import type { Scenario } from './scenarios.ts';
import { readSpec, stepsOf } from './spec.ts';

export type Steps = Pick<Scenario, 'setup' | 'main' | 'cleanup'>;

export interface WrittenSteps extends Steps {
  /** What the issue lists as expected in prose, which the steps may not check. */
  unchecked: string[];
}

/** The steps that an issue spells out, prose among them included. Undefined if it has none that run. */
export function stepsInIssue(body: string, file: string): WrittenSteps | undefined {
  const outline = outlineOf(body);
  if (!outline) return undefined;
  const { root, source } = outline;
  const document: Document = { file, source, origin: 'issue' };
  const found: WrittenSteps = { setup: [], main: [], cleanup: [], unchecked: [] };
  const walk = ({ title, blocks, sections }: Section) => {
    let label = title;
    /** Prose after a step. It is the end of the story, unless another step follows. */
    let pending: Step[] | undefined;
    for (const group of withTheirFences(blocks)) {
      const [first] = group;
      const written = first?.type === 'paragraph' ? sourceOf(first, source) : '';
      const phase = phaseNamed(label) ?? 'main';
      const lists = readListedSteps(group, document);
      if (labelIn(written) !== undefined) [label, pending] = [labelIn(written) ?? '', undefined];
      else if (tellsActual.test(label)) continue;
      else if (stepsOf(lists).some(({ instruction }) => instruction) || lists.setup.length > 0) {
        found[phase].push(...(pending ?? []));
        add(found, lists, phase);
        pending = [];
      } else if (first?.type === 'list' && tellsExpected.test(label))
        found.unchecked.push(...lists.main.map(({ text }) => text));
      else if (first?.type === 'list' && !pending && (phase === 'setup' || tellsSteps.test(label)))
        add(found, lists, phase);
      else if (!written.endsWith(':')) pending?.push(...lists.main);
    }
    sections.forEach(walk);
  };
  walk(root);
  return found.main.some(({ instruction }) => instruction) ? found : undefined;
}

const tellsSteps = /\bsteps\b|repro/i;
const tellsExpected = /^expected/i;
const tellsActual = /^(actual|observed|current behaviou?r)/i;
const phaseNamed = (title: string) => phaseOfHeading(title) ?? (setupField.test(title) ? 'setup' : undefined);
const labelIn = (paragraph: string) => /^[*_]*([^*_:\n"`]{1,40}?)(?:[*_]*:[*_]*|[*_]+)$/.exec(paragraph.trim())?.[1];

function add(found: Steps, { setup, main, cleanup }: StepLists, phase: keyof Steps): void {
  found.setup.push(...setup);
  found[phase].push(...main);
  found.cleanup.push(...cleanup);
}

/** A fenced block is the last value of the step above it. Under anything else it is a log or a trace. */
function withTheirFences(blocks: RootContent[]): RootContent[][] {
  return blocks.flatMap((block, index): RootContent[][] => {
    const next = blocks[index + 1];
    if (block.type === 'code') return isCurl(block.value) && blocks[index - 1]?.type !== 'list' ? [[block]] : [];
    if (block.type !== 'list' && block.type !== 'paragraph') return [];
    return block.type === 'list' && next?.type === 'code' && isCurl(next.value) ? [[block, next]] : [[block]];
  });
}

/** A report that is beyond a limit of specs is still a report. */
function outlineOf(body: string): Outline | undefined {
  try {
    return readOutline(unfenced(body));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** People and issue forms often put the whole list in a fence. */
function unfenced(body: string): string {
  return body.replace(/^(`{3,})\w*\n([\s\S]*?)(?:(\n\1)$|(?![\s\S]))/gm, (whole, _, content: string, closing) => {
    if (!closing) return whole;
    const lines = content.split('\n').map((line) => line.replace(/^\s*(\d+[.)]|[-*])\s+/, '').trim());
    const isStep = (text: string) => parseStep({ text, file: '', line: 1, column: 1, origin: 'issue' }).instruction;
    if (!lines.every((line) => line === '' || isStep(line))) return whole;
    return ['', ...lines.map((line) => line && `- ${line}`), ''].join('\n');
  });
}

/** The expectations that end the steps. An earlier one only shows that the steps got where they were going. */
export function closingExpectations(main: Step[]): Step[] {
  const isCheck = ({ instruction }: Step) => isExpectation(instruction) || instruction?.kind === 'wait-email';
  // Looking at the database changes nothing, so expectations on both sides of it are about the same deed.
  const isLook = (step: Step) => isCheck(step) || step.instruction?.kind === 'query';
  return main.slice(main.findLastIndex((step) => !isLook(step)) + 1).filter(isCheck);
}

/** The spec, and its scenario as `verify` will read it. Undefined if that would not be these very steps. */
export function asSpec(steps: Steps, title: string, path: string): { text: string; scenario: Scenario } | undefined {
  const heading = shorten(oneLine(printable(title)), 150).replace(/[\\`*_[\]<>#&~|]/g, '\\$&');
  const labelled = steps.setup.length + steps.cleanup.length > 0;
  const list = (label: string, items: Step[]) =>
    items.length ? [...(labelled ? [`${label}:`] : []), items.map(listItem).join('\n')] : [];
  const text = `${[
    `# ${heading}`,
    '## Verification Scenarios',
    '### VS-1: The reported bug is gone',
    ...list('Setup', steps.setup),
    ...list('Steps', steps.main),
    ...list('Cleanup', steps.cleanup),
  ].join('\n\n')}\n`;
  const [scenario, ...others] = readSpec(text, path, steps.main[0]?.origin).scenarios;
  const meaning = ({ setup, main, cleanup }: Steps) =>
    JSON.stringify([setup, main, cleanup].map((items) => items.map((step) => step.instruction && stepLine(step))));
  return scenario && !others.length && meaning(scenario) === meaning(steps) ? { text, scenario } : undefined;
}

export function stepLine(step: Step): string {
  return step.instruction ? printStep({ ...step, proves: [] }) : step.text;
}

function listItem(step: Step, index: number): string {
  const marker = `${index + 1}. `;
  if (step.block === undefined) return marker + stepLine(step);
  const longest = Math.max(2, ...(step.block.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  const lead = isCurl(step.block) ? 'Send' : step.text;
  return [marker + lead, fence, ...step.block.split('\n'), fence].join(`\n${' '.repeat(marker.length)}`);
}
