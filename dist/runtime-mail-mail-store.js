import {
  listOf
} from "./core-text-wording.js";
import {
  BlockedError
} from "./core-errors.js";

// src/runtime/mail/mail-store.ts
var maxMailBytes = 64 * 1024 * 1024;
var maxStoredBytes = 256 * 1024 * 1024;
var MailStore = class {
  /** Oldest first. */
  #stored = /* @__PURE__ */ new Set();
  #bytes = 0;
  /** Gives the function that opens the mail. One that was too large to take has no `raw`. */
  keep(raw, recipients) {
    const why = raw ? "over 256 MiB of mail came after it" : "it is over 64 MiB";
    const own = { raw };
    this.#add(own);
    return async () => {
      const content = own.raw;
      if (!content)
        throw new BlockedError("limit", `A mail to ${listOf(recipients)} came, and cannot be read: ${why}.`);
      own.parsed ??= import("./runtime-mail-parse-mail.js").then(({ parseMail }) => parseMail(content, recipients));
      return own.parsed;
    };
  }
  #add(mail) {
    this.#stored.add(mail);
    this.#bytes += mail.raw?.length ?? 0;
    for (const oldest of this.#stored) {
      if (this.#bytes - (oldest.raw?.length ?? 0) <= maxStoredBytes) return;
      this.#bytes -= oldest.raw?.length ?? 0;
      oldest.raw = oldest.parsed = void 0;
      this.#stored.delete(oldest);
    }
  }
};

export {
  maxMailBytes,
  MailStore
};
