// src/core/memory.ts
var deltas = ["REGRESSED", "NEW", "STILL_OPEN", "RESOLVED"];
var dayMs = 864e5;
function ageInDays(since, now) {
  return Math.max(0, Math.floor((Date.parse(now) - Date.parse(since)) / dayMs));
}
function findScenario(all, { spec, id, title, fingerprint }) {
  const own = all.filter((scenario) => scenario.spec === spec);
  const titled = own.filter((scenario) => scenario.title === title);
  const alike = titled.length ? titled : own.filter((scenario) => scenario.fingerprint === fingerprint);
  const moved = all.find((scenario) => scenario.title === title && scenario.fingerprint === fingerprint);
  return alike.find((scenario) => scenario.id === id) ?? alike[0] ?? (own.length ? void 0 : moved);
}

export {
  deltas,
  dayMs,
  ageInDays,
  findScenario
};
