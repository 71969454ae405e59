/** Finds the changed files in a script that a runtime executed. */

import path from 'node:path';
import { AnyMap, eachMapping, type TraceMap } from '@jridgewell/trace-mapping';
import type { FunctionCoverage } from '../../core/execution.ts';
import { wordsIn } from './code-lines.ts';
import type { Script } from './node-report.ts';

export interface SourceFile {
  /** From the config's folder. */
  name: string;
  /** With LF line ends. */
  text: string;
}

/** A word of a script, and the line of a file that it stands for. */
export interface Place {
  offset: number;
  file: SourceFile;
  line: number;
  /** The script is a part of the file, such as of a page or a template string. */
  isEmbedded?: boolean;
}

export const withPlainLineEnds = (text: string) => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

const pathOf = (address: string) => decodeURI(address).replace(/[?#].*/, '');
const endsIn = (whole: string, name: string) => `/${whole}`.endsWith(`/${name.replace(/^(\.\.?\/)+/, '')}`);

export function placesIn(script: Script, files: SourceFile[]): Place[] {
  return script.map === undefined ? plainPlaces(script, files) : mappedPlaces(script, files);
}

/** Node takes types out by blanking them, so all else stays where it was. */
function isBlankedFrom(typed: string, script: string): boolean {
  const lines = typed.split('\n');
  const wordsOf = (line = '') => [...line.matchAll(/\w+/g)];
  return script
    .split('\n')
    .every((line, at) => wordsOf(line).every(({ 0: word, index }) => lines[at]?.startsWith(word, index)));
}

function plainPlaces({ url, source }: Script, files: SourceFile[]): Place[] {
  const text = withPlainLineEnds(source).replace(/\s*\/\/# sourceURL=\S+\s*$/, '');
  if (text.trim() === '') return [];
  return files.flatMap((file) => {
    const isNamesake = path.posix.basename(pathOf(url)) === path.posix.basename(file.name);

    const isStripped = /\.[cm]?ts$/.test(file.name) && endsIn(pathOf(url), file.name) && isBlankedFrom(file.text, text);
    const isWhole = isStripped || (isNamesake && text.trimEnd() === file.text.trimEnd());
    const start = isWhole ? 0 : url.startsWith('http') ? file.text.indexOf(text) : -1;
    if (start < 0) return [];
    const linesBefore = file.text.slice(0, start).split('\n').length - 1;
    return wordsIn(source).map(({ offset, line }) => ({
      offset,
      file,
      line: line + linesBefore,
      isEmbedded: !isWhole,
    }));
  });
}

function mappedPlaces({ url, source, map = '', mapUrl = url }: Script, files: SourceFile[]): Place[] {
  const traced: TraceMap = AnyMap(map, mapUrl);
  const owners = new Map(
    traced.resolvedSources.map((name, index) => [name, fileFor(name, traced.sourcesContent?.[index], files)]),
  );
  if (![...owners.values()].some(Boolean)) return [];
  const lineStarts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const places: Place[] = [];
  eachMapping(traced, ({ source: name, generatedLine, generatedColumn, originalLine }) => {
    const file = name === null ? undefined : owners.get(name);
    const offset = (lineStarts[generatedLine - 1] ?? source.length) + generatedColumn;
    // A bracket or an operator may lie just outside the block that its line is in.
    const isWord = /^\s*(?!else\b)[\w$"'`]/.test(source.slice(offset, offset + 40));
    if (file && originalLine && isWord) places.push({ offset, file, line: originalLine });
  });
  return places;
}

/** A map that carries its sources says for certain whether it is of this version of a file. */
function fileFor(address: string, content: string | null | undefined, files: SourceFile[]): SourceFile | undefined {
  const own = pathOf(address).replace(/^\w+:\/\/[^/]*\//, '');
  const namesakes = files.filter(({ name }) => path.posix.basename(name) === path.posix.basename(own));
  const onPath = namesakes.filter(({ name }) => endsIn(own, name) || endsIn(name, own));
  if (typeof content !== 'string') return onPath.length === 1 && !own.includes('node_modules/') ? onPath[0] : undefined;
  return [...onPath, ...namesakes].find(({ text }) => text.trimEnd() === withPlainLineEnds(content).trimEnd());
}

/** For each place, whether it was executed. Undefined where these counts say nothing of it. */
export function executedPlaces(places: Place[], functions: FunctionCoverage[]): (boolean | undefined)[] {
  const ranges = functions
    .flatMap((one) => one.ranges)
    .sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  const around: typeof ranges = [];
  let next = 0;
  return places.map(({ offset }) => {
    for (let range = ranges[next]; range && range.startOffset <= offset; range = ranges[++next]) around.push(range);
    while ((around.at(-1)?.endOffset ?? Infinity) <= offset) around.pop();
    const innermost = around.at(-1);
    return innermost && innermost.count > 0;
  });
}
