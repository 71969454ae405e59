/** Scores each class that is among the labels. An answer of no class, or of another, is a miss for its own label. */
export function f1Scores(pairs) {
  const classes = [...new Set(pairs.map(({ label }) => label))].sort().map((name) => {
    const support = pairs.filter(({ label }) => label === name).length;
    const answered = pairs.filter(({ answer }) => answer === name);
    const right = answered.filter(({ label }) => label === name).length;
    const precision = answered.length ? right / answered.length : 0;
    return { name, support, precision, recall: right / support, f1: (2 * right) / (support + answered.length) };
  });
  return { classes, macroF1: classes.reduce((sum, { f1 }) => sum + f1, 0) / classes.length };
}
