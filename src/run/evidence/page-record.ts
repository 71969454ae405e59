/** Pictures a page at each width and takes the audits' measurements. It runs once the scenario's steps are over. */

import type { VisitedPage } from '../../audits/audit.ts';
import { pageAudits, pageDefects } from '../../audits/audits.ts';
import { overflowAudit, overflowDefects } from '../../audits/overflow.ts';
import { type Device, devices } from '../../core/device.ts';
import { type Box, type PageRecord, type PageView, pathOf } from '../../core/page.ts';
import { pageName } from '../../evidence/layout.ts';
import { findingId } from '../../judge/findings.ts';
import type { Extent, Tab } from '../../runtime/browser/tab.ts';
import { maxPageHeight } from '../../runtime/page-checks.ts';
import type { Attempt } from '../attempt.ts';
import type { Suspicion } from './settings.ts';
import type { Visit } from './visits.ts';

/** In pixels of the picture. A slice is small enough to be read at its own size. */
const slice = { height: 1200, overlap: 150 };
const cropMargin = 24;
const maxCrops = 30;

export async function recordPage(attempt: Attempt, shown: Tab, visit: Visit, name: string): Promise<PageRecord> {
  const { evidence } = attempt;
  const audits = pageAudits.filter(({ id }) => evidence.audits.includes(id));
  const { copy, device: seenOn, session } = visit;
  const record: PageRecord = {
    url: copy.url,
    title: copy.title,
    copy: shown !== session.page,
    device: seenOn,
    views: [],
    crops: {},
  };
  const visited: VisitedPage = { copy, device: seenOn, rerun: (device) => session.preview({ rerun: copy }, device) };
  const needsPhone = [...audits.map(({ device }) => device), ...evidence.viewports].includes('phone');
  const others = evidence.viewports.filter((device) => device !== 'phone');

  // The phone comes last, because it may need another page in place of this one.
  for (const device of new Set<Device>([seenOn, ...others, ...(needsPhone ? ['phone' as const] : [])])) {
    await shown.emulate(device);
    const page = device === 'phone' && seenOn !== 'phone' ? await asOnPhone(shown, visit) : shown;
    const extent = await page.reveal(maxPageHeight, { still: true });
    for (const { field, collect } of audits.filter((audit) => device === (audit.device === 'phone' ? 'phone' : seenOn)))
      Object.assign(record, { [field]: await collect?.(page, visited) });
    if (evidence.viewports.includes(device)) {
      const stem = attempt.files.ui(`${name}-${device}`);
      record.views.push(await picturePage(attempt, page, device, extent, stem, pathOf(copy.url)));
    }
    if (evidence.viewports.length > 0) await cropDefects(attempt, page, record, device, extent, name);
  }
  for (const { field, confirm } of audits)
    if (confirm) Object.assign(record, { [field]: await confirm(record[field], visited) });
  record.views.sort((a, b) => devices[a.device].width - devices[b.device].width);
  return record;
}

/**
 * A page that scripts laid out for a desktop can overflow when it is narrowed, and still fit when a phone loads it.
 * So an overflow is tried again with the scripts, unless its element is one that only the scenario's steps brought.
 */
async function asOnPhone(narrowed: Tab, { copy, device, session }: Visit): Promise<Tab> {
  const overflow = async (page: Tab) =>
    overflowDefects(await page.measure(overflowAudit, devices.phone.width), copy.url).find(
      ({ check }) => check === 'width',
    );
  const selector = copy.source === undefined ? undefined : (await overflow(narrowed))?.elements[0]?.selector;
  if (selector === undefined) return narrowed;
  const offender = { description: selector, queries: [{ by: 'css' as const, value: selector }], includeHidden: true };
  if ((await (await session.preview({ rerun: copy }, device)).find(offender)).length > 0) {
    const rerun = await session.preview({ rerun: copy }, 'phone');
    if (!(await overflow(rerun))) return rerun;
  }
  return narrowed === session.page ? narrowed : session.preview({ copy }, 'phone');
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
    const extent = await page.reveal(maxPageHeight, { still: true });
    for (const { kind, target, other } of group) {
      const measured = await page.inspect(kind, target, other).catch(() => undefined);
      if (measured) record.inspections = [...(record.inspections ?? []), { kind, device, ...measured }];
    }
    await cropDefects(attempt, page, record, device, extent, name);
  }
}

export async function picturePage(
  attempt: Attempt,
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
    attempt.run.proof.write(path, await page.screenshot({ x: 0, y, width, height: partHeight, scale }));
    return path;
  };
  if (extent.height > height)
    attempt.gaps.add(`The pictures of ${what} stop at ${maxPageHeight} px; the page is longer.`);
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

async function cropDefects(
  attempt: Attempt,
  page: Tab,
  record: PageRecord,
  device: Device,
  extent: Extent,
  name: string,
) {
  for (const defect of pageDefects(record)
    .filter((found) => found.device === device && !record.crops[findingId(found)])
    .slice(0, maxCrops)) {
    const id = findingId(defect);
    const boxes = defect.elements.map(({ box }) => box).filter(({ width, height }) => width > 0 && height > 0);
    const part = boxes.length
      ? around(boxes, extent)
      : { x: 0, y: 0, width: extent.width, height: extent.screenHeight };
    const path = attempt.files.ui(`${name}-${id}.png`);
    attempt.run.proof.write(path, await page.screenshot({ ...part, scale: Math.min(1, 1280 / part.width) }));
    record.crops[id] = path;
  }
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
