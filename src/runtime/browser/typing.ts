/** Fills a field as a person does, key by key. */

import type { Locator as Handle } from 'playwright-core';
import type { Tab } from './tab.ts';

/** Of a longer text, all but this much of its end is pasted. */
const mostKeys = 100;

export interface Typing {
  text: string;
  /** A part of it must not show in a picture or go out in a request, where nothing would know it for a secret. */
  isSecret: boolean;
}

/** Says whether the field refused every key. */
export async function typeInto(
  { page, cdp }: Tab,
  field: Handle,
  { text, isSecret }: Typing,
  timeout: number,
): Promise<boolean> {
  const node = await field.elementHandle({ timeout });
  await node.waitForElementState('editable', { timeout });
  const keys = await node.evaluateHandle((element) => {
    const events: Event[] = [];
    const note = (event: Event) => events.push(event);
    element.focus();
    for (const type of ['keydown', 'keypress', 'beforeinput']) addEventListener(type, note, true);
    return { events, note };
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
  const wasRefused = node.evaluate((element, { events, note }) => {
    for (const type of ['keydown', 'keypress', 'beforeinput']) removeEventListener(type, note, true);
    const content = 'value' in element ? element.value : element.textContent;
    return content === '' && element.isConnected && events.some(({ defaultPrevented }) => defaultPrevented);
  }, keys);
  // The last key may have sent the form.
  return wasRefused.catch(() => false);
}
