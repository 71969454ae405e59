/** A page that scripts laid out for a desktop is not what a phone gets, however far it is narrowed. */

import type { VisitedPage } from '../../audits/audit.ts';
import { overflowAudit, overflowDefects } from '../../audits/overflow.ts';
import { devices } from '../../core/device.ts';
import type { Tab } from '../../runtime/browser/tab.ts';
import { selectorsIn } from './visited-page.ts';
import type { Visit } from './visits.ts';

/** The share of a page's kinds of element that another load must have to be the same page. */
const leastLikeness = 0.6;

/** The page to measure and picture as a phone's. Undefined where there is no way to know what a phone would get. */
export async function asOnPhone(
  narrowed: Tab,
  { session }: Visit,
  { copy, device, selectorsOn }: VisitedPage,
): Promise<Tab | undefined> {
  if (copy.source === undefined) return narrowed;
  const width = await narrowed.measure(overflowAudit, devices.phone.width);
  const offender = overflowDefects(width, copy.url).find(({ check }) => check === 'width')?.elements[0]?.selector;
  if (offender === undefined && !copy.readsWidth) return narrowed;
  const isSizedByScript = offender !== undefined && (await narrowed.call('isSizedInline', offender));
  const narrowedAgain = () => (narrowed === session.page ? narrowed : session.preview({ copy }, 'phone'));
  const own = new Set(copy.selectors);
  const isSamePage = (other: Set<string>) => own.intersection(other).size >= own.size * leastLikeness;

  if (offender === undefined) {
    const before = await selectorsIn(narrowed);
    const onPhone = await selectorsOn('phone');
    if (onPhone.isSubsetOf(before.union(own))) return narrowedAgain();
    // What is new may be the page as it was before the steps, and nothing to do with a phone.
    const onDesktop = await selectorsOn(device);
    const isBuiltForPhones = isSamePage(onDesktop) && !onPhone.isSubsetOf(before.union(own).union(onDesktop));
    return isBuiltForPhones ? session.preview({ rerun: copy }, 'phone') : narrowedAgain();
  }

  const onDesktop = await selectorsOn(device);
  if (onDesktop.has(offender) && isSamePage(onDesktop)) {
    const rerun = await session.preview({ rerun: copy }, 'phone');
    const again = await rerun.measure(overflowAudit, devices.phone.width);
    return overflowDefects(again, copy.url).length > 0 ? narrowedAgain() : rerun;
  }
  // The steps brought the element, or the page needs a session that has ended. Only styles can be taken at their word.
  return isSizedByScript || (copy.readsWidth && !isSamePage(onDesktop)) ? undefined : narrowedAgain();
}
