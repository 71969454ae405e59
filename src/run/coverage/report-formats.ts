/** Reads the coverage reports that other runtimes write. */

import { parseXml, XmlElement } from '@rgrove/parse-xml';

/** By the path that the report gives, which may start anywhere. */
export interface ReportedFile {
  path: string;
  lines: [line: number, wasExecuted: boolean][];
}

/** Throws for what is none of the three formats. */
export function readCoverageReport(text: string): ReportedFile[] {
  if (/^\s*</.test(text)) return cobertura(text);
  if (/^mode: \w+/.test(text)) return goProfile(text);
  if (/^SF:/m.test(text)) return lcov(text);
  throw new Error('it is not LCOV, Cobertura or a Go profile');
}

function lcov(text: string): ReportedFile[] {
  return text
    .split(/^SF:/m)
    .slice(1)
    .map((record) => ({
      path: record.split('\n', 1)[0]?.trim() ?? '',
      lines: [...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, hits]) => [Number(line), Number(hits) > 0]),
    }));
}

function* descendants(element: XmlElement, name: string): Generator<XmlElement> {
  for (const child of element.children.filter((one) => one instanceof XmlElement))
    if (child.name === name) yield child;
    else yield* descendants(child, name);
}

function cobertura(text: string): ReportedFile[] {
  const { root } = parseXml(text);
  if (root?.name !== 'coverage') throw new Error(`it starts with <${root?.name}>, and Cobertura's with <coverage>`);
  const sources = [...descendants(root, 'source')].map((source) => source.text.trim());
  const folder = sources.length === 1 && sources[0] ? `${sources[0]}/` : '';
  return [...descendants(root, 'class')].map((one) => {
    const { filename = '' } = one.attributes;
    return {
      path: filename.startsWith('/') ? filename : folder + filename,
      lines: [...descendants(one, 'line')].map(({ attributes }) => [
        Number(attributes.number),
        Number(attributes.hits) > 0,
      ]),
    };
  });
}

function goProfile(text: string): ReportedFile[] {
  const blocks = [...text.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)\r?$/gm)];
  return [...Map.groupBy(blocks, ([, path = '']) => path)].map(([path, own]) => ({
    path,
    lines: own.flatMap(([, , from, to, hits]) =>
      Array.from({ length: Number(to) - Number(from) + 1 }, (_, at): [number, boolean] => [
        Number(from) + at,
        Number(hits) > 0,
      ]),
    ),
  }));
}
