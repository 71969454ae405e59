import { parseDuration } from '../core/text/duration.ts';

export const builtInVariables = ['url', 'email', 'unique', 'now', 'today', 'newline'];

/** The offset in milliseconds that `now`, `now-1h` or `today+2d` stands for. */
export function clockOffset(name: string): number | undefined {
  if (name === 'now' || name === 'today') return 0;
  const [, sign, amount = ''] = /^(?:now|today) ?([+-]) ?(.+)$/.exec(name) ?? [];
  const offset = parseDuration(amount);
  return offset === undefined ? undefined : sign === '-' ? -offset : offset;
}

/** `NAME` in `secrets.NAME`. */
export function secretName(name: string): string | undefined {
  return name.startsWith('secrets.') ? name.slice('secrets.'.length) : undefined;
}
