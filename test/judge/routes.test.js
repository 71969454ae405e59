import assert from 'node:assert/strict';
import { it } from 'node:test';
import { patternFor, routesThatDiffer } from '../../src/judge/findings/routes.ts';
import { judgeRun } from '../../src/judge/verdict.ts';
import { attemptRecord, browserRecord, pageRecord, passing, requestRecord, runRecord } from '../support/records.js';

const visiting = (...paths) => browserRecord({ pages: paths.map((path) => pageRecord(path)) });

it('learns the part that differs between two starts, and keeps apart a page that does not', () => {
  const routes = routesThatDiffer(
    visiting('/rooms/new', '/rooms/calm-otter-fox', '/rooms/calm-otter-fox/edit'),
    visiting('/rooms/new', '/rooms/bold-heron-elk', '/rooms/bold-heron-elk/edit'),
  );
  assert.deepEqual(
    ['/rooms/new', '/rooms/any', '/rooms/any/edit', '/about'].map((route) => patternFor(route, routes)),
    ['/rooms/new', '/rooms/:key', '/rooms/:key/edit', '/about'],
  );
});

it('learns nothing from pages that have nothing in common', () => {
  assert.deepEqual(routesThatDiffer(visiting('/cart/review'), visiting('/help/faq')), []);
});

it('gives a pattern one id, and still honours an id from before it was named', () => {
  const judged = (path, more) => {
    const browser = browserRecord({ network: [requestRecord(path, { status: 500 })] });
    return judgeRun(
      runRecord(
        { A: [attemptRecord(passing, { browser })] },
        { ...more, settings: { audits: ['requests'], ...more?.settings } },
      ),
    );
  };
  const routes = ['/s/:name'];
  assert.equal(judged('/s/aB3xK9p', { routes }).findings[0].id, judged('/s/other', { routes }).findings[0].id);
  const ignore = [{ id: judged('/s/other').findings[0].id, reason: 'Known' }];
  assert.deepEqual(judged('/s/other', { routes, settings: { ignore } }).findings, []);
});
