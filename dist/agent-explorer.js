import {
  observationLines
} from "./evidence-transcript.js";
import {
  OpenTrial
} from "./run-trial.js";
import {
  treeAtFailure
} from "./runtime-readings.js";
import {
  allSteps
} from "./judge-scenario.js";
import {
  tooLate
} from "./runtime-browser-traffic-recorder.js";
import {
  pageErrors
} from "./audits-console.js";
import {
  pathOf
} from "./core-page.js";
import {
  headerValue
} from "./core-observation.js";
import {
  excerpt
} from "./core-text-wording.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  inTime
} from "./core-system-waiting.js";

// src/agent/explorer.ts
import { diffLines } from "./vendor/diff.js";
var limits = { outline: 8e3, observation: 2500, schema: 12e3, error: 200 };
var settleMs = 2e3;
var schemaQueries = {
  sqlite: `select m.name, group_concat(c.name || ' ' || lower(c.type), ', ') from sqlite_master m join pragma_table_info(m.name) c
    where m.type in ('table', 'view') and m.name not like 'sqlite_%' and instr(lower(m.name), ?1) > 0 group by m.name order by m.name`,
  postgres: `select table_name, string_agg(column_name || ' ' || data_type, ', ' order by ordinal_position) from information_schema.columns
    where table_schema not in ('pg_catalog', 'information_schema') and position($1 in lower(table_name)) > 0 group by 1 order by 1`,
  mysql: `select table_name, group_concat(column_name, ' ', data_type order by ordinal_position separator ', ') from information_schema.columns
    where table_schema = database() and instr(lower(table_name), ?) > 0 group by 1 order by 1`
};
var Explorer = class {
  pagesSeen = /* @__PURE__ */ new Set();
  #build;
  #spec;
  #trial;
  /** The whole page, as the model last saw it. */
  #shown;
  #toldErrors = /* @__PURE__ */ new WeakSet();
  constructor(build, spec) {
    this.#build = build;
    this.#spec = spec;
  }
  /** Runs steps where the last ones left off, until one fails. */
  async run(steps) {
    const trial = await this.#current();
    const { records } = await trial.run(steps);
    await trial.settle(settleMs);
    const url = trial.state.openScreen?.url;
    if (url?.startsWith("http")) this.pagesSeen.add(pathOf(url));
    return records;
  }
  /** The page's accessibility tree, cut to a size that leaves room for the rest of the conversation. */
  async outline({ scope, changesOnly } = {}) {
    const page = this.#trial?.state.openScreen;
    if (!page) return void 0;
    const read = async () => {
      if (isSourceFile(page.url)) return "This is source code, and is not shown.";
      const tab = this.#trial?.state.actor.browser?.page;
      const title = await tab?.title();
      const heading = page.isEmail ? "The email" : title === void 0 ? "The screen" : `Page ${pathOf(page.url)}, titled "${title}"`;
      const listed = await page.outline(scope) || "The page is blank.";
      const unlisted = tab && !scope ? await tab.call("unlisted") : [];
      const tree = this.#build.run.redactor.text([...unlisted, listed].join("\n"));
      const changes = changesOnly && this.#shown?.heading === heading ? changedLines(this.#shown.tree, tree) : tree;
      if (!scope) this.#shown = { heading, tree };
      if (changes.length < tree.length)
        return `${heading}. Since you last saw it:
${excerpt(changes, limits.outline) || "Nothing has changed."}`;
      return `${heading}
${excerpt(tree, limits.outline)}${tree.length > limits.outline ? '\nUse look with "within" to see a part.' : ""}`;
    };
    return inTime(read(), 15e3, tooLate).catch((error) => `The page cannot be read: ${messageOf(error)}`);
  }
  /** What the page's scripts have thrown or logged as errors since this was last asked. */
  newErrors() {
    const { redactor } = this.#build.run;
    const logged = pageErrors(this.#trial?.state.actor.browser?.traffic.console ?? []);
    const untold = logged.filter((entry) => !this.#toldErrors.has(entry));
    for (const entry of untold) this.#toldErrors.add(entry);
    const headlines = untold.map(({ text }) => redactor.excerpt(text.split("\n")[0] ?? "", limits.error));
    return [...new Set(headlines)].slice(0, 3).map((headline) => `The console has: ${headline}`);
  }
  async screenshot() {
    const screen = this.#trial?.state.openScreen;
    if (!screen || isSourceFile(screen.url)) return void 0;
    return inTime(screen.picture(this.#build.run.redactor.shown), 15e3, tooLate).catch(() => void 0);
  }
  async schema(part) {
    try {
      const database = await (await this.#current()).environment.database();
      const { rows, rowCount } = await database.query(
        { sql: schemaQueries[database.dialect], parameters: [part.toLowerCase()] },
        1e4
      );
      const tables = rows.map(([name, columns]) => `${name}(${columns})`).join("\n");
      if (tables.length <= limits.schema && rows.length === rowCount)
        return `${database.dialect}
${tables || "No table has that in its name."}`;
      return `${database.dialect}, ${rowCount} tables. Ask again with a part of a name. The first are: ${rows.map(([name]) => name).join(", ")}`;
    } catch (error) {
      if (!(error instanceof BlockedError) || this.#build.run.signal.aborted) throw error;
      return error.message;
    }
  }
  async inbox() {
    const { mail } = (await this.#current()).state;
    try {
      await mail.unread(true);
      const mails = await Promise.all(mail.deliveries.slice(-20).map((delivery) => delivery.open()));
      return mails.map(({ observation: { to, subject } }) => `To ${to.join(", ")}: ${subject}`).join("\n") || "No mail has come.";
    } catch (error) {
      return messageOf(error);
    }
  }
  /** Forgets the browsers, cookies and variables. The app keeps its data. */
  async reset() {
    await this.#trial?.close();
    this.#trial = void 0;
    this.#shown = void 0;
  }
  /** Less the tree of a failure, since the caller shows the page. */
  describe(records) {
    const isTree = (exhibit) => exhibit.kind === "measurements" && exhibit.title === treeAtFailure;
    const shortened = records.map((record) => ({ ...record, exhibits: record.exhibits.filter((one) => !isTree(one)) }));
    return describeSteps(shortened, this.#build.run.redactor);
  }
  async #current() {
    const environment = await this.#build.shared();
    const trial = this.#trial;
    if (trial?.environment === environment && !trial.state.browsers.some(({ dead }) => dead)) return trial;
    await this.reset();
    this.#trial = await OpenTrial.begin(this.#build, this.#spec);
    return this.#trial;
  }
};
function describeSteps(records, redactor) {
  const lines = records.map((record) => {
    const { text, status, actual } = record;
    if (status === "skipped" && !actual) return `not run: ${text}`;
    const seen = allSteps([record]).flatMap(({ exhibits }) => record.steps && status === "passed" ? [] : exhibits);
    return [
      `${status === "passed" ? "ok" : "FAILED"}: ${text}${actual ? ` => ${actual}` : ""}`,
      ...seen.map((exhibit) => redactor.excerpt(show(redactor.data(exhibit)), limits.observation))
    ].join("\n");
  });
  return lines.join("\n");
}
function changedLines(before, after) {
  const changes = diffLines(`${before}
`, `${after}
`).filter(({ added, removed }) => added || removed);
  return changes.map(({ added, value }) => `${added ? "New" : "Gone"}:
${added ? value : excerpt(value, 600)}`).join("");
}
var isSourceFile = (url) => /\.([cm]?[jt]sx?|map|vue|svelte|py|rb|go|java)$|\/(\.git|@fs)\//i.test(URL.parse(url)?.pathname ?? "");
function show(observation) {
  if (observation.kind === "mail")
    return `From: ${observation.from}
Subject: ${observation.subject}
${observation.text}
Links: ${observation.links.join(" ")}`;
  if (observation.kind === "download" && isSourceFile(observation.url)) return "This is source code, and is not shown.";
  if (observation.kind !== "http") return observationLines(observation).join("\n");
  const { request, response } = observation;
  if (!response) return "";
  const headers = response.headers.filter(
    ([name]) => !/^(date|connection|keep-alive|content-length|transfer-encoding|vary|etag)$/i.test(name)
  );
  const isSource = isSourceFile(request.url) || /(java|type)script/.test(headerValue(headers, "content-type") ?? "");
  return [
    ...headers.map(([name, value]) => excerpt(`${name}: ${value}`, 120)),
    "",
    isSource ? "This is source code, and is not shown." : response.body
  ].join("\n");
}

export {
  Explorer,
  describeSteps
};
