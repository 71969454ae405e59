// The example's spec.md and reading.md, as one would write them for Playwright Test.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { awaitMail, keep, mailTo, newAddress, open, query, test, unique, violations } from './fixtures.js';

const statusOf = (email) => query('select status from subscribers where email = ?', email).map(({ status }) => status);
const heading = (page, name) => page.getByRole('heading', { name, exact: true });

async function signUp(page, email) {
  await open(page, '/');
  await page.getByLabel('Email').fill(email);
  await page.getByRole('button', { name: 'Subscribe' }).click();
}

async function confirm(page, email) {
  await expect(page.getByText('Check your inbox')).toBeVisible();
  await keep(page);
  const mail = await awaitMail(email, 'Confirm your subscription');
  await page.setContent(mail.html);
  await page.getByRole('link', { name: 'Confirm subscription' }).click();
  await expect(page).toHaveURL('/confirmed');
  await keep(page);
  return mail;
}

test('a visitor subscribes and confirms', async ({ page }) => {
  const email = newAddress();
  await signUp(page, email);
  await expect.poll(() => statusOf(email)).toEqual(['pending']);
  expect((await confirm(page, email)).from).toBe('letters@lowtide.test');
  expect(statusOf(email)).toEqual(['confirmed']);
});

test('an incomplete address is refused', async ({ page }) => {
  const email = `${unique()}@nowhere`;
  await signUp(page, email);
  await expect(page.getByRole('alert')).toContainText('Enter a full address');
  await expect(page.getByLabel('Email')).toHaveValue(email);
  expect(statusOf(email)).toEqual([]);
  await keep(page);
});

test('signing up twice leaves one subscriber', async ({ request }) => {
  const data = { email: newAddress() };
  expect((await request.post('/api/subscribers', { data })).status()).toBe(202);
  expect((await request.post('/api/subscribers', { data })).status()).toBe(202);
  expect(statusOf(data.email)).toHaveLength(1);
});

test('a confirmation link works once', async ({ request }) => {
  const email = newAddress();
  await request.post('/api/subscribers', { data: { email } });
  const [link] = /http\S+/.exec((await awaitMail(email, 'Confirm')).text);
  expect((await request.get(link, { maxRedirects: 0 })).headers().location).toBe('/confirmed');
  expect((await request.get(link)).status()).toBe(410);
});

test('a reader opens a story from the archive', async ({ page }) => {
  await open(page, '/archive');
  await expect(page.getByRole('main').getByRole('link')).toHaveCount(12);
  await page.getByRole('link', { name: 'How to read a tide table' }).click();
  await expect(page).toHaveURL('/stories/how-to-read-a-tide-table');
  await expect(heading(page, 'How to read a tide table')).toBeVisible();
  await keep(page);
});

test('the API lists the stories', async ({ request }) => {
  const response = await request.get('/api/stories');
  expect(response.status()).toBe(200);
  const { stories } = await response.json();
  expect(stories).toHaveLength(12);
  expect(stories[0].title).toBe('How to read a tide table');
});

test('only the editor lists the subscribers', async ({ request }) => {
  const list = (token) => request.get('/api/admin/subscribers', token && { headers: { Authorization: token } });
  expect((await list()).status()).toBe(401);
  expect((await list('Bearer a-wrong-guess')).status()).toBe(401);
  const response = await list(`Bearer ${process.env.ADMIN_TOKEN}`);
  expect(response.status()).toBe(200);
  expect(await response.json()).toHaveProperty('subscribers');
});

test('the digest reaches confirmed subscribers only', async ({ page, request }) => {
  const [email, undecided] = [newAddress(), newAddress()];
  await signUp(page, email);
  await confirm(page, email);
  await request.post('/api/subscribers', { data: { email: undecided } });
  await awaitMail(undecided, 'Confirm');
  await promisify(execFile)(process.execPath, ['digest.js'], { cwd: process.env.APP_ROOT });
  await page.setContent((await awaitMail(email, 'This week')).html);
  const links = page.getByRole('list').getByRole('link');
  await expect(links).toHaveCount(12);
  const addresses = await links.evaluateAll((all) => all.map(({ href }) => href));
  await Promise.all(addresses.map(async (address) => expect(await request.get(address)).toBeOK()));
  await page.waitForTimeout(1000);
  expect(mailTo(undecided)).toHaveLength(1);
});

