import {
  inPatternTime
} from "./core-text-pattern-match.js";
import {
  trimEnd
} from "./core-text-wording.js";

// src/spec/change/contract.ts
import path from "node:path";
var guardMark = /[([]guards?[)\]]|^\W*guard\W*:|@guard\b/i;
function stanceOf({ requirements }, { title, covers }) {
  const covered = requirements.filter(({ id }) => covers.some((cover) => cover.id === id));
  if (guardMark.test(title) || covered.length > 0 && covered.every(({ text }) => guardMark.test(text)))
    return "guard";
  return /\bstill\b|\(done when\)$/i.test(title) ? "either" : "red";
}
var keepOut = /out[- ]of[- ]bounds|off[- ]limits|\b(not|never|no|don['’]t|without)\b.{0,20}\b(touch|chang|edit|modif|alter)|\bleave\b.{0,1000}\balone|\b(untouched|unchanged)\b/i;
var pathWord = /^(?=[\w.*@[\]{},/-]*$).*(\/|\*|\.[a-z]\w*$)/i;
var comment = /<!--[\s\S]*?(-->|$)/g;
function pathsOutOfBounds(text) {
  const paths = [];
  let [isAside, listsPaths] = [false, false];
  for (const line of text.replace(comment, (whole, end) => end ? "" : whole).split("\n")) {
    const heading = /^#+\s(.*)/.exec(line)?.[1];
    if (heading !== void 0)
      [isAside, listsPaths] = [/non-?goals?|out[- ]of[- ]scope|constraints?/i.test(heading), keepOut.test(heading)];
    for (const sentence of line.replace(/^\s*([-*+]|\d+[.)])\s+/, "").split(/(?<=[.;])\s+/)) {
      const words = sentence.split(/\s+/).map((word) => trimEnd(word.replace(/^[("'`]+/, ""), /[)"'`,;:.]/)).filter(Boolean);
      const quoted = [...sentence.matchAll(/`([\w.-]+)`/g)].map(([, name = ""]) => name);
      const named = [...words.filter((word) => pathWord.test(word) && /\w/.test(word)), ...quoted];
      const isRule = isAside ? keepOut.test(sentence) || words.length === 1 : /out[- ]of[- ]bounds|^(do not|don['’]t|never) (touch|edit|modify)/i.test(sentence);
      if (isRule || listsPaths) for (const name of named) paths.push(name);
    }
  }
  return [...new Set(paths.map((name) => name.replace(/^\.?\/|\/$/g, "")))];
}
function matchesPath(file, pattern) {
  const plain = (name) => name.replace(/(^|\/)\.(?=[^./])/g, "$1_dot_");
  const own = plain(path.posix.normalize(pattern).replace(/\/$/, ""));
  const fits = () => [own, `${own}/**`].some((glob) => plain(file) === glob || path.posix.matchesGlob(plain(file), glob));
  return /[*{(]/.test(pattern) ? inPatternTime(pattern, fits) : fits();
}
function isTestFile(file) {
  return /(^|\/)(tests?|__tests__|specs?|e2e|qa|acceptance|androidTest|testdata)\/|(^|[/._-])(test|spec|check|accept(ance)?|verify)s?([._-][^/]*)?$|Tests?\.\w+$|(^|\/)(conftest\.py|pytest\.ini|tox\.ini|\.mocharc[^/]*|\.rspec|phpunit\.xml[^/]*|(jest|vitest|playwright|cypress|karma)\.conf[^/]*)$/.test(
    file
  );
}
function isTestSupport(file) {
  const isRecording = /(^|\/)(__\w+__|fixtures?|snapshots?|golden)\/|\.(snap|snapshot|golden|ambr|approved\.\w+)$/.test(
    file
  );
  const isTest = isTestFile(file.replace(/check|accept|verify/g, "x"));
  return (isRecording || isTest) && !/\.(md|feature)$/.test(file);
}
function isTestCode(file) {
  const isPlainlyTest = /(^|\/)(__\w+__|tests?|fixtures?)\/|[._](test|spec)\.\w+$|(^|\/)(test_\w+|tests|conftest)\.py$/.test(file);
  return isTestSupport(file) && (isPlainlyTest || !/(^|\/)(src|lib|app)\//.test(file));
}

export {
  stanceOf,
  pathsOutOfBounds,
  matchesPath,
  isTestFile,
  isTestSupport,
  isTestCode
};
