import {
  BlockedError
} from "./core-errors.js";

// src/memory/state.ts
import { createHmac, hash } from "node:crypto";
var stateFile = "state.json";
var TamperedError = class extends BlockedError {
};
var digest = (value) => hash("sha256", JSON.stringify(value));
var link = (previous, { hash: _, ...run }) => digest([previous, run]);
var sign = (key, head) => createHmac("sha256", key).update(head).digest("hex");
function parseState(text, name, { key, adopt }) {
  const remedy = "Restore it, or remove it to start a new baseline.";
  let state;
  try {
    state = JSON.parse(text);
  } catch {
    throw new BlockedError("state", `The state in ${name} is corrupt or truncated. ${remedy}`);
  }
  const format = state?.format;
  if (typeof format === "number" && format > 1)
    throw new BlockedError("state", `The state in ${name} has format ${format}, which needs a newer proofgate.`);
  if (format !== 1 || !Array.isArray(state.history) || !state.ledger)
    throw new BlockedError("state", `The state in ${name} is corrupt: it is not a proofgate state. ${remedy}`);
  const tampered = (what) => new TamperedError("state", `The state in ${name} was tampered with: ${what}. ${remedy}`);
  let head = "";
  for (const [index, run] of state.history.entries()) {
    head = link(head, run ?? {});
    if (run?.hash !== head) throw tampered(`run ${index + 1} does not follow from the runs before it`);
  }
  if (state.history.at(-1)?.ledger !== digest(state.ledger))
    throw tampered("its ledger is not the one that its last run left");
  if (key && state.signature !== sign(key, head) && adopt !== head)
    throw new TamperedError(
      "state",
      `The state in ${name} is not signed with this key. If the key is new and you trust the state, set "state.adopt" to ${head}.`
    );
  return state;
}
function linkRun(previous, run) {
  return { ...run, hash: link(previous?.hash ?? "", run) };
}
function withRun(earlier, ledger, run, key) {
  const entry = linkRun(earlier?.history.at(-1), { ...run, ledger: digest(ledger) });
  const history = [...earlier?.history ?? [], entry];
  return { format: 1, ledger, history, ...key && { signature: sign(key, entry.hash) } };
}
function printState({ format, ledger, history, signature }) {
  const lines = (items) => `[
${items.map((item) => JSON.stringify(item)).join(",\n")}
]`;
  const parts = Object.entries(ledger).filter(([, value]) => value !== void 0).map(([name, value]) => `"${name}":${Array.isArray(value) ? lines(value) : JSON.stringify(value)}`);
  const signed = signature ? `,
"signature":"${signature}"` : "";
  return `{"format":${format},
"history":${lines(history)},
"ledger":{
${parts.join(",\n")}
}${signed}}
`;
}

export {
  stateFile,
  TamperedError,
  digest,
  parseState,
  withRun,
  printState
};
