const fence = /^ {0,3}(?<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^ {0,3}\k<fence>|(?![\s\S]))/;
const span = /(?<!`)(?<ticks>`+)(?!`).*?(?<!`)\k<ticks>(?!`)/;
// One that is never closed hides the rest only if it starts a line.
const comment = /^ {0,3}<!--[\s\S]*?(?:-->|(?![\s\S]))|<!--(?:(?!<!--)[\s\S])*?-->/;
const codeOrComment = new RegExp(`(?<code>${fence.source}|${span.source})|${comment.source}`, 'gm');

const lineEnds = (text: string) => text.replace(/[^\n]/g, '');
const normalised = (body: string) => body.replace(/\r\n?/g, '\n');

/** A body as its readers see it, on the same lines. Templates keep their instructions and examples in comments. */
export function withoutComments(body: string): string {
  return normalised(body).replace(codeOrComment, (match, code) => code ?? lineEnds(match));
}

/** The parts of a body in which GitHub looks for references. */
export function proseOf(body: string): string {
  return normalised(body).replace(codeOrComment, '\n');
}
