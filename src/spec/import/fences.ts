import type { Code, RootContent } from 'mdast';
import { shorten } from '../../core/text/wording.ts';
import { parseStep } from '../../steps/parse.ts';
import { type Draft, type DraftScenario, emptyLists, titleLength } from '../draft.ts';
import { checkSize } from '../limits.ts';
import { namesScenario, scenarioName } from '../read/headings.ts';
import { splitId } from '../read/identifier.ts';
import { lineOf } from '../read/outline.ts';
import type { Document } from '../read/step-list.ts';
import { readFeatureFragment } from './gherkin.ts';
import { keywordOf } from './keywords.ts';

export function isGherkin(block: RootContent): block is Code {
  if (block.type !== 'code') return false;
  if (/^(gherkin|feature|cucumber)$/i.test(block.lang ?? '')) return true;
  const keywords = block.value.split('\n').map((line) => keywordOf(line.trim()));
  const isPlain = /^(|te?xt|plain(text)?)$/i.test(block.lang ?? '');
  return isPlain && keywords.includes('outcome') && (keywords.includes('given') || keywords.includes('when'));
}

export function readFence(fence: Code, document: Document): Draft {
  const isFenced = /[`~]/.test(document.source.charAt(fence.position?.start.offset ?? 0));
  const firstLine = lineOf(fence) + Number(isFenced);
  return readFeatureFragment(fence.value, firstLine, document) ?? readLoosely(fence.value, firstLine, document);
}

/** For what only looks like Gherkin: a title starts a scenario, and so does a Given that follows a Then. */
function readLoosely(fence: string, firstLine: number, { file, origin }: Document): Draft {
  const scenarios: DraftScenario[] = [];
  const background = emptyLists();
  const untitled: DraftScenario[] = [];
  let open: Pick<DraftScenario, 'main'> | undefined;
  let hasOutcome = false;
  let afterGap = false;
  let describing = false;
  let repeated = 0;
  for (const [down, written] of fence.split('\n').entries()) {
    const text = written.trim();
    const line = firstLine + down;
    const keyword = keywordOf(text);
    const isTitle = namesScenario(text) || (splitId(text).id !== undefined && (afterGap || !open));
    const restarts = hasOutcome && (keyword === 'given' || (keyword === 'when' && afterGap));
    afterGap = text === '';
    describing = /^feature:/i.test(text) || (describing && !isTitle && !keyword && !/^background:/i.test(text));
    if (describing || /^(#|@|$)/.test(text)) continue;
    if (/^background:/i.test(text)) {
      [open, hasOutcome] = [background, false];
      continue;
    }
    if (isTitle || restarts || !open) {
      repeated += background.main.length;
      checkSize('steps', repeated, { file, line });
      const mentions = isTitle ? [{ value: text, line }] : [];
      const scenario = { ...emptyLists(), ...scenarioName(text), line, mentions, setup: [...background.main] };
      scenarios.push(scenario);
      [open, hasOutcome] = [scenario, false];
      if (isTitle) continue;
      untitled.push(scenario);
    }
    hasOutcome ||= keyword === 'outcome';
    open.main.push(parseStep({ text, file, origin, line, column: written.indexOf(text) + 1 }));
  }
  for (const scenario of untitled)
    scenario.title = shorten(scenario.main.map(({ text }) => text).join(' '), titleLength);
  return { requirements: [], scenarios };
}
