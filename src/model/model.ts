import type Anthropic from '@anthropic-ai/sdk';
import type { Config } from '../config/load.ts';
import type { Usage } from '../core/result.ts';
import { formatDuration } from '../core/text/duration.ts';
import { modelMessage, requestBody } from './anthropic-format.ts';
import { abnormalStop, ModelError, modelFailure } from './failure.ts';
import type { ModelMessage, ModelRequest } from './messages.ts';
import { steadyFetch } from './steady-fetch.ts';
import { estimatedCost, noUsage, totalTokens } from './usage.ts';

export interface ModelChoice {
  name?: string;
  /** Otherwise it is read from the environment. */
  key?: string;
}

/** The model for one run, with its caps and what it has used. */
export class Model {
  readonly name: string;
  readonly usage: Usage = noUsage();
  readonly #settings: Config['model'];
  readonly #credentials: { apiKey: string | null; authToken: string | null };
  readonly #signal: AbortSignal;
  #client: Promise<Anthropic> | undefined;
  #waitedMs = 0;
  #lastingFailure: ModelError | undefined;

  constructor(settings: Config['model'], choice: ModelChoice, signal: AbortSignal) {
    // An input that a workflow leaves unset is an empty string. The SDK takes one credential only.
    const apiKey = choice.key || process.env.ANTHROPIC_API_KEY || null;
    this.#credentials = { apiKey, authToken: apiKey ? null : process.env.ANTHROPIC_AUTH_TOKEN || null };
    this.name = choice.name || settings.name;
    this.#settings = settings;
    this.#signal = signal;
  }

  get hasKey(): boolean {
    return this.#credentials.apiKey !== null || this.#credentials.authToken !== null;
  }

  get maxTurns(): number {
    return this.#settings['max-turns'];
  }

  /** Throws if no call can be made, so that nobody boots an app to find that out. */
  checkUsable(): void {
    const { 'max-tokens': maxTokens, timeout } = this.#settings;
    if (!this.hasKey) throw new ModelError('There is no model key. Set ANTHROPIC_API_KEY.', true);
    if (this.#lastingFailure) throw this.#lastingFailure;
    if (totalTokens(this.usage) >= maxTokens)
      throw new ModelError(`The model's budget of ${maxTokens} tokens is spent. Raise "model.max-tokens".`, true);
    if (this.#waitedMs >= timeout)
      throw new ModelError(`The model's budget of ${formatDuration(timeout)} is spent. Raise "model.timeout".`, true);
  }

  /** An answer that ended normally. Anything else is a ModelError. */
  async ask(request: ModelRequest): Promise<ModelMessage> {
    this.checkUsable();
    const message = await this.#send(request);
    const { usage, content, stop_reason: stop, stop_details: details } = message;
    this.usage.inputTokens += usage?.input_tokens ?? 0;
    this.usage.outputTokens += usage?.output_tokens ?? 0;
    this.usage.cacheReadTokens += usage?.cache_read_input_tokens ?? 0;
    this.usage.cacheWriteTokens += usage?.cache_creation_input_tokens ?? 0;
    this.usage.estimatedCostUsd = estimatedCost(this.name, this.usage);
    if (!Array.isArray(content))
      throw new ModelError('What answered at ANTHROPIC_BASE_URL is not the Messages API.', true);
    const goesOn = !request.answerSchema && (stop === 'tool_use' || stop === 'pause_turn');
    if (stop !== 'end_turn' && !goesOn) throw abnormalStop(stop, details?.category);
    return modelMessage(content);
  }

  async #send(request: ModelRequest): Promise<Anthropic.Message> {
    // The address comes from the environment alone. In the config, a pull request could send the key elsewhere.
    const baseURL = process.env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com';
    this.#client ??= import('@anthropic-ai/sdk').then(
      ({ default: Client }) => new Client({ ...this.#credentials, baseURL, fetch: steadyFetch, logLevel: 'off' }),
    );
    const client = await this.#client;
    const started = performance.now();
    const deadline = AbortSignal.timeout(Math.ceil(this.#settings.timeout - this.#waitedMs));
    this.usage.modelCalls++;
    try {
      const signal = AbortSignal.any([this.#signal, deadline]);
      return (await client.messages.create(requestBody(this.name, request), { signal })) ?? {};
    } catch (error) {
      this.#signal.throwIfAborted();
      const spent = `The model's budget of ${formatDuration(this.#settings.timeout)} is spent. Raise "model.timeout".`;
      const failure = deadline.aborted ? new ModelError(spent, true) : modelFailure(error, this.name);
      if (failure.lasting) this.#lastingFailure = failure;
      throw failure;
    } finally {
      this.#waitedMs += performance.now() - started;
    }
  }
}
