import {
  MailStore,
  maxMailBytes
} from "./runtime-mail-mail-store.js";
import "./core-text-wording.js";
import {
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";
import "./bundler-helpers.js";

// src/runtime/mail/inbox.ts
import smtp from "./vendor/smtp-server.js";
var WatchedServer = class extends smtp.SMTPServer {
  #sockets = /* @__PURE__ */ new Map();
  /** Whether the client of a conversation that has ended said anything. It is then forgotten. */
  hasSpoken(id) {
    const bytes = this.#sockets.get(id)?.bytesRead ?? 0;
    this.#sockets.delete(id);
    return bytes > 0;
  }
  connect(socket, options) {
    super.connect(socket, options);
    const connection = [...this.connections].at(-1);
    if (!connection) return;
    this.#sockets.set(connection.id, socket);
    connection.connectionReady();
    connection.connectionReady = () => {
    };
  }
};
var Inbox = class _Inbox {
  deliveries = [];
  /** When the last mail came, as `performance.now()`. */
  lastDeliveryAt = 0;
  #store = new MailStore();
  #servers = [];
  /** The ids of the conversations that have delivered a mail. */
  #fruitful = /* @__PURE__ */ new Set();
  #offersTls = false;
  /** The last one, unless a mail has come since: a sender may try the server before it sends. */
  refusal;
  static async start(port, place, offersTls) {
    const inbox = new _Inbox();
    inbox.offerTls(offersTls);
    try {
      await inbox.#listen(port, "127.0.0.1");
    } catch (error) {
      const problem = codeOf(error) === "EADDRINUSE" ? "is already taken" : `cannot be used (${messageOf(error)})`;
      throw new BlockedError(
        "inbox",
        `Port ${port} for the inbox ${problem}. Stop what is using it, or choose another.`,
        {
          place
        }
      );
    }
    await inbox.#listen(port, "::1").catch(() => {
    });
    return inbox;
  }
  /** STARTTLS is always obeyed. This is whether the greeting names it. */
  offerTls(offers) {
    this.#offersTls = offers;
    for (const server of this.#servers) server.options.hideSTARTTLS = !offers;
  }
  async close() {
    await Promise.all(this.#servers.map((server) => new Promise((resolve) => server.close(resolve))));
  }
  async #listen(port, host) {
    const server = new WatchedServer({
      authOptional: true,
      allowInsecureAuth: true,
      hideSTARTTLS: !this.#offersTls,
      disableReverseLookup: true,
      closeTimeout: 50,
      logger: false,
      name: "proofgate.test",
      onAuth: ({ username }, _, done) => done(null, { user: username ?? "anyone" }),
      onClose: (session) => this.#noteEnd(session, server.hasSpoken(session.id)),
      onData: (stream, { envelope, id }, done) => {
        this.#fruitful.add(id);
        const chunks = [];
        let bytes = 0;
        stream.on("data", (chunk) => {
          bytes += chunk.length;
          if (bytes <= maxMailBytes) chunks.push(chunk);
        });
        stream.on("end", () => {
          this.#deliver(
            bytes <= maxMailBytes ? Buffer.concat(chunks) : void 0,
            envelope.rcptTo.map(({ address }) => address)
          );
          done();
        });
      }
    });
    await new Promise((resolve, reject) => server.on("error", reject).listen(port, host, resolve));
    this.#servers.push(server);
  }
  #noteEnd({ id, user, envelope, openingCommand, secure }, spoke) {
    const namedSender = Boolean(envelope?.mailFrom);
    if (this.#fruitful.delete(id) || !spoke || user && !namedSender) return;
    const at = performance.now();
    if (namedSender || !(secure || openingCommand === "EHLO")) this.refusal = { at, cause: "other" };
    else this.refusal = { at, cause: secure || this.#offersTls ? "certificate" : "no-tls" };
  }
  #deliver(raw, recipients) {
    this.refusal = void 0;
    this.lastDeliveryAt = performance.now();
    this.deliveries.push({
      recipients: recipients.map((address) => address.toLowerCase()),
      open: this.#store.keep(raw, recipients)
    });
  }
};
export {
  Inbox
};
