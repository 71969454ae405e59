// src/flows/validate/outputs.ts
var noOutputs = {
  outcome: null,
  "pull-request": null,
  "pull-request-url": null,
  branch: null,
  test: null,
  handoff: null,
  "artifact-url": null
};
function outputsOf({ note: { outcome, confirmed, artifactUrl }, branch }, repository) {
  const pullRequest = confirmed?.pullRequest;
  return {
    ...noOutputs,
    outcome,
    "pull-request": pullRequest ?? null,
    "pull-request-url": pullRequest ? `${repository.url}/pull/${pullRequest}` : null,
    branch: !repository.dryRun && branch || null,
    test: confirmed?.test ?? null,
    "artifact-url": artifactUrl ?? null
  };
}

export {
  noOutputs,
  outputsOf
};
