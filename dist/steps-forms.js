import {
  deviceNames
} from "./core-device.js";
import {
  parseDuration
} from "./core-duration.js";
import {
  __export
} from "./chunk-CZ7CSFO4.js";

// src/core/claim.ts
var operators = [
  "is at least",
  "is at most",
  "is over",
  "is under",
  "is not",
  "is",
  "contains",
  "does not contain",
  "matches",
  "exists",
  "does not exist"
];
var elementStates = ["visible", "hidden", "enabled", "disabled", "checked", "unchecked", "focused"];

// src/steps/literals.ts
var literals_exports = {};
__export(literals_exports, {
  address: () => address,
  amount: () => amount,
  asCode: () => asCode,
  backticked: () => backticked,
  code: () => code,
  duration: () => duration,
  jsonPath: () => jsonPath,
  key: () => key,
  method: () => method,
  methods: () => methods,
  oneOf: () => oneOf,
  pixels: () => pixels,
  printText: () => printText,
  quoted: () => quoted2,
  readInline: () => readInline,
  text: () => text,
  variable: () => variable
});

// src/steps/tokens.ts
var quotes = '"\u201C\u201D\u201E\u201F';
function tokenize(line) {
  const tokens = [];
  let at = 0;
  while (at < line.length) {
    const char = line.charAt(at);
    if (/\s/.test(char)) {
      at++;
      continue;
    }
    const token = char === "`" ? codeSpan(line, at) : quotes.includes(char) ? quoted(line, at) : word(line, at);
    if (!token) return { unclosedAt: at };
    tokens.push(token);
    at = token.end;
  }
  return { tokens };
}
function word(line, start) {
  let end = start;
  while (end < line.length && !/\s/.test(line.charAt(end))) end++;
  return { style: "word", value: line.slice(start, end), start, end };
}
function quoted(line, start) {
  const closers = line[start] === '"' && line.includes('"', start + 1) ? '"' : quotes;
  let value = "";
  let backslashes = 0;
  for (let at = start + 1; at < line.length; at++) {
    const char = line.charAt(at);
    if (char === "\\") {
      backslashes++;
      continue;
    }
    const closes = closers.includes(char);
    value += "\\".repeat(closes ? backslashes >> 1 : backslashes);
    if (closes && backslashes % 2 === 0) return { style: "quoted", value, start, end: at + 1 };
    value += closes ? '"' : char;
    backslashes = 0;
  }
  return void 0;
}
function codeSpan(line, start) {
  const runs = /`+/g;
  runs.lastIndex = start;
  const opening = runs.exec(line)?.[0] ?? "";
  for (let run = runs.exec(line); run; run = runs.exec(line)) {
    if (run[0] !== opening) continue;
    const inner = line.slice(start + opening.length, run.index);
    const padded = inner.startsWith(" ") && inner.endsWith(" ") && inner.trim() !== "";
    return { style: "code", value: padded ? inner.slice(1, -1) : inner, start, end: runs.lastIndex };
  }
  return void 0;
}
function straighten(code3) {
  const doubles = code3.includes('"') ? code3 : code3.replace(/[“”„‟]/g, '"');
  return doubles.includes("'") || !doubles.includes("\u2018") ? doubles : doubles.replace(/[‘’]/g, "'");
}

// src/steps/literals.ts
var bareValue = /^(?:-?\d+(?:\.\d+)?(?:ms|s|m|px|%|\/s)?$|true$|false$|null$|\/|https?:\/\/|\$\{)/i;
var unit = /^(?:ms|s|px|%)$/;
function toText(token) {
  if (token.style !== "word") return { template: token.value, style: token.style };
  return bareValue.test(token.value) ? { template: token.value, style: "bare" } : void 0;
}
function readInline(cursor) {
  const value = cursor.take('a value in "quotes"', toText);
  if (value?.style !== "bare" || Number.isNaN(Number(value.template)) || !unit.test(cursor.word ?? "")) return value;
  return { ...value, template: value.template + cursor.take("a unit", (token) => token.value) };
}
function readText(cursor) {
  const value = readInline(cursor);
  if (value || cursor.block === void 0) return value;
  const template = cursor.block;
  cursor.block = void 0;
  return { template, style: "code" };
}
function printText({ template, style }) {
  if (style === "bare") return template;
  if (style === "quoted") {
    const escaped = template.replace(/\\+"?|"/g, (run, at) => {
      if (run.endsWith('"')) return `${run.slice(0, -1).repeat(2)}\\"`;
      return at + run.length === template.length ? run.repeat(2) : run;
    });
    return `"${escaped}"`;
  }
  const longest = (template.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  const pad = /^[` ]|[` ]$/.test(template) && template.trim() !== "" ? " " : "";
  return `${fence}${pad}${template}${pad}${fence}`;
}
function textSlot(accept) {
  return {
    read: (cursor) => cursor.attempt(() => {
      const value = readText(cursor);
      return value && accept(value);
    }),
    print: printText
  };
}
function wordSlot(wanted, read, print = String) {
  const slot = {
    read: (cursor) => cursor.take(wanted, (token) => token.style === "word" ? read(token.value) : void 0),
    print
  };
  return slot;
}
function oneOf(phrases) {
  return { read: (cursor) => phrases.find((phrase) => cursor.keyword(phrase)), print: String };
}
function quantity(wanted, read, print) {
  const slot = {
    read: (cursor) => {
      const value = cursor.attempt(() => {
        const text3 = cursor.next?.style === "word" ? readInline(cursor) : void 0;
        return text3 && read(text3.template.toLowerCase());
      });
      if (value === void 0) cursor.want(wanted);
      return value;
    },
    print
  };
  return slot;
}
var asCode = (value) => ({ ...value, template: straighten(value.template) });
var text = textSlot((value) => value);
var code = textSlot(asCode);
var quoted2 = textSlot((value) => value.style === "quoted" ? value : void 0);
var backticked = textSlot((value) => value.style === "code" ? asCode(value) : void 0);
var address = textSlot((value) => /^(\/|https?:|\$\{)/i.test(value.template) ? value : void 0);
var jsonPath = {
  read: (cursor) => {
    const bare = /^\$($|[.[])/.test(cursor.word ?? "");
    if (!bare) return code.read(cursor);
    return cursor.take("a JSONPath", (token) => ({ template: token.value, style: "code" }));
  },
  print: printText
};
var methods = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
var method = oneOf(methods);
var duration = quantity(
  "a duration such as 5s",
  parseDuration,
  (ms) => ms % 1e3 ? `${ms}ms` : `${ms / 1e3}s`
);
var pixels = quantity(
  "a length such as 44px",
  (word2) => /^\d+(\.\d+)?px$/.test(word2) ? Number.parseFloat(word2) : void 0,
  (px) => `${px}px`
);
var amount = wordSlot("a whole number", (word2) => /^[1-9]\d{0,8}$/.test(word2) ? Number(word2) : void 0);
var variable = {
  read: (cursor) => cursor.take("a variable name", ({ value }) => /^[A-Za-z_]\w*(?:-[A-Za-z]\w*)*$/.exec(value)?.[0]),
  print: String
};
var modifierKeys = ["Control", "Shift", "Alt", "Meta", "ControlOrMeta"];
var namedKeys = [
  ..."Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown".split(" "),
  ..."ArrowUp ArrowDown ArrowLeft ArrowRight".split(" "),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`)
];
var keyAliases = new Map([
  ["esc", "Escape"],
  ["return", "Enter"],
  ["ctrl", "Control"],
  ["cmd", "Meta"],
  ...[...modifierKeys, ...namedKeys].map((name) => [name.toLowerCase(), name])
]);
var key = {
  read: (cursor) => cursor.take("a key such as Enter or Control+A", ({ value }) => {
    const keys = (value === "+" ? [value] : value.split("+")).map(
      (name) => keyAliases.get(name.toLowerCase()) ?? name
    );
    const last = keys.at(-1) ?? "";
    const known = namedKeys.includes(last) || /^[!-~]$/.test(last);
    return known && keys.slice(0, -1).every((name) => modifierKeys.includes(name)) ? keys.join("+") : void 0;
  }),
  print: (keys) => /[\w]$/.test(keys) ? keys : printText({ template: keys, style: "quoted" })
};

// src/steps/pattern.ts
var Pattern = class {
  keywords = [];
  /** The pattern as the reference page and hints show it. */
  display;
  #parts;
  constructor(source, slots2) {
    this.display = source.replace(/<(\w+):\w+>/g, "<$1>");
    this.#parts = this.#compile(source, slots2);
  }
  read(cursor) {
    return cursor.attempt(() => readParts(this.#parts, cursor));
  }
  print(fields) {
    return printParts(this.#parts, fields);
  }
  #compile(source, slots2) {
    return [...source.matchAll(/\[([^\]]+)\]|<(\w+)(?::(\w+))?>|\S+/g)].map(([keyword, optional, field, type]) => {
      if (optional) return { optional: this.#compile(optional, slots2) };
      if (!field) {
        this.keywords.push(keyword);
        return { keyword };
      }
      const slot = slots2[type ?? field];
      if (!slot) throw new Error(`The pattern "${source}" names an unknown slot`);
      return { field, slot };
    });
  }
};
function readParts(parts, cursor) {
  const fields = {};
  for (const part of parts) {
    if ("optional" in part) {
      const found = cursor.attempt(() => readParts(part.optional, cursor));
      Object.assign(fields, found);
    } else if ("keyword" in part) {
      if (!cursor.keyword(part.keyword)) return void 0;
    } else {
      fields[part.field] = part.slot.read(cursor);
      if (fields[part.field] === void 0) return void 0;
    }
  }
  return fields;
}
function printParts(parts, fields) {
  const print = (part) => {
    if ("keyword" in part) return part.keyword;
    if ("field" in part) return part.slot.print(fields[part.field]);
    const given = part.optional.every((inner) => !("field" in inner) || fields[inner.field] !== void 0);
    return given ? printParts(part.optional, fields) : "";
  };
  return parts.map(print).filter(Boolean).join(" ");
}

// src/steps/phrases.ts
var operator = oneOf(operators);
var comparison = {
  read: (cursor) => {
    const found = operator.read(cursor);
    if (!found || found.includes("exist")) return found && { operator: found };
    const value = text.read(cursor);
    return value && { operator: found, value };
  },
  print: ({ operator: operator2, value }) => value ? `${operator2} ${printText(value)}` : operator2
};
function readJoined(cursor, readItem) {
  const items = [];
  for (; ; ) {
    const item = cursor.attempt(() => {
      const and = items.length > 0 && cursor.keyword("and");
      return cursor.keyword("with") || and ? readItem() : void 0;
    });
    if (item === void 0) return items;
    items.push(item);
  }
}
var clauseKinds = ["json", "form", "body", "header", "login", "file"];
var clauseKind = oneOf(clauseKinds);
function readClause(cursor) {
  const kind = clauseKind.read(cursor);
  const value = kind && (kind === "json" ? code : text).read(cursor);
  if (!kind || !value) return void 0;
  if (kind !== "file") return { kind, value };
  const field = cursor.keyword("as") ? text.read(cursor) : void 0;
  return field && { kind, value, field };
}
var clauses = {
  read: (cursor) => readJoined(cursor, () => readClause(cursor)),
  print: (items) => items.map(
    (item) => `with ${item.kind} ${printText(item.value)}${"field" in item ? ` as ${printText(item.field)}` : ""}`
  ).join(" and ")
};
var parameters = {
  read: (cursor) => {
    const items = readJoined(cursor, () => {
      const name = variable.read(cursor);
      const value = name === void 0 ? void 0 : text.read(cursor);
      return name !== void 0 && value ? { name, value } : void 0;
    });
    return items.length ? items : void 0;
  },
  print: (items) => `with ${items.map(({ name, value }) => `${name} ${printText(value)}`).join(" and ")}`
};

// src/steps/target.ts
var roles = "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell group heading img insertion link list listbox listitem log main marquee math meter menu menubar menuitem menuitemcheckbox menuitemradio navigation none note option paragraph presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem".split(" ");
var finders = ["field", "text", "testid", "css"];
var maxNesting = 16;
function readOrdinal(cursor) {
  const word2 = cursor.word ?? "";
  const ordinal = word2 === "last" ? word2 : word2 === "first" ? 1 : Number(/^([1-9]\d*)(?:st|nd|rd|th)$/.exec(word2)?.[1]);
  if (!ordinal) return void 0;
  cursor.at++;
  return ordinal;
}
function printOrdinal(ordinal) {
  if (ordinal === "last" || ordinal === 1) return ordinal === 1 ? "first" : ordinal;
  const teen = Math.floor(ordinal / 10) % 10 === 1;
  return ordinal + (!teen && ["th", "st", "nd", "rd"][ordinal % 10] || "th");
}
function readElement(cursor) {
  const by = finders.find((finder) => finder === cursor.word);
  const role = cursor.word === "image" ? "img" : roles.find((name) => name === cursor.word);
  if (!by && !role) {
    const value2 = cursor.take(
      'a target such as button "Save"',
      (token) => token.style === "word" ? void 0 : { template: token.value, style: token.style }
    );
    return value2 && { by: "name", value: value2 };
  }
  cursor.at++;
  const value = readInline(cursor);
  if (role) return { by: "role", role, ...value && { value } };
  return by && value && { by, value: by === "css" ? asCode(value) : value };
}
function readTarget(cursor, depth) {
  const ordinal = readOrdinal(cursor);
  const found = depth < maxNesting ? readElement(cursor) : void 0;
  if (!found) return void 0;
  if (ordinal) found.ordinal = ordinal;
  if (cursor.keyword("containing")) {
    found.containing = readInline(cursor);
    if (!found.containing) return void 0;
  }
  if (cursor.keyword("in frame")) {
    found.frame = readInline(cursor);
    return found.frame && found;
  }
  if (!cursor.keyword("in")) return found;
  found.inside = readTarget(cursor, depth + 1);
  return found.inside && found;
}
function printTarget(target2) {
  return [
    target2.ordinal && printOrdinal(target2.ordinal),
    target2.by === "role" ? target2.role : target2.by !== "name" && target2.by,
    target2.value && printText(target2.value),
    target2.containing && `containing ${printText(target2.containing)}`,
    target2.inside && `in ${printTarget(target2.inside)}`,
    target2.frame && `in frame ${printText(target2.frame)}`
  ].filter(Boolean).join(" ");
}
var target = {
  read: (cursor) => cursor.attempt(() => readTarget(cursor, 0)),
  print: printTarget
};

// src/steps/subjects.ts
var category = oneOf(["performance", "accessibility", "best-practices", "best practices", "seo"]);
function declare(kind, source, type, pattern, description) {
  return { kind, source, type, description, pattern: new Pattern(pattern, { text, jsonPath, target, category }) };
}
var subjectForms = [
  declare("status", "response", "number", "status", "The status code"),
  declare("header", "response", "text", "header <name:text>", "A response header; repeated ones are joined by commas"),
  declare("body", "response", "text", "body", "The body as text"),
  declare("json", "response", "json", "json <path:jsonPath>", "What an RFC 9535 JSONPath selects"),
  declare("json-count", "response", "count", "count of json <path:jsonPath>", "Its matches, or the items of one array"),
  declare("response-time", "response", "ms", "response time", "From sending the request to the last byte"),
  declare("row-count", "query", "count", "row count", "How many rows the query gives"),
  declare("column", "query", "sql", "column <name:text>", "A value of the first row. NULL does not exist"),
  declare("url", "page", "url", "url", "The address of the page. A path ignores the origin"),
  declare("title", "page", "wrapped-text", "title", "The title of the page"),
  declare("cookie", "cookies", "text", "cookie <name:text>", "The value of one of the actor's cookies"),
  declare("text", "page", "wrapped-text", "text of <target>", "The text that a person can see in it"),
  declare("value", "page", "text", "value of <target>", "The value of a field"),
  declare("count", "page", "count", "count of <target>", "How many elements match"),
  declare("height", "page", "px", "height of <target>", "The height of its box"),
  declare("width", "page", "px", "width of <target>", "The width of its box"),
  declare("attribute", "page", "text", "attribute <name:text> of <target>", "An attribute as written"),
  declare("style", "page", "text", "style <name:text> of <target>", "A computed style"),
  declare("load-time", "page", "ms", "load time", "From the start of the navigation to the end of the load event"),
  declare("TTFB", "page", "ms", "TTFB", "Time to first byte"),
  declare("FCP", "page", "ms", "FCP", "First contentful paint"),
  declare("LCP", "page", "ms", "LCP", "Largest contentful paint"),
  declare("CLS", "page", "number", "CLS", "Cumulative layout shift"),
  declare("INP", "page", "ms", "INP", "Interaction to next paint; missing until the page has been used"),
  declare("lighthouse", "page", "number", "lighthouse <category>", "A score from 0 to 100, the median of its runs"),
  declare("email-subject", "email", "wrapped-text", "email subject", "The subject"),
  declare("email-sender", "email", "text", "email sender", "The address in From"),
  declare("email-text", "email", "wrapped-text", "email text", "The text part, or the text of the HTML part"),
  declare("exit-code", "command", "number", "exit code", "The exit code"),
  declare("output", "command", "text", "output", "Standard output and standard error together"),
  declare("download-name", "download", "text", "download name", "The name that the file would be saved under"),
  declare("download-text", "download", "text", "download text", "The file as text"),
  declare("p50", "load", "ms", "p50", "The median response time"),
  declare("p95", "load", "ms", "p95", "The 95th percentile of response time"),
  declare("p99", "load", "ms", "p99", "The 99th percentile of response time"),
  declare("throughput", "load", "number", "throughput", "Answers below status 400, per second"),
  declare("error-rate", "load", "share", "error rate", "The share with no answer, or a status of 400 or more"),
  declare("totp", "clock", "text", "totp of <secret:text>", "The current six-digit code for a base32 secret")
];
function subjectForm({ kind }) {
  const form = subjectForms.find((candidate) => candidate.kind === kind);
  if (!form) throw new Error(`No subject is declared for "${kind}"`);
  return form;
}
var subject = {
  read: (cursor) => {
    for (const { kind, pattern } of subjectForms) {
      const fields = pattern.read(cursor);
      if (fields) return { kind, ...fields };
    }
    return void 0;
  },
  print: (value) => subjectForm(value).pattern.print(value)
};

// src/steps/forms.ts
var { text: text2, code: code2, quoted: quoted3, backticked: backticked2, address: address2, method: method2, duration: duration2, pixels: pixels2, amount: amount2, variable: variable2, key: key2 } = literals_exports;
var slots = {
  ...{ text: text2, code: code2, quoted: quoted3, backticked: backticked2, address: address2, method: method2, duration: duration2, pixels: pixels2, amount: amount2, variable: variable2, key: key2 },
  ...{ target, subject, comparison, clauses, parameters },
  device: oneOf(deviceNames),
  state: oneOf(elementStates)
};
function declare2(group, rows) {
  return rows.map(([kind, pattern, example, description, traits]) => {
    return { kind, group, pattern: new Pattern(pattern, slots), example, description, ...traits };
  });
}
var onPage = { needs: "page" };
var opensPage = { gives: ["page", "response", "cookies"] };
var forms = [
  ...declare2("Browser", [
    ["open", "Open <path:text>", "Open /archive", "Goes to a page", opensPage],
    ["click", "Click <target>", 'Click button "Subscribe"', "Clicks it. A covered control cannot be clicked", onPage],
    ["double-click", "Double-click <target>", 'Double-click text "Buy milk"', "Clicks it twice", onPage],
    ["hover", "Hover <target>", 'Hover link "Account"', "Moves the pointer onto it", onPage],
    ["long-press", "Long-press <target>", "Long-press first listitem", "Holds a finger, or the mouse button, on it", onPage],
    ["fill", "Fill <target> with <value:text>", 'Fill "Email" with "${email}"', "Replaces the text of a field", onPage],
    ["select", "Select <value:text> in <target>", 'Select "Weekly" in "Frequency"', "Chooses an option by its label or value", onPage],
    ["check", "Check <target>", 'Check "Remember me"', "Ticks a box or a radio button", onPage],
    ["uncheck", "Uncheck <target>", 'Uncheck "Remember me"', "Clears a box", onPage],
    ["press", "Press <key>", "Press Enter", "Presses a key, or keys such as `Control+A`, where the focus is", onPage],
    ["upload", "Upload <value:text> to <target>", 'Upload "avatar.png" to "Picture"', "Chooses a file", onPage],
    ["download-path", "Download <path:address>", "Download /export.csv", "Fetches a file with the actor's cookies", { gives: ["download", "response"] }],
    ["download", "Download <target>", 'Download link "Export"', "Clicks it and waits for the file", { ...onPage, gives: ["download"] }],
    ["reload", "Reload", "Reload", "Loads the page again", onPage],
    ["go-back", "Go back", "Go back", "Goes to the page before", onPage],
    ["accept-dialog", "Accept the next dialog", "Accept the next dialog", "Says yes to the next alert, confirm or prompt; any other is dismissed"],
    ["wait-response", "Wait for response to <method> <path:text>", "Wait for response to POST /api/cart", "Waits for the answer to one of the page's requests since the last action", onPage],
    ["screenshot", "Screenshot <name:text>", 'Screenshot "empty cart"', "Adds a picture to the proof", onPage]
  ]),
  ...declare2("HTTP", [
    ["send", "Send <method> <path:text> <clauses>", 'Send POST /api/subscribers with json `{"email": "${email}"}`', "Makes a request, and does not follow redirects", { gives: ["response", "cookies"] }],
    ["load", "Load <method> <path:text> with <users:amount> users for <duration> <clauses>", "Load GET /archive with 20 users for 5s", "Has each user repeat a request for that long", { gives: ["load"] }]
  ]),
  ...declare2("Database", [
    ["query", "Query <sql:code>", "Query `select status from subscribers where email = ${email}`", "Runs one read-only statement", { gives: ["query"] }]
  ]),
  ...declare2("Mail", [
    ["wait-email", "Wait for email to <address:text> [with subject <subject:text>]", 'Wait for email to "${email}" with subject "Confirm"', "Takes the oldest unread mail of this attempt", { gives: ["email"] }],
    ["open-email", "Open the email", "Open the email", "Shows it in the browser, with scripts off", { needs: "email", gives: ["page"] }]
  ]),
  ...declare2("Command", [
    ["run", "Run <name:quoted>", 'Run "digest"', "Runs one of `commands` in the config", { gives: ["command"] }],
    ["shell", "Run <command:backticked>", "Run `node jobs/digest.js --to ${email}`", "Runs a shell command", { gives: ["command"], repositoryOnly: true }]
  ]),
  ...declare2("Setting", [
    ["use-device", "Use <device>", "Use phone", "Becomes a phone (375 px), tablet (768) or desktop (1280), keeping the page"],
    ["use-slow-network", "Use slow network", "Use slow network", "Slows the browser to 1.6 Mbit/s and 560 ms a request"],
    ["use-region", "Use region <value:text>", 'Use region "de"', "Puts this actor in one of the [regions](regions.md) of the config; as the first step, every actor"],
    ["use-header", "Use header <value:text>", 'Use header "X-Tenant: acme"', "Adds a header to the actor's requests to the app"],
    ["use-login", "Use login <value:text>", 'Use login "admin:${secrets.ADMIN_PASSWORD}"', "Adds basic authentication to the actor's requests to the app"],
    ["act-as", "Act as <name:text>", 'Act as "bob"', "Changes to that actor, who has a browser, cookies and settings of their own"]
  ]),
  ...declare2("Reuse", [
    ["follow", "Follow <journey:text> [<parameters>]", 'Follow "sign-in" with user "bob" and password "${password}"', "Runs a journey. Its expectations must hold but prove nothing"],
    ["save", "Save <subject> [matching <pattern:text>] as <variable>", "Save email text matching `\\d{6}` as code", "Keeps a value; with a pattern, its first group or its whole match"],
    ["set", "Set <variable> to <value:text>", 'Set name to "Ada ${unique}"', "Gives a variable a value"]
  ]),
  ...declare2("Expectation", [
    ["expect", "Expect <subject> <comparison>", "Expect status is 201", "The comparison holds"],
    ["state", "Expect <target> is <state>", 'Expect text "Check your inbox" is visible', "It is `visible`, `hidden` (or absent), `enabled`, `disabled`, `checked`, `unchecked` or `focused`", onPage],
    ["no-email", "Expect no email to <address:text>", 'Expect no email to "${email}" within 2s', "No unread mail has come by the step's timeout"],
    ["tap-targets", "Expect tap targets are at least <pixels> [in <target>]", "Expect tap targets are at least 44px in main", "Both sides are that long on screen. Links inside a sentence are exempt; finding no target fails", onPage],
    ["accessibility", "Expect no accessibility violations", "Expect no accessibility violations", "axe finds none at WCAG A or AA", onPage],
    ["console", "Expect no console errors", "Expect no console errors", "None since the scenario began, uncaught exceptions and rejections included", onPage],
    ["requests", "Expect no failed requests", "Expect no failed requests", "None of the page's requests to the app got a 5xx or no answer", onPage],
    ["overflow", "Expect no horizontal overflow", "Expect no horizontal overflow", "The page is no wider than the device", onPage],
    ["images", "Expect no broken images", "Expect no broken images", "Every image loads, lazy ones included", onPage],
    ["links", "Expect no broken links", "Expect no broken links", "Each link on an allowed origin ends below 400. Links that sign out are left alone", onPage],
    ["email-links", "Expect email links resolve", "Expect email links resolve", "The same for the last email. This spends one-time links", { needs: "email" }],
    ["secure-headers", "Expect secure headers", "Expect secure headers", "The last response has a CSP, `nosniff`, protection from framing, and HSTS over https", { needs: "response" }],
    ["secure-cookies", "Expect secure cookies", "Expect secure cookies", "Session cookies are `HttpOnly` and `SameSite`, and `Secure` over https. Finding no cookie fails", { needs: "cookies" }]
  ])
];
var formsByKind = new Map(forms.map((form) => [form.kind, form]));
function formOf({ kind }) {
  return formsByKind.get(kind);
}
function isExpectation(instruction) {
  return instruction !== void 0 && formOf(instruction)?.group === "Expectation";
}
function sourceOf(instruction) {
  const reads = instruction.kind === "expect" || instruction.kind === "save";
  return reads ? subjectForm(instruction.subject).source : formOf(instruction)?.needs;
}

export {
  operators,
  elementStates,
  tokenize,
  straighten,
  printText,
  methods,
  duration,
  clauseKinds,
  roles,
  finders,
  printTarget,
  target,
  subjectForms,
  subjectForm,
  subject,
  forms,
  formOf,
  isExpectation,
  sourceOf
};
