import {
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/probes/inbox.ts
import smtp from "./vendor/smtp-server.js";
var maxMailBytes = 25 * 1024 * 1024;
var Inbox = class _Inbox {
  deliveries = [];
  /** When the last mail came, as `performance.now()`. */
  lastDeliveryAt = 0;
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
    const server = new smtp.SMTPServer({
      ...{ authOptional: true, allowInsecureAuth: true, disabledCommands: ["STARTTLS"], disableReverseLookup: true },
      ...{ size: maxMailBytes, closeTimeout: 50, logger: false, name: "proofgate.test" },
      onAuth: ({ username }, _, done) => done(null, { user: username ?? "anyone" }),
      onData: (stream, { envelope }, done) => {
        const chunks = [];
        stream.on("data", (chunk) => void (stream.sizeExceeded || chunks.push(chunk)));
        stream.on("end", () => {
          if (stream.sizeExceeded)
            return done(Object.assign(new Error("The message is over 25 MiB"), { responseCode: 552 }));
          this.#deliver(
            Buffer.concat(chunks),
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
    let mail;
    this.lastDeliveryAt = performance.now();
    this.deliveries.push({
      recipients: recipients.map((address) => address.toLowerCase()),
      open: () => {
        mail ??= import("./probes-mail.js").then(({ parseMail }) => parseMail(raw, recipients));
        return mail;
      }
    });
  }
};
export {
  Inbox
};
