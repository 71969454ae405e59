import { parseDuration } from '../core/text/duration.ts';

export const builtInVariables = ['url', 'email', 'unique', 'now'];

/** The offset in milliseconds that `now`, `now-1h` or `now+2d` stands for. */
export function clockOffset(name: string): number | undefined {
  if (name === 'now') return 0;
  const [, sign, amount = ''] = /^now ?([+-]) ?(.+)$/.exec(name) ?? [];
  const offset = parseDuration(amount);
  return offset === undefined ? undefined : sign === '-' ? -offset : offset;
}

/** `NAME` in `secrets.NAME`. */
export function secretName(name: string): string | undefined {
  return name.startsWith('secrets.') ? name.slice('secrets.'.length) : undefined;
}
