import assert from 'node:assert/strict';
import { it } from 'node:test';
import { requestsAudit } from '../../src/audits/requests.ts';
import { browserRecord, requestRecord } from '../support/records.js';

const cases = {
  'a server error': [{ status: 500 }, ['failed']],
  'a refused connection': [{ failure: 'net::ERR_CONNECTION_REFUSED' }, ['failed']],
  'a body that broke off': [{ status: 200, failure: 'net::ERR_CONTENT_LENGTH_MISMATCH' }, ['failed']],
  'a missing script': [{ status: 404, type: 'script' }, ['missing']],
  'a refusal that a page can expect': [{ status: 401 }, []],
  'a request that the page abandoned': [{ failure: 'net::ERR_ABORTED' }, []],
  "another site's error": [{ status: 500, toApp: false }, []],
};

for (const [name, [request, checks]] of Object.entries(cases)) {
  it(`${checks.length > 0 ? 'reports' : 'does not report'} ${name}`, () => {
    const defects = requestsAudit.judge(browserRecord({ network: [requestRecord('/a', request)] }));
    assert.deepEqual(
      defects.map(({ check }) => check),
      checks,
    );
  });
}
