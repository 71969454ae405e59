/** Pictures a page at each width and takes the audits' measurements. It runs once the scenario's steps are over. */

import type { PageAudit } from '../../audits/audit.ts';
import { pageAudits, pageDefects } from '../../audits/audits.ts';
import type { Defect } from '../../audits/defect.ts';
import { type Device, devices } from '../../core/device.ts';
import { type Box, type PageRecord, type PageView, pathOf } from '../../core/page.ts';
import { pageName } from '../../evidence/layout.ts';
import { findingId } from '../../judge/findings/findings.ts';
import { seenDigest } from '../../judge/findings/seen.ts';
import type { Extent, Tab } from '../../runtime/browser/tab.ts';
import { maxPageHeight } from '../../runtime/page-checks.ts';
import type { Attempt } from '../attempt.ts';
import { asOnPhone } from './as-on-phone.ts';
import type { Suspicion } from './settings.ts';
import { visitedPage } from './visited-page.ts';
import type { Visit } from './visits.ts';

/** In pixels of the picture. A slice is small enough to be read at its own size. */
const slice = { height: 1200, overlap: 150 };
const cropMargin = 24;
const maxCrops = 30;

export async function recordPage(
  attempt: Attempt,
  shown: Tab,
  visit: Visit,
  { name, gaps }: { name: string; gaps: Set<string> },
): Promise<PageRecord> {
  const { evidence, run } = attempt;
  const audits = pageAudits.filter(({ id }) => evidence.audits.includes(id));
  const { copy, device: seenOn, session } = visit;
  const record: PageRecord = {
    url: copy.url,
    title: copy.title,
    copy: shown !== session.page,
    device: seenOn,
    views: [],
    crops: {},
    seen: seenDigest(copy.selectors),
  };
  const isLive = !record.copy;
  const visited = visitedPage(attempt, visit, isLive);
  const collect = async (page: Tab, device: Device, some: PageAudit[]) => {
    for (const audit of some) {
      Object.assign(record, { [audit.field]: await audit.collect?.(page, visited) });
      await page.emulate(device);
      await page.call('scrollToTop');
    }
  };
  const last = audits.filter(({ disturbs }) => disturbs && isLive);
  const needsPhone = [...audits.map(({ device }) => device), ...evidence.viewports].includes('phone');
  const others = evidence.viewports.filter((device) => device !== 'phone');
  const hasPictures = evidence.viewports.length > 0;

  // The phone comes last, because it may need another page in place of this one.
  for (const device of new Set<Device>([seenOn, ...others, ...(needsPhone ? ['phone' as const] : [])])) {
    await shown.emulate(device);
    const page = device === 'phone' && seenOn !== 'phone' ? await asOnPhone(shown, visit, visited) : shown;
    if (!page) {
      record.notOnPhone =
        'scripts laid it out for a wider screen, and it could not be loaded again. Give it a scenario with "Use phone"';
      continue;
    }
    const extent = await page.reveal(maxPageHeight, { still: true });
    const due = audits.filter(
      (audit) => device === (audit.device === 'phone' ? 'phone' : seenOn) && !last.includes(audit),
    );
    await collect(page, device, due);
    if (evidence.viewports.includes(device)) {
      const stem = attempt.files.ui(`${name}-${device}`);
      record.views.push(await picturePage({ run, gaps }, page, device, extent, stem, pathOf(copy.url)));
    }
    if (hasPictures) await cropDefects(attempt, page, record, device, name);
  }
  if (last.length > 0) {
    await shown.emulate(seenOn);
    await collect(shown, seenOn, last);
    if (hasPictures) await cropDefects(attempt, shown, record, seenOn, name);
  }
  for (const { field, confirm } of audits)
    if (confirm && record[field] !== undefined)
      Object.assign(record, { [field]: await confirm(record[field], visited) });
  record.views.sort((a, b) => devices[a.device].width - devices[b.device].width);
  return record;
}

/** Measures what a review suspected, on a copy of the page. Whether that is a finding is the judge's to say. */
export async function inspectPage(
  attempt: Attempt,
  { session, copy }: Visit,
  record: PageRecord,
  suspicions: Suspicion[],
): Promise<void> {
  const name = attempt.files.unique(`${pageName(attempt.run.redactor.text(copy.url))}-review`);
  for (const [device, group] of Map.groupBy(suspicions, (suspicion) => suspicion.device)) {
    const page = await session.preview({ copy }, device);
    await page.reveal(maxPageHeight, { still: true });
    for (const { kind, target, other } of group) {
      const measured = await page.inspect(kind, target, other).catch(() => undefined);
      if (measured) record.inspections = [...(record.inspections ?? []), { kind, device, ...measured }];
    }
    await cropDefects(attempt, page, record, device, name);
  }
}

