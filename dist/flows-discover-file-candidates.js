import {
  candidateIssue
} from "./report-discovery.js";
import {
  sameLabel
} from "./github-issues-issue-thread.js";
import {
  noteIn,
  withMarker
} from "./github-marker.js";

// src/flows/discover/file-candidates.ts
async function fileCandidates(repository, config, candidates, links) {
  if (candidates.length === 0) return;
  const known = await knownIssues(repository, config);
  let room = config.discovery["max-issues"];
  for (const candidate of candidates) {
    const { fingerprint } = candidate;
    const issue = known.get(fingerprint);
    Object.assign(candidate, { issue, filing: issue ? "known" : "held back" });
    if (issue || repository.dryRun || room-- <= 0) continue;
    const { title, body } = candidateIssue(candidate, links);
    const note = { format: 1, fingerprint };
    const { data } = await repository.call(
      "file an issue",
      "issues: write",
      (api, at) => api.rest.issues.create({ ...at, title, body: withMarker("discovery", note, body), request: { retries: 0 } })
    );
    Object.assign(candidate, { issue: data.number, filing: "filed" });
  }
}
async function knownIssues(repository, { labels }) {
  const login = await repository.ownLogin();
  const all = await repository.call(
    "list the issues",
    "issues: read",
    (api, at) => api.paginate(api.rest.issues.listForRepo, { ...at, state: "all", per_page: 100 })
  );
  const known = /* @__PURE__ */ new Map();
  for (const { number, body, user, state, state_reason: why, labels: own, pull_request: pull } of all) {
    const note = noteIn("discovery", body ?? "");
    const isUnreproduced = own.some(
      (label) => sameLabel(typeof label === "string" ? label : label.name ?? "", labels["cannot-reproduce"])
    );
    const stands = state === "open" || isUnreproduced || why === "not_planned" || why === "duplicate";
    if (note && "fingerprint" in note && !pull && stands && (user?.login === login || user?.type === "Bot"))
      known.set(note.fingerprint, number);
  }
  return known;
}

export {
  fileCandidates
};
