import type Anthropic from '@anthropic-ai/sdk';
import type { Config } from '../config/load.ts';
import type { Usage } from '../core/result.ts';
import { chosenProvider, type Provider } from '../core/system/model-provider.ts';
import { formatDuration } from '../core/text/duration.ts';
import { modelMessage, requestBody } from './anthropic-format.ts';
import { abnormalStop, ModelError, modelFailure } from './failure.ts';
import type { ModelMessage, ModelRequest } from './messages.ts';
import { type Client, type Credentials, services } from './providers.ts';
import { estimatedCost, noUsage, totalTokens } from './usage.ts';

export interface ModelChoice {
  name?: string;
  /** Otherwise it is read from the environment. */
  key?: string;
}

/** The model for one run, with its caps and what it has used. */
export class Model {
  readonly name: string;
  readonly provider: Provider = chosenProvider();
  readonly usage: Usage = noUsage();
  readonly #settings: Config['model'];
  readonly #credentials: Credentials;
  readonly #signal: AbortSignal;
  #client: Promise<Client> | undefined;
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

  /** A cloud's credentials can come from many places, so choosing it is taken to say that there are some. */
  get hasKey(): boolean {
    return this.provider !== 'anthropic' || this.#credentials.apiKey !== null || this.#credentials.authToken !== null;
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
    if (this.#waitedMs >= timeout) throw this.#outOfTime();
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
    const goesOn = !request.answerSchema && (stop === 'tool_use' || stop === 'pause_turn');
    if (stop !== 'end_turn' && !goesOn) throw abnormalStop(stop, details?.category);
    return modelMessage(content);
  }

  async #send(request: ModelRequest): Promise<Anthropic.Message> {
    const service = services[this.provider];
    this.#client ??= service.connect(this.#credentials);
    const client = await this.#client;
    const started = performance.now();
    const deadline = AbortSignal.timeout(Math.ceil(this.#settings.timeout - this.#waitedMs));
    this.usage.modelCalls++;
    const signal = AbortSignal.any([this.#signal, deadline]);
    // Node's fetch waits 300 s for the headers, and a long answer that is not streamed takes more.
    const stream = client.messages.stream(requestBody(service, this.name, request), { signal });
    try {
      return await stream.finalMessage();
    } catch (error) {
      this.#signal.throwIfAborted();
      const failure = deadline.aborted ? this.#outOfTime() : this.#failureOf(error, stream.response);
      if (failure.lasting) this.#lastingFailure = failure;
      throw failure;
    } finally {
      this.#waitedMs += performance.now() - started;
    }
  }

  #outOfTime(): ModelError {
    const budget = formatDuration(this.#settings.timeout);
    return new ModelError(`The model's budget of ${budget} is spent. Raise "model.timeout".`, true);
  }

  #failureOf(error: unknown, response: Response | null | undefined): ModelError {
    const service = services[this.provider];
    if (response && !response.headers.get('content-type')?.startsWith('text/event-stream'))
      return new ModelError(`What answered at ${service.addressVariable} is not the Messages API.`, true);
    return modelFailure(error, this.name, service);
  }
}
