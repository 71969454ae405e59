import { isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument, visit } from 'yaml';
import * as z from 'zod';
import { InputError, messageOf, type Place, type Problem } from '../errors.ts';
import { didYouMean } from './suggestion.ts';
import { count } from './wording.ts';

export type KeyPath = readonly PropertyKey[];

/** YAML that remembers where each key is, so that an error can point at it. */
export interface YamlDocument {
  data: unknown;
  locate(path: KeyPath): Place;
  /** The data in the schema's shape, or an InputError that names each thing wrong. */
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
}

const mostProblems = 100;
const limits = { entries: 10_000, aliases: 1000, depth: 200 };

export function parseYaml(text: string, file: string, firstLine = 1): YamlDocument {
  const lineCounter = new LineCounter();
  const plain = withPlainSpaces(text);
  checkSize(plain, file, firstLine);
  const document = parseDocument(plain, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    logLevel: 'error',
  });
  const placeAt = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: line + firstLine - 1, column: col };
  };
  const [error] = document.errors;
  if (error) {
    const advice =
      error.code === 'TAB_AS_INDENT'
        ? 'Indent with spaces.'
        : 'Check the indentation, and quote values that hold ": ", "#" or braces.';
    throw InputError.at(placeAt(error.pos[0]), `This is not valid YAML: ${error.message.split('\n')[0]}. ${advice}`);
  }

  visit(document, {
    Scalar(_, node) {
      // As numbers, a version of 1.10 and a code of 007 would lose digits.
      if (typeof node.value === 'number' && /^0\d|\d{16}|^\d+\.\d+0$|e/i.test(node.source ?? ''))
        node.value = node.source;
    },
    // A key with nothing after it is as good as left out.
    Pair: (_, pair) =>
      isScalar(pair.value) && pair.value.source === '' && pair.value.value === null ? visit.REMOVE : undefined,
  });
  let data: unknown;
  try {
    data = document.toJS();
  } catch (cause) {
    throw InputError.at(placeAt(0), `This is not valid YAML: ${messageOf(cause)}. Quote values that start with "*".`);
  }

  const locate = (path: KeyPath): Place => {
    let node: unknown = document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
      const marker: unknown = pair ? pair.key : isSeq(node) ? node.items[Number(key)] : undefined;
      if (!isNode(marker)) break;
      offset = marker.range?.[0] ?? offset;
      node = pair ? pair.value : marker;
    }
    return placeAt(offset);
  };

  const read = <Schema extends z.ZodType>(schema: Schema): z.output<Schema> => {
    const parsed = schema.safeParse(data ?? {}, { error: explain, reportInput: true });
    if (parsed.success) return parsed.data;
    const problems = parsed.error.issues.slice(0, mostProblems).flatMap((issue): Problem[] => {
      const at = (path: KeyPath, message: string): Problem => ({ ...locate(path), severity: 'error', message });
      if (issue.code === 'unrecognized_keys') {
        return issue.keys
          .slice(0, mostProblems)
          .map((key) => at([...issue.path, key], unknownKey(schema, issue.path, key)));
      }
      const name = issue.path.length ? `"${keyName(issue.path)}"` : 'The file';
      return [at(issue.path, `${name} ${issue.message}${/[.?]$/.test(issue.message) ? '' : '.'}`)];
    });
    throw new InputError(problems);
  };
  return { data, locate, read };
}

/** The parser compares each key with every other, searches the document for each alias, and recurses into each level. */
function checkSize(text: string, file: string, firstLine: number): void {
  let [line, entries, aliases, brackets, inLine] = [firstLine, 0, 0, 0, 0];
  let inText = false;
  for (const token of new Lexer().lex(text)) {
    const mark: string = inText ? '' : token;
    // The lexer puts this character before the text of a scalar.
    inText = mark === '\x1f';
    if (mark === '[' || mark === '{') brackets++;
    if (mark === ']' || mark === '}') brackets = Math.max(0, brackets - 1);
    if (mark === '-' || mark === '?' || (mark === ':' && brackets === 0)) inLine++;
    if (mark === '-' || mark === '?' || mark === ',' || (mark === ':' && brackets === 0)) entries++;
    if (mark.startsWith('*')) aliases++;
    const excess =
      (entries > limits.entries && count(limits.entries, 'entry', 'entries')) ||
      (aliases > limits.aliases && count(limits.aliases, 'alias', 'aliases')) ||
      (brackets + inLine > limits.depth && count(limits.depth, 'level'));
    if (excess) throw InputError.at({ file, line }, `This YAML has more than ${excess}. Make it smaller or flatter.`);
    if (token.includes('\n')) [line, inLine] = [line + token.split('\n').length - 1, 0];
  }
}

/** YAML that was copied from a web page may have no-break spaces where it needs plain ones. */
function withPlainSpaces(text: string): string {
  return text.replace(/^[ \u00a0-]+|:\u00a0/gm, (spacing) => spacing.replaceAll('\u00a0', ' '));
}

function keyName(path: KeyPath): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${String(key)}`))
    .join('');
}

const typeNames: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as [a, b]',
  object: 'a set of "key: value" lines',
  record: 'a set of "key: value" lines',
};

const explain: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type') {
    return issue.input === undefined ? 'is missing' : `must be ${typeNames[issue.expected] ?? issue.expected}`;
  }
  if (issue.code === 'too_small') return `must be at least ${issue.minimum}`;
  if (issue.code === 'too_big') return `must be at most ${issue.maximum}`;
  if (issue.code !== 'invalid_value') return undefined;
  const values = issue.values.map(String);
  return `must be one of ${values.join(', ')}.${didYouMean(String(issue.input), values)}`;
};

type Shape = { properties?: Record<string, Shape>; items?: Shape; additionalProperties?: Shape };

function unknownKey(schema: z.ZodType, path: KeyPath, key: string): string {
  const root = z.toJSONSchema(schema, { io: 'input' }) as Shape;
  const parent = path.reduce<Shape | undefined>(
    (shape, part) => shape?.items ?? shape?.properties?.[String(part)] ?? shape?.additionalProperties,
    root,
  );
  const known = Object.keys(parent?.properties ?? {});
  const home = Object.entries(root.properties ?? {}).find(([, shape]) =>
    Object.hasOwn(shape.properties ?? {}, key),
  )?.[0];
  const misplaced = home ? ` Did you mean it under "${home}"?` : '';
  const topLevel = Object.hasOwn(root.properties ?? {}, key)
    ? ' Did you mean it at the top level, with no indent?'
    : '';
  const advice = misplaced || topLevel || didYouMean(key, known) || ` The keys here are ${known.join(', ')}.`;
  return `Unknown key "${keyName([...path, key])}".${advice}`;
}
