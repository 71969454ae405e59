export type Words = { words: string[] } | { refusal: string };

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
    if (quote !== "'" && char === '\\' && (!quote || '"\\$`\n'.includes(following))) {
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
