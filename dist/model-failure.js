import {
  Redactor
} from "./core-text-redaction.js";
import {
  withheldCredentials
} from "./core-system-model-provider.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";

// src/model/failure.ts
var ModelError = class extends BlockedError {
  /** No later call in this run would fare better. */
  lasting;
  constructor(reason, lasting) {
    super("model", reason);
    this.lasting = lasting;
  }
};
var outOfCredit = /credit balance|usage limits|billing_error|spend_limit_reached/i;
var noCredentials = /^Failed to (resolve AWS|acquire Google OAuth) credentials/;
function withoutCredentials(text) {
  const redactor = new Redactor();
  for (const [name, value] of withheldCredentials()) redactor.learn(name, value);
  return redactor.text(text);
}
function modelFailure(error, model, service) {
  const { status, errorCode } = error;
  const said = shorten(oneLine(withoutCredentials(messageOf(error))), 300);
  if (status === 402 || outOfCredit.test(`${said} ${errorCode}`)) {
    return new ModelError(`The model's account is out of credit or at its spend limit: ${said}`, true);
  }
  if (status === 401 || status === 403)
    return new ModelError(`The model's key was refused. Check ${service.credentialsToCheck}: ${said}`, true);
  if (noCredentials.test(said))
    return new ModelError(
      `The model's provider found no credentials. Check ${service.credentialsToCheck}: ${said}`,
      true
    );
  if (status === 404)
    return new ModelError(
      `The model "${service.idOf(model)}" was not found. Check its name and ${service.placeToCheck}: ${said}`,
      true
    );
  if (status === 400 || status === 413) return new ModelError(`The model's API rejected the request: ${said}`, false);
  return new ModelError(`The model could not be reached, or is overloaded. Run again later: ${said}`, true);
}
var stops = {
  refusal: "The model refused to answer",
  max_tokens: "The model's answer was cut off",
  model_context_window_exceeded: "The conversation grew too long for the model",
  schema_enforcement_failed: "The model's answer was malformed"
};
function abnormalStop(reason, category) {
  const what = stops[reason ?? ""] ?? `The model stopped for an unknown reason (${reason})`;
  return new ModelError(`${what}${category ? ` (${category})` : ""}.`, false);
}

export {
  ModelError,
  modelFailure,
  abnormalStop
};
