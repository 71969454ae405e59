// src/judge/triage/likeness.ts
function mostAlikeFirst(issue, others) {
  const own = wordsOf(issue);
  const theirs = others.map((other) => [...wordsOf(other)]);
  const uses = Map.groupBy(theirs.flat(), (word) => word);
  const weight = (words) => words.reduce((sum, word) => sum + Math.log((others.length + 1) / (uses.get(word)?.length ?? 1)) ** 2, 0);
  const likeness = (words = []) => weight(words.filter((word) => own.has(word))) / Math.sqrt(weight(words) || 1);
  return others.map((other, index) => ({ other, score: likeness(theirs[index]) })).sort((a, b) => b.score - a.score).map(({ other }) => other);
}
function wordsOf({ title, body }) {
  return new Set(`${title} ${body.slice(0, 1e3)}`.toLowerCase().match(new RegExp("\\p{sc=Han}|[[\\p{L}\\p{N}]--\\p{sc=Han}]+", "gv")));
}

export {
  mostAlikeFirst
};
