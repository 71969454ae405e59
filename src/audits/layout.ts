/** Text and controls that are cut off, overlap or stick out, over a sweep of widths. */

import { devices } from '../core/device.ts';
import type { Box } from '../core/page.ts';
import type { Severity } from '../core/result.ts';
import { type Blemish, blemishes } from '../page/legibility.ts';
import type { LayoutCheck } from '../page/sweep/sightings.ts';
import { type Suspect, sweep } from '../page/sweep/sweep.ts';
import type { AuditedPage, PageAudit, VisitedPage } from './audit.ts';
import { type Defect, grouped, inRegion, placeOf } from './defect.ts';

export interface Layout {
  widths: number[];
  faults: Suspect[];
  blemishes: Blemish[];
}

declare module '../core/page.ts' {
  interface PageRecord {
    layout?: Layout;
  }
}

const inPage = { ...sweep, blemishes };
type Calls = typeof inPage;

export const layoutAudit: PageAudit<Layout, (name: keyof Calls, ...args: unknown[]) => unknown> = {
  id: 'layout',
  since: 2,
  field: 'layout',
  device: 'as-seen',
  inPage: (name, ...args) => Reflect.apply(inPage[name], null, args),
  collect: sweepPage,
  confirm: withoutScriptedFaults,
  judge: (layout, { url, width, device }) => [
    // The overflow audit has said that of a phone.
    ...layout.faults
      .filter(
        ({ check, widths }) =>
          !(check === 'off-screen' && widths.includes(375) && width && width.page > width.device + 1),
      )
      .map((fault) => faultDefect(fault, url)),
    ...blemishDefects(layout.blemishes, url).map((defect) => ({ ...defect, device })),
  ],
  describe: ({ widths, faults }) => ({
    facts: [`Layout faults: ${faults.length}, at widths of ${widths.join(', ')} px`],
  }),
};

const [narrowest, widest] = [320, 1400];
const usualWidths = [narrowest, 375, 768, 1024, widest];
/** A phone lays out a page with no viewport tag at this width, and at no less. */
const desktopLayout = 980;
const most = { breakpoints: 12, suspects: 12 };

function call<Name extends keyof Calls>(page: AuditedPage, name: Name, ...args: Parameters<Calls[Name]>) {
  return page.measure(layoutAudit, name, ...args) as Promise<ReturnType<Calls[Name]>>;
}

async function sweepPage(page: AuditedPage): Promise<Layout> {
  const found = await call(page, 'blemishes');
  const { breakpoints, hasViewportTag } = await call(page, 'begin');
  const least = hasViewportTag ? narrowest : desktopLayout;
  const starts = breakpoints.filter((width) => width > least && width <= widest).slice(0, most.breakpoints);
  // Room runs out at the narrow end of a range, and its wide end shows how it was meant.
  const ends = [least, ...usualWidths, ...starts, ...starts.map((start) => start - 1)];
  const widths = [...new Set(ends)].filter((width) => width >= least).sort((a, b) => b - a);
  for (const width of widths) {
    await page.layOutAt(width);
    await call(page, 'survey');
  }
  const faults: Suspect[] = [];
  for (const [index, suspect] of (await call(page, 'suspects', starts)).entries()) {
    if (faults.length === most.suspects || index === 3 * most.suspects) break;
    const width =
      suspect.check === 'wraps' ? await widthOfOrphan(page, index, suspect.width, suspect.px) : suspect.width;
    if (width === undefined) continue;
    await page.resize(width);
    const described = await call(page, 'describe', index);
    if (described && (await showsInPixels(page, index, suspect.check, described.region)))
      faults.push({ ...suspect, ...described, width, ...(suspect.check === 'wraps' && { widths: [width] }) });
  }
  return { widths: widths.toReversed(), faults, blemishes: found };
}

/** For `Expect no clipped content`: what is cut off at the width that the page has, a sentence each. */
export async function cutOffNow(page: AuditedPage): Promise<string[]> {
  await call(page, 'begin');
  await call(page, 'survey');
  const found: string[] = [];
  for (const [index, suspect] of (await call(page, 'suspects', [], true)).entries()) {
    const described =
      suspect.check === 'cut-off' && found.length < most.suspects && (await call(page, 'describe', index));
    if (described && (await showsInPixels(page, index, suspect.check, described.region)))
      found.push(faultDefect({ ...suspect, ...described }, '').message);
  }
  return found;
}

/** The widest at which a row breaks, if one thing alone drops there. */
async function widthOfOrphan(
  page: AuditedPage,
  index: number,
  broken: number,
  whole: number,
): Promise<number | undefined> {
  await page.layOutAt(whole - broken > 1 ? Math.floor((broken + whole) / 2) : broken);
  const dropped = await call(page, 'dropped', index);
  if (whole - broken <= 1) return dropped === 1 ? broken : undefined;
  const middle = Math.floor((broken + whole) / 2);
  return dropped > 0 ? widthOfOrphan(page, index, middle, whole) : widthOfOrphan(page, index, broken, middle);
}

