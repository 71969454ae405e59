import { BlockedError, messageOf } from '../core/errors.ts';
import { withheldCredentials } from '../core/system/environment-variables.ts';
import { Redactor } from '../core/text/redaction.ts';
import { oneLine, shorten } from '../core/text/wording.ts';
import type { Service } from './providers.ts';

/** The model gave no usable answer. That blocks whatever needed one, and is never a pass or a fail. */
export class ModelError extends BlockedError {
  /** No later call in this run would fare better. */
  readonly lasting: boolean;

  constructor(reason: string, lasting: boolean) {
    super('model', reason);
    this.lasting = lasting;
  }
}

/** Running out of money comes as a 400, a 402 or a 429. */
const outOfCredit = /credit balance|usage limits|billing_error|spend_limit_reached/i;

/** The cloud SDKs report this as a failure to connect. */
const noCredentials = /^Failed to (resolve AWS|acquire Google OAuth) credentials/;

/** AWS quotes a request whose signature it refuses, with the session's token. */
function withoutCredentials(text: string): string {
  const redactor = new Redactor();
  for (const [name, value] of withheldCredentials()) redactor.learn(name, value);
  return redactor.text(text);
}

export function modelFailure(error: unknown, model: string, service: Service): ModelError {
  const { status, errorCode } = error as { status?: number; errorCode?: string };
  const said = shorten(oneLine(withoutCredentials(messageOf(error))), 300);
  if (status === 402 || outOfCredit.test(`${said} ${errorCode}`)) {
    return new ModelError(`The model's account is out of credit or at its spend limit: ${said}`, true);
  }
  if (status === 401 || status === 403)
    return new ModelError(`The model's key was refused. Check ${service.credentialsToCheck}: ${said}`, true);
  if (noCredentials.test(said))
    return new ModelError(
      `The model's provider found no credentials. Check ${service.credentialsToCheck}: ${said}`,
      true,
    );
  if (status === 404)
    return new ModelError(
      `The model "${service.idOf(model)}" was not found. Check its name and ${service.placeToCheck}: ${said}`,
      true,
    );
  if (status === 400 || status === 413) return new ModelError(`The model's API rejected the request: ${said}`, false);
  return new ModelError(`The model could not be reached, or is overloaded. Run again later: ${said}`, true);
}

const stops: Record<string, string> = {
  refusal: 'The model refused to answer',
  max_tokens: "The model's answer was cut off",
  model_context_window_exceeded: 'The conversation grew too long for the model',
  schema_enforcement_failed: "The model's answer was malformed",
};

export function abnormalStop(reason: string | null, category?: string | null): ModelError {
  const what = stops[reason ?? ''] ?? `The model stopped for an unknown reason (${reason})`;
  return new ModelError(`${what}${category ? ` (${category})` : ''}.`, false);
}
