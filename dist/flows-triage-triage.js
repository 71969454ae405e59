import {
  loadRules
} from "./spec-triage-rules.js";
import {
  mostAlikeFirst
} from "./judge-triage-likeness.js";
import {
  withoutComments
} from "./github-body-text.js";
import {
  Model
} from "./model-model.js";
import {
  ModelError
} from "./model-failure.js";
import {
  noteIn
} from "./github-marker.js";
import {
  labelFor
} from "./config-issue-loop.js";
import {
  usageLine
} from "./report-model-work.js";
import {
  code,
  paragraphs,
  text
} from "./report-markdown-text.js";
import {
  cut,
  excerpt,
  oneLine,
  printable,
  shorten
} from "./core-text-wording.js";
import {
  packageFile
} from "./core-package-files.js";
import {
  InputError
} from "./core-errors.js";

// src/github/issues/issue-list.ts
var maxPages = { open: 10, closed: 5 };
function issuesOf(repository, state) {
  return repository.call(`list the ${state} issues`, "issues: read", (api, at) => {
    let pages = 0;
    return api.paginate(api.rest.issues.listForRepo, { ...at, state, per_page: 100 }, ({ data }, done) => {
      if (++pages === maxPages[state]) done();
      return data.filter((issue) => !issue.pull_request).map(({ number, title, body, labels, user, author_association: association = "" }) => ({
        number,
        title,
        body: body ?? "",
        labels: labels.map((label) => typeof label === "string" ? label : label.name ?? ""),
        author: user?.login ?? "",
        byMaintainer: ["OWNER", "MEMBER", "COLLABORATOR"].includes(association)
      }));
    });
  });
}

// src/github/issues/triage-note.ts
import * as z from "./vendor/zod.js";
var shape = z.object({
  format: z.literal(1),
  byModel: z.boolean(),
  duplicateOf: z.int().nullable(),
  /** The labels that triage put on, and those that it took off again. */
  added: z.array(z.string()),
  removed: z.array(z.string())
});
async function triageNoteOf(thread) {
  return shape.safeParse(await thread.note("triage")).data;
}

// src/judge/triage/candidates.ts
var maxCandidates = 100;
function candidatesFor(issue, open) {
  const earlier = open.filter(({ number }) => number < issue.number).sort((a, b) => b.number - a.number);
  return mostAlikeFirst(issue, earlier).slice(0, maxCandidates).sort((a, b) => a.number - b.number);
}

// src/core/triage.ts
var kinds = ["bug", "feature", "chore", "docs", "question"];

// src/judge/triage/label-history.ts
var noHistory = {
  author: "",
  open: true,
  labels: [],
  events: [],
  ownLogin: "",
  own: { added: [], removed: [] }
};
function standingOf(name, { author, labels, events, ownLogin, own }) {
  const same = (other) => other?.toLowerCase() === name.toLowerCase();
  const last = events.findLast(({ label }) => same(label));
  if (!labels.some(same)) {
    const byTriage = last?.actor === ownLogin && own.removed.some(same);
    return last?.event === "unlabeled" && !byTriage ? "refused" : "absent";
  }
  if (last?.actor === ownLogin && [...own.added, ...own.removed].some(same)) return "own";
  return last?.actor === author ? "author" : "other";
}

