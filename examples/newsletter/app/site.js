import fs from 'node:fs';
import path from 'node:path';
import { bodyOf, Refusal, redirect } from './http.js';
import { archivePage, confirmedPage, frontPage, repliedPage, replyPage, storyPage, thanksPage } from './pages.js';
import { keepReply, problemWithReply, replyWith } from './replies.js';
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

  'GET /reply': () => replyPage(),

  async 'POST /reply'(request) {
    const form = new URLSearchParams(await bodyOf(request));
    const reply = { name: form.get('name')?.trim(), text: form.get('text')?.trim() };
    const problem = problemWithReply(reply);
    return problem ? replyPage({ ...reply, problem }) : redirect(`/replied?id=${keepReply(reply)}`);
  },

  'GET /replied'(_request, url) {
    const reply = replyWith(url.searchParams.get('id'));
    if (!reply) throw new Refusal(404, 'There is no such reply.');
    return repliedPage(reply);
  },

  'GET /thanks': thanksPage,
  'GET /confirmed': confirmedPage,
  'GET /archive': archivePage,
  // Browsers ask for this name on a page that names no icon, such as a JSON answer.
  'GET /favicon.ico': () => publicFile('favicon.svg'),
  ...Object.fromEntries(stories.map((story) => [`GET ${story.path}`, () => storyPage(story)])),
  ...Object.fromEntries(fs.readdirSync(publicFolder).map((name) => [`GET /${name}`, () => publicFile(name)])),
};
