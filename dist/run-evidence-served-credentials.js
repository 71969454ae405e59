import {
  credentialsIn
} from "./run-evidence-credentials.js";
import {
  inTime
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/run/evidence/served-credentials.ts
var patienceMs = 5e3;
var searchedScripts = /* @__PURE__ */ new WeakMap();
async function servedCredentials({ state, environment, run, sent }, calls) {
  const known = searchedScripts.get(environment) ?? /* @__PURE__ */ new Map();
  searchedScripts.set(environment, known);
  const found = /* @__PURE__ */ new Map();
  for (const { traffic } of state.browsers) {
    for (const entry of traffic.network.filter(({ toApp, type }) => toApp && type === "script")) {
      if (!known.has(entry.url) && !entry.url.includes("/node_modules/")) {
        const { response } = await traffic.exchange(entry, patienceMs);
        if (response?.body)
          known.set(entry.url, await inTime(credentialsIn(response.body, "script.js"), patienceMs, () => []));
      }
      found.set(entry.url, known.get(entry.url) ?? []);
    }
  }
  for (const { url, body } of calls)
    found.set(url, [...found.get(url) ?? [], ...await credentialsIn(body, "answer")]);
  const isEntered = ({ value }) => sent.entered.includes(value) || calls.some((call) => call.sent.includes(value));
  return [...found].flatMap(
    ([url, credentials]) => credentials.filter((one) => !isEntered(one)).map(({ kind, nth, value }) => {
      run.redactor.learn("SECRET", value);
      return { kind, url, nth };
    })
  );
}
export {
  servedCredentials
};
