import {
  outcomes
} from "./core-validation.js";
import {
  noteIn
} from "./github-marker.js";
import {
  BlockedError
} from "./core-errors.js";

// src/github/issues/validation-note.ts
import { hash } from "node:crypto";
import * as z from "./vendor/zod.js";
var schema = z.object({
  format: z.literal(1),
  outcome: z.enum(outcomes),
  /** Of the text that the outcome is about. */
  digest: z.string(),
  /** A maintainer approved that text. */
  approved: z.boolean().optional(),
  at: z.string(),
  artifactUrl: z.string().optional(),
  /** Paths start at the top of the repository. */
  confirmed: z.object({
    /** The folder of the config, in which `command` runs. */
    folder: z.string(),
    test: z.string(),
    spec: z.string(),
    command: z.string(),
    /** Of each file that the fix must leave alone. */
    hashes: z.record(z.string(), z.string()),
    /** What brought the bug, where a good commit was given. */
    cause: z.object({
      commit: z.string().nullable(),
      hunks: z.array(z.object({ file: z.string(), from: z.number(), to: z.number() }))
    }).optional(),
    pullRequest: z.number().optional()
  }).optional()
});
function digestOf({ title, body }) {
  return hash("sha256", JSON.stringify([title, body.replace(/\r\n?/g, "\n")])).slice(0, 32);
}
function fileHash(text) {
  return hash("sha256", text.replaceAll("\r\n", "\n"));
}
async function ownNote(thread) {
  return parsed(await thread.note("validate"), thread);
}
async function trustedNote(thread) {
  const { repository } = thread;
  const marked = (await thread.comments()).filter(({ body }) => noteIn("validate", body));
  const login = marked.length ? await repository.ownLogin() : void 0;
  const notes = [];
  for (const { author, byBot, body } of marked)
    if (author === login || byBot || await repository.canWrite(author))
      notes.push(parsed(noteIn("validate", body), thread));
  return notes.find((note) => note?.confirmed) ?? notes[0];
}
function parsed(note, { number: number2 }) {
  if (note && "format" in note && Number(note.format) > 1)
    throw new BlockedError("github", `A newer proofgate validated #${number2}. Use that version.`);
  return schema.safeParse(note).data;
}

// src/flows/shared/approval.ts
function commandIn(comment) {
  const [, name, argument] = /^\s*\/proofgate[ \t]+(approve|validate|fix)(?:[ \t]+(\S+)|(?=\s|$))/.exec(comment) ?? [];
  return name ? { name, argument } : void 0;
}
async function standingOf(thread, issue, { validate }, earlier, trigger) {
  const { repository } = thread;
  const { author } = issue;
  if (validate.trusted.some((login) => login.toLowerCase() === author.toLowerCase())) return "trusted";
  if (noteIn("discovery", issue.body) && author === await repository.ownLogin()) return "trusted";
  if (author && await repository.canWrite(author)) return "trusted";
  const digest = digestOf(issue);
  if (earlier?.approved && earlier.digest === digest) return "approved";
  const isUnchanged = earlier?.digest === digest && trigger !== void 0 && digestOf(trigger) === digest;
  for (const comment of await thread.comments()) {
    const command = commandIn(comment.body);
    const isBare = !/^[0-9a-f]{6,}$/.test(command?.argument ?? "");
    const fits = isBare ? isUnchanged && comment.id === trigger?.comment?.id : command?.argument === digest;
    if (command?.name === "approve" && fits && await repository.canWrite(comment.author)) return "approved";
  }
  return "unapproved";
}

export {
  digestOf,
  fileHash,
  ownNote,
  trustedNote,
  commandIn,
  standingOf
};
