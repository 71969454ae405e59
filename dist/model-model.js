import {
  ModelError,
  abnormalStop,
  modelFailure
} from "./model-failure.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/model/anthropic-format.ts
var maxAnswerTokens = 16e3;
var cached = { type: "ephemeral" };
function requestBody(model, request) {
  const { system, tools, messages, answerSchema: schema } = request;
  return {
    model,
    max_tokens: maxAnswerTokens,
    tools: tools?.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: "object" }
    })),
    // The API refuses a message with nothing in it.
    messages: messages.map(messageParam).filter(({ content }) => content.length > 0),
    // Caching a conversation that has no next turn would only cost more.
    ...schema ? { output_config: { format: { type: "json_schema", schema } } } : { cache_control: cached },
    system: system.map((text) => ({ type: "text", text, cache_control: cached }))
  };
}
function messageParam(message) {
  if (message.role === "model") return { role: "assistant", content: message.original };
  const { content } = message;
  return { role: "user", content: typeof content === "string" ? content : content.map(blockParam) };
}
function blockParam(block) {
  if (block.type !== "tool-result") return contentParam(block);
  return {
    type: "tool_result",
    tool_use_id: block.call,
    content: block.content.map(contentParam),
    is_error: block.isError
  };
}
function contentParam(content) {
  if (content.type === "text") return content;
  return { type: "image", source: { type: "base64", media_type: "image/png", data: content.png.toString("base64") } };
}
function modelMessage(blocks) {
  return {
    role: "model",
    text: blocks.map((block) => block.type === "text" ? block.text : "").join(""),
    calls: blocks.filter((block) => block.type === "tool_use").map(({ id, name, input }) => ({ id, name, input })),
    original: blocks
  };
}

// src/model/steady-fetch.ts
var longestWaitSeconds = 120;
var steadyFetch = async (address, request) => {
  const response = await fetch(address, request);
  const body = await response.arrayBuffer();
  const headers = new Headers(response.headers);
  if (Number(headers.get("retry-after")) > longestWaitSeconds) headers.set("x-should-retry", "false");
  return new Response(body.byteLength ? body : null, { status: response.status, headers });
};

// src/model/usage.ts
var prices = {
  "claude-haiku-5-5": [0.1, 0.5, 0.1],
  "claude-haiku-4-5": [1, 5, 0.1],
  "claude-sonnet-5-6": [2, 10, 0.1],
  "claude-opus-5-6": [4, 20, 0.05],
  "claude-opus-5-5": [4, 20, 0.05],
  "claude-fable-5-2": [8, 40, 0.1]
};
var cacheWriteFactor = 1.25;
function noUsage() {
  return {
    modelCalls: 0,
    inputTokens: 0,
    outputTokens: 0,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    estimatedCostUsd: 0
  };
}
function totalTokens({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }) {
  return inputTokens + outputTokens + cacheReadTokens + cacheWriteTokens;
}
function estimatedCost(model, usage) {
  const [input, output, cacheRead] = prices[model.replace(/-\d{8}$/, "")] ?? [];
  if (input === void 0 || output === void 0 || cacheRead === void 0) return null;
  const read = usage.inputTokens + usage.cacheWriteTokens * cacheWriteFactor + usage.cacheReadTokens * cacheRead;
  return Math.round(read * input + usage.outputTokens * output) / 1e6;
}

// src/model/model.ts
var Model = class {
  name;
  usage = noUsage();
  #settings;
  #credentials;
  #signal;
  #client;
  #waitedMs = 0;
  #lastingFailure;
  constructor(settings, choice, signal) {
    const apiKey = choice.key || process.env.ANTHROPIC_API_KEY || null;
    this.#credentials = { apiKey, authToken: apiKey ? null : process.env.ANTHROPIC_AUTH_TOKEN || null };
    this.name = choice.name || settings.name;
    this.#settings = settings;
    this.#signal = signal;
  }
  get hasKey() {
    return this.#credentials.apiKey !== null || this.#credentials.authToken !== null;
  }
  get maxTurns() {
    return this.#settings["max-turns"];
  }
  /** Throws if no call can be made, so that nobody boots an app to find that out. */
  checkUsable() {
    const { "max-tokens": maxTokens, timeout } = this.#settings;
    if (!this.hasKey) throw new ModelError("There is no model key. Set ANTHROPIC_API_KEY.", true);
    if (this.#lastingFailure) throw this.#lastingFailure;
    if (totalTokens(this.usage) >= maxTokens)
      throw new ModelError(`The model's budget of ${maxTokens} tokens is spent. Raise "model.max-tokens".`, true);
    if (this.#waitedMs >= timeout)
      throw new ModelError(`The model's budget of ${formatDuration(timeout)} is spent. Raise "model.timeout".`, true);
  }
  /** An answer that ended normally. Anything else is a ModelError. */
  async ask(request) {
    this.checkUsable();
    const message = await this.#send(request);
    const { usage, content, stop_reason: stop, stop_details: details } = message;
    this.usage.inputTokens += usage?.input_tokens ?? 0;
    this.usage.outputTokens += usage?.output_tokens ?? 0;
    this.usage.cacheReadTokens += usage?.cache_read_input_tokens ?? 0;
    this.usage.cacheWriteTokens += usage?.cache_creation_input_tokens ?? 0;
    this.usage.estimatedCostUsd = estimatedCost(this.name, this.usage);
    if (!Array.isArray(content))
      throw new ModelError("What answered at ANTHROPIC_BASE_URL is not the Messages API.", true);
    const goesOn = !request.answerSchema && (stop === "tool_use" || stop === "pause_turn");
    if (stop !== "end_turn" && !goesOn) throw abnormalStop(stop, details?.category);
    return modelMessage(content);
  }
  async #send(request) {
    const baseURL = process.env.ANTHROPIC_BASE_URL || "https://api.anthropic.com";
    this.#client ??= import("./vendor/anthropic-ai-sdk.js").then(
      ({ default: Client }) => new Client({ ...this.#credentials, baseURL, fetch: steadyFetch, logLevel: "off" })
    );
    const client = await this.#client;
    const started = performance.now();
    const deadline = AbortSignal.timeout(Math.ceil(this.#settings.timeout - this.#waitedMs));
    this.usage.modelCalls++;
    try {
      const signal = AbortSignal.any([this.#signal, deadline]);
      return await client.messages.create(requestBody(this.name, request), { signal }) ?? {};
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
};

export {
  Model
};
