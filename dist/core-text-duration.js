// src/core/text/duration.ts
var unitMs = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5 };
function parseDuration(text) {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(text.toLowerCase()) ?? [];
  const factor = unitMs[unit];
  return factor === void 0 ? void 0 : Math.round(Number(amount) * factor);
}
function formatDuration(ms) {
  return ms < 1e3 ? `${Math.round(ms)}ms` : `${Math.round(ms / 100) / 10}s`;
}
function formatAge(ms) {
  const [unit = "ms", size = 1] = Object.entries(unitMs).findLast(([, length]) => ms >= length) ?? [];
  return `${Math.floor(ms / size)}${unit}`;
}

export {
  parseDuration,
  formatDuration,
  formatAge
};
