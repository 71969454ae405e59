import vm from 'node:vm';
import { BlockedError, codeOf } from './errors.ts';

const limitMs = 2000;
const script = new vm.Script('pattern.exec(text)');
let context: vm.Context | undefined;

/** A regular expression as a spec writes it: `\d+`, or `(?i)done` to ignore case. Throws a SyntaxError. */
export function compilePattern(source: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(prefix.length), /\\[pPu]\{/.test(source) ? `${flags}u` : flags);
}

/** Matches with a time limit, which only a script has: a pattern that backtracks would otherwise hang the run. */
export function matchPattern(source: string, text: string): string[] | undefined {
  context = Object.assign(context ?? vm.createContext({}), { pattern: compilePattern(source), text });
  try {
    return (script.runInContext(context, { timeout: limitMs }) as string[] | null) ?? undefined;
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new BlockedError(`The pattern ${source} took over ${limitMs / 1000}s. Rewrite it without nested repetition.`);
  } finally {
    context.text = '';
  }
}
