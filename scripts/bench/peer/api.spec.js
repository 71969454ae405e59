// The scenarios of ../api-spec.js, as one would write them for Playwright Test.
import { expect, test } from '@playwright/test';

const kinds = [
  async (request, number) => {
    const response = await request.get('/api/stories');
    expect(response.status()).toBe(200);
    const { stories } = await response.json();
    expect(stories).toHaveLength(12);
    expect(stories[number % 12].issue).toBe(12 - (number % 12));
  },
  async (request, number) => {
    const response = await request.post('/api/subscribers', { data: { email: `reader-${number}` } });
    expect(response.status()).toBe(422);
    expect((await response.json()).error).toContain('Enter a full address');
  },
  async (request) => {
    expect((await request.get('/api/admin/subscribers')).status()).toBe(401);
    const headers = { Authorization: `Bearer ${process.env.ADMIN_TOKEN}` };
    expect(await (await request.get('/api/admin/subscribers', { headers })).json()).toHaveProperty('subscribers');
  },
  async (request, number) => {
    const form = { name: 'Reader', text: `Reply${number}` };
    const response = await request.post('/reply', { form, maxRedirects: 0 });
    expect(response.status()).toBe(303);
    expect(await (await request.get(response.headers().location)).text()).toContain(`You wrote: Reply${number}`);
  },
];

for (let number = 0; number < 100; number++)
  test(`call ${number}`, ({ request }) => kinds[number % kinds.length](request, number));
