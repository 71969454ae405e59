import { Refusal } from './refusal.js';
import { authorise, showSession, signIn, signOut } from './sessions.js';
import { addTask, changeTask, deleteTask, listTasks, showTask } from './tasks.js';

/** Each has the lowest role that may call it. */
const routes = {
  'POST /api/session': [null, signIn],
  'GET /api/session': ['viewer', showSession],
  'DELETE /api/session': [null, signOut],
  'GET /api/tasks': ['viewer', listTasks],
  'POST /api/tasks': ['member', addTask],
  'GET /api/tasks/:id': ['viewer', showTask],
  'PATCH /api/tasks/:id': ['member', changeTask],
  'DELETE /api/tasks/:id': ['admin', deleteTask],
};

async function bodyOf(request) {
  let text = '';
  for await (const chunk of request.setEncoding('utf8')) {
    text += chunk;
    if (text.length > 10_000) throw new Refusal(413, 'That is too much to read.');
  }
  try {
    return JSON.parse(text || '{}') ?? {};
  } catch {
    throw new Refusal(400, 'The body is not JSON.');
  }
}

async function call(request, response, url) {
  const id = /\/(\d{1,9})$/.exec(url.pathname)?.[1];
  const [role, handle] = routes[`${request.method} ${url.pathname.replace(/\/\d{1,9}$/, '/:id')}`] ?? [];
  if (!handle) throw new Refusal(404, 'There is nothing at this address.');
  const person = role && (await authorise(request, role));
  return handle({ request, response, url, id, person, body: await bodyOf(request) });
}

export async function answerApi(request, response, url) {
  const answer = await call(request, response, url).catch((error) => {
    if (!(error instanceof Refusal)) console.error(error);
    const { status, message } = error instanceof Refusal ? error : new Refusal(500, 'Something went wrong here.');
    response.statusCode = status;
    return { error: message };
  });
  if (answer === undefined) return response.writeHead(204).end();
  response.setHeader('Content-Type', 'application/json').setHeader('Cache-Control', 'no-store');
  response.end(JSON.stringify(answer));
}
