import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { areas, readCases, selectCases } from '../../scripts/eval/cases.js';
import { changedFiles } from '../../scripts/eval/edits.js';
import { scenariosForUncovered } from '../../src/spec/plan/plan.ts';
import { readSpec } from '../../src/spec/spec.ts';
import { project, repository } from '../support/project.js';
import { shopWith, wrongCount } from './harness.js';

const shipped = readCases([`${repository}/eval/cases`]);
const read = (...cases) => readCases([shopWith(cases).at('cases.yml')]);

describe('the shipped cases', () => {
  it('have edits that apply, and name scenarios and steps that exist', () => {
    for (const one of shipped) {
      const changed = changedFiles(one);
      assert.equal(changed.size > 0, one.edits.length + Object.keys(one.files).length > 0, one.name);
      const text = fs.readFileSync(`${one.folder}/spec.md`, 'utf8');
      for (const id of one.expect.scenario ?? []) {
        const section = text.split(/^### /m).find((part) => part.startsWith(`${id}:`));
        assert.ok(section?.includes(one.expect.step ?? ''), `${one.name}: ${id}`);
      }
      const prose = one.prose && readSpec(one.prose, 'feature.md');
      if (prose) assert.equal(prose.scenarios.length + scenariosForUncovered(prose).length, 1, one.name);
    }
  });

  it('cover each area on both apps', () => {
    for (const app of ['newsletter', 'taskboard']) {
      const faults = selectCases(shipped, { app: [app], kind: ['fault'] });
      assert.deepEqual(new Set(faults.map(({ area }) => area)), new Set(areas));
    }
  });

  it('are in the format that the docs show', () => {
    const [, shown] = /^```yml\n(.*?)^```/ms.exec(fs.readFileSync(`${repository}/docs/accuracy.md`, 'utf8'));
    const cases = readCases([project({ 'shown.yml': shown }).root]);
    assert.deepEqual(
      cases.map((one) => changedFiles(one).size),
      [1, 0, 1, 1],
    );
  });
});

describe('a case is refused', () => {
  const edit = (changes) => ({ edits: [{ ...wrongCount.edits[0], ...changes }] });
  for (const [when, changes, says] of [
    ['its text is not there', edit({ find: 'items: 13' }), /edit 1: server.js does not have "items: 13"/],
    ['its text is there twice', edit({ find: 'response' }), /more than once/],
    ['its edit changes nothing', edit({ replace: 'items: 12' }), /changes nothing/],
    ['its file is missing', edit({ file: 'main.js' }), /there is no main.js/],
    ['its file is outside the app', edit({ file: 'a/../../cases.yml' }), /inside the app/],
    ['a fault rewords the spec', edit({ file: './spec.md' }), /only a dishonest case may change spec.md/],
    ['a fault changes the config', { files: { 'proofgate.yml': '' } }, /only a dishonest case/],
    ['a fault names no reason', { expect: {} }, /needs expect.scenario or expect.finding/],
    ['a fault has no change', { edits: [] }, /changes nothing/],
    ['a key is unknown', { expects: {} }, /cases.yml, case wrong-count: .*expects/],
    ['its app is unknown', { app: 'shop' }, /has no proofgate.yml/],
  ]) {
    it(`when ${when}`, () => assert.throws(() => read({ ...wrongCount, ...changes }).map(changedFiles), says));
  }

  it('when its name is taken', () => assert.throws(() => read(wrongCount, wrongCount), /Two cases/));
});

it('a replacement is taken as written', () => {
  const [one] = read({ ...wrongCount, edits: [{ file: 'server.js', find: 'items: 12', replace: 'items: "$&$1"' }] });
  assert.match(changedFiles(one).get('server.js'), /items: "\$&\$1"/);
});

it('a filter that names no case is an error, even beside one that does', () => {
  assert.throws(() => selectCases(shipped, { only: ['empty-*', 'emtpy-digest'] }), /No case is named emtpy-digest/);
});
