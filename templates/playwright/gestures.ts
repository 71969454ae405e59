// Actions that also work on the controls that apps style or script.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import { app, type SavedFile } from './app.js';
import { visitOf } from './browser.js';

type Options = { timeout?: number };

/** Through the focused element, a press waits for the navigation that it starts. */
export async function press(page: Page, key: string): Promise<void> {
  const focused = page.locator('*:focus:not(iframe)').last();
  await ((await focused.count()) ? focused.press(key) : page.keyboard.press(key));
}

/** Clicks the label of a box that hides behind it. The click may well remove the box. */
export async function setChecked(box: Locator, checked: boolean, options: Options = {}): Promise<void> {
  if ((await box.isChecked(options)) === checked) return;
  const element = await box.elementHandle(options);
  await (await element.evaluateHandle((node) => __sight.handleOf(node) ?? node)).click(options);
  await expect.poll(() => element.isChecked().catch(() => checked), options).toBe(checked);
}

/** By label, or else by value. */
export async function choose(select: Locator, wanted: string, options: Options = {}): Promise<void> {
  const hasLabel = await select.evaluate(
    (node, label) => [...node.querySelectorAll('option')].some((option) => option.label === label),
    wanted,
    options,
  );
  await select.selectOption(hasLabel ? { label: wanted } : wanted, options);
}

export async function upload(control: Locator, file: string, options: Options = {}): Promise<void> {
  if (await control.evaluate((node) => node.matches('input, label'), undefined, options))
    return control.setInputFiles(file, options);
  const [chooser] = await Promise.all([control.page().waitForEvent('filechooser', options), control.click(options)]);
  await chooser.setFiles(file, options);
}

export async function download(control: Locator, options: Options = {}): Promise<SavedFile> {
  const [file] = await Promise.all([control.page().waitForEvent('download', options), control.click(options)]);
  return { name: file.suggestedFilename(), text: new TextDecoder().decode(fs.readFileSync(await file.path())) };
}

export async function longPress(control: Locator, { timeout = app.timeouts.step }: Options = {}): Promise<void> {
  const delay = 900;
  const { device, tabs } = visitOf(control.page());
  if (!device.mobile) return control.click({ delay, timeout: timeout + delay });
  await control.click({ trial: true, timeout });
  const { x = 0, y = 0, width = 0, height = 0 } = (await control.boundingBox()) ?? {};
  const session = await tabs.get(control.page());
  await session?.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
  });
  await sleep(delay);
  await session?.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}
