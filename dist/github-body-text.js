// src/github/body-text.ts
var fence = /^ {0,3}(?<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^ {0,3}\k<fence>|(?![\s\S]))/;
var span = /(?<!`)(?<ticks>`+)(?!`).*?(?<!`)\k<ticks>(?!`)/;
var comment = /^ {0,3}<!--[\s\S]*?(?:-->|(?![\s\S]))|<!--(?:(?!<!--)[\s\S])*?-->/;
var codeOrComment = new RegExp(`(?<code>${fence.source}|${span.source})|${comment.source}`, "gm");
var lineEnds = (text) => text.replace(/[^\n]/g, "");
var normalised = (body) => body.replace(/\r\n?/g, "\n");
function withoutComments(body) {
  return normalised(body).replace(codeOrComment, (match, code) => code ?? lineEnds(match));
}
function proseOf(body) {
  return normalised(body).replace(codeOrComment, "\n");
}

export {
  withoutComments,
  proseOf
};
