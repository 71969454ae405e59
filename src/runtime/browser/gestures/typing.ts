/** Fills a field as a person does, key by key. */

import type { Locator as Handle } from 'playwright-core';
import { ActionError } from '../../../core/errors.ts';
import { isDetached } from '../failure.ts';
import type { Tab } from '../tab.ts';

/** Of a longer text, all but this much of its end is pasted. */
const mostKeys = 100;

export interface Typing {
  text: string;
  /** A part of it must not show in a picture or go out in a request, where nothing would know it for a secret. */
  isSecret: boolean;
}

/** Says whether the field refused every key. */
export async function typeInto(tab: Tab, field: Handle, typing: Typing, timeout: number): Promise<boolean> {
  const first = await onceItStays(() => typeOver(tab, field, typing, timeout), timeout);
  // A dialog that is still opening may select the field's text between two keys. A person would have begun later.
  const { wasRefused } = first.lostItsStart ? await typeOver(tab, field, typing, timeout) : first;
  return wasRefused;
}

/** A field that is drawn again before the first key is looked for again. */
async function onceItStays<Result>(type: () => Promise<Result>, timeout: number): Promise<Result> {
  for (const deadline = performance.now() + timeout; ; ) {
    try {
      return await type();
    } catch (error) {
      if (!isDetached(error) || performance.now() > deadline) throw error;
    }
  }
}

async function typeOver(
  { page, cdp }: Tab,
  field: Handle,
  { text, isSecret }: Typing,
  timeout: number,
): Promise<{ wasRefused: boolean; lostItsStart: boolean }> {
  const node = await field.elementHandle({ timeout });
  await node.waitForElementState('editable', { timeout });
  const keys = await node.evaluateHandle(async (element) => {
    await __proofgate.awaitBriefAnimations();
    const events: Event[] = [];
    const selectedAtKeys: boolean[] = [];
    const note = (event: Event) => {
      const { selectionStart, selectionEnd } = element as HTMLInputElement;
      if (event.type === 'beforeinput') selectedAtKeys.push(selectionStart === 0 && selectionEnd !== 0);
      events.push(event);
    };
    element.focus();
    for (const type of ['keydown', 'keypress', 'beforeinput']) addEventListener(type, note, true);
    return { events, selectedAtKeys, note };
  });
  // Typed over and not emptied first, since some fields fill themselves when they are empty.
  await node.selectText({ timeout });
  const letters = [...text];
  const pasted = isSecret ? letters.length : Math.max(0, letters.length - mostKeys);
  // Playwright's own call would put the text in the report of a rendered test.
  if (pasted > 0) await cdp.send('Input.insertText', { text: letters.slice(0, pasted).join('') });
  if (isSecret) await page.keyboard.press('End');
  // Enter would send a form and Tab would leave the field.
  for (const part of letters
    .slice(pasted)
    .join('')
    .split(/([\r\n\t]+)/)
    .filter(Boolean))
    await (/^[\r\n\t]/.test(part) ? page.keyboard.insertText(part) : page.keyboard.type(part));
  const left = await node
    .evaluate((element, { events, selectedAtKeys, note }) => {
      for (const type of ['keydown', 'keypress', 'beforeinput']) removeEventListener(type, note, true);
      const content = String('value' in element ? element.value : element.textContent);
      const wasPrevented = events.some(({ defaultPrevented }) => defaultPrevented);
      return element.isConnected
        ? { content, wasPrevented, wasTypedOver: selectedAtKeys.includes(true, 1) }
        : undefined;
    }, keys)
    // The last key may have sent the form.
    .catch(() => undefined);
  if (!left) return { wasRefused: false, lostItsStart: false };
  const { content, wasPrevented, wasTypedOver } = left;
  return {
    wasRefused: content === '' && wasPrevented,
    lostItsStart: wasTypedOver && content !== '' && content !== text && text.endsWith(content),
  };
}

/** Through the element that has the focus, a press waits for the navigation that it starts. */
export async function pressKey({ page }: Tab, key: string, timeout: number): Promise<void> {
  // Held, and not looked for again: a button that becomes disabled loses the focus a moment later.
  const [focused] = await page.locator('*:focus').last().elementHandles();
  // A frame's element would take the focus.
  if (!focused || (await focused.evaluate((node) => node.nodeName === 'IFRAME'))) return page.keyboard.press(key);
  await focused.press(key, { timeout }).catch((error) => {
    if (!isDetached(error)) throw error;
    return page.keyboard.press(key);
  });
}

/** With the caret after what a field holds, unless it has the focus already. */
export async function focusOn(element: Handle, timeout: number): Promise<void> {
  const focus = (node: Element) => {
    const own = node.closest<HTMLElement>(
      'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]',
    );
    const field = node instanceof HTMLLabelElement ? node.control : own;
    if (!field || field.matches(':focus-within')) return Boolean(field);
    field.focus();
    if (field.isContentEditable) getSelection()?.selectAllChildren(field);
    if (field.isContentEditable) getSelection()?.collapseToEnd();
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)
      getSelection()?.modify('move', 'forward', 'documentboundary');
    return true;
  };
  if (!(await element.evaluate(focus, undefined, { timeout })))
    throw new ActionError('wrong-element', 'It cannot take the focus. Name a field, a button or a link');
}

/** Each key goes wherever the focus then is. */
export async function typeKeys(tab: Tab, { text, isSecret }: Typing, timeout: number): Promise<void> {
  if (isSecret) return void (await tab.cdp.send('Input.insertText', { text }));
  for (const letter of text.replaceAll('\r\n', '\n')) {
    await (letter === '\n' ? pressKey(tab, 'Enter', timeout) : tab.page.keyboard.type(letter));
    // A script may move the focus or the caret only once it has drawn the last key.
    await tab.call('nextFrame');
  }
}
