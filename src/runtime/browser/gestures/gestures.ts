import type { Locator as Handle } from 'playwright-core';
import { ActionError, codeOf } from '../../../core/errors.ts';
import { sleep } from '../../../core/system/waiting.ts';
import type { Edge, Point } from '../../../steps/step.ts';
import { longPressMs } from '../../screen.ts';
import { asActionError, isRestless, UnusableElement } from '../failure.ts';
import type { Readers } from '../probe.entry.ts';
import type { Tab } from '../tab.ts';
import { select, slide } from './choosing.ts';
import { type Drag, drag } from './dragging.ts';
import type { Typing } from './typing.ts';
import { focusOn, pressKey, typeInto, typeKeys } from './typing.ts';

export type Gesture =
  | { kind: 'click'; point?: Point }
  | { kind: 'double-click' | 'right-click' | 'try-click' | 'click-outside' | 'hover' | 'long-press' }
  | { kind: 'check' | 'uncheck' | 'focus' | 'scroll-to' }
  | { kind: 'select' | 'upload'; value: string }
  | { kind: 'press'; key: string; times: number }
  | { kind: 'scroll'; edge: Edge }
  | ({ kind: 'drag' } & Drag)
  | ({ kind: 'fill' | 'type' } & Typing);

export interface GestureEffect {
  /** The field took none of what was typed. */
  keysRefused?: boolean;
  /** Why a person could not have clicked it, such as "not enabled". */
  leftAlone?: string;
}

type Readiness = NonNullable<ReturnType<Readers['readiness']>>;

/** Toasts stay for four to six seconds. */
const toastPatienceMs = 8000;
/** A form may enable its button a moment after the last key. */
const tryPatienceMs = 1000;

export async function perform(tab: Tab, element: Handle, gesture: Gesture, timeout: number): Promise<GestureEffect> {
  switch (gesture.kind) {
    case 'scroll-to':
      await element.evaluate((node) => node.scrollIntoView({ block: 'center', behavior: 'instant' }), undefined, {
        timeout,
      });
      break;
    case 'scroll':
      await element.evaluate((node, edge) => __proofgate.onElements.scrollToEdge(edge, node), gesture.edge, {
        timeout,
      });
      break;
    case 'click-outside':
      await clickOutside(tab, element, timeout);
      break;
    case 'try-click':
      return tryToClick(tab, element, timeout);
    default:
      return use(tab, await fieldOf(tab, element, gesture), gesture, timeout);
  }
  await tab.call('nextFrame');
  return {};
}

/** The field that a box is around. Of a row of code boxes, typing starts in the first. */
async function fieldOf(tab: Tab, element: Handle, { kind }: Gesture): Promise<Handle> {
  if (!/^(fill|type|select|check|uncheck|focus|press)$/.test(kind)) return element;
  const { innerFields = 0 } = (await tab.read(element, 'readiness')) ?? {};
  if (innerFields === 0 || (innerFields > 1 && kind !== 'type')) return element;
  const parts = element.locator('*');
  const firstField = (nodes: Element[], box: Element | null) =>
    nodes.indexOf(__proofgate.onElements.fieldsIn(box as Element)[0] as Element);
  return parts.nth(await parts.evaluateAll(firstField, await element.elementHandle()));
}

async function clickOutside({ page }: Tab, element: Handle, timeout: number): Promise<void> {
  // A dialog listens for such a click only once it has opened.
  await (await element.elementHandle({ timeout })).waitForElementState('stable', { timeout }).catch(() => {});
  const point = await element.evaluate((node) => __proofgate.onElements.pointOutside(node), undefined, { timeout });
  if (!point)
    throw new ActionError(
      'unusable',
      'The screen has no free point outside it. Press Escape, or name a smaller target',
    );
  await page.mouse.click(point.x, point.y);
}

async function tryToClick(tab: Tab, element: Handle, timeout: number): Promise<GestureEffect> {
  try {
    await awaitUsable(tab, element, { kind: 'click' }, tryPatienceMs);
    await awaitToast(tab, element);
    await use(tab, element, { kind: 'click' }, timeout);
    return {};
  } catch (error) {
    if (error instanceof UnusableElement) return { leftAlone: error.message };
    if (codeOf(asActionError(error, '')) === 'covered') return { leftAlone: 'covered' };
    throw error;
  }
}

/** Says whether there was one to wait for. */
async function awaitToast(tab: Tab, element: Handle): Promise<boolean> {
  const isCovered = async () => (await tab.read(element, 'readiness'))?.isUnderToast;
  if (!(await isCovered())) return false;
  // A toast stays for as long as the pointer is on it.
  await tab.page.mouse.move(0, 0);
  for (const deadline = performance.now() + toastPatienceMs; performance.now() < deadline && (await isCovered()); )
    await sleep(100);
  return true;
}

