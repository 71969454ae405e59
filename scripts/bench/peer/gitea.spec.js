// signup.md, as one would write it for Playwright Test.
import { expect } from '@playwright/test';
import { awaitMail, keep, newAddress, open, query, test, unique } from './fixtures.js';

const { ADMIN: admin, PASSWORD: password } = process.env;
const passwordField = (page) => page.getByLabel('Password', { exact: true });
const accountsOf = (email) => query('select is_active from user where email = ?', email);

async function signIn(page, name) {
  await open(page, '/user/login');
  await page.getByLabel('Username or Email Address').fill(name);
  await passwordField(page).fill(password);
  await page.getByRole('button', { name: 'Sign In', exact: true }).click();
  await expect(page).toHaveTitle(/Dashboard/);
  await keep(page);
}

async function register(page, name, email, repeated) {
  await open(page, '/user/sign_up');
  await page.getByLabel('Username').fill(name);
  await page.getByLabel('Email Address').fill(email);
  await passwordField(page).fill(password);
  await page.getByLabel('Confirm Password').fill(repeated);
  await page.getByRole('button', { name: 'Register Account' }).click();
}

async function createRepository(request, data) {
  const headers = { Authorization: `Basic ${btoa(`${admin}:${password}`)}` };
  expect((await request.post('/api/v1/user/repos', { headers, data })).status()).toBe(201);
}

test('a new account is activated by its mail, and can then sign in', async ({ page, otherPage }) => {
  const [name, email] = [unique(), newAddress()];
  await register(page, name, email, password);
  await expect(page.getByText('A new confirmation email has been sent to')).toBeVisible();
  await keep(page);
  expect(accountsOf(email)).toEqual([{ is_active: 0 }]);
  await page.setContent((await awaitMail(email, 'activate')).html);
  await page.getByRole('link', { name: '/user/activate' }).click();
  await passwordField(page).fill(password);
  await keep(page);
  await page.getByRole('button', { name: 'Confirm Password' }).click();
  await expect(page.getByText('Account has been activated')).toBeVisible();
  await keep(page);

  await signIn(otherPage, name);
  await open(otherPage, '/user/settings/account');
  await expect(otherPage.getByText(email).first()).toBeVisible();
});

test("a repository from the API is on its owner's page", async ({ page, request }) => {
  const name = unique();
  await createRepository(request, { name, auto_init: true });
  await signIn(page, admin);
  await open(page, `/${admin}?tab=repositories`);
  await page.getByRole('link', { name, exact: true }).click();
  await expect(page.locator('#repo-files-table').getByRole('link', { name: 'README.md' })).toBeVisible();
  await keep(page);
});

test('a visitor finds the public repository, and not the private one', async ({ page, otherPage, request }) => {
  const name = unique();
  await createRepository(request, { name: `${name}-shut`, private: true });
  await createRepository(request, { name: `${name}-open` });
  await signIn(page, admin);
  await open(page, `/explore/repos?q=${name}`);
  await expect(page.getByRole('link', { name: `${name}-shut` })).toBeVisible();
  await open(otherPage, `/explore/repos?q=${name}`);
  await expect(otherPage.getByRole('link', { name: `${name}-open` })).toBeVisible();
  await expect(otherPage.getByRole('link', { name: `${name}-shut` })).toHaveCount(0);
});

test('two different passwords make no account', async ({ page }) => {
  const email = newAddress();
  await register(page, unique(), email, 'another-Password-8');
  await expect(page.getByText('The passwords do not match')).toBeVisible();
  await keep(page);
  expect(accountsOf(email)).toEqual([]);
});