test('the site remembers a subscriber, and nobody else', async ({ page, context, browser }) => {
  const email = newAddress();
  await signUp(page, email);
  await confirm(page, email);
  expect(await context.cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Lax' }]);
  const stranger = await browser.newPage();
  await open(stranger, '/');
  await expect(stranger.getByRole('button', { name: 'Subscribe' })).toBeVisible();
  await stranger.close();
  await open(page, '/');
  await expect(page.getByText(`The next letter goes to ${email}`)).toBeVisible();
});

test('the API keeps up with ten readers', async ({ request }) => {
  const times = [];
  const end = performance.now() + 1000;
  const reader = async () => {
    for (let started = performance.now(); started < end; started = performance.now()) {
      if (!(await request.get('/api/stories')).ok()) throw new Error('A request failed');
      times.push(performance.now() - started);
    }
  };
  await Promise.all(Array.from({ length: 10 }, reader));
  expect(times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)]).toBeLessThan(500);
});

test('the front page leads to the archive', async ({ page }) => {
  await open(page, '/');
  await page.getByRole('navigation').getByRole('link', { name: 'Archive' }).click();
  await expect(heading(page, 'Archive')).toBeVisible();
  await keep(page);
});

test('a reader writes back', async ({ page }) => {
  const name = `Reader ${unique()}`;
  await open(page, '/reply');
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Your reply').fill('The tide table was a help');
  await page.getByRole('button', { name: 'Send' }).click();
  await expect(heading(page, `Thank you, ${name}`)).toBeVisible();
  await keep(page);
});

test('an empty reply is refused', async ({ page }) => {
  const name = `Reader ${unique()}`;
  await page.goto('/reply');
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Send' }).click();
  await expect(page.getByRole('alert')).toBeVisible();
  await expect(page.getByLabel('Name')).toHaveValue(name);
  await keep(page);
});

test('a story leads back to the archive', async ({ page }) => {
  await open(page, '/stories/the-limpet-goes-home');
  await expect(page.getByText('Letter 11')).toBeVisible();
  await page.getByRole('link', { name: 'All stories' }).click();
  await expect(page).toHaveURL('/archive');
  await keep(page);
});

test('an unknown address says so', async ({ page }) => {
  expect((await open(page, '/nowhere')).status()).toBe(404);
  await page.getByRole('link', { name: 'Back to the front page' }).click();
  await expect(heading(page, 'A letter from the shore')).toBeVisible();
  await keep(page);
});

test('the form is sent with Enter', async ({ page }) => {
  await open(page, '/');
  await page.getByLabel('Email').fill(newAddress());
  await page.keyboard.press('Enter');
  await expect(heading(page, 'Check your inbox')).toBeVisible();
  await keep(page);
});

test("the browser's back button returns to the archive", async ({ page }) => {
  await open(page, '/archive');
  await page.getByRole('link', { name: 'A field guide to fog' }).click();
  await expect(page).toHaveTitle(/A field guide to fog/);
  await keep(page);
  await page.goBack();
  await expect(heading(page, 'Archive')).toBeVisible();
});

test('a link that is not ours is refused', async ({ page }) => {
  expect((await open(page, `/confirm?token=${unique()}`)).status()).toBe(410);
  await expect(page.getByText('This link has been used already')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 812 }, isMobile: true, hasTouch: true });

  test('the archive works', async ({ page }) => {
    await page.goto('/archive');
    // With evidence on, keep() runs axe.
    if (!process.env.EVIDENCE) expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    const sides = await page
      .getByRole('main')
      .getByRole('link')
      .evaluateAll((links) => links.map(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight)));
    expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
    await keep(page);
  });

  test('a story can be read', async ({ page }) => {
    await open(page, '/stories/five-seaweeds-to-know');
    await expect(heading(page, 'Five seaweeds to know')).toBeVisible();
    await page.getByRole('link', { name: 'Low Tide' }).click();
    await expect(page.getByRole('button', { name: 'Subscribe' })).toBeVisible();
    await keep(page);
  });
});
