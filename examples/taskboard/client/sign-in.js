import { api } from './api.js';
import { element, field, form, showProblem } from './dom.js';

export function signInPage(onSignedIn) {
  const credentials = form(
    (values) => api('POST', '/session', values).then(onSignedIn, showProblem),
    field('Email', element('input', { name: 'email', type: 'email', autocomplete: 'username' })),
    field('Password', element('input', { name: 'password', type: 'password', autocomplete: 'current-password' })),
    element('button', {}, 'Sign in'),
  );
  return { title: 'Sign in', content: [element('h1', {}, 'Welcome back'), credentials] };
}