/** Boxes can meet where nothing is drawn. So each thing is taken away in turn, to see whether that changes the picture. */
async function showsInPixels(page: AuditedPage, index: number, check: LayoutCheck, region: Box): Promise<boolean> {
  const changes = {
    'cut-off': [],
    'off-screen': ['hide-element'],
    'sticks-out': ['hide-element'],
    overlap: ['hide-element', 'hide-other'],
    covered: ['hide-other'],
    wraps: [],
    'odd-range': [],
  } satisfies Record<LayoutCheck, Parameters<Calls['alter']>[1][]>;
  // What is beyond the screen's edge is in no picture, so only the cut of a box can be undone.
  const isInPicture = region.x >= 0 && region.x + region.width <= page.width;
  const wanted = check === 'cut-off' && isInPicture ? (['unclip'] as const) : changes[check];
  if (wanted.length === 0) return true;
  const part = {
    ...region,
    width: Math.max(1, Math.min(region.width, 600)),
    height: Math.max(1, Math.min(region.height, 300)),
  };
  const asItIs = await page.glimpse(part);
  const differences: boolean[] = [];
  for (const change of wanted) {
    await call(page, 'alter', index, change);
    differences.push(!asItIs.equals(await page.glimpse(part)));
  }
  await call(page, 'alter', index);
  // Of two things that overlap, one may hide the other.
  return check === 'overlap' ? differences.includes(true) : differences.every(Boolean);
}

/** What scripts laid out for one width may be in order when they run at another. It counts if it shows then too. */
async function withoutScriptedFaults(layout: Layout, visited: VisitedPage): Promise<Layout> {
  const { copy, device, rerun } = visited;
  const faults: Suspect[] = [];
  for (const fault of layout.faults) {
    const hasSignOfScript = fault.isScripted || copy.readsWidth || (await mayBeFoldedAway(fault, visited));
    const mayBeScripted = copy.hasScripts && hasSignOfScript && fault.width !== devices[device].width;
    if (!mayBeScripted || (copy.source !== undefined && (await showsAgain(await rerun(fault.width), fault))))
      faults.push(fault);
  }
  return { ...layout, faults };
}

/** Many pages watch some size. A fresh load can clear only an element that it has, and not one that steps brought. */
async function mayBeFoldedAway({ element }: Suspect, { copy, device, selectorsOn }: VisitedPage): Promise<boolean> {
  return copy.observesSizes && copy.source !== undefined && (await selectorsOn(device)).has(element.selector);
}

async function showsAgain(page: AuditedPage, { check, other }: Suspect): Promise<boolean> {
  return (await call(page, 'sightingsNow')).includes(`${check} ${other.selector}`);
}

const severities: Record<LayoutCheck, Severity> = {
  'cut-off': 'major',
  overlap: 'major',
  covered: 'major',
  'off-screen': 'minor',
  'sticks-out': 'minor',
  'odd-range': 'minor',
  wraps: 'trivial',
};

function faultDefect({ check, width, widths, element, other, px, count }: Suspect, url: string): Defect {
  const amount = `${Math.round(px)} px`;
  const what: Record<LayoutCheck, string> = {
    'cut-off': `has ${amount} cut off`,
    'off-screen': `reaches ${amount} past the screen`,
    'sticks-out': `sticks ${amount} out of ${other.selector}`,
    overlap: `overlaps ${other.name} by ${amount}`,
    covered: `is covered by ${other.selector}`,
    wraps: 'drops its last item to a line of its own',
    'odd-range': `is in a place that it has neither at ${width - 1} nor at ${px + 1} px`,
  };
  const [first, last] = [widths[0], widths.at(-1)];
  const range = first === last ? '' : `, and at other widths from ${first} to ${last} px`;
  const more = count > 1 ? `; ${count - 1} more with it` : '';
  const isRare = widths.every((one) => one < 360);
  return {
    rule: 'layout',
    check,
    cause: `${check} ${placeOf(other, url)} ${other.selector}`,
    sharedWith: [`${check} ${other.selector}`],
    severity: isRare && severities[check] === 'major' ? 'minor' : severities[check],
    message: `At ${width} px, ${element.name}${inRegion(element)} ${what[check]}${range}${more}`,
    measured: what[check],
    required: 'all of it in its place',
    url,
    elements: /overlap/.test(check) ? [element, other] : [element],
    width,
  };
}

function blemishDefects(found: Blemish[], url: string): Defect[] {
  return grouped(found, ({ check, element }) => `${check} ${placeOf(element, url)} ${element.selector}`).map(
    ([cause, group]) => {
      const [{ check, element, value }] = group;
      const isText = check === 'small-text';
      const measured = isText ? `has ${value} px text` : `is stretched ${value} times`;
      const required = isText ? '12 px' : 'its own proportions';
      return {
        rule: 'layout',
        check,
        cause,
        sharedWith: [`${check} ${isText ? value : element.selector}`],
        severity: 'minor',
        message: `${element.name}${inRegion(element)} ${measured}; ${required} needed`,
        measured,
        required,
        url,
        elements: group.map((one) => one.element),
      };
    },
  );
}
