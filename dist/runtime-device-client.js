import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import "./bundler-helpers.js";

// src/runtime/device/client.ts
async function send(server, method, path, body) {
  const { url, timeoutMs, place } = server;
  const signal = AbortSignal.timeout(timeoutMs);
  let response;
  let text;
  try {
    response = await fetch(url.replace(/\/$/, "") + path, {
      method,
      signal,
      redirect: "error",
      ...body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } }
    });
    text = await response.text();
  } catch (error2) {
    const reason = signal.aborted ? `did not answer in ${formatDuration(timeoutMs)}. Raise "mobile.timeout" for a slow device` : 'cannot be reached. Start it with `appium`, or correct "mobile.server"';
    const log = [messageOf(error2 instanceof Error ? error2.cause ?? error2 : error2)];
    throw new BlockedError("device", `The Appium server at ${url} ${reason}.`, { place, log });
  }
  const answer = parsed(text);
  if (!answer)
    throw new BlockedError(
      "device",
      `The Appium server at ${url} answered ${response.status}, and not in WebDriver's form. Check "mobile.server".`,
      { place }
    );
  if (response.ok) return answer.value;
  const { error = "unknown error", message = "" } = answer.value ?? {};
  throw Object.assign(new Error(`Appium answered "${error}": ${message}`), { name: error });
}
function parsed(text) {
  try {
    const json = JSON.parse(text);
    return "value" in json ? json : void 0;
  } catch {
    return void 0;
  }
}
var Client = class _Client {
  capabilities;
  #server;
  #path;
  constructor(server, id, capabilities) {
    this.#server = server;
    this.#path = `/session/${encodeURIComponent(id)}`;
    this.capabilities = capabilities;
  }
  static async start(server, wanted) {
    try {
      const body = { capabilities: { alwaysMatch: wanted, firstMatch: [{}] } };
      const session = await send(server, "POST", "/session", body);
      if (!session?.sessionId) throw new Error("Its answer names no session");
      return new _Client(server, session.sessionId, session.capabilities ?? {});
    } catch (error) {
      if (error instanceof BlockedError) throw error;
      const [first, ...log] = messageOf(error).split("\n");
      const reason = `The Appium server at ${server.url} refused the session. ${first}`;
      throw new BlockedError("device", reason, { place: server.place, log: log.slice(0, 10) });
    }
  }
  getPageSource = () => this.#send("GET", "/source");
  takeScreenshot = () => this.#send("GET", "/screenshot");
  findElements = (using, value) => this.#send("POST", "/elements", { using, value });
  elementClick = (id) => this.#send("POST", `/element/${id}/click`, {});
  elementClear = (id) => this.#send("POST", `/element/${id}/clear`, {});
  elementSendKeys = (id, text) => this.#send("POST", `/element/${id}/value`, { text });
  getElementText = (id) => this.#send("GET", `/element/${id}/text`);
  performActions = (actions) => this.#send("POST", "/actions", { actions });
  executeScript = (script, args) => this.#send("POST", "/execute/sync", { script, args });
  back = () => this.#send("POST", "/back", {});
  deleteSession = () => this.#send("DELETE", "");
  #send(method, path, body) {
    return send(this.#server, method, this.#path + path, body);
  }
};
export {
  Client
};
