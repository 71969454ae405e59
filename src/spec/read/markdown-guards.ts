/** Extensions that bound the markdown parser's work on one block, some of which grows with the square of its size. */
import type { Options } from 'mdast-util-from-markdown';
import { count } from '../../core/text/wording.ts';
import { specLimits } from '../limits.ts';

type Extension = NonNullable<Options['extensions']>[number];
type Construct = Extract<NonNullable<Extension['text']>[string], { tokenize: unknown }>;
type State = ReturnType<Construct['tokenize']>;

/** About 1,000 marks such as `*` and `]`, or several times as many words. */
const inlineBudget = 8000;
const markCost = 8;
const backtick = 96;

/** Refuses blocks that are nested too deep or go on too long. Neither is tried inside a fence. */
export function blockGuard(refusal: (line: number, message: string) => Error): Extension {
  const { nestingColumn, blockLines } = specLimits;
  let [lines, lastLine] = [0, 0];
  const container: Construct = {
    tokenize(_effects, _ok, nok) {
      const { line, column } = this.now();
      if (column <= nestingColumn) return nok;
      throw refusal(line, `Lists and quotes are nested past column ${nestingColumn} here. Flatten them.`);
    },
  };
  const flow: Construct = {
    tokenize(_effects, _ok, nok) {
      const { line } = this.now();
      if (line > lastLine) [lines, lastLine] = [lines + 1, line];
      if (lines <= blockLines) return nok;
      const what = `This paragraph, table, quote or list item has more than ${count(blockLines, 'line')}`;
      throw refusal(line, `${what}. Divide it, or put data in a fenced block.`);
    },
  };
  const markers = [...'>-+*[0123456789'].map((char) => [char.charCodeAt(0), container]);
  return { document: Object.fromEntries(markers), flow: { null: flow } };
}

/** Reads what is left of a paragraph as plain text once its marks have used up their budget. */
export function inlineGuard(): Extension {
  const spent = new WeakMap<object, number>();
  const tokenize: Construct['tokenize'] = function (effects, ok, nok) {
    let cost = spent.get(this) ?? 0;
    let first = '';
    const next: State = (code) => {
      // Below zero are the parser's codes for line ends and tabs.
      const char = code === null || code < -2 ? '' : code < 0 ? ' ' : String.fromCharCode(code);
      const isOver = cost > inlineBudget;
      // A run of `*` nests as deep as it is long, and an address is searched for its end from each mark in it.
      const goesOn = isOver || (/[*_]/.test(first) ? char === first : /[hw]/i.test(first) && char !== ' ');
      if (char === '' || (first && !goesOn)) {
        spent.set(this, cost);
        if (!first || !isOver) return nok(code);
        effects.exit('data');
        return ok(code);
      }
      if (!first) effects.enter('data');
      first ||= char;
      cost += /\w/.test(first) && first !== '_' ? 1 : markCost;
      effects.consume(code);
      return next;
    };
    return next;
  };
  // Only reached when no span starts here, which took a search to the end of the paragraph.
  const unclosed: Construct['tokenize'] = function (_effects, _ok, nok) {
    spent.set(this, (spent.get(this) ?? 0) + inlineBudget / 16);
    return nok;
  };
  // With this `previous`, each is tried only where the parser stops anyway.
  const counter: Construct = { tokenize, previous: () => false };
  const text: Extension['text'] = Object.fromEntries(Array.from({ length: 94 }, (_, at) => [33 + at, counter]));
  text[backtick] = [counter, { tokenize: unclosed, previous: () => false, add: 'after' }];
  return { text };
}
