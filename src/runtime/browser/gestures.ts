import type { Locator as Handle } from 'playwright-core';
import { ActionError } from '../../core/errors.ts';
import { sleep } from '../../core/system/waiting.ts';
import { asRead, listOf } from '../../core/text/wording.ts';
import { longPressMs } from '../screen.ts';
import { isRestless, UnusableElement } from './failure.ts';
import type { Readers } from './probe.entry.ts';
import type { Tab } from './tab.ts';
import type { Typing } from './typing.ts';
import { typeInto } from './typing.ts';

export type Gesture =
  | { kind: 'click' | 'double-click' | 'hover' | 'long-press' | 'check' | 'uncheck' }
  | { kind: 'select' | 'upload'; value: string }
  | ({ kind: 'fill' } & Typing);

export interface GestureEffect {
  /** The field took none of what was typed. */
  keysRefused?: boolean;
}

type Readiness = NonNullable<ReturnType<Readers['readiness']>>;

export async function perform(tab: Tab, element: Handle, gesture: Gesture, timeout: number): Promise<GestureEffect> {
  const isBox = gesture.kind === 'check' || gesture.kind === 'uncheck';
  if (isBox && (await element.isChecked({ timeout })) === (gesture.kind === 'check')) return {};
  const { isOwnHandle, takesTyping } = await awaitUsable(tab, element, gesture, timeout);
  // A styled control shows its label in its place.
  const handle = async () =>
    isOwnHandle ? element : element.evaluateHandle((node) => __proofgate.handleOf(node), undefined, { timeout });
  const click = async (options: ClickOptions) => (await handle()).click(options);
  const point = (use: (options: ClickOptions) => Promise<void>) => pointAt(tab, element, timeout, use);
  switch (gesture.kind) {
    case 'click':
      await point(click);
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
      await element.fill(gesture.text, { timeout });
      break;
    case 'select':
      await select(element, gesture.value, timeout);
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
}

/** A person can hit a control that never stands still. */
async function pointAt(tab: Tab, element: Handle, timeout: number, use: (options: ClickOptions) => Promise<void>) {
  const hasPaused = await tab.read(element, 'pauseAnimations');
  try {
    await use({ timeout });
  } catch (error) {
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

async function select(element: Handle, wanted: string, timeout: number): Promise<unknown> {
  const read = (node: Element) =>
    node instanceof HTMLSelectElement ? [...node.options].map(({ label, value }) => ({ label, value })) : undefined;
  for (const deadline = performance.now() + timeout; ; await sleep(50)) {
    const options = await element.evaluate(read, undefined, { timeout });
    if (!options) throw new ActionError('wrong-element', 'It is not a <select>. Click it, and then click the option');
    const byLabel = options.findIndex(({ label }) => asRead(label) === asRead(wanted));
    const index = byLabel >= 0 ? byLabel : options.findIndex(({ value }) => value === wanted);
    if (index >= 0) return element.selectOption({ index }, { timeout });
    if (performance.now() > deadline)
      throw new ActionError(
        'unusable',
        `It has no option "${wanted}", only ${listOf(
          options.map(({ label }) => `"${label}"`),
          10,
        )}`,
      );
  }
}

async function upload({ page }: Tab, element: Handle, file: string, timeout: number): Promise<void> {
  if (await element.evaluate((node) => node.matches('input, label'), undefined, { timeout }))
    return element.setInputFiles(file, { timeout });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser', { timeout }), element.click({ timeout })]);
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