async function use(tab: Tab, element: Handle, gesture: Gesture, timeout: number): Promise<GestureEffect> {
  const isBox = gesture.kind === 'check' || gesture.kind === 'uncheck';
  if (isBox && (await element.isChecked({ timeout })) === (gesture.kind === 'check')) return {};
  const { isOwnHandle, takesTyping, isUnderToast, role, isNative } = await awaitUsable(tab, element, gesture, timeout);
  if (isUnderToast && !/^(fill|type|focus|press)$/.test(gesture.kind)) await awaitToast(tab, element);
  const isDrawnSlider = role === 'slider' && !isNative;
  // A styled control shows its label in its place.
  const handle = async () =>
    isOwnHandle
      ? element
      : element.evaluateHandle((node) => __proofgate.onElements.handleOf(node), undefined, { timeout });
  const click = async (options: ClickOptions) => (await handle()).click(options);
  const point = (use: (options: ClickOptions) => Promise<void>) =>
    pointAt(tab, element, timeout, isUnderToast === true, use);
  switch (gesture.kind) {
    case 'click':
      await point((options) => click({ ...options, position: gesture.point }));
      break;
    case 'right-click':
      await point((options) => click({ ...options, button: 'right' }));
      break;
    case 'drag':
      await drag(tab, element, gesture, timeout);
      break;
    case 'focus':
      await focusOn(element, timeout);
      break;
    case 'press':
      await focusOn(element, timeout);
      for (let pressed = 0; pressed < gesture.times; pressed++) await pressKey(tab, gesture.key, timeout);
      break;
    case 'type':
      if (!takesTyping && !isNative && !/^(textbox|combobox|spinbutton|listbox|application)$/.test(role ?? ''))
        throw new ActionError('wrong-element', 'It is not a field. Name one, or use "Press" for a single key');
      await focusOn(element, timeout);
      await typeKeys(tab, gesture, timeout);
      break;
    case 'double-click':
      // With no time between them, a form sees two clicks as one.
      await point((options) => element.dblclick({ ...options, delay: 30 }));
      break;
    case 'hover':
      await point((options) => element.hover(options));
      break;
    case 'long-press':
      await point(() => longPress(tab, element, timeout));
      break;
    case 'check':
    case 'uncheck':
      await setChecked(element, gesture.kind === 'check', timeout, () => point(click));
      break;
    case 'fill':
      if (takesTyping && gesture.text !== '') return { keysRefused: await typeInto(tab, element, gesture, timeout) };
      if (isDrawnSlider) await slide(tab, element, gesture.text, timeout);
      else if (role === 'combobox' && !isNative && !takesTyping) await select(tab, element, gesture.text, timeout);
      else await element.fill(gesture.text, { timeout });
      break;
    case 'select':
      await (isDrawnSlider ? slide : select)(tab, element, gesture.value, timeout);
      break;
    case 'upload':
      await upload(tab, element, gesture.value, timeout);
  }
  return {};
}

/** Playwright would fill what is inert, and upload to what is disabled. */
async function awaitUsable(tab: Tab, element: Handle, { kind }: Gesture, timeout: number): Promise<Partial<Readiness>> {
  for (const deadline = performance.now() + timeout; ; await sleep(50)) {
    const readiness = await tab.read(element, 'readiness');
    // It is being drawn again, which Playwright waits for.
    if (!readiness) return { isOwnHandle: true };
    const obstacle = readiness.outOfReach ?? (readiness.isDisabled && kind !== 'hover' ? 'not enabled' : undefined);
    if (!obstacle) return readiness;
    if (performance.now() > deadline) throw new UnusableElement(obstacle);
  }
}

interface ClickOptions {
  timeout: number;
  force?: boolean;
  position?: Point;
  button?: 'right';
}

/** A person can hit a control that never stands still. */
async function pointAt(
  tab: Tab,
  element: Handle,
  timeout: number,
  hadToast: boolean,
  use: (options: ClickOptions) => Promise<void>,
) {
  const hasPaused = await tab.read(element, 'pauseAnimations');
  try {
    await use({ timeout });
  } catch (error) {
    // Scrolling to it may have brought it under a toast.
    if (codeOf(asActionError(error, '')) === 'covered' && !hadToast && (await awaitToast(tab, element)))
      return await use({ timeout });
    // A script moves it.
    if (!isRestless(error)) throw error;
    await element.evaluate((node) => node.scrollIntoView({ block: 'nearest' }), undefined, { timeout });
    if (!(await tab.read(element, 'readiness'))?.takesClick) throw error;
    await use({ timeout, force: true });
  } finally {
    if (hasPaused) await tab.call('resumeAnimations').catch(() => {});
  }
}

async function setChecked(
  element: Handle,
  checked: boolean,
  timeout: number,
  click: () => Promise<void>,
): Promise<void> {
  const node = await element.elementHandle({ timeout });
  await click();
  // The click may well remove the box, as in a list of things still to do.
  const unchanged = () =>
    node.isChecked().then(
      (now) => now !== checked,
      () => false,
    );
  for (const deadline = performance.now() + timeout; await unchanged(); await sleep(50)) {
    if (performance.now() > deadline)
      throw new ActionError('unusable', `It was clicked, and is still ${checked ? 'unchecked' : 'checked'}`);
  }
}

async function upload({ page }: Tab, element: Handle, file: string, timeout: number): Promise<void> {
  if (await element.evaluate((node) => node.matches('input, label'), undefined, { timeout }))
    return element.setInputFiles(file, { timeout });
  const opening = page.waitForEvent('filechooser', { timeout }).catch(() => undefined);
  const [chooser] = await Promise.all([opening, element.click({ timeout })]);
  if (!chooser)
    throw new ActionError(
      'wrong-element',
      'It was clicked, and asked for no file. Name the file field, or the button that opens it',
    );
  await chooser.setFiles(file, { timeout });
}

async function longPress({ mobile, cdp }: Tab, element: Handle, timeout: number): Promise<void> {
  if (!mobile) return element.click({ delay: longPressMs, timeout: timeout + longPressMs });
  await element.click({ trial: true, timeout });
  const box = await element.boundingBox({ timeout });
  if (!box) throw new ActionError('unusable', 'It has no place on the screen');
  await cdp.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }],
  });
  await sleep(longPressMs);
  await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}
