/** The only ways in which text gets into a rendered file. Each leaves it data. */

import { type Argument, Call } from '../steps/arguments.ts';

const short: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\' };

/** Invisible characters are spelled out too, so that a reviewer sees what runs. */
function escaped(text: string): string {
  return text.replace(/[\\\p{C}\p{Zl}\p{Zp}]/gu, (char) => short[char] ?? `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

export function stringCode(text: string): string {
  return text.includes("'") && !text.includes('"') ? `"${escaped(text)}"` : `'${escaped(text).replaceAll("'", "\\'")}'`;
}

function keyCode(name: string): string {
  // Written plainly or in quotes, this one would set the prototype.
  if (name === '__proto__') return `[${stringCode(name)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : stringCode(name);
}

/** A method of what another call gives, such as `app.page.getByRole('main').getByText('Saved')`. */
export class ChainedCall extends Call {
  readonly receiver: Call;

  constructor(receiver: Call, method: string, ...args: Argument[]) {
    super(method, ...args);
    this.receiver = receiver;
  }
}

/** Entries that are undefined are left out, and so are empty arguments at the end of a call. */
export function argumentCode(value: Argument): string {
  if (typeof value === 'string') return stringCode(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(argumentCode).join(', ')}]`;
  if (value instanceof Call) {
    const args = value.args.map(argumentCode);
    const given = args.slice(0, args.findLastIndex((code) => code !== '{}' && code !== 'undefined') + 1);
    const receiver = value instanceof ChainedCall ? `${argumentCode(value.receiver)}.` : '';
    return `${receiver}${value.callee}(${given.join(', ')})`;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.length
    ? `{ ${entries.map(([name, item]) => `${keyCode(name)}: ${argumentCode(item)}`).join(', ')} }`
    : '{}';
}

/** The functions that a value calls, or the objects that they belong to. */
export function namesIn(value: Argument): string[] {
  if (typeof value !== 'object' || value === null) return [];
  if (!(value instanceof Call)) return Object.values(value).flatMap(namesIn);
  const own = value instanceof ChainedCall ? namesIn(value.receiver) : value.callee.split('.', 1);
  return [...own, ...value.args.flatMap(namesIn)];
}

export function blockCode(opening: string, lines: string[], closing: string): string[] {
  return lines.length ? [opening, ...lines.map((line) => line && `  ${line}`), closing] : [opening + closing];
}
