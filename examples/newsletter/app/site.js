import fs from 'node:fs';
import path from 'node:path';
import { bodyOf, Refusal, redirect } from './http.js';
import { archivePage, confirmedPage, frontPage, storyPage, thanksPage } from './pages.js';
import { problemWith, signUp } from './sign-up.js';
import { stories } from './stories.js';
import { confirm, subscriberWith } from './subscribers.js';

const publicFolder = path.join(import.meta.dirname, '../public');
const contentTypes = { '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

function publicFile(name) {
  const headers = { 'Content-Type': contentTypes[path.extname(name)], 'Cache-Control': 'max-age=3600' };
  return { headers, body: fs.readFileSync(path.join(publicFolder, name)) };
}

export const siteRoutes = {
  'GET /'(request) {
    const [, session = ''] = /(?:^|; )session=(\w+)/.exec(request.headers.cookie ?? '') ?? [];
    return frontPage({ subscriber: subscriberWith(session) });
  },

  async 'POST /subscribe'(request) {
    const email = new URLSearchParams(await bodyOf(request)).get('email')?.trim();
    const problem = problemWith(email);
    if (problem) return frontPage({ email, problem });
    await signUp(email);
    return redirect('/thanks');
  },

  'GET /confirm'(_request, url) {
    const session = confirm(url.searchParams.get('token') ?? '');
    if (!session) throw new Refusal(410, 'This link has been used already, or is not one of ours.');
    return redirect('/confirmed', { 'Set-Cookie': `session=${session}; Path=/; HttpOnly; SameSite=Lax` });
  },

  'GET /thanks': thanksPage,
  'GET /confirmed': confirmedPage,
  'GET /archive': archivePage,
  // Browsers ask for this name on a page that names no icon, such as a JSON answer.
  'GET /favicon.ico': () => publicFile('favicon.svg'),
  ...Object.fromEntries(stories.map((story) => [`GET ${story.path}`, () => storyPage(story)])),
  ...Object.fromEntries(fs.readdirSync(publicFolder).map((name) => [`GET /${name}`, () => publicFile(name)])),
};
