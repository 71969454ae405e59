/**
 * Groups a stage's records by case. A case is a hit only if every run of it was. `titles` names the outcomes that are
 * listed, which includes every miss.
 */
export function tally(cases, records, { hits, titles }) {
  const results = cases.map(({ name, kind, area, about, gap }) => {
    const runs = records.filter((record) => record.name === name);
    return { name, kind, area, about, gap, hit: runs.every(({ outcome }) => hits.includes(outcome)), runs };
  });
  const having = (outcome) => results.filter(({ runs }) => runs.some((run) => run.outcome === outcome));
  const listed = Object.keys(titles).map((outcome) => [outcome, having(outcome).map(({ name }) => name)]);
  return { missed: results.some(({ hit }) => !hit), listed: Object.fromEntries(listed), cases: results };
}

export function shareLine(title, results, hits) {
  const runs = results.flatMap((result) => result.runs);
  const good = runs.filter(({ outcome }) => hits.includes(outcome));
  const cases = `${results.filter(({ hit }) => hit).length} of ${results.length} cases`;
  return results.length ? [`${title}: ${cases} (${good.length} of ${runs.length} runs)`] : [];
}

export function listedLines({ listed, cases }, titles, { withGaps = false } = {}) {
  return Object.entries(listed).flatMap(([outcome, names]) => [
    `${titles[outcome]}: ${names.length}`,
    ...names.flatMap((name) => {
      const { runs, gap } = cases.find((result) => result.name === name);
      const own = runs.filter((run) => run.outcome === outcome);
      return [
        `  ${name}, in ${own.length} of ${runs.length} runs`,
        ...own[0].causes.slice(0, 3).map((cause) => `    ${cause}`),
        ...(gap && withGaps ? [`    The ${gap.in}'s gap: ${gap.why}`] : []),
      ];
    }),
  ]);
}
