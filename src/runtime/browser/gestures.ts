import type { ElementHandle, Locator as Handle } from 'playwright-core';
import { ActionError } from '../../core/errors.ts';
import { sleep } from '../../core/system/waiting.ts';
import { listOf, oneLine } from '../../core/text/wording.ts';
import { longPressMs } from '../screen.ts';
import type { Tab } from './tab.ts';

export type Gesture =
  | { kind: 'click' | 'double-click' | 'hover' | 'long-press' | 'check' | 'uncheck' }
  | { kind: 'fill' | 'select' | 'upload'; value: string };

export async function perform(tab: Tab, element: Handle, gesture: Gesture, timeout: number): Promise<unknown> {
  switch (gesture.kind) {
    case 'click':
      return (await clickable(tab, element, timeout)).click({ timeout });
    case 'double-click':
      // With no time between them, a form sees two clicks as one.
      return element.dblclick({ timeout, delay: 30 });
    case 'hover':
      return element.hover({ timeout });
    case 'long-press':
      return longPress(tab, element, timeout);
    case 'check':
    case 'uncheck':
      return setChecked(tab, element, gesture.kind === 'check', timeout);
    case 'fill':
      return element.fill(gesture.value, { timeout });
    case 'select':
      return select(element, gesture.value, timeout);
    case 'upload':
      return upload(tab, element, gesture.value, timeout);
  }
}

/** The control, or the label that a styled one shows in its place. */
async function clickable(tab: Tab, element: Handle, timeout: number): Promise<Handle | ElementHandle> {
  const isOwnHandle = await tab.read(element, 'areOwnHandles');
  return isOwnHandle ? element : element.evaluateHandle((node) => __proofgate.handleOf(node), undefined, { timeout });
}

async function setChecked(tab: Tab, element: Handle, checked: boolean, timeout: number): Promise<void> {
  if ((await element.isChecked({ timeout })) === checked) return;
  const node = await element.elementHandle({ timeout });
  await (await clickable(tab, element, timeout)).click({ timeout });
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
    if (!options) throw new ActionError('unusable', 'It is not a <select>. Click it, and then click the option');
    const byLabel = options.findIndex(({ label }) => oneLine(label) === oneLine(wanted));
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
