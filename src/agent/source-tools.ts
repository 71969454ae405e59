import * as z from 'zod';
import { excerpt } from '../core/text/wording.ts';
import type { Source } from '../git/source.ts';
import { type Tool, tool } from './conversation.ts';
import { asData } from './prompts.ts';

const limits = { files: 200, matches: 40, lines: 300, characters: 16_000 };

export function sourceTools(source: Source): Tool<never>[] {
  if (source.files.length === 0) return [];
  const shown = (lines: string[], limit: number, none: string) => {
    const more = lines.length > limit ? ['There are more. Narrow it down.'] : [];
    return {
      says: asData('source', excerpt([...lines.slice(0, limit), ...more].join('\n'), limits.characters) || none),
    };
  };
  const part = z.string().default('').describe('Only paths that contain this');
  return [
    tool('list_source', "Lists the repository's tracked files.", z.object({ path: part }), async ({ path }) =>
      shown(
        source.files.filter((name) => name.includes(path)),
        limits.files,
        'No path contains that.',
      ),
    ),
    tool(
      'search_source',
      'Finds the lines of the source that contain a text, in any case. It is not a pattern.',
      z.object({ text: z.string().min(2), path: part }),
      async ({ text, path }) => {
        const found = source.search(text, path).take(limits.matches + 1);
        const lines = found.map((match) => `${match.file}:${match.line}: ${match.text}`);
        return shown(lines.toArray(), limits.matches, 'No line contains that.');
      },
    ),
    tool(
      'read_source',
      `Shows up to ${limits.lines} lines of a tracked file.`,
      z.object({ file: z.string(), from: z.int().min(1).default(1).describe('The first line to show') }),
      async ({ file, from }) => {
        const lines = source.read(file)?.split('\n');
        if (!lines)
          return { error: true, says: 'That is not a tracked text file that you may read. list_source has the paths.' };
        const numbered = lines.map((line, index) => `${index + 1} ${line}`).slice(from - 1, from - 1 + limits.lines);
        return shown([`${file}, ${lines.length} lines`, ...numbered], Infinity, '');
      },
    ),
  ];
}
