export type Words = { words: string[] } | { refusal: string };

const letterEscapes: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** The text between `$'` and `'`, which is how browsers copy a value that has a quote or a line end in it. */
function unescaped(quoted: string): string {
  return quoted.replace(/\\(x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|[0-7]{1,3}|.)/gs, (whole, code: string) => {
    if (/^[xu]./.test(code)) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    if (/^[0-7]/.test(code)) return String.fromCharCode(Number.parseInt(code, 8));
    return letterEscapes[code] ?? (`\\'"?`.includes(code) ? code : whole);
  });
}

/** Chrome's "Copy as cURL (cmd)" puts a caret before each sign. In its quotes, only `\\` and `\"` are escapes. */
export function fromWindowsShell(command: string): string {
  if (!/^\s*curl(\.exe)?\s+(--url\s+)?\^"/.test(command)) return command;
  return command
    .replace(/\^\n\n/g, '\n')
    .replace(/ \^\n/g, ' ')
    .replace(/\^(.)/g, '$1')
    .replace(/`|\$(?!\{)/g, '\\$&');
}

/** Splits one command as a POSIX shell would, and refuses whatever only a shell could make sense of. */
export function shellWords(command: string): Words {
  const words: string[] = [];
  let word: string | undefined;
  let quote = '';
  let ended = false;
  for (let at = 0; at < command.length; at++) {
    let char = command.charAt(at);
    const following = command.charAt(at + 1);
    if (char === quote) {
      quote = '';
      continue;
    }
    const dollarQuoted = !quote && char === '$' ? /^\$'((?:[^'\\]|\\.)*)'/s.exec(command.slice(at)) : null;
    if (dollarQuoted) {
      at += dollarQuoted[0].length - 1;
      char = unescaped(dollarQuoted[1] ?? '');
    } else if (quote !== "'" && char === '\\' && (!quote || '"\\$`\n'.includes(following))) {
      at++;
      if (following === '\n') continue;
      char = following;
    } else if (quote !== "'" && (char === '`' || (char === '$' && /[\w(']/.test(following)))) {
      return { refusal: 'it uses a shell variable or substitution; write a variable as ${name}' };
    } else if (!quote && /\s/.test(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
      ended ||= char === '\n' && words.length > 0;
      continue;
    } else if (!quote && char === '#' && word === undefined) {
      at = (command.indexOf('\n', at) + 1 || command.length + 1) - 2;
      continue;
    } else if (!quote && '|;&<>'.includes(char)) {
      return {
        refusal: `it uses the shell's "${char}"; keep the curl command alone and check its response with Expect`,
      };
    } else if (!quote && (char === '"' || char === "'")) {
      [quote, char] = [char, ''];
    }
    if (ended) return { refusal: 'the block holds more than one command; give each a block of its own' };
    word = (word ?? '') + char;
  }
  if (quote) return { refusal: 'a quote is never closed' };
  return { words: word === undefined ? words : [...words, word] };
}
