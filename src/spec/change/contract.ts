/** What a spec says of the order of work: which criteria must start red, and which files are not to be touched. */
import path from 'node:path';
import { inPatternTime } from '../../core/text/pattern-match.ts';
import { trimEnd } from '../../core/text/wording.ts';
import type { Scenario } from '../scenarios.ts';
import type { Spec } from '../spec.ts';

/** A guard holds before and after the work. `either` need only hold after it. */
export type Stance = 'red' | 'guard' | 'either';

const guardMark = /[([]guards?[)\]]|^\W*guard\W*:|@guard\b/i;

export function stanceOf({ requirements }: Spec, { title, covers }: Scenario): Stance {
  const covered = requirements.filter(({ id }) => covers.some((cover) => cover.id === id));
  if (guardMark.test(title) || (covered.length > 0 && covered.every(({ text }) => guardMark.test(text))))
    return 'guard';
  return /\bstill\b|\(done when\)$/i.test(title) ? 'either' : 'red';
}

const keepOut =
  /out[- ]of[- ]bounds|off[- ]limits|\b(not|never|no|don['’]t|without)\b.{0,20}\b(touch|chang|edit|modif|alter)|\bleave\b.{0,1000}\balone|\b(untouched|unchanged)\b/i;
const pathWord = /^(?=[\w.*@[\]{},/-]*$).*(\/|\*|\.[a-z]\w*$)/i;
/** One that is never closed is matched as well, so that the search for its end is made once. */
const comment = /<!--[\s\S]*?(-->|$)/g;

/** The paths in sentences such as "Do not touch `src/billing/`", and those listed under Non-goals or Out of bounds. */
export function pathsOutOfBounds(text: string): string[] {
  const paths: string[] = [];
  let [isAside, listsPaths] = [false, false];
  for (const line of text.replace(comment, (whole, end) => (end ? '' : whole)).split('\n')) {
    const heading = /^#+\s(.*)/.exec(line)?.[1];
    if (heading !== undefined)
      [isAside, listsPaths] = [/non-?goals?|out[- ]of[- ]scope|constraints?/i.test(heading), keepOut.test(heading)];
    for (const sentence of line.replace(/^\s*([-*+]|\d+[.)])\s+/, '').split(/(?<=[.;])\s+/)) {
      const words = sentence
        .split(/\s+/)
        .map((word) => trimEnd(word.replace(/^[("'`]+/, ''), /[)"'`,;:.]/))
        .filter(Boolean);
      const quoted = [...sentence.matchAll(/`([\w.-]+)`/g)].map(([, name = '']) => name);
      const named = [...words.filter((word) => pathWord.test(word) && /\w/.test(word)), ...quoted];
      const isRule = isAside
        ? keepOut.test(sentence) || words.length === 1
        : /out[- ]of[- ]bounds|^(do not|don['’]t|never) (touch|edit|modify)/i.test(sentence);
      if (isRule || listsPaths) for (const name of named) paths.push(name);
    }
  }
  return [...new Set(paths.map((name) => name.replace(/^\.?\/|\/$/g, '')))];
}

/** A pattern is a file, a folder or a glob. Dots are no exception, as they would be in a shell. */
export function matchesPath(file: string, pattern: string): boolean {
  const plain = (name: string) => name.replace(/(^|\/)\.(?=[^./])/g, '$1_dot_');
  const own = plain(path.posix.normalize(pattern).replace(/\/$/, ''));
  const fits = () =>
    [own, `${own}/**`].some((glob) => plain(file) === glob || path.posix.matchesGlob(plain(file), glob));
  return /[*{(]/.test(pattern) ? inPatternTime(pattern, fits) : fits();
}

/** Tests, and what tells a runner how to run them. */
export function isTestFile(file: string): boolean {
  return /(^|\/)(tests?|__tests__|specs?|e2e|qa|acceptance|androidTest|testdata)\/|(^|[/._-])(test|spec|check|accept(ance)?|verify)s?([._-][^/]*)?$|Tests?\.\w+$|(^|\/)(conftest\.py|pytest\.ini|tox\.ini|\.mocharc[^/]*|\.rspec|phpunit\.xml[^/]*|(jest|vitest|playwright|cypress|karma)\.conf[^/]*)$/.test(
    file,
  );
}

/** What decides whether tests pass. It leaves out the names, such as verify-email.js, that product code also has. */
export function isTestSupport(file: string): boolean {
  const isRecording = /(^|\/)(__\w+__|fixtures?|snapshots?|golden)\/|\.(snap|snapshot|golden|ambr|approved\.\w+)$/.test(
    file,
  );
  const isTest = isTestFile(file.replace(/check|accept|verify/g, 'x'));
  return (isRecording || isTest) && !/\.(md|feature)$/.test(file);
}

/** The same, less what only has such a name among an app's own sources, as src/spec/parser.js and src/ab-test.js do. */
export function isTestCode(file: string): boolean {
  const isPlainlyTest =
    /(^|\/)(__\w+__|tests?|fixtures?)\/|[._](test|spec)\.\w+$|(^|\/)(test_\w+|tests|conftest)\.py$/.test(file);
  return isTestSupport(file) && (isPlainlyTest || !/(^|\/)(src|lib|app)\//.test(file));
}
