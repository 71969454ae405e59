/** Works the controls that offer a choice: lists of options, and sliders. */

import type { Locator as Handle } from 'playwright-core';
import { ActionError } from '../../../core/errors.ts';
import { sleep } from '../../../core/system/waiting.ts';
import { plainNumber } from '../../../core/text/quantity.ts';
import { asRead, listOf } from '../../../core/text/wording.ts';
import type { Tab } from '../tab.ts';

const mostPresses = 2000;

function noSuchOption(wanted: string, labels: string[]): ActionError {
  const others = listOf(
    labels.map((label) => `"${label}"`),
    10,
  );
  return new ActionError('unusable', `It has no option "${wanted}"${others && `, only ${others}`}`);
}

export async function select(tab: Tab, element: Handle, wanted: string, timeout: number): Promise<unknown> {
  const kindOf = (node: Element) => {
    const control = node instanceof HTMLLabelElement ? (node.control ?? node) : node;
    if (control instanceof HTMLSelectElement) return 'native';
    if (control.matches('[role=listbox], [role=radiogroup], fieldset')) return 'list';
    if (control.matches('input[role=combobox]:not([readonly])')) return 'search';
    return control.matches('[role=combobox], [aria-haspopup=listbox]') ? 'button' : undefined;
  };
  const kind = await element.evaluate(kindOf, undefined, { timeout });
  if (!kind)
    throw new ActionError(
      'wrong-element',
      'It is not a <select>, a combobox or a listbox. Click it, and then click the option',
    );
  if (kind === 'native') return selectNative(element, wanted, timeout);
  const node = await element.elementHandle({ timeout });
  if (kind !== 'list' && (await node.getAttribute('aria-expanded')) !== 'true') await element.click({ timeout });
  // A list that is filtered as one types may not hold the option until then.
  if (kind === 'search') await node.fill(wanted, { timeout });
  const controlled = await node.getAttribute('aria-controls');
  const page = (await node.ownerFrame()) ?? tab.page;
  const own = controlled ? page.locator(`[id=${JSON.stringify(controlled)}]`) : undefined;
  const scope = kind === 'list' ? element : own && (await own.count()) > 0 ? own : page.locator('[role=listbox]');
  return clickOption(
    scope.locator('[role=option], [role=radio], label:has(input[type=radio])').visible(),
    wanted,
    timeout,
  );
}

async function clickOption(options: Handle, wanted: string, timeout: number): Promise<void> {
  const read = (nodes: Element[]) =>
    nodes.map((node) => ({
      label: __proofgate.onElements.labelOf(node),
      value: node.getAttribute('data-value') ?? node.getAttribute('value') ?? '',
    }));
  const index = await indexOfOption(() => options.evaluateAll(read), wanted, timeout);
  await options.nth(index).click({ timeout });
}

async function selectNative(element: Handle, wanted: string, timeout: number): Promise<unknown> {
  const read = (node: Element) => {
    const control = (node instanceof HTMLLabelElement ? node.control : node) as HTMLSelectElement;
    return [...control.options].map(({ label, value }) => ({ label, value }));
  };
  const index = await indexOfOption(() => element.evaluate(read, undefined, { timeout }), wanted, timeout);
  return element.selectOption({ index }, { timeout });
}

/** By its label, or else by its value. Options may still be loading. */
async function indexOfOption(
  read: () => Promise<{ label: string; value: string }[]>,
  wanted: string,
  timeout: number,
): Promise<number> {
  for (const deadline = performance.now() + timeout; ; await sleep(50)) {
    const options = await read();
    const byLabel = options.findIndex(({ label }) => asRead(label) === asRead(wanted));
    const index = byLabel >= 0 ? byLabel : options.findIndex(({ value }) => value === wanted);
    if (index >= 0) return index;
    if (performance.now() > deadline)
      throw noSuchOption(
        wanted,
        options.map(({ label }) => asRead(label)),
      );
  }
}

/** With the keyboard, which every ARIA slider takes, and which lands on its steps exactly. */
export async function slide(tab: Tab, element: Handle, text: string, timeout: number): Promise<void> {
  const wanted = plainNumber(text);
  if (wanted === undefined)
    throw new ActionError('wrong-element', `It is a slider, and "${text}" is not a number. Give it one`);
  const node = await element.elementHandle({ timeout });
  const read = async () => Number(await node.getAttribute('aria-valuenow'));
  const press = async (key: string, from: number) => {
    await tab.page.keyboard.press(key);
    if ((await read()) === from) await tab.call('nextFrame');
    return read();
  };
  await node.focus();
  let [value, presses] = [await read(), 0];
  for (const [up, down] of [
    ['PageUp', 'PageDown'],
    ['ArrowUp', 'ArrowDown'],
  ] as const) {
    const direction = Math.sign(wanted - value);
    for (let before = NaN; value !== before && Math.sign(wanted - value) * direction > 0 && presses++ < mostPresses; )
      [before, value] = [value, await press(direction > 0 ? up : down, value)];
  }
  if (value !== wanted) throw new ActionError('unusable', `It goes to ${value}, and not to ${wanted}`);
}