// src/judge/triage/decision.ts
var flags = ["out-of-scope", "duplicate", "needs-info"];
var stockLabels = { feature: "enhancement", docs: "documentation" };
var isGiven = (standing) => standing === "author" || standing === "other";
function decide(sorting, history, policy) {
  const standing = (key) => standingOf(policy.labels[key], history);
  const holds = (key, proposed2) => isGiven(standing(key)) || proposed2 && standing(key) !== "refused";
  const given = kinds.filter((kind2) => namesOf(kind2, policy).some((name) => isGiven(standingOf(name, history))));
  const proposed = sorting.kind && standing(sorting.kind) !== "refused" ? sorting.kind : null;
  const kind = given.find((kind2) => kind2 === proposed) ?? given[0] ?? proposed;
  const inScope = !holds("out-of-scope", sorting.rule !== void 0);
  const duplicate = holds("duplicate", inScope && sorting.duplicateOf !== null);
  const needsInfo = holds("needs-info", inScope && !duplicate && sorting.needsInfo);
  const rule = inScope ? void 0 : sorting.rule;
  const kindLabels = kind && inScope && !given.length ? [kind] : [];
  const raised = { "out-of-scope": !inScope, duplicate, "needs-info": needsInfo };
  const own = [...kindLabels, ...flags.filter((flag) => raised[flag])].filter((key) => !isGiven(standing(key)));
  return {
    by: sorting.by,
    kind,
    kindWasGiven: given.length > 0,
    inScope,
    needsInfo,
    rule,
    duplicateOf: duplicate ? sorting.duplicateOf : null,
    validate: history.open && kind === "bug" && inScope && !duplicate && !needsInfo,
    closing: rule && closingOf(sorting, history, policy),
    own,
    add: own.filter((key) => standing(key) === "absent"),
    remove: [...kinds, ...flags].filter((key) => standing(key) === "own" && !own.includes(key))
  };
}
function closingOf({ doubtful }, history, { close, labels }) {
  if (!close) return "turned-off";
  if (history.events.some(({ event }) => event === "reopened")) return "reopened";
  if (Object.values(labels).some((name) => standingOf(name, history) === "other")) return "taken-up";
  return doubtful ? "doubtful" : "close";
}
function outcomeOfLabels(history, policy, duplicateOf) {
  const isOn = (name) => !["absent", "refused"].includes(standingOf(name, history));
  const kind = kinds.find((kind2) => namesOf(kind2, policy).some(isOn)) ?? null;
  const has = (flag) => isOn(policy.labels[flag]);
  return {
    kind,
    inScope: !has("out-of-scope"),
    needsInfo: has("needs-info"),
    duplicateOf: has("duplicate") ? duplicateOf : null,
    validate: history.open && kind === "bug" && !flags.some(has)
  };
}
function namesOf(kind, { labels }) {
  return [labels[kind], stockLabels[kind]].filter((name) => name !== void 0);
}

