import { allSteps } from '../../core/record.ts';
import { type AttemptResult, failedStep, type StepResult, type StepStatus } from '../../core/result.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { excerpt } from '../../core/text/wording.ts';
import { bindingsOf, runsOf } from '../model-work.ts';
import { dotted, facts, specText } from './elements.ts';
import { exhibit } from './exhibits.ts';
import { type Content, html, type Markup } from './markup.ts';
import type { Media } from './media.ts';

interface Timeline {
  media: Media;
  seekable: boolean;
  totalMs: number;
  /** Several steps in a row may check one response. */
  lastShown: string[];
}

const marks: Record<StepStatus, string> = { passed: '✓', failed: '✕', skipped: '–', prose: '?', manual: '!' };
const longestRemark = 1000;
const phases = { setup: 'set-up', main: '', cleanup: 'clean-up' };

/** The steps of an attempt, beside its video. */
export function timeline(media: Media, { steps, durationMs, browser }: AttemptResult, label: string): Content {
  if (steps.length === 0) return false;
  const video = browser?.files.video;
  const seekable = video !== undefined && media.has(video);
  const totalMs = allSteps(steps).reduce((end, step) => Math.max(end, step.startMs + step.durationMs), 1);
  const hint =
    seekable &&
    html`<p class="meta">Choose a step to see the page as it ended. The attempt took ${formatDuration(durationMs)}.</p>`;
  return html`<div class="timeline">
${video && html`<div class="player">${media.video(video, label)}${hint}</div>`}
${stepList({ media, seekable, totalMs, lastShown: [] }, steps)}
</div>`;
}

function stepList(line: Timeline, steps: StepResult[], parent?: StepResult): Markup {
  const runs = runsOf(steps).map(({ prose, steps }) => {
    const entries = steps.map((step) => stepEntry(line, step, parent));
    if (prose === undefined) return entries;
    return html`<li><p class="source"><span class="meta">Compiled from</span> ${specText(prose)}</p><ol class="steps">${entries}</ol></li>`;
  });
  return html`<ol class="steps">${runs}</ol>`;
}

function stepEntry(line: Timeline, step: StepResult, parent?: StepResult): Markup {
  const { text, status, phase, startMs, durationMs, steps } = step;
  const ran = status === 'passed' || status === 'failed';
  const notes = dotted(phase !== parent?.phase && phases[phase], !ran && status, ran && formatDuration(durationMs));
  const row = html`<span class="mark" role="img" aria-label="${status}">${marks[status]}</span>
<span class="text">${specText(text)}${quoted(step)}${remarks(step)}</span> <span class="meta">${notes}</span>${ran && span(step, line.totalMs)}`;
  // At its very end the next step has begun.
  const resultMs = Math.max(startMs, startMs + durationMs - 1);
  const head =
    ran && line.seekable
      ? html`<button type="button" class="row" data-start="${seconds(startMs)}" data-seek="${seconds(resultMs)}">${row}</button>`
      : html`<div class="row">${row}</div>`;
  const detail = [mismatch(step), ...newExhibits(line, step)].filter(Boolean);
  return html`<li class="${status}">${head}${detail.length > 0 && html`<div class="detail">${detail}</div>`}${steps && stepList(line, steps, step)}</li>`;
}

function quoted(step: StepResult): Content {
  const { quote, binds } = step.compiled ?? {};
  return quote && html` <span class="remark">The spec says: <q>${quote}</q>${binds && ` ${bindingsOf(step)}`}</span>`;
}

/** What a step that held found, or why one did not run. */
function remarks({ text, status, expectation, expected, actual, steps }: StepResult): Content {
  if (status === 'failed' || steps?.length) return false;
  // It adds to the line only where a variable was filled in or the line implies it.
  const isNews = status === 'passed' && expectation && !text.includes(expected);
  const lines = [isNews && `Expected: ${expected}`, actual && (status === 'passed' ? `→ ${actual}` : actual)];
  return lines.map((line) => line && html` <span class="remark">${excerpt(line, longestRemark)}</span>`);
}

function mismatch({ status, expected, actual, steps }: StepResult): Content {
  if (status !== 'failed' || failedStep(steps ?? [])) return false;
  return facts([
    ['Expected', expected],
    ['Actual', actual],
  ]);
}

function newExhibits(line: Timeline, { exhibits, status }: StepResult): Markup[] {
  if (exhibits.length === 0) return [];
  const before = status === 'failed' ? [] : line.lastShown;
  line.lastShown = exhibits.map((observation) => JSON.stringify(observation));
  return exhibits
    .filter((observation) => !before.includes(JSON.stringify(observation)))
    .map((observation) => exhibit(observation, line.media));
}

/** Drawn in SVG, since the page's policy allows no style attribute. */
function span({ startMs, durationMs }: StepResult, totalMs: number): Markup {
  const width = Math.max(3, (durationMs / totalMs) * 100);
  const x = Math.min(100 - width, (startMs / totalMs) * 100);
  return html`<svg class="span" aria-hidden="true"><rect x="${x.toFixed(1)}%" width="${width.toFixed(1)}%" height="100%"/></svg>`;
}

const seconds = (ms: number) => (ms / 1000).toFixed(3);
