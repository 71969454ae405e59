import {
  ModelError,
  abnormalStop,
  modelFailure
} from "./model-failure.js";
import {
  chosenProvider
} from "./core-system-model-provider.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/model/anthropic-format.ts
var maxAnswerTokens = 16e3;
var cached = { type: "ephemeral" };
function requestBody(service, model, request) {
  const { system, tools, answerSchema: schema } = request;
  const messages = request.messages.map(messageParam).filter(({ content }) => content.length > 0);
  const caching = service.cachesByItself ? { cache_control: cached } : { messages: withLastBlockCached(messages) };
  return {
    model: service.idOf(model),
    max_tokens: maxAnswerTokens,
    tools: tools?.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: "object" }
    })),
    messages,
    // Caching a conversation that has no next turn would only cost more.
    ...schema ? { output_config: { format: { type: "json_schema", schema } } } : caching,
    system: system.map((text) => ({ type: "text", text, cache_control: cached }))
  };
}
function withLastBlockCached(messages) {
  const last = messages.at(-1);
  if (last?.role !== "user") return messages;
  const blocks = typeof last.content === "string" ? [{ type: "text", text: last.content }] : last.content;
  const content = blocks.map((block) => block === blocks.at(-1) ? { ...block, cache_control: cached } : block);
  return messages.with(-1, { ...last, content });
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
var outageInStream = /^event: error\r?\ndata: (.*"(?:overloaded|api)_error".*)/m;
var steadyFetch = async (address, request) => {
  const response = await throughProxy(address, request);
  const body = Buffer.from(await response.arrayBuffer());
  const headers = new Headers(response.headers);
  if (Number(headers.get("retry-after")) > longestWaitSeconds) headers.set("x-should-retry", "false");
  const [, outage] = outageInStream.exec(body.toString()) ?? [];
  if (outage) return new Response(outage, { status: 529, headers });
  return new Response(body.length ? body : null, { status: response.status, headers });
};
var throughProxy = async (address, request) => {
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return fetch(address, request);
  const [{ HttpClient }, undici] = await Promise.all([import("./vendor/actions-http-client.js"), import("./vendor/undici.js")]);
  const dispatcher = new HttpClient().getAgentDispatcher(String(address));
  return undici.fetch(address, { ...request, dispatcher });
};

// src/model/providers.ts
var common = { fetch: steadyFetch, logLevel: "off" };
var services = {
  anthropic: {
    async connect(credentials) {
      const { default: Anthropic } = await import("./vendor/anthropic-ai-sdk.js");
      const baseURL = process.env.ANTHROPIC_BASE_URL || "https://api.anthropic.com";
      return new Anthropic({ ...common, ...credentials, baseURL });
    },
    idOf: (model) => model,
    cachesByItself: true,
    addressVariable: "ANTHROPIC_BASE_URL",
    credentialsToCheck: "ANTHROPIC_API_KEY",
    placeToCheck: "ANTHROPIC_BASE_URL"
  },
  bedrock: {
    async connect() {
      const { AnthropicBedrock } = await import("./vendor/anthropic-ai-bedrock-sdk.js");
      return new AnthropicBedrock(common);
    },
    idOf: (model) => model.startsWith("claude-") ? `global.anthropic.${model}` : model,
    cachesByItself: false,
    addressVariable: "ANTHROPIC_BEDROCK_BASE_URL",
    credentialsToCheck: 'the AWS credentials, which need "bedrock:InvokeModelWithResponseStream" on this model',
    placeToCheck: "AWS_REGION"
  },
  vertex: {
    async connect() {
      const { AnthropicVertex } = await import("./vendor/anthropic-ai-vertex-sdk.js");
      const { CLOUD_ML_REGION: region, CLOUDSDK_AUTH_ACCESS_TOKEN: token } = process.env;
      return new AnthropicVertex({ ...common, region: region || "global", authClient: token ? bearer(token) : null });
    },
    idOf: (model) => model,
    cachesByItself: false,
    addressVariable: "ANTHROPIC_VERTEX_BASE_URL",
    credentialsToCheck: 'the Google credentials, which need the role "Vertex AI User"',
    placeToCheck: "CLOUD_ML_REGION and ANTHROPIC_VERTEX_PROJECT_ID"
  }
};
function bearer(token) {
  const getRequestHeaders = async () => new Headers({ authorization: `Bearer ${token}` });
  return { getRequestHeaders };
}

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
  const [input, output, cacheRead] = prices[model.replace(/^global\.anthropic\.|[-@]\d{8}$/g, "")] ?? [];
  if (input === void 0 || output === void 0 || cacheRead === void 0) return null;
  const read = usage.inputTokens + usage.cacheWriteTokens * cacheWriteFactor + usage.cacheReadTokens * cacheRead;
  return Math.round(read * input + usage.outputTokens * output) / 1e6;
}

// src/model/model.ts
var Model = class {
  name;
  provider = chosenProvider();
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
  /** A cloud's credentials can come from many places, so choosing it is taken to say that there are some. */
  get hasKey() {
    return this.provider !== "anthropic" || this.#credentials.apiKey !== null || this.#credentials.authToken !== null;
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
    if (this.#waitedMs >= timeout) throw this.#outOfTime();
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
    const goesOn = !request.answerSchema && (stop === "tool_use" || stop === "pause_turn");
    if (stop !== "end_turn" && !goesOn) throw abnormalStop(stop, details?.category);
    return modelMessage(content);
  }
  async #send(request) {
    const service = services[this.provider];
    this.#client ??= service.connect(this.#credentials);
    const client = await this.#client;
    const started = performance.now();
    const deadline = AbortSignal.timeout(Math.ceil(this.#settings.timeout - this.#waitedMs));
    this.usage.modelCalls++;
    const signal = AbortSignal.any([this.#signal, deadline]);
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
  #outOfTime() {
    const budget = formatDuration(this.#settings.timeout);
    return new ModelError(`The model's budget of ${budget} is spent. Raise "model.timeout".`, true);
  }
  #failureOf(error, response) {
    const service = services[this.provider];
    if (response && !response.headers.get("content-type")?.startsWith("text/event-stream"))
      return new ModelError(`What answered at ${service.addressVariable} is not the Messages API.`, true);
    return modelFailure(error, this.name, service);
  }
};

export {
  Model
};
