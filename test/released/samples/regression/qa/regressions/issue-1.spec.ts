import { expect } from '@playwright/test';
import { lastResponse, test } from './fixtures/browser.js';
import { type Rows, query } from './fixtures/database.js';
import { type Email, openInbox } from './fixtures/mail.js';
import { folded, freshName } from './fixtures/values.js';

test('Bug: a new member is active at once', async ({ page }) => {
  const email = `${freshName()}@example.test`;
  const inbox = openInbox();
  let mail: Email;
  let rows: Rows;

  await test.step('Open /', async () => {
    await page.goto('/');
    expect(lastResponse(page).status(), 'status').toBeLessThan(400);
  });
  await test.step('Fill "Email" with "${email}"', async () => {
    await page.getByLabel('Email', { exact: true }).fill(email);
  });
  await test.step('Click button "Join"', async () => {
    await page.getByRole('button', { name: 'Join', exact: true }).click();
    await page.waitForLoadState();
  });
  await test.step('Expect text "Check your inbox" is visible', async () => {
    await expect(page.getByText('Check your inbox', { exact: true })).toBeVisible();
  });
  await test.step('Wait for email to "${email}"', async () => {
    mail = await inbox.waitFor(email);
  });
  await test.step('Expect email subject is "Welcome"', async () => {
    expect(folded(mail.subject)).toBe('Welcome');
  });
  await test.step('Query `select status from members where email = ${email}`', async () => {
    rows = await query('select status from members where email = $1', [email]);
  });
  await test.step('Expect column "status" is "pending" within 500ms', async () => {
    await expect.poll(() => rows.column('status'), { timeout: 500 }).toBe('pending');
  });
});
