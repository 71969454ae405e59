import { api } from './api.js';
import { element, field, form, showProblem } from './dom.js';

const columns = [
  { status: 'todo', name: 'To do', verb: 'Start', next: 'doing' },
  { status: 'doing', name: 'Doing', verb: 'Finish', next: 'done' },
  { status: 'done', name: 'Done' },
];

export async function boardPage({ me, people }) {
  const { tasks } = await api('GET', '/tasks');
  const mayChange = me.role !== 'viewer';
  const board = element('div', { className: 'board' });

  /** The card moves at once, and goes back if the server refuses. */
  async function move(task, status) {
    const before = task.status;
    task.status = status;
    showProblem();
    drawColumns();
    try {
      await api('PATCH', `/tasks/${task.id}`, { status });
    } catch (error) {
      task.status = before;
      drawColumns();
      showProblem(error);
    }
  }

  async function add(values) {
    dialog.close();
    tasks.push(await api('POST', '/tasks', values));
    dialog.querySelector('form').reset();
    drawColumns();
  }

  function card(task, { verb, next }) {
    const owner = people.find(({ id }) => id === task.assignee)?.name ?? 'Nobody';
    const mover = { className: 'quiet', ariaLabel: `${verb} ${task.title}`, onclick: () => move(task, next) };
    return element(
      'li',
      {},
      element('a', { href: `/tasks/${task.id}` }, task.title),
      element('span', { className: 'owner' }, owner),
      mayChange && next && element('button', mover, verb),
    );
  }

  function drawColumns() {
    const sections = columns.map((column) => {
      const cards = tasks.filter(({ status }) => status === column.status).map((task) => card(task, column));
      return element('section', { ariaLabel: column.name }, element('h2', {}, column.name), element('ul', {}, cards));
    });
    board.replaceChildren(...sections);
  }

  const dialog = element(
    'dialog',
    { ariaLabel: 'New task' },
    form(
      (values) => add(values).catch(showProblem),
      field('Title', element('input', { name: 'title', required: true, maxLength: 80 })),
      field('Due', element('input', { name: 'due', type: 'date' })),
      element('button', {}, 'Add'),
      element('button', { type: 'button', className: 'quiet', onclick: () => dialog.close() }, 'Cancel'),
    ),
  );
  const opener = mayChange && element('button', { onclick: () => dialog.showModal() }, 'New task');
  drawColumns();
  const heading = element('div', { className: 'heading' }, element('h1', {}, 'Board'), opener);
  return { title: 'Board', content: [heading, board, dialog] };
}
