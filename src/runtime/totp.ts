import { createHmac } from 'node:crypto';
import { ActionError } from '../core/errors.ts';

const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** RFC 6238, from a base32 secret as apps show it or from an `otpauth://` address. */
export function totp(secret: string, nowMs: number): { code: string; validForMs: number } {
  const settings = secret.startsWith('otpauth://') ? URL.parse(secret)?.searchParams : undefined;
  const letters = (settings?.get('secret') ?? secret).toUpperCase().replace(/[\s=-]/g, '');
  if (!/^[A-Z2-7]{2,}$/.test(letters))
    throw new ActionError('bad-value', 'The secret is not base32: it may hold only A to Z and 2 to 7');
  const bits = [...letters].map((letter) => alphabet.indexOf(letter).toString(2).padStart(5, '0')).join('');
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const periodMs = (Number(settings?.get('period')) || 30) * 1000;
  const digits = Number(settings?.get('digits')) || 6;
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(nowMs / periodMs)));
  const hash = createHmac(/^sha(256|512)$/i.exec(settings?.get('algorithm') ?? '')?.[0] ?? 'sha1', key)
    .update(counter)
    .digest();
  const number = hash.readUInt32BE((hash.at(-1) ?? 0) & 15) & 0x7fffffff;
  return { code: String(number % 10 ** digits).padStart(digits, '0'), validForMs: periodMs - (nowMs % periodMs) };
}
