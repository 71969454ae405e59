import { asText, type Lookup, openQuote, templateParts } from './template.ts';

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

/** A variable that `isOurs` turns down is left for the shell. */
export function fillShell(template: string, lookup: Lookup, isOurs = (_name: string) => true): ShellCommand {
  const command: ShellCommand = { script: '', env: {}, display: '' };
  let open = '';
  for (const [index, part] of templateParts(template).entries()) {
    if (typeof part === 'string' || !isOurs(part.name)) {
      const code = typeof part === 'string' ? part : part.source;
      open = openQuote(code, open, '"');
      command.script += code;
      command.display += code;
      continue;
    }
    const value = asText(lookup(part.name).json);
    const name = `PROOFGATE_VALUE_${index}`;
    command.env[name] = value;
    command.script += `${open}"\${${name}}"${open}`;
    command.display += open + shellQuote(value) + open;
  }
  return command;
}
