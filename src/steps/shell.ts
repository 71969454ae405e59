import { ActionError } from '../core/errors.ts';
import { asText } from '../core/json.ts';
import { type Lookup, templateParts } from './template.ts';

export interface ShellCommand {
  script: string;
  /** The values travel in these variables, so the shell never reads one as code. */
  env: Record<string, string>;
  /** The same command with its values written out, for the proof. */
  display: string;
}

export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

const closers: Record<string, string> = { '"': '"', "'": "'", '`': '`', '(': ')', '((': ')', '#': '\n' };

/** Keeps `nesting` as the quotes, substitutions and comments that are open. Quoting starts afresh inside `$(…)`. */
function follow(code: string, isStart: boolean, nesting: string[]): void {
  for (let at = 0; at < code.length; at++) {
    const [char, open = ''] = [code.charAt(at), nesting.at(-1)];
    const startsWord = at === 0 ? isStart : /[ \t\n;]/.test(code.charAt(at - 1)) && code[at - 2] !== '\\';
    if (char === closers[open]) nesting.pop();
    else if (open === "'" || open === '#') continue;
    else if (char === '\\') at++;
    else if (code.startsWith('$((', at)) {
      nesting.push('(', '((');
      at += 2;
    } else if (char === '(' && open === '((') nesting.push('((');
    else if (char === '$' && code[at + 1] === '(') nesting.push(code.charAt(++at));
    else if (char === '`' || (open !== '"' && (`"'(`.includes(char) || (char === '#' && startsWord))))
      nesting.push(char);
  }
}

/** Arithmetic takes no quotes, and evaluates whatever else it is given. To it, a leading zero means octal. */
function arithmeticOperand(variable: string, value: string): string {
  if (!/^\s*[-+]?\d+\s*$/.test(value))
    throw new ActionError('bad-value', `${variable} is "${value}", and $(( )) takes only whole numbers`);
  const number = BigInt(value);
  return number < 0 ? `(${number})` : String(number);
}

/** A variable that `isOurs` turns down is left for the shell. */
export function fillShell(template: string, lookup: Lookup, isOurs = (_name: string) => true): ShellCommand {
  const command: ShellCommand = { script: '', env: {}, display: '' };
  const nesting: string[] = [];
  for (const [index, part] of templateParts(template).entries()) {
    if (typeof part === 'string' || !isOurs(part.name)) {
      const code = typeof part === 'string' ? part : part.source;
      follow(code, command.script === '', nesting);
      command.script += code;
      command.display += code;
      continue;
    }
    const value = asText(lookup(part.name).json);
    if (nesting.at(-1) === '((') {
      const number = arithmeticOperand(part.source, value);
      command.script += number;
      command.display += number;
      continue;
    }
    const open = nesting.slice(-1).find((opener) => opener === '"' || opener === "'") ?? '';
    const name = `PROOFGATE_VALUE_${index}`;
    command.env[name] = value;
    command.script += `${open}"\${${name}}"${open}`;
    command.display += open + shellQuote(value) + open;
  }
  return command;
}
