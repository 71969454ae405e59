import type { VisitedPage } from '../../audits/audit.ts';
import type { Device } from '../../core/device.ts';
import type { BrowserSession } from '../../runtime/browser/session.ts';
import type { Tab } from '../../runtime/browser/tab.ts';
import type { Attempt } from '../attempt.ts';
import type { Visit } from './visits.ts';

export const selectorsIn = async (tab: Tab) => new Set((await tab.copy())?.selectors);

/** Not for the whole attempt, whose browsers are measured at once and in no fixed order. */
const learntIn = new WeakMap<BrowserSession, Map<string, boolean>>();

export function visitedPage(attempt: Attempt, { copy, device, session }: Visit, isLive: boolean): VisitedPage {
  const learnt = learntIn.get(session) ?? new Map<string, boolean>();
  learntIn.set(session, learnt);
  const rerun = (screen: Device | number) => session.preview({ rerun: copy }, screen);
  const loaded = new Map<Device, Set<string>>();
  const selectorsOn = async (screen: Device) => {
    const selectors = loaded.get(screen) ?? (await selectorsIn(await rerun(screen)));
    loaded.set(screen, selectors);
    return selectors;
  };
  return { copy, device, isLive, entered: attempt.sent.entered, learnt, rerun, selectorsOn };
}
