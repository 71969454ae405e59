import { api } from './api.js';
import { element, field, showProblem } from './dom.js';

export async function taskPage({ me, people }, id, go) {
  const task = await api('GET', `/tasks/${id}`);
  const give = ({ target }) => api('PATCH', `/tasks/${id}`, { assignee: target.value }).catch(showProblem);
  const remove = () => api('DELETE', `/tasks/${id}`).then(() => go('/'), showProblem);
  const choices = [{ id: '', name: 'Nobody' }, ...people].map(({ id: value, name }) =>
    element('option', { value, selected: value === (task.assignee ?? '') }, name),
  );
  const details = element(
    'article',
    {},
    element('h1', {}, task.title),
    element('p', { className: 'due' }, task.due ? `Due ${task.due}` : 'No due date'),
    field('Assignee', element('select', { disabled: me.role === 'viewer', onchange: give }, choices)),
    me.role === 'admin' && element('button', { className: 'quiet', onclick: remove }, 'Delete'),
  );
  return { title: task.title, content: [details] };
}
