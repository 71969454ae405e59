import { BlockedError, messageOf } from '../core/errors.ts';
import { oneLine, shorten } from '../core/text/wording.ts';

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

export function modelFailure(error: unknown, model: string): ModelError {
  const { status, errorCode } = error as { status?: number; errorCode?: string };
  const said = shorten(oneLine(messageOf(error)), 300);
  if (status === 402 || outOfCredit.test(`${said} ${errorCode}`)) {
    return new ModelError(`The model's account is out of credit or at its spend limit: ${said}`, true);
  }
  if (status === 401 || status === 403)
    return new ModelError(`The model's key was refused. Check ANTHROPIC_API_KEY: ${said}`, true);
  if (status === 404)
    return new ModelError(`The model "${model}" was not found. Check its name and ANTHROPIC_BASE_URL: ${said}`, true);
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
