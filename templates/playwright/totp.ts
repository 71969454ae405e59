import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

/** RFC 6238, from a base32 secret or an `otpauth://` address. */
export async function totp(secret: string): Promise<string> {
  const settings = secret.startsWith('otpauth://') ? new URL(secret).searchParams : undefined;
  const letters = (settings?.get('secret') ?? secret).toUpperCase().replace(/[\s=-]/g, '');
  if (!/^[A-Z2-7]{2,}$/.test(letters)) throw new Error('The secret is not base32');
  const bits = [...letters].map((letter) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'),
  );
  const key = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const period = (Number(settings?.get('period')) || 30) * 1000;
  const digits = Number(settings?.get('digits')) || 6;
  // A code that is about to change would be stale by the time that it is typed.
  const left = period - (Date.now() % period);
  if (left < 3000) await sleep(left + 20);
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / period)));
  const algorithm = /^sha(256|512)$/i.exec(settings?.get('algorithm') ?? '')?.[0] ?? 'sha1';
  const hash = createHmac(algorithm, key).update(counter).digest();
  return String((hash.readUInt32BE((hash.at(-1) ?? 0) & 15) & 0x7fffffff) % 10 ** digits).padStart(digits, '0');
}