// src/judge/triage/sorting.ts
function sortByAnswer(answer, { rules, candidates }, whole) {
  const rule = answer.rule === null ? void 0 : rules?.citable[answer.rule - 1];
  const duplicateOf = candidates.find(({ number }) => number === answer.duplicateOf)?.number ?? null;
  const invented = answer.rule !== null && !rule || duplicateOf !== answer.duplicateOf;
  const { kind, needsInfo } = answer;
  return {
    by: "model",
    kind,
    needsInfo,
    duplicateOf,
    rule: needsInfo ? void 0 : rule,
    doubtful: invented || !whole
  };
}
var discovered = {
  by: "discovery",
  kind: "bug",
  needsInfo: false,
  duplicateOf: null,
  doubtful: false
};
var prefixes = {
  bug: /^(bug( report)?|fix|regression|crash)$/i,
  feature: /^(feat|feature( request)?|enhancement|proposal)$/i,
  chore: /^(chore|refactor|ci|build|deps|test)$/i,
  docs: /^(docs?|documentation)$/i,
  question: /^(question|help|support)$/i
};
var kindNamed = (word) => kinds.find((kind) => prefixes[kind].test(word));
var fields = {
  bug: /^((steps |how )?to reproduce|reproduction|describe the bug|what happened|(expected|actual) behaviou?r)/i,
  feature: /^(is your feature request|describe the (solution|feature)|proposed solution|feature description)/i,
  question: /^(your )?question\b/i
};
var heading = /^(?:#{1,6} +(.+)|\*\*(.+)\*\*:? *)$/gm;
function sortByConvention({ title, body }, by) {
  const [, bracketed, plain] = new RegExp("^\\P{L}*?(?:\\[([^\\]]+)\\]|([a-z][a-z ]*)(?:\\([^)]*\\))?!?[:\uFF1A])", "iu").exec(title) ?? [];
  const prefix = (bracketed ?? plain ?? "").trim();
  const headings = [...body.matchAll(heading)].map(([, hashed, bold]) => hashed ?? bold ?? "");
  const kind = kinds.find((kind2) => prefixes[kind2].test(prefix)) ?? kinds.find((kind2) => headings.some((text2) => fields[kind2]?.test(text2))) ?? null;
  const written = body.replace(heading, "").replace(/_No response_|\[image\]/g, "");
  return { by, kind, needsInfo: kind === "bug" && !new RegExp("\\p{L}", "u").test(written), duplicateOf: null, doubtful: false };
}

// src/judge/triage/examples.ts
var maxExamples = 12;
function kindOfLabel(name, { labels }) {
  const word = (name.split(/[:/]/).at(-1) ?? "").replace(/[^\p{L}]+/gu, " ").trim();
  return kinds.find((kind) => labels[kind].toLowerCase() === name.toLowerCase()) ?? kindNamed(word);
}
function examplesFor(issue, others, policy) {
  const sorted = others.flatMap((other) => {
    const [first, ...rest] = other.labels.flatMap((label) => {
      const kind = kindOfLabel(label, policy);
      return kind ? [{ kind, label }] : [];
    });
    const isItself = issue.number !== void 0 && other.number === issue.number;
    return first && !isItself && rest.every(({ kind }) => kind === first.kind) ? [{ ...other, ...first }] : [];
  });
  return mostAlikeFirst(issue, sorted).slice(0, maxExamples);
}
function isMaintainersLabel({ label, author, byMaintainer }, events) {
  const actor = events.findLast((one) => one.event === "labeled" && one.label === label)?.actor ?? "";
  return !actor.endsWith("[bot]") && (actor !== author || byMaintainer);
}

// src/report/triage-comment.ts
var nouns = {
  bug: "a bug",
  feature: "a feature request",
  chore: "a chore",
  docs: "a documentation issue",
  question: "a question"
};
var closings = {
  close: "It is closed as not planned. If that is wrong, say so here: once reopened, it will not be closed again.",
  "turned-off": "It stays open for a maintainer to decide.",
  reopened: "It stays open, because it was reopened.",
  "taken-up": "It stays open, because someone has already labelled it.",
  doubtful: "It stays open for a maintainer to decide, because this reading is not certain."
};
var conventions = "so only labels, issue forms and title prefixes were read, and nothing is closed";
var sources = {
  model: "Sorted by proofgate, with a model. A label that a person sets or removes wins.",
  "no-key": `proofgate has no model key, ${conventions}.`,
  "model-failed": `proofgate got no usable answer from the model, ${conventions}.`,
  discovery: "Filed by proofgate's own discovery."
};
function triageComment(decision) {
  return paragraphs([...triageFindings(decision), `<sub>${sources[decision.by]}</sub>`]);
}
function triageFindings({ kind, kindWasGiven, inScope, rule, closing, duplicateOf, own }) {
  if (rule && closing)
    return [
      `This looks out of scope. ${code(rule.file)} says:`,
      `> ${text(shorten(rule.text, 1e3))}`,
      closings[closing]
    ];
  if (!inScope) return ["This is labelled as out of scope."];
  const wanted = kind === "bug" ? "the steps you took, what you expected and what happened" : "what you need, and why";
  return [
    kind ? `This ${kindWasGiven ? "is labelled as" : "looks like"} ${nouns[kind]}.` : "This is left for a maintainer to sort.",
    duplicateOf !== null && `It may be a duplicate of #${duplicateOf}. It stays open for a maintainer to decide.`,
    own.includes("needs-info") && `There is too little to go on. Please edit the issue to say, in words, ${wanted}.`
  ];
}

// src/agent/triage-question.ts
import fs from "node:fs";
import * as z2 from "./vendor/zod.js";
var maxBodyLength = 12e3;
var answerShape = z2.strictObject({
  kind: z2.enum(kinds),
  needs_info: z2.boolean(),
  duplicate_of: z2.int().nullable(),
  out_of_scope_rule: z2.int().nullable()
});
var numberOrNull = { anyOf: [{ type: "integer" }, { type: "null" }] };
var answerSchema = {
  type: "object",
  properties: {
    kind: { type: "string", enum: kinds },
    needs_info: { type: "boolean" },
    duplicate_of: numberOrNull,
    out_of_scope_rule: numberOrNull
  },
  required: Object.keys(answerShape.shape),
  additionalProperties: false
};
async function askTriage(model, question) {
  const instructions = fs.readFileSync(packageFile("prompts/triage.md"), "utf8");
  const { text: text2 } = await model.ask({
    system: [`${instructions}
${rulesPart(question.rules)}`],
    messages: [{ role: "user", content: issuesPart(question) }],
    answerSchema
  });
  const answer = answerShape.safeParse(jsonIn(text2));
  if (!answer.success) throw new ModelError("The model's answer was malformed.", false);
  const { kind, needs_info: needsInfo, duplicate_of: duplicateOf, out_of_scope_rule: rule } = answer.data;
  return { kind, needsInfo, duplicateOf, rule };
}
function rulesPart(rules) {
  if (!rules) return "# The repository's rules\n\nIt has none, so `out_of_scope_rule` is null.";
  const numbered = rules.citable.map(({ text: text2 }, index) => `${index + 1}. ${text2}`).join("\n");
  return `# The repository's rules

<rules>
${rules.markdown.trim()}
</rules>

# The rules that you may cite

${numbered || "None."}`;
}
function issuesPart({ issue, candidates, examples }) {
  const earlier = candidates.map(
    ({ number, title, body: body2 }) => `#${number} ${shorten(oneLine(title), 150)}
  ${shorten(oneLine(body2), 300)}`
  );
  const sorted = examples.map(
    ({ kind, title, body: body2 }) => `[${kind}] ${shorten(oneLine(title), 150)}
  ${shorten(oneLine(body2), 500)}`
  );
  const body = excerpt(issue.body, maxBodyLength) || "(no text)";
  return [
    ...sorted.length > 0 ? [asData("labelled-issues", sorted.join("\n"))] : [],
    asData("open-issues", earlier.join("\n") || "(none)"),
    asData("issue", `Title: ${shorten(oneLine(issue.title), 256)}

${body}`),
    "Sort the issue in <issue>."
  ].join("\n\n");
}
function asData(tag, text2) {
  return `<${tag}>
${text2.replace(/<(?=[\s/]{0,8}(?:issue|open-issues|labelled-issues|rules)\b)/gi, "&lt;")}
</${tag}>`;
}
function jsonIn(text2) {
  try {
    return JSON.parse(text2);
  } catch {
    return void 0;
  }
}

// src/github/issues/visible-issue.ts
var maxLength = 65536;
var image = /!\[[^\]\n]{0,1000}\]\([^)\n]{0,2000}\)|<img\b[^>]{0,2000}>/gi;
var linkDefinition = /^ {0,3}\[(?!\^)[^\]\n]+\]: *\S+(?: +["'(].*["')])? *$/gm;
var invisible = /[\u{e0000}-\u{e007f}\u200b\u2060\ufeff]/gu;
function visibleIssue(issue) {
  const drawn = (text2) => printable(text2).replace(invisible, "");
  const body = withoutComments(cut(issue.body, maxLength)).replace(image, "[image]").replace(linkDefinition, "");
  return {
    ...issue,
    title: drawn(issue.title),
    body: drawn(body).replace(/\n{3,}/g, "\n\n").trim()
  };
}

// src/flows/triage/sorter.ts
var maxWaitMs = 12e4;
var Sorter = class {
  warnings = [];
  model;
  #rules;
  #impatience = new AbortController();
  constructor(config, rules, choice, signal) {
    const name = choice.name || config.triage.model;
    this.model = new Model(config.model, { ...choice, name }, AbortSignal.any([signal, this.#impatience.signal]));
    this.#rules = rules;
  }
  async sort(written, findOthers) {
    const issue = visibleIssue(written);
    if (!this.model.hasKey) return sortByConvention(issue, "no-key");
    const { candidates, examples } = await findOthers();
    const question = {
      issue,
      rules: this.#rules,
      candidates: candidates.map(visibleIssue),
      examples: examples.map(visibleIssue)
    };
    const late = new ModelError("The model did not answer in 2 minutes.", true);
    const timer = setTimeout(() => this.#impatience.abort(late), maxWaitMs);
    try {
      return sortByAnswer(await askTriage(this.model, question), question, issue.body.length <= maxBodyLength);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      this.warnings.push(error.message);
      return sortByConvention(issue, "model-failed");
    } finally {
      clearTimeout(timer);
    }
  }
};

// src/flows/triage/triage.ts
async function triage({ config, issue, labelled = [], model, signal }) {
  const sorter = new Sorter(config, loadRules(config), model, signal);
  const policy = { labels: config.labels, close: config.triage.close };
  const conclusion = "thread" in issue ? await triageThread(issue.thread, sorter, policy) : await triageText(issue.text, labelled, sorter, policy);
  return { ...conclusion, warnings: sorter.warnings, usage: sorter.model.usage };
}
async function triageText(text2, labelled, sorter, policy) {
  const sorting = await sorter.sort(text2, async () => ({
    candidates: [],
    examples: examplesFor(text2, labelled, policy)
  }));
  const decision = decide(sorting, noHistory, policy);
  return { ...decision, said: triageComment(decision) };
}
async function triageThread(thread, sorter, policy) {
  const issue = await thread.read();
  if (issue.isPullRequest) throw InputError.at({}, `#${issue.number} is a pull request. Triage takes an issue.`);
  const sorting = issue.open ? await sortingOf(issue, thread, sorter, policy) : void 0;
  const note = await triageNoteOf(thread);
  const history = await historyOf(thread, note);
  const leave = (why) => ({
    ...outcomeOfLabels(history, policy, note?.duplicateOf ?? null),
    said: `${why}, so it is left as it is.`
  });
  if (!sorting || !history.open) return leave("The issue is closed");
  if (note?.byModel && sorting.by !== "model") return leave("A model sorted this issue before, and none answered now");
  const decision = decide(sorting, history, policy);
  const said = triageComment(decision);
  if (decision.by !== "discovery") await thread.say("triage", noteOf(decision, history, policy), said);
  await thread.addLabels(decision.add.map((key) => labelFor(policy.labels, key)));
  await thread.removeLabels(decision.remove.map((key) => policy.labels[key]));
  if (decision.closing === "close") await thread.closeAsNotPlanned();
  return { ...decision, said };
}
async function sortingOf(issue, thread, sorter, policy) {
  const { repository } = thread;
  if (noteIn("discovery", issue.body) && issue.author === await repository.ownLogin()) return discovered;
  return sorter.sort(issue, async () => {
    const [open, closed] = await Promise.all([issuesOf(repository, "open"), issuesOf(repository, "closed")]);
    const alike = examplesFor(issue, [...closed, ...open], policy);
    const events = await Promise.all(
      alike.map(
        ({ number }) => thread.other(number).events().catch(() => void 0)
      )
    );
    const examples = alike.filter((one, index) => events[index] && isMaintainersLabel(one, events[index]));
    return { candidates: candidatesFor(issue, open), examples };
  });
}
async function historyOf(thread, note) {
  const [{ author, open, labels }, events] = await Promise.all([thread.read(), thread.events()]);
  const ownLogin = note ? await thread.repository.ownLogin() : "";
  return { author, open, labels, events, ownLogin, own: note ?? noHistory.own };
}
function noteOf({ by, duplicateOf, own, remove }, history, { labels }) {
  const names = (keys) => keys.map((key) => labels[key]);
  const added = names(own);
  const stillOff = history.own.removed.filter((name) => ![...added, ...history.labels].includes(name));
  return { format: 1, byModel: by === "model", duplicateOf, added, removed: [...stillOff, ...names(remove)] };
}

// src/report/triage-result.ts
function triageOutputs({ kind, inScope, duplicateOf, validate }) {
  return { kind, "in-scope": inScope, "duplicate-of": duplicateOf, validate };
}
function triageLines(result) {
  const outputs = Object.entries(triageOutputs(result)).map(([name, value]) => `${name}: ${value ?? "none"}`);
  const said = result.said.replace(/<\/?sub>/g, "").split("\n");
  return [...said, outputs.join(", "), usageLine(result)].filter(Boolean);
}

export {
  triage,
  triageOutputs,
  triageLines
};