export async function picturePage(
  { run, gaps }: Pick<Attempt, 'run' | 'gaps'>,
  page: Tab,
  device: Device,
  extent: Extent,
  stem: string,
  what: string,
): Promise<PageView> {
  const { width } = extent;
  const height = Math.min(extent.height, maxPageHeight);
  const scale = devices[device].width / width;
  const take = async (path: string, y: number, partHeight: number) => {
    run.proof.write(path, await page.screenshot({ x: 0, y, width, height: partHeight, scale }));
    return path;
  };
  if (extent.height > height) gaps.add(`The pictures of ${what} stop at ${maxPageHeight} px; the page is longer.`);
  const view: PageView = { device, picture: await take(`${stem}.png`, 0, height), slices: [], width, height };
  const [tall, step] = [slice.height / scale, (slice.height - slice.overlap) / scale];
  const slices = height > tall * 1.25 ? Math.ceil((height - tall) / step) + 1 : 0;
  for (let index = 0; index < slices; index++) {
    view.slices.push(
      await take(
        `${stem}-slice-${String(index + 1).padStart(2, '0')}.png`,
        Math.min(index * step, height - tall),
        tall,
      ),
    );
  }
  return view;
}

/** A footer's link is the same on each page, so its close-up is taken once. */
const croppedIn = new WeakMap<Attempt, Map<string, Buffer>>();

/** A close-up shows its element, or there is none. */
async function cropDefects(attempt: Attempt, page: Tab, record: PageRecord, device: Device, name: string) {
  const cropped = croppedIn.get(attempt) ?? new Map<string, Buffer>();
  croppedIn.set(attempt, cropped);
  const isDue = (defect: Defect) => (defect.device ?? record.device) === device && !record.crops[findingId(defect)];
  for (const defect of pageDefects(record).filter(isDue).slice(0, maxCrops)) {
    const path = attempt.files.ui(`${name}-${findingId(defect)}.png`);
    const sameness = JSON.stringify([findingId(defect), defect.message]);
    const earlier = cropped.get(sameness);
    if (earlier) {
      attempt.run.proof.write(path, earlier);
      record.crops[findingId(defect)] = path;
      continue;
    }
    const shown = defect.elements.filter(({ isOutOfView }) => !isOutOfView).map(({ box }) => box);
    await (defect.width ? page.resize(defect.width) : page.emulate(device));
    const extent = await page.call('extent');
    const boxes = shown.filter(
      ({ x, y, width, height }) =>
        width > 0 && height > 0 && y < extent.height && x < Math.max(extent.width, page.width),
    );
    if (boxes.length === 0) continue;
    const part = around(boxes, extent);
    // What is wrong with a layout lies between the element and its neighbours.
    const wide = defect.width
      ? {
          x: 0,
          y: Math.max(0, part.y - 60),
          width: Math.max(defect.width, part.x + part.width),
          height: part.height + 120,
        }
      : part;
    const scale = Math.min(1, 1280 / wide.width);
    // Scrolling to it is quicker, but would bring a tall one under a bar that sticks to the screen.
    const isSmall = wide.height <= extent.screenHeight / 2;
    const picture = await (isSmall ? page.glimpse(wide, scale) : page.screenshot({ ...wide, scale }));
    // The boxes of what is fixed to the screen were measured from there.
    await page.call('scrollToTop');
    cropped.set(sameness, picture);
    attempt.run.proof.write(path, picture);
    record.crops[findingId(defect)] = path;
  }
  await page.emulate(device);
}

/** The first element with some of the page around it, and as many of the others as fit. */
function around(boxes: Box[], extent: Extent): Box {
  const top = Math.min(...boxes.map(({ y }) => y));
  const near = boxes.filter(({ y }) => y < top + 500);
  const [x, y] = [Math.min(...near.map((box) => box.x)), top].map((edge) =>
    Math.max(0, Math.floor(edge - cropMargin)),
  ) as [number, number];
  const right = Math.max(...near.map((box) => box.x + box.width));
  const bottom = Math.max(...near.map((box) => box.y + box.height));
  const width = Math.min(right + cropMargin, Math.max(extent.width, right)) - x;
  const height = Math.min(bottom + cropMargin, Math.max(extent.height, bottom)) - y;
  return {
    x,
    y,
    width: Math.ceil(Math.min(Math.max(width, 16), 4000)),
    height: Math.ceil(Math.min(Math.max(height, 16), 700)),
  };
}
