import { tellAssignee } from './notices.js';
import { Refusal } from './refusal.js';
import { query } from './store.js';

const statuses = ['todo', 'doing', 'done'];
const longestTitle = 80;

const isDay = (day) => /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);

async function checked({ title, status, due, assignee }) {
  const words = typeof title === 'string' ? title.trim() : '';
  if (!words || words.length > longestTitle) throw new Refusal(422, `A title has 1 to ${longestTitle} characters.`);
  if (!statuses.includes(status)) throw new Refusal(422, 'There is no such column.');
  if (due && !isDay(due)) throw new Refusal(422, 'A due date looks like 2031-01-15.');
  if (assignee && (await query('select 1 from people where id = $1', assignee)).length === 0)
    throw new Refusal(422, 'There is no such person.');
  if (status !== 'todo' && !assignee) throw new Refusal(409, 'Nobody has this task. Give it to someone first.');
  return [words, status, due || null, assignee || null];
}

export async function listTasks({ url }) {
  const status = url.searchParams.get('status');
  const tasks = await query('select * from tasks where $1::text is null or status = $1 order by due, id', status);
  return { tasks };
}

export async function showTask({ id }) {
  const [task] = await query('select * from tasks where id = $1', id);
  if (!task) throw new Refusal(404, 'There is no such task.');
  return task;
}

export async function addTask({ body, person, response }) {
  const [task] = await query(
    'insert into tasks (title, status, due, assignee, author) values ($1, $2, $3, $4, $5) returning *',
    ...(await checked({ ...body, status: 'todo' })),
    person.id,
  );
  if (task.assignee && task.assignee !== person.id) tellAssignee(task, person);
  response.statusCode = 201;
  return task;
}

export async function changeTask({ id, body, person }) {
  const before = await showTask({ id });
  const [task] = await query(
    'update tasks set title = $1, status = $2, due = $3, assignee = $4 where id = $5 returning *',
    ...(await checked({ ...before, ...body })),
    id,
  );
  if (task.assignee && task.assignee !== before.assignee && task.assignee !== person.id) tellAssignee(task, person);
  return task;
}

export async function deleteTask({ id }) {
  await showTask({ id });
  await query('delete from tasks where id = $1', id);
}
