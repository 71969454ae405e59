import { elementStates, operators } from '../core/claim.ts';
import { listOf } from '../core/text/wording.ts';
import { readCurl } from './curl.ts';
import { Cursor } from './cursor.ts';
import type { Instruction } from './forms.ts';
import { type Form, forms } from './forms.ts';
import { duration } from './literals.ts';
import { respellings } from './respelling.ts';
import type { ProseStep, RunnableStep, Step, StepSource } from './step.ts';
import { type Token, tokenize } from './tokens.ts';

type ParsedLine = Pick<RunnableStep, 'instruction' | 'within' | 'throughout'>;

const lead = /^\s*(?:\[[ xX]\]\s+)?(?:(\*\*|__|\*|_|)(?:given|when|then|and):?\1:?\s+)?/i;
const requirementId = /^[A-Za-z]*[\w.-]*\d[a-z]?$/;

/** A line matches a form as a whole, or it is prose. */
export function parseStep(source: StepSource): Step {
  const start = lead.exec(source.text)?.[0].length ?? 0;
  const { line, proves } = withoutEnding(source.text.slice(start), source.block !== undefined);
  const prose = (offset: number, message: string): ProseStep => {
    return { ...source, hint: { column: source.column + start + offset, message } };
  };

  const nearMiss = (token: Token, word: string): ProseStep => {
    const mended = line.slice(0, token.start) + word + line.slice(token.end);
    return {
      ...source,
      hint: { column: source.column + start + token.start, message: `Did you mean: ${mended}`, mended },
    };
  };

  const manual = /^(\*\*|__|)manual(?::\1|\1:)\s*/i.exec(line)?.[0];
  if (manual && manual !== line) {
    return { ...source, proves, instruction: { kind: 'manual', check: line.slice(manual.length) } };
  }
  if (isCurl(source.block) && /^(send( (the|this) request)?)?$/i.test(line)) {
    const request = readCurl(source.block);
    if ('refusal' in request) return prose(0, `This curl command cannot be run: ${request.refusal}.`);
    return { ...source, proves: [], instruction: { kind: 'send', ...request } };
  }

  const tokenized = tokenize(line);
  if ('unclosedAt' in tokenized) {
    const startsLikeStep = forms.some(({ pattern }) =>
      line.toLowerCase().startsWith(`${pattern.keywords[0]} `.toLowerCase()),
    );
    return startsLikeStep
      ? prose(tokenized.unclosedAt, 'This quote is never closed. Did you mean to close it?')
      : source;
  }
  const { tokens } = tokenized;
  const cursor = new Cursor(tokens, source.block);
  const { reading, nearest } = readLine(cursor);
  if (reading && (proves.length === 0 || nearest.group === 'Expectation')) return { ...source, ...reading, proves };
  if (reading) return prose(line.length + 1, 'Only an expectation can name the requirement that it proves.');

  for (const { token, word } of respellings(tokens, cursor.furthest)) {
    const respelt = tokens.map((other): Token => (other === token ? { ...token, value: word } : other));
    if (!readLine(new Cursor(respelt, source.block)).reading) continue;
    return nearMiss(token, word);
  }
  const bare = tokens[cursor.furthest];
  const requoted = tokens.map((other): Token => (other === bare ? { ...other, style: 'quoted' } : other));
  if (bare?.style === 'word' && readLine(new Cursor(requoted, source.block)).reading) {
    return nearMiss(bare, `"${bare.value}"`);
  }
  if (cursor.furthest === 0 || !nearest) return source;
  const wanted = cursor.wanted.size <= 4 ? `Expected ${listOf([...cursor.wanted])} here. ` : '';
  const offset = tokens[cursor.furthest]?.start ?? line.length;
  return prose(offset, `${wanted}${adviceFor(nearest, tokens, cursor)}`.trim());
}

/** An example is given only of a form that the line has singled out. */
function adviceFor(nearest: Form, tokens: Token[], { furthest, wanted }: Cursor): string {
  if (wanted.has('"contains"')) return `A comparison comes next: ${listOf([...operators], operators.length)}.`;
  if (wanted.has('"visible"')) return `A state comes next: ${listOf([...elementStates], elementStates.length)}.`;
  const read = tokens.slice(0, furthest).map(({ value }) => value.toLowerCase());
  const fitting = forms.filter(({ pattern }) => {
    const words = pattern.display.toLowerCase().split(' ');
    return read.every((word, at) => word === words[at]);
  });
  if (nearest.group === 'Expectation' && (fitting.length > 1 || (fitting.length === 0 && nearest.kind === 'expect')))
    return 'After "Expect" comes a subject such as url or text of <target>, a target such as button "Save", or a whole check such as no console errors.';
  if (fitting.length > 1)
    return `The steps that start so are: ${fitting.map(({ pattern }) => pattern.display).join('; ')}`;
  return `Did you mean a step like: ${nearest.example}`;
}

export function isCurl(block: string | undefined): block is string {
  return /^(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\$ )?curl\s/.test(block ?? '');
}

/** Takes off a final full stop, the colon before a block, and `(REQ-001, REQ-002)`. */
function withoutEnding(text: string, hasBlock: boolean): { line: string; proves: string[] } {
  const trim = (part: string) =>
    part
      .trimEnd()
      .replace(hasBlock ? /[.:]$/ : /\.$/, '')
      .trimEnd();
  const line = trim(text);
  const open = line.endsWith(')') ? line.lastIndexOf(' (') : -1;
  const ids = line
    .slice(open + 2, -1)
    .split(',')
    .map((id) => id.trim());
  // The brackets of a sum hold no ids.
  const named = open > 0 && !/^calculate\b/i.test(line) && ids.every((id) => id.length <= 40 && requirementId.test(id));
  return named ? { line: trim(line.slice(0, open)), proves: ids } : { line, proves: [] };
}

function readLine(cursor: Cursor): { reading: ParsedLine; nearest: Form } | { reading?: undefined; nearest?: Form } {
  let nearest: Form | undefined;
  for (const form of forms) {
    const before = cursor.furthest;
    const reading = cursor.attempt(() => readForm(form, cursor));
    if (reading) return { reading, nearest: form };
    if (cursor.furthest > before) nearest = form;
  }
  return { nearest };
}

function readForm(form: Form, cursor: Cursor): ParsedLine | undefined {
  const fields = form.pattern.read(cursor);
  if (!fields) return undefined;
  const reading: ParsedLine = { instruction: { kind: form.kind, ...fields } as Instruction };
  while (cursor.next) {
    const within = reading.within === undefined && cursor.keyword('within');
    const mayHold = form.group === 'Expectation' && reading.throughout === undefined;
    if (!within && !(mayHold && cursor.keyword('for'))) return void cursor.want('the end of the line');
    const ms = duration.read(cursor);
    if (ms === undefined) return undefined;
    reading[within ? 'within' : 'throughout'] = ms;
  }
  return cursor.block === undefined ? reading : void cursor.want('no fenced block');
}
