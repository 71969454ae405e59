import assert from 'node:assert/strict';
import { it } from 'node:test';
import { addDecoys, decoy } from '../../scripts/eval/decoys.js';
import { project } from '../support/project.js';

it('puts harmless lines after statements, away from the fault and never inside a text', () => {
  const lines = [
    'a();',
    'const page = `',
    'p { margin: 0 };',
    '`;',
    'b();',
    'c();',
    'right();',
    'd();',
    'e();',
    'f();',
    '',
  ];
  const build = project({ 'app.js': lines.with(6, 'wrong();').join('\n') });
  addDecoys(build, new Map([['app.js', lines.join('\n')]]), 3);
  const after = build.read('app.js').split('\n');
  assert.deepEqual(
    after.flatMap((line, index) => (line === decoy ? after[index - 1] : [])),
    ['a();', '`;', 'f();'],
  );
});
