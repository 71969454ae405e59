import {
  MailStore,
  maxMailBytes
} from "./probes-mail-store.js";
import "./core-wording.js";
import {
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/probes/inbox.ts
import smtp from "./vendor/smtp-server.js";
var PromptServer = class extends smtp.SMTPServer {
  connect(socket, options) {
    super.connect(socket, options);
    const connection = [...this.connections].at(-1);
    if (!connection) return;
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
  static async start(port, place) {
    const inbox = new _Inbox();
    try {
      await inbox.#listen(port, "127.0.0.1");
    } catch (error) {
      const problem = codeOf(error) === "EADDRINUSE" ? "is already taken" : `cannot be used (${messageOf(error)})`;
      throw new BlockedError(`Port ${port} for the inbox ${problem}. Stop what is using it, or choose another.`, {
        place
      });
    }
    await inbox.#listen(port, "::1").catch(() => {
    });
    return inbox;
  }
  async close() {
    await Promise.all(this.#servers.map((server) => new Promise((resolve) => server.close(resolve))));
  }
  async #listen(port, host) {
    const server = new PromptServer({
      ...{ authOptional: true, allowInsecureAuth: true, disabledCommands: ["STARTTLS"], disableReverseLookup: true },
      ...{ closeTimeout: 50, logger: false, name: "proofgate.test" },
      onAuth: ({ username }, _, done) => done(null, { user: username ?? "anyone" }),
      onData: (stream, { envelope }, done) => {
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
  #deliver(raw, recipients) {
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
