import assert from 'node:assert/strict';
import { it } from 'node:test';
import { totp } from '../../src/runtime/totp.ts';

const secret = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

it('one-time passwords are those of RFC 6238', () => {
  assert.deepEqual(totp(secret, 59_000), { code: '287082', validForMs: 1000 });
  assert.equal(totp(`otpauth://totp/app?secret=${secret}&digits=8`, 1_111_111_109_000).code, '07081804');
  assert.throws(() => totp('not base32!', 0), /not base32/);
});
