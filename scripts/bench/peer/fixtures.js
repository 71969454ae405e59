import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test as base, expect } from '@playwright/test';

const { DATABASE, EVIDENCE, SCRATCH } = process.env;
const widths = [
  { width: 375, height: 812 },
  { width: 768, height: 1024 },
  { width: 1280, height: 720 },
];

export const test = base.extend({
  contextOptions: ({ contextOptions }, use, info) =>
    use({
      ...contextOptions,
      ...(EVIDENCE && { recordHar: { path: info.outputPath('network.har'), content: 'omit' } }),
    }),
  /** A second person's, with the same evidence. */
  otherPage: async ({ browser }, use, info) => {
    const recordHar = { path: info.outputPath('other.har'), content: 'omit' };
    const context = await browser.newContext(EVIDENCE ? { recordHar, recordVideo: { dir: info.outputPath() } } : {});
    await use(await context.newPage());
    await context.close();
  },
});

export const unique = () => `u${randomUUID().slice(0, 8)}`;
export const newAddress = () => `${unique()}@example.test`;

export function query(sql, ...values) {
  using database = new DatabaseSync(DATABASE, { readOnly: true, timeout: 2000 });
  return database.prepare(sql).all(...values);
}

export function mailTo(address) {
  const file = path.join(SCRATCH, address);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse) : [];
}

export async function awaitMail(address, subject) {
  const find = () => mailTo(address).find((mail) => mail.subject.includes(subject));
  await expect.poll(find, { intervals: [20], timeout: 15_000 }).toBeTruthy();
  return find();
}

let axe;

export async function violations(page) {
  axe ??= fs.readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');
  await page.evaluate(axe);
  return page.evaluate(async () => {
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
    const results = await window.axe.run({ runOnly, resultTypes: ['violations'], preload: false });
    return results.violations.map(({ id }) => id);
  });
}

/** Pictures the page at three widths and runs axe on it. A test calls it once for each page that it visits. */
export async function keep(page) {
  if (!EVIDENCE) return;
  const own = page.viewportSize();
  const name = unique();
  // The page's own width comes last, so that it needs no putting back.
  for (const size of widths.toSorted((a, b) => Number(a.width === own.width) - Number(b.width === own.width))) {
    await page.setViewportSize(size);
    await page.screenshot({ path: test.info().outputPath(`${name}-${size.width}.png`), fullPage: true });
  }
  // As a finding does, a violation fails no test.
  await test.info().attach(`${name}-axe`, { body: (await violations(page)).join('\n') });
}

export async function open(page, path) {
  const response = await page.goto(path);
  await keep(page);
  return response;
}
