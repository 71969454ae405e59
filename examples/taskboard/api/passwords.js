import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';

// Far cheaper than real passwords need, since these are throwaway and each scenario signs in.
const derive = (password, salt) => scryptSync(password, salt, 32, { cost: 1024 });

export function hashPassword(password) {
  const salt = randomBytes(16).toString('hex');
  return `${salt}:${derive(password, salt).toString('hex')}`;
}

export function isPassword(password, stored) {
  const [salt, key] = stored.split(':');
  return timingSafeEqual(derive(password, salt), Buffer.from(key, 'hex'));
}
