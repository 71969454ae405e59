import type { IssueText } from '../../core/issue.ts';
import { cut, printable } from '../../core/text/wording.ts';
import { withoutComments } from '../body-text.ts';

// GitHub's limit, which an issue in a file does not have.
const maxLength = 65_536;

const image = /!\[[^\]\n]{0,1000}\]\([^)\n]{0,2000}\)|<img\b[^>]{0,2000}>/gi;
// A link definition renders as nothing, which makes `[//]: # (text)` a comment.
const linkDefinition = /^ {0,3}\[(?!\^)[^\]\n]+\]: *\S+(?: +["'(].*["')])? *$/gm;
// Unicode's tag characters spell out ASCII that no font draws.
const invisible = /[\u{e0000}-\u{e007f}\u200b\u2060\ufeff]/gu;

/** An issue less what its readers cannot see, since nobody can answer for text that only a model reads. */
export function visibleIssue<T extends IssueText>(issue: T): T {
  const drawn = (text: string) => printable(text).replace(invisible, '');
  const body = withoutComments(cut(issue.body, maxLength)).replace(image, '[image]').replace(linkDefinition, '');
  return {
    ...issue,
    title: drawn(issue.title),
    body: drawn(body)
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
  };
}
