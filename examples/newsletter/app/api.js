import { hash, timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { fault } from './faults.js';
import { bodyOf, Refusal, toJson } from './http.js';
import { adminToken, siteUrl } from './settings.js';
import { problemWith, signUp } from './sign-up.js';
import { stories } from './stories.js';
import { allSubscribers } from './subscribers.js';

export const apiRoutes = {
  async 'GET /api/stories'() {
    if (fault('slow-api')) await sleep(800);
    if (fault('api-500')) throw new TypeError("Cannot read properties of undefined (reading 'issue')");
    return toJson({ stories: stories.map(({ issue, title, path }) => ({ issue, title, url: siteUrl + path })) });
  },

  async 'POST /api/subscribers'(request) {
    const email = parseJson(await bodyOf(request))?.email;
    const problem = problemWith(email);
    if (problem) throw new Refusal(422, problem);
    await signUp(email);
    return toJson({ email }, 202);
  },

  'GET /api/admin/subscribers'(request) {
    if (!isEditor(request) && !fault('open-admin')) throw new Refusal(401, 'This needs the editor’s token.');
    return toJson({ subscribers: allSubscribers() });
  },
};

function isEditor({ headers: { authorization = '' } }) {
  const digest = (text) => hash('sha256', text, 'buffer');
  return Boolean(adminToken) && timingSafeEqual(digest(authorization), digest(`Bearer ${adminToken}`));
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(400, 'The body is not JSON.');
  }
}
