import {
  MailStore
} from "./runtime-mail-mail-store.js";
import {
  send,
  toWire
} from "./runtime-http-send.js";
import "./runtime-http-body.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./core-observation.js";
import "./core-text-wording.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/runtime/mail/mailpit.ts
var pageSize = 50;
var timeoutMs = 5e3;
var addresses = (list) => (list ?? []).map(({ Address }) => Address.toLowerCase());
function readListing(page) {
  const { messages } = JSON.parse(page.toString()) ?? {};
  if (Array.isArray(messages) && messages.every((message) => typeof message?.ID === "string")) return messages;
  throw new SyntaxError("No list of messages");
}
var Mailpit = class {
  deliveries = [];
  /** When the last mail was first seen, as `performance.now()`. */
  lastDeliveryAt = 0;
  #address;
  #place;
  #signal;
  #store = new MailStore();
  /** Ids and not times, since its clock is not ours. */
  #known;
  #queue = Promise.resolve();
  constructor(address, place, signal) {
    this.#address = address.replace(/\/$/, "");
    this.#place = place;
    this.#signal = signal;
  }
  /** Brings `deliveries` up to date, or throws a BlockedError. */
  refresh() {
    const done = this.#queue.then(() => this.#refresh());
    this.#queue = done.catch(() => {
    });
    return done;
  }
  async #refresh() {
    try {
      const unknown = await this.#unknown();
      this.#known ??= new Set(unknown.splice(0).map(({ ID }) => ID));
      for (const message of unknown) {
        const raw = await this.#get(`message/${encodeURIComponent(message.ID)}/raw`);
        this.deliveries.push(deliveryOf(message, raw, this.#store));
        this.#known.add(message.ID);
        this.lastDeliveryAt = performance.now();
      }
    } catch (error) {
      const problem = error instanceof SyntaxError ? "its answer is not a list of mail" : messageOf(error);
      throw new BlockedError(
        "inbox",
        `Mailpit at ${this.#address} cannot be read: ${problem}. Start it, or correct "inbox".`,
        {
          place: this.#place
        }
      );
    }
  }
  /** Oldest first, where Mailpit lists the newest first. */
  async #unknown() {
    const found = /* @__PURE__ */ new Map();
    for (let start = 0; ; start += pageSize) {
      const page = await this.#get(`messages?start=${start}&limit=${pageSize}`);
      const unknown = readListing(page).filter(({ ID }) => !this.#known?.has(ID));
      const before = found.size;
      for (const message of unknown) found.set(message.ID, message);
      if (unknown.length < pageSize || found.size === before) return [...found.values()].reverse();
    }
  }
  async #get(path) {
    const wire = toWire({ method: "GET", url: `${this.#address}/api/v1/${path}`, headers: [] });
    const answer = await send(wire, { timeoutMs, signal: this.#signal });
    if (!answer.response) throw new Error(answer.failure);
    const { status, incomplete } = answer.response;
    if (status !== 200 || incomplete) throw new Error(incomplete ?? `it answered ${status}`);
    return answer.content;
  }
};
function deliveryOf({ To, Cc, Bcc }, raw, store) {
  const [head = ""] = raw.toString("utf8", 0, 65536).split(/\r?\n\r?\n/, 1);
  const received = /^Received:.*(\r?\n[ \t].*)*/im.exec(head)?.[0] ?? "";
  const first = /\bfor <([^<>]+)>/.exec(received)?.[1]?.toLowerCase();
  const [named, hidden] = [[...addresses(To), ...addresses(Cc)], addresses(Bcc)];
  const isDiverted = first !== void 0 && !named.includes(first);
  const recipients = [...new Set(isDiverted ? [first, ...hidden] : [...named, ...hidden])];
  return {
    recipients,
    doubtful: named.filter((address) => !recipients.includes(address)),
    open: store.keep(raw, recipients)
  };
}
export {
  Mailpit
};
