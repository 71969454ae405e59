// src/core/exit-code.ts
var exitCode = {
  ok: 0,
  fail: 1,
  badInput: 2,
  blocked: 3,
  neverRan: 4,
  stale: 5,
  tampered: 6,
  bug: 70
};
function exitCodeOf(verdict) {
  if (verdict === "pass" || verdict === "pass-with-risks") return exitCode.ok;
  return verdict === "fail" ? exitCode.fail : exitCode.blocked;
}

export {
  exitCode,
  exitCodeOf
};
