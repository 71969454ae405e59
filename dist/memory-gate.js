import {
  folderStore
} from "./memory-store.js";
import {
  TamperedError,
  parseState
} from "./memory-state.js";
import {
  isSuiteKey
} from "./core-suite.js";
import {
  count,
  listOf
} from "./core-text-wording.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import {
  BlockedError
} from "./core-errors.js";
import {
  formatAge,
  parseDuration
} from "./core-text-duration.js";

// src/memory/gate.ts
function standingOf({ ledger, history }, freshness) {
  const last = history.at(-1);
  const { findings, scenarios, quarantine, latest } = ledger;
  const open = findings.filter(({ status }) => status === "open");
  const gating = open.filter((finding) => finding.gating);
  const relevant = scenarios.filter(
    ({ spec, last: its }) => latest.specs.includes(spec) || last.commit !== null && its?.commit === last.commit
  );
  const unchecked = relevant.filter(({ last: its }) => its?.unchecked);
  const unknown = latest.specs.filter((name) => !scenarios.some(({ spec }) => spec === name)).map((id) => ({ id }));
  const neverRun = [...relevant.filter(({ last: its }) => !its), ...unknown];
  const say = (items, noun, what) => items.length ? [`${count(items.length, noun)} ${what}: ${listOf(items.map(({ id }) => id))}.`] : [];
  const own = (verdict2) => last.verdict === verdict2 ? latest.reasons : [];
  const causes = [
    ["blocked", own("blocked")],
    ["fail", last.verdict === "fail" ? latest.reasons : say(gating, "finding", "that failed a run, not yet fixed")],
    [
      "blocked",
      say(
        unchecked,
        unchecked.some(({ spec }) => isSuiteKey(spec)) ? "check" : "scenario",
        "that could not be checked when last tried"
      )
    ],
    [
      "blocked",
      say(
        ledger.unproven.filter(({ spec }) => latest.specs.includes(spec)),
        "requirement",
        "with no evidence"
      )
    ],
    [
      "pass-with-risks",
      last.verdict === "pass-with-risks" ? latest.reasons : [
        ...say(open, "finding", "open"),
        ...say(
          quarantine.filter(({ spec }) => !isSuiteKey(spec)),
          "scenario",
          "in quarantine"
        ),
        ...say(
          quarantine.filter(({ spec }) => isSuiteKey(spec)),
          "test",
          "in quarantine"
        ),
        ...say(neverRun, "check", "never run")
      ]
    ]
  ];
  const [verdict, reasons] = causes.find(([, found]) => found.length > 0) ?? [last.verdict, []];
  const current = relevant.filter(({ spec }) => latest.specs.includes(spec));
  const checks = [
    { id: "The last run", last },
    ...current.map(({ id, last: its }) => ({ id: `The last run of ${id}`, last: its }))
  ];
  const stale = checks.map(({ id, last: its }) => its && staleness(id, its, freshness)).find(Boolean);
  return { verdict, reasons, stale: stale ?? null, last };
}
function staleness(what, { at, commit }, wanted) {
  const ageMs = wanted.now - Date.parse(at);
  if (ageMs > wanted.maxAgeMs)
    return `${what} is ${formatAge(ageMs)} old, and ${formatAge(wanted.maxAgeMs)} is allowed.`;
  const [sha, edits] = commit?.split("+") ?? [];
  const [wantedSha, wantedEdits] = wanted.commit?.split("+") ?? [];
  if (wantedSha === void 0) return void 0;
  if (sha?.startsWith(wantedSha))
    return edits && edits !== wantedEdits ? `${what} was of uncommitted edits that are no longer there.` : void 0;
  return `${what} was of ${commit ? `commit ${commit.slice(0, 7)}` : "no commit"}, and not of ${wantedSha.slice(0, 7)}.`;
}

// src/flows/shared/read-memory.ts
async function readMemory(folder, config) {
  const store = folderStore(folder);
  try {
    const text = await store.read();
    if (text !== void 0)
      return parseState(text, store.name, { key: process.env.PROOFGATE_STATE_KEY, adopt: config.state.adopt });
    const reasons = [`There is no ${store.name}. Run "proofgate verify --state" first.`];
    return { status: "never-ran", exitCode: exitCode.neverRan, reasons };
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    const status = error instanceof TamperedError ? "tampered" : "blocked";
    return { status, exitCode: exitCode[status], reasons: [error.message] };
  }
}
function gateAnswer(state, config, { maxAgeMs, commit, failOnRisks }) {
  const freshness = { now: Date.now(), commit, maxAgeMs: maxAgeMs ?? parseDuration(config.state["max-age"]) ?? 0 };
  const { verdict, reasons, stale, last } = standingOf(state, freshness);
  const isRisky = failOnRisks && verdict === "pass-with-risks";
  const signed = process.env.PROOFGATE_STATE_KEY ? "checked" : "not-checked";
  return {
    status: stale ? "stale" : verdict,
    exitCode: stale ? exitCode.stale : exitCodeOf(isRisky ? "fail" : verdict),
    verdict,
    reasons: stale ? [stale] : reasons,
    run: last.run,
    at: last.at,
    commit: last.commit,
    head: last.hash,
    signature: state.signature ? signed : "none"
  };
}

export {
  readMemory,
  gateAnswer
};
