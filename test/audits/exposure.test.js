import assert from 'node:assert/strict';
import { it } from 'node:test';
import { findExposures } from '../../src/audits/exposure.ts';

const password = 'correct-horse-9';
const signUp = (body = '') => ({ method: 'POST', url: 'http://app/users', sent: `password=${password}`, body });
const read = (body) => ({ method: 'GET', url: 'http://app/me', sent: '', body });
const bcrypt = '$2b$10$N9qo8uLOickgx2ZMRZoMyeIjZAgcfl7p92ldGxad68LJZdL17lhWy';
const trace = 'TypeError: x is not a function\n    at save (/srv/app/users.js:12:5)\n    at run (/srv/app/main.js:3:1)';

const cases = {
  'a stored password': [[signUp()], password, ['stored-password']],
  'a stored hash': [[signUp()], bcrypt, []],
  'a password that comes back': [[signUp(), read(`{"password":"${password}"}`)], '', ['returned-password']],
  'a password in its own field': [[signUp(`<input type="password" value="${password}">`)], '', ['refilled-password']],
  "a demo's password, shown before it was typed": [
    [read(`Try ${password}`), signUp(), read(`Try ${password}`)],
    '',
    [],
  ],
  'a hash in an answer': [[read(`{"hash":"${bcrypt}"}`)], '', ['password-hash']],
  'a stack trace': [[read(trace)], '', ['stack-trace']],
};

for (const [name, [calls, cell, kinds]] of Object.entries(cases)) {
  it(`${kinds.length > 0 ? 'reports' : 'does not report'} ${name}`, async () => {
    const found = await findExposures({
      calls: async () => calls,
      storedCells: async () => [{ table: 'users', column: 'password', value: cell }],
    });
    assert.deepEqual(
      found.map(({ kind }) => kind),
      kinds,
    );
    assert.doesNotMatch(JSON.stringify(found), /horse/);
  });
}
