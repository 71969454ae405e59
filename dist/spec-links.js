import {
  mapLiterals
} from "./core-pattern-match.js";
import {
  checkSize,
  inlineText,
  isLabel,
  labelDepth,
  lineOf,
  paragraphAt,
  plainText,
  readOutline,
  sectionsUnder,
  sourceOf,
  specLimits,
  splitParagraph,
  withPlainEndings
} from "./spec-markdown-guards.js";
import {
  clauseKinds,
  duration,
  elementStates,
  finders,
  forms,
  isExpectation,
  methods,
  operators,
  roles,
  straighten,
  subjectForms,
  tokenize
} from "./steps-forms.js";
import {
  budgetsSchema,
  didYouMean,
  editDistance,
  parseYaml
} from "./core-budgets.js";
import {
  count,
  listOf,
  oneLine,
  shorten,
  trimEnd
} from "./core-wording.js";
import {
  deviceNames
} from "./core-device.js";
import {
  InputError,
  messageOf
} from "./core-errors.js";

// src/steps/shell-words.ts
function shellWords(command) {
  const words2 = [];
  let word;
  let quote = "";
  let ended = false;
  for (let at = 0; at < command.length; at++) {
    let char = command.charAt(at);
    const following = command.charAt(at + 1);
    if (char === quote) {
      quote = "";
      continue;
    }
    if (quote !== "'" && char === "\\" && (!quote || '"\\$`\n'.includes(following))) {
      at++;
      if (following === "\n") continue;
      char = following;
    } else if (quote !== "'" && (char === "`" || char === "$" && /[\w(']/.test(following))) {
      return { refusal: "it uses a shell variable or substitution; write a variable as ${name}" };
    } else if (!quote && /\s/.test(char)) {
      if (word !== void 0) words2.push(word);
      word = void 0;
      ended ||= char === "\n" && words2.length > 0;
      continue;
    } else if (!quote && char === "#" && word === void 0) {
      at = (command.indexOf("\n", at) + 1 || command.length + 1) - 2;
      continue;
    } else if (!quote && "|;&<>".includes(char)) {
      return {
        refusal: `it uses the shell's "${char}"; keep the curl command alone and check its response with Expect`
      };
    } else if (!quote && (char === '"' || char === "'")) {
      [quote, char] = [char, ""];
    }
    if (ended) return { refusal: "the block holds more than one command; give each a block of its own" };
    word = (word ?? "") + char;
  }
  if (quote) return { refusal: "a quote is never closed" };
  return { words: word === void 0 ? words2 : [...words2, word] };
}

// src/steps/curl.ts
var shortNames = {
  ...{ X: "request", H: "header", d: "data", u: "user", b: "cookie", F: "form", A: "user-agent", e: "referer" },
  ...{ G: "get", I: "head", L: "location", o: "output", w: "write-out", m: "max-time" },
  ...{ s: "silent", S: "show-error", i: "include", v: "verbose", f: "fail", g: "globoff" }
};
var switches = "get head location silent show-error include verbose fail fail-with-body globoff compressed".split(
  " "
);
var ignoredValues = ["output", "write-out", "max-time", "connect-timeout"];
var headerOptions = { cookie: "Cookie", "user-agent": "User-Agent", referer: "Referer" };
var dataOptions = ["data", "data-raw", "data-binary", "data-ascii", "data-urlencode", "json"];
var valueOptions = ["url", "request", "header", "user", "form", "form-string"].concat(
  dataOptions,
  ignoredValues,
  Object.keys(headerOptions)
);
var text = (template) => ({ template, style: "quoted" });
function readCurl(command) {
  const split = shellWords(straighten(command).replace(/^[ \t]*\$ /m, ""));
  if ("refusal" in split) return split;
  const options = readOptions(split.words.slice(1));
  if ("refusal" in options) return options;
  const values = (name) => options.filter(([key]) => key === name).map(([, value]) => value);
  const has = (name) => values(name).length > 0;
  const [address, ...others] = values("url");
  if (address === void 0 || others.length) return { refusal: "it must name exactly one URL" };
  const fromFile = options.find(([name, value]) => readsFile(name, value));
  if (fromFile) return { refusal: `--${fromFile[0]} reads a file; put the value in the command` };
  const clauses = options.flatMap(toClause);
  const data = options.filter(([name]) => dataOptions.includes(name)).map(toData).join("&");
  const hasData = dataOptions.some(has);
  let path = /^(https?:\/\/|\/|\$\{)/i.test(address) ? address : `http://${address}`;
  if (hasData && has("get")) path += (path.includes("?") ? "&" : "?") + data;
  else if (hasData) clauses.push(...bodyClauses(data, has("json"), values("header")));
  const sendsBody = hasData && !has("get") || has("form") || has("form-string");
  const method = values("request").at(-1)?.toUpperCase() ?? (has("head") ? "HEAD" : sendsBody ? "POST" : "GET");
  if (!methods.includes(method)) return { refusal: `${method} is not one of ${methods.join(", ")}` };
  return { method, path: text(path), clauses, followRedirects: has("location") };
}
function readOptions(words2) {
  const options = [];
  const pending = words2.toReversed();
  for (let word = pending.pop(); word !== void 0; word = pending.pop()) {
    if (!word.startsWith("-")) {
      options.push(["url", word]);
      continue;
    }
    const long = word.startsWith("--");
    const nameAt = (at2) => shortNames[word.charAt(at2)] ?? "";
    let at = 1;
    while (at < word.length - 1 && switches.includes(nameAt(at))) options.push([nameAt(at++), ""]);
    const name = long ? word.slice(2) : nameAt(at);
    const attached = long ? "" : word.slice(at + 1);
    if (switches.includes(name)) {
      options.push([name, ""]);
      continue;
    }
    if (!valueOptions.includes(name)) return { refusal: `${long ? word : `-${word.charAt(at)}`} is not supported` };
    const value = attached || pending.pop();
    if (value === void 0) return { refusal: `${word} has no value` };
    options.push([name, value]);
  }
  return options;
}
function readsFile(name, value) {
  if (name === "cookie") return !value.includes("=");
  if (name === "form") return /^[^=]*=</.test(value);
  if (name === "data-urlencode") return /^[^=]*@/.test(value);
  return name !== "data-raw" && (dataOptions.includes(name) || name === "header") && value.startsWith("@");
}
function encodedPair(pair) {
  const split = pair.indexOf("=") + 1;
  return (split > 1 ? pair.slice(0, split) : "") + mapLiterals(pair.slice(split).toWellFormed(), encodeURIComponent);
}
function toData([name, value]) {
  return name === "data-urlencode" ? encodedPair(value) : value;
}
function toClause([name, value]) {
  if (name === "header") return [{ kind: "header", value: text(value) }];
  if (name === "user") return [{ kind: "login", value: text(value) }];
  if (headerOptions[name]) return [{ kind: "header", value: text(`${headerOptions[name]}: ${value}`) }];
  if (name !== "form" && name !== "form-string") return [];
  const [, field2, file] = name === "form" && /^([^=]*)=@([^;]*)/.exec(value) || [];
  if (field2 !== void 0 && file !== void 0) return [{ kind: "file", field: text(field2), value: text(file) }];
  return [
    { kind: "form", value: text(encodedPair(value)) },
    { kind: "header", value: text("Content-Type: multipart/form-data") }
  ];
}
function bodyClauses(data, json, headers) {
  const type = headers.find((header2) => /^content-type:/i.test(header2));
  if (json || /json/i.test(type ?? "")) return [{ kind: "json", value: text(data) }];
  if (type) return [{ kind: /urlencoded/i.test(type) ? "form" : "body", value: text(data) }];
  if (!/^\s*[{[<]/.test(data)) return [{ kind: "form", value: text(data) }];
  return [
    { kind: "body", value: text(data) },
    { kind: "header", value: text("Content-Type: application/x-www-form-urlencoded") }
  ];
}

// src/steps/cursor.ts
var Cursor = class {
  at = 0;
  furthest = 0;
  /** What would have been accepted at `furthest`. */
  wanted = /* @__PURE__ */ new Set();
  tokens;
  /** The fenced block under the line, until a value takes it. */
  block;
  constructor(tokens, block) {
    this.tokens = tokens;
    this.block = block;
  }
  get next() {
    return this.tokens[this.at];
  }
  /** The next token in lower case, if it is a bare word. */
  get word() {
    return this.next?.style === "word" ? this.next.value.toLowerCase() : void 0;
  }
  /** Takes a keyword or a phrase, all of it or none. */
  keyword(phrase) {
    const start = this.at;
    for (const word of phrase.toLowerCase().split(" ")) {
      if (this.word !== word) {
        this.want(`"${word}"`);
        this.at = start;
        return false;
      }
      this.at++;
    }
    return true;
  }
  /** Takes the next token if `read` makes something of it. */
  take(wanted, read) {
    const value = this.next && read(this.next);
    if (value === void 0) this.want(wanted);
    else this.at++;
    return value;
  }
  /** Runs `read`, and goes back if it fails. */
  attempt(read) {
    const { at, block } = this;
    const value = read();
    if (value === void 0) Object.assign(this, { at, block });
    return value;
  }
  want(what) {
    if (this.at > this.furthest) [this.furthest, this.wanted] = [this.at, /* @__PURE__ */ new Set()];
    if (this.at === this.furthest) this.wanted.add(what);
  }
};

// src/steps/respelling.ts
var vocabulary = /* @__PURE__ */ new Set([
  ...[...forms, ...subjectForms].flatMap(({ pattern }) => pattern.keywords),
  ...operators.flatMap((operator) => operator.split(" ")),
  ...[elementStates, deviceNames, methods, clauseKinds, finders, roles].flat(),
  ...["containing", "within", "frame", "first", "last"]
]);
var synonyms = new Map([
  ...["assert", "verify", "ensure", "check"].map((word) => [word, "Expect"]),
  ...["visit", "goto"].map((word) => [word, "Open"]),
  ...["tap", "press"].map((word) => [word, "Click"]),
  ...["equals", "=", "=="].map((word) => [word, "is"]),
  ["includes", "contains"],
  ["shown", "visible"],
  ["displayed", "visible"],
  ["mobile", "phone"]
]);
function* respellings(tokens, stoppedAt) {
  for (const token of tokens.slice(Math.max(0, stoppedAt - 2), stoppedAt + 1).reverse()) {
    if (token.style !== "word" || token.value.length > 24) continue;
    const written = token.value.toLowerCase();
    const most = written.length <= 4 ? 1 : 2;
    const near = [...vocabulary].filter((word) => Math.abs(word.length - written.length) <= most).map((word) => ({ word, distance: editDistance(written, word.toLowerCase()) })).filter(({ distance }) => distance > 0 && distance <= most).sort((a, b) => a.distance - b.distance).map(({ word }) => word);
    const synonym = synonyms.get(written);
    for (const word of synonym ? [synonym, ...near] : near) yield { token, word };
  }
}

// src/steps/parse.ts
var lead = /^\s*(?:\[[ xX]\]\s+)?(?:(\*\*|__|\*|_|)(?:given|when|then|and):?\1:?\s+)?/i;
var requirementId = /^[A-Za-z]*[\w.-]*\d[a-z]?$/;
function parseStep(source) {
  const start = lead.exec(source.text)?.[0].length ?? 0;
  const { line, proves } = withoutEnding(source.text.slice(start), source.block !== void 0);
  const prose = (offset2, message) => {
    return { ...source, hint: { column: source.column + start + offset2, message } };
  };
  const manual = /^(\*\*|__|)manual(?::\1|\1:)\s*/i.exec(line)?.[0];
  if (manual && manual !== line) {
    return { ...source, proves, instruction: { kind: "manual", check: line.slice(manual.length) } };
  }
  if (isCurl(source.block) && /^(send( (the|this) request)?)?$/i.test(line)) {
    const request = readCurl(source.block);
    if ("refusal" in request) return prose(0, `This curl command cannot be run: ${request.refusal}.`);
    return { ...source, proves: [], instruction: { kind: "send", ...request } };
  }
  const tokenized = tokenize(line);
  if ("unclosedAt" in tokenized) {
    const startsLikeStep = forms.some(
      ({ pattern }) => line.toLowerCase().startsWith(`${pattern.keywords[0]} `.toLowerCase())
    );
    return startsLikeStep ? prose(tokenized.unclosedAt, "This quote is never closed. Did you mean to close it?") : source;
  }
  const { tokens } = tokenized;
  const cursor = new Cursor(tokens, source.block);
  const { reading, nearest } = readLine(cursor);
  if (reading && (proves.length === 0 || nearest.group === "Expectation")) return { ...source, ...reading, proves };
  if (reading) return prose(line.length + 1, "Only an expectation can name the requirement that it proves.");
  for (const { token, word } of respellings(tokens, cursor.furthest)) {
    const respelt = tokens.map((other) => other === token ? { ...token, value: word } : other);
    if (!readLine(new Cursor(respelt, source.block)).reading) continue;
    return prose(token.start, `Did you mean: ${line.slice(0, token.start)}${word}${line.slice(token.end)}`);
  }
  const bare = tokens[cursor.furthest];
  const requoted = tokens.map((other) => other === bare ? { ...other, style: "quoted" } : other);
  if (bare?.style === "word" && readLine(new Cursor(requoted, source.block)).reading) {
    return prose(bare.start, `Did you mean: ${line.slice(0, bare.start)}"${bare.value}"${line.slice(bare.end)}`);
  }
  if (cursor.furthest === 0 || !nearest) return source;
  const wanted = cursor.wanted.size <= 4 ? `Expected ${listOf([...cursor.wanted])} here. ` : "";
  const offset = tokens[cursor.furthest]?.start ?? line.length;
  return prose(offset, `${wanted}Did you mean a step like: ${nearest.example}`);
}
function isCurl(block) {
  return /^(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\$ )?curl\s/.test(block ?? "");
}
function withoutEnding(text2, hasBlock) {
  const trim = (part) => part.trimEnd().replace(hasBlock ? /[.:]$/ : /\.$/, "").trimEnd();
  const line = trim(text2);
  const open = line.endsWith(")") ? line.lastIndexOf(" (") : -1;
  const ids = line.slice(open + 2, -1).split(",").map((id2) => id2.trim());
  const named = open > 0 && ids.every((id2) => id2.length <= 40 && requirementId.test(id2));
  return named ? { line: trim(line.slice(0, open)), proves: ids } : { line, proves: [] };
}
function readLine(cursor) {
  let nearest;
  for (const form of forms) {
    const before = cursor.furthest;
    const reading = cursor.attempt(() => readForm(form, cursor));
    if (reading) return { reading, nearest: form };
    if (cursor.furthest > before) nearest = form;
  }
  return { nearest };
}
function readForm(form, cursor) {
  const fields = form.pattern.read(cursor);
  if (!fields) return void 0;
  const reading = { instruction: { kind: form.kind, ...fields } };
  while (cursor.next) {
    const within = reading.within === void 0 && cursor.keyword("within");
    const mayHold = form.group === "Expectation" && reading.throughout === void 0;
    if (!within && !(mayHold && cursor.keyword("for"))) return void cursor.want("the end of the line");
    const ms = duration.read(cursor);
    if (ms === void 0) return void 0;
    reading[within ? "within" : "throughout"] = ms;
  }
  return cursor.block === void 0 ? reading : void cursor.want("no fenced block");
}

// src/spec/draft.ts
var titleLength = 200;
function emptyLists() {
  return { setup: [], main: [], cleanup: [], covers: [], mentions: [] };
}

// src/spec/identifier.ts
var lettered = /[A-Za-z]{1,12}(?:\d{0,3}(?:[-_][A-Za-z]{1,12}\d{0,3}){1,3})?[-_.]?\d{1,12}(?:[.-]\d+)*[a-z]?/.source;
var suffixed = /[A-Z]{1,12}-\d+[a-z]?(?:-[A-Za-z][A-Za-z\d]*)+/.source;
var id = new RegExp(`^[[(\`]?(${suffixed}|${lettered}|\\d+(?:\\.\\d+)+)[\\])\`]?(?!\\w)`);
var unmistakable = /^[A-Z][A-Z\d]*(?:[-_][A-Z][A-Z\d]*)*[-_][A-Z]?\d|^(REQ|N?FR|AC|VS|VP|TC|US)\d|^\d+\.\d+\.\d/;
function withoutMarks(line) {
  return line.replace(/^(?:\[[ xX]\]\s*|[✅☐☑✓✔❌⬜]\ufe0f?\s*|#\d+\s+)+/u, "");
}
function splitId(whole) {
  const line = withoutMarks(whole);
  const joined = line.replace(/^(AC|N?FR|REQ|VS|TC) ?#? ?(?=\d)/, "$1");
  const [written, found] = id.exec(joined) ?? [];
  if (!written || !found) return { text: line };
  const rest = joined.slice(written.length);
  const separator = /^\s*(?:[:.)：]|[-–—](?=\s))\s*/.exec(rest)?.[0];
  const isEars = /^\d/.test(found) && /^ (WHEN|IF|THE|WHILE|WHERE|When|Given) /.test(rest);
  const isId = isEars || separator !== void 0 || rest === "" || written !== found || unmistakable.test(found);
  return isId ? { id: found, text: rest.slice(separator?.length).trim() } : { text: line };
}
function idsNamedIn(text2) {
  let prefix = "";
  const words2 = /(\.{2,3}|…|–|\bthrough|\bto|\/)? ?`?\b((?:AC ?#?)?[A-Za-z\d]+(?:[-_.][A-Za-z\d]+)*)/g;
  return [...text2.replace(/ (to|through) /g, "..").matchAll(words2)].flatMap(([, joiner, word = ""]) => {
    const before = prefix;
    const named = joiner && /^\d+$/.test(word) ? before + word : word.replace(/[ #]/g, "");
    prefix = /^(.*\D)\d+$/.exec(named.slice(0, 60))?.[1] ?? "";
    const endsRange = joiner !== void 0 && joiner !== "/" && before !== "" && before === prefix;
    return /\d/.test(named) ? [{ id: named, endsRange }] : [];
  });
}
function assignIds(items, nameFor) {
  const taken = new Set(items.map((item) => item.id));
  const lastUsed = /* @__PURE__ */ new Map();
  return items.map((item) => {
    if (item.id !== void 0) return { ...item, id: item.id };
    const series = nameFor(item, 0);
    let number = (lastUsed.get(series) ?? 0) + 1;
    while (taken.has(nameFor(item, number))) number++;
    lastUsed.set(series, number);
    return { ...item, id: nameFor(item, number) };
  });
}

// src/spec/headings.ts
var anyOf = (...patterns) => new RegExp(patterns.map(({ source }) => source).join("|"), "iu");
var unwanted = anyOf(
  /^(removed|renamed|deprecated|deferred|dropped|future) requirements?\b|^(won'?t have|not included)/,
  /non[- ]?(goals?|requirements?)|out[- ]of[- ]scope|not in scope|^(current|actual) behaviou?r$/,
  /^(future|later)( (work|enhancements?|considerations))?$/,
  /fuera del? alcance|fora d[eo] escopo|hors (du )?p[ée]rim[èe]tre|nicht-?ziele|n[ãa]o[- ]objetivos|no objetivos/,
  /вне рамок|非目标|非目標|范围外|不在范围|対象外|スコープ外|범위 외/
);
var aside = anyOf(
  /glossary|matrix|traceability|open questions|^alternatives considered/,
  /^((implementation|technical|development|dev|remaining) )?(sub-?)?tasks?( ?[/&] ?sub-?tasks| list| breakdown)?$/,
  /^task [\d.]+\b|\bfollow-?ups?( tasks| work)?$|^to-?do$/,
  /^(dev|developer|technical|implementation|design|completion|testing) notes\b|^dev agent record|^qa (results|notes)/,
  /^implementation( (plan|phases?|steps|order|details|checklist|status|summary))?$|^senior developer review/,
  /^(code review|review (notes|findings|checklist))$|^review & acceptance checklist|^execution (status|flow)/,
  /^(key )?entities\b|^(definitions|terminology|assumptions|dependencies|references|risks|clarifications)$/,
  /^definition of (done|ready)|^change ?log$|^file list$|^(test|verification|validation) (results?|evidence|report)$/,
  /^(requirements?|criteria|acceptance criteria|ac) (coverage|mapping|completeness|status|validation|verification)$/,
  /^(quick guidelines|section requirements|for ai generation|checklist|pr checklist)$/,
  /glos+[aá]rio|glossaire|glossar$|глоссарий|^(tareas|tarefas|tâches|aufgaben|задачи)$/,
  /术语|術語|词汇表|用語|용어|^(任务|任務|タスク|작업)(列表|一覧)?$/
);
var scenarios = anyOf(
  /^((functional|manual|live|runtime|additional|key|core|e2e|end-to-end|ui|api|integration|user) )*(verification|validation|test(ing)?|acceptance( test)?|qa|e2e|bdd|gherkin)[- ]scenarios?\b/,
  /^scenarios$|^verification plan\b|^((manual|functional|e2e|detailed|acceptance) )?test[- ]?cases$|^acceptance tests$/,
  /^(verification|acceptance|testing) ?(&|and|\/|:|[-–—]) ?(\w+ )?scenarios$/,
  /^(escenarios|cen[áa]rios|sc[ée]narios|scenari|casos|cas)( de (prueba|testes?|tests?|acepta\S+|aceit\S+|accepta\S+|verifica\S+)|s? d['’]acceptation)?$/,
  /^(test|akzeptanz|abnahme)?szenarien$|^testfälle$|^((тестовые|приемочные) )?сценарии$|^тест-кейсы$/,
  /^(验收|驗收|测试|測試|验证|驗證)(场景|場景|情境|用例)$|^(受け?入れ?|テスト|検証)(シナリオ|ケース)$|^(인수|수용|테스트|검증) ?(시나리오|케이스)$/
);
var procedure = /^((manual )?(verification|test(ing)?|qa) (steps|plan|procedure)|(manual )?verification|manual (tests?|testing|qa)|how to (test|verify))$/i;
var edgeCases = anyOf(
  /\b(edge|corner)[- ]?cases?\b|^(alternat(iv)?e|error|exception) (scenarios?|flows?)$/,
  /casos? (l[íi]mite|(de )?bord[ea]|extremos)|cas limites|randfälle|grenzfälle|граничные случаи/,
  /边界(情况|条件)|边缘(情况|案例)|邊界(情況|案例)|エッジケース|엣지 ?케이스/
);
var criteria = anyOf(
  /\b(acceptance|success) criteri|^(acceptance|acs?|done when|criteria|conditions of satisfaction)$/,
  /crit[eéè]r\S* (de |di |d['’])(acep|acei|acce|éxito|sucesso|succès)|(akzeptanz|abnahme|erfolgs)kriteri/,
  /accepta(tie|ns)(criteri|kriteri)|kryteria akceptacji|kabul kriter|kriteria penerimaan|tiêu chí (chấp nhận|nghiệm thu)/,
  /критері?и?[иї] (при[её]мки|приймання|прийняття|успеха)/,
  /(验收|驗收|接受|成功)(标准|標準|条件|條件|准则)|(受け?入れ?|成功|完了)(基準|条件)|(인수|수용|수락|승인|성공|완료) ?(기준|조건)/
);
var requirements = anyOf(
  /\brequirements?\b|\b(requisit[oi]s?|requerimientos?|exigences?|anforderung(en)?|vereisten|wymagani[ae])\b/,
  /требовани[ея]|вимог[аи]|yêu cầu|需求|要件|要求|요구 ?사항/
);
var numbered = /^(?:requirement|requisito|requerimiento|exigence|anforderung|wymaganie|требование|yêu cầu|需求|要件|要求|요구 ?사항)\s*(?:#?(\d+(?:\.\d+)*)\s*[:：.\-–—]?|[:：])\s*/iu;
var story = /^(?:user story|story|historia de usuario|história de usuário|用户故事|ユーザーストーリー)\s*(\d+(?:\.\d+)*)/iu;
var scenarioWord = /^(?:(?:test |verification |acceptance )?scenario(?: outline)?|test case|escenario|cen[áa]rio|sc[ée]nario|szenario|сценарий|场景|場景|シナリオ|시나리오)(?: ?#?\d+(?:\.\d+)*[a-z]?(?:\s*[:：.\-–—]|\s|$)| [A-Z](?:\s*[:：.\-–—]|$)|\s*(?:[:：]|[-–—]\s))\s*/iu;
function bareTitle(title) {
  return title.slice(0, 200).replace(/[(（][^()（）]*[)）]/g, "").replace(/^[^\p{L}]*(?:(?:[A-Z]|[IVX]+|[一二三四五六七八九十]+)[.)、]\s*)?/u, "").replace(/[^\p{L}\d]+$/u, "");
}
function roleOf(title) {
  if (numbered.test(title) || story.test(title) || scenarioWord.test(title)) return void 0;
  const bare = bareTitle(title);
  if (unwanted.test(bare) || /\(out of scope\)/i.test(title)) return "unwanted";
  if (scenarios.test(bare) && !/matrix/i.test(bare)) return "scenarios";
  if (aside.test(bare)) return "aside";
  if (procedure.test(bare)) return "procedure";
  if (edgeCases.test(bare)) return "edge-case";
  if (criteria.test(bare)) return "criterion";
  return requirements.test(bare) ? "requirement" : void 0;
}
function requirementHeading(title) {
  const [lead2, number] = numbered.exec(title) ?? [];
  return lead2 === void 0 ? void 0 : { number, text: title.slice(lead2.length) };
}
function storyNumber(title) {
  return story.exec(title)?.[1];
}
function isScenarioId(id2) {
  return /^(VS|VP|TC|TS)[-_]?(\d|[A-Z]+\d*[-_]\d)/.test(id2 ?? "");
}
function namesScenario(title) {
  return scenarioWord.test(title) || isScenarioId(splitId(title).id);
}
function scenarioName(written) {
  const outer = splitId(written.replace(/^(?:scenario|test case) (?=[A-Z]+-?\d)/i, ""));
  const inner = splitId((outer.id ? outer.text : written).replace(scenarioWord, ""));
  const title = outer.id ? outer.text.replace(scenarioWord, "") : inner.text;
  return { id: outer.id ?? inner.id, title: title || written };
}

// src/spec/gherkin.ts
import { AstBuilder, dialects, GherkinClassicTokenMatcher, Parser } from "./vendor/cucumber-gherkin.js";

// src/spec/keywords.ts
var words = {
  given: "given|dad[oa]s?|[\xE9e]tant donn[\xE9e]e?s?|soit|angenommen|gegeben|dato|gegeven|\u0434\u0430\u043D\u043E|\u0434\u043E\u043F\u0443\u0441\u0442\u0438\u043C|\u5047\u5982|\u5047\u8BBE|\u7ED9\u5B9A|\u524D\u63D0",
  when: "when|cuando|quando|quand|lorsque|wenn|wanneer|\u043A\u043E\u0433\u0434\u0430|\u5F53|\u7576|\u3082\u3057",
  outcome: "then|entonces|ent[\xE3a]o|alors|dann|allora|\u0442\u043E\u0433\u0434\u0430|\u90A3\u4E48|\u90A3\u9EBC|\u5219|\u306A\u3089\u3070",
  more: "and|but|y|e|et|und|aber|pero|mas|mais|\u0438|\u043D\u043E|\u800C\u4E14|\u5E76\u4E14|\u4F46\u662F|\u304B\u3064"
};
var leads = Object.entries(words).map(
  ([keyword, list]) => [keyword, new RegExp(`^[*_]*(?:${list})(?:(?<=[\\u3040-\\u9fff])|(?=[\\s*_:\uFF1A,]))`, "i")]
);
var inlineOutcome = new RegExp(`[\\s,\uFF0C*_](?:${words.outcome}|shall)(?![a-z])`, "i");
function keywordOf(line) {
  if (new RegExp("^[*_]*\\p{Ll}", "u").test(line)) return void 0;
  return leads.find(([, lead2]) => lead2.test(line))?.[0];
}
function statesOutcome(line) {
  return inlineOutcome.test(line);
}
var field = /^(?:(\*\*|__)([^*_:：\n]{1,40})(?:[:：]\1|\1[:：]|\1$)|([^*_:：\n"`]{1,40})[:：](?=\s|$))\s*/;
function fieldOf(line) {
  const [lead2, mark, bold2, plain] = field.exec(line) ?? [];
  if (lead2 === void 0) return void 0;
  return { name: (bold2 ?? plain ?? "").trim(), value: line.slice(lead2.length), bold: mark !== void 0 };
}
var actionField = /^(actions?|(test|verification) steps|procedure|trigger|inputs?|request|commands?)$/i;
var outcomeField = /^(expect(ed|ations?)?( \w+)?|verify|assert(ions?)?|pass (criteria|conditions?))$/i;
var setupField = /^(pre-?conditions?|pre-?requisites?|background|(common|shared|test) set-?up|test data)$/i;
var remarkField = /^(file|seed|priority|type|level|severity|owner|author|tags?|status|verdict|actual( results?)?|evidence|notes?|comments?|why this priority|rationale|source|pass ?\/ ?fail)$/i;
var linkField = /^(covers|verifies|validates|proves|satisfies|maps to|traces?( to)?|derived from|refs?|(related |linked )?(requirements?|reqs?|acs?)( ?(ids?|refs?|covered|\(s\)))?)$/i;
var normative = /\b(shall|must|should)\b/i;
var userStory = /^(user story|story|description|historia|história|用户故事|ユーザーストーリー)[^:：]{0,20}[:：] ?(as |como |作为)|^as an? /i;
var placeholder = /^[([]?(none|n\/a|tbd|todo|to be (defined|determined|added)|no (acceptance )?(criteria|requirements|scenarios)\b.*|)[.)\]]*$|^none\s*[-–—.:(]/i;
var allMet = /^[^\p{L}]*(?:all (?:\d+ |the )?(?:acceptance criteria|criteria|acs|requirements|scenarios|tests) (?:are |were |have been )?(?:verified|met|satisfied|pass(?:ed|ing)|complete|implemented)|status: ?[^\p{L}]*(?:done|complete|met|verified|implemented)|verified (?:by|on|in)\b)/iu;
var verdict = /^[^\p{L}]*(?:[Ss]tatus|[Rr]esult|[Vv]erdict)[*_]*:[\s*_]*(?:✅.{0,30}|PASS(?:ED)?[\s*_.✅]*)$/u;
function isUserStory(text2) {
  return userStory.test(text2);
}
function isPlaceholder(text2) {
  return placeholder.test(text2.slice(0, 300));
}
function isVerdict(text2) {
  return text2.length < 100 && verdict.test(text2);
}
function claimsSuccess(text2) {
  return isVerdict(text2) || allMet.test(text2.slice(0, 300));
}
function phaseOfField(line) {
  const { name = "", value } = fieldOf(line) ?? {};
  if (value === "" && setupField.test(name)) return "setup";
  return actionField.test(name) || outcomeField.test(name) ? "main" : void 0;
}
function linkIn(line) {
  const field2 = fieldOf(line.slice(0, 2e3).replace(/\*|\b_|_\b/g, ""));
  if (!field2 || !linkField.test(field2.name) || !/\d/.test(field2.value)) return false;
  const words2 = field2.value.replace(/\([^()]*\)/g, "").split(/[\s,;/&`–….]+/);
  return words2.every((word) => /\d|^(|and|to|through|requirements?|AC)$/i.test(word));
}

// src/spec/gherkin.ts
var header = /^[ \t]*([^\s:#@|][^:\n]{0,40}):/gm;
function dialectOf(text2) {
  const words2 = [...new Set([...text2.slice(0, 5e3).matchAll(header)].map(([, word = ""]) => word))];
  const scored = Object.entries(dialects).map(([language, dialect]) => {
    const headers = [...dialect.feature, ...dialect.scenario, ...dialect.scenarioOutline];
    const steps = [...dialect.given, ...dialect.when, ...dialect.then].filter((word) => word !== "* ");
    const opened = words2.filter((word) => headers.includes(word)).length;
    const starts = opened ? text2.slice(0, 5e3).split("\n").map((line) => line.trimStart()) : [];
    const score = opened + starts.filter((line) => steps.some((word) => line.startsWith(word))).length;
    return {
      language,
      opensFeature: dialect.feature.includes(words2[0] ?? ""),
      score: score + (score && language === "en" ? 0.5 : 0)
    };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0];
}
function checkLines(text2, file, shift) {
  let first;
  for (const [down, line] of text2.split("\n").entries()) {
    const mark = line.trimStart().charAt(0);
    if (mark === "|" && /[^\s|]\s{1000,}[^\s|]/.test(line))
      throw InputError.at({ file, line: down + 1 + shift }, "A cell has 1,000 or more spaces in a row. Remove some.");
    if (mark === "@") first ??= down;
    else if (mark !== "#" && mark !== "") first = void 0;
    if (first === void 0 || down - first < specLimits.blockLines) continue;
    const message = `More than ${count(specLimits.blockLines, "line")} of tags and comments start here. Remove some.`;
    throw InputError.at({ file, line: first + 1 + shift }, message);
  }
}
function parse(text2, language) {
  let nodes = 0;
  return new Parser(new AstBuilder(() => String(nodes++)), new GherkinClassicTokenMatcher(language)).parse(text2).feature;
}
function readFeatureFile(document, problems) {
  checkLines(document.source, document.file, 0);
  try {
    const feature = parse(document.source, dialectOf(document.source)?.language ?? "en");
    if (feature) return readFeature(feature, document, 0);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [first = error] = error.errors ?? [];
    const [, line = "1", found] = /^\((\d+):\d+\): (?:expected: .*, got (.*))?/.exec(messageOf(first)) ?? [];
    const cause = found ? `${found} cannot stand here` : messageOf(first).replace(/^\(\d+:\d+\): /, "");
    const message = `This is not valid Gherkin: ${cause}. Start each line with a keyword such as Feature:, Scenario: or Given.`;
    problems.push({ file: document.file, line: Number(line), severity: "error", message });
  }
  return { requirements: [], scenarios: [] };
}
function readFeatureFragment(text2, line, document) {
  const dialect = dialectOf(text2);
  if (!dialect) return void 0;
  checkLines(text2, document.file, line - 1);
  const opening = dialect.opensFeature ? "" : `${dialects[dialect.language]?.feature[0]}:
`;
  try {
    const feature = parse(opening + text2, dialect.language);
    if (!feature || feature.description.split("\n").some((words2) => keywordOf(words2.trim()) === "given"))
      return void 0;
    const draft = readFeature(feature, document, line - (opening ? 2 : 1));
    return draft.scenarios.length ? draft : void 0;
  } catch (error) {
    if (error instanceof InputError) throw error;
    return void 0;
  }
}
function readFeature(feature, document, shift) {
  const draft = { title: feature.name, requirements: [], scenarios: [] };
  const { file, origin } = document;
  const size = { steps: 0, characters: 0 };
  const grow = (what, amount) => {
    size[what] += amount;
    checkSize(what, size[what], { file, line: feature.location.line + Math.max(shift, 0) });
  };
  const same = (text2) => {
    grow("characters", text2.length);
    return text2;
  };
  const stepsOf2 = ({ steps, description, location }, fill) => {
    grow("steps", steps.length + description.split("\n").length - 1);
    const described = description.split("\n").flatMap((words2, down) => {
      const text2 = fill(words2.trim());
      const isStep = text2 !== "" && (steps.length === 0 || keywordOf(text2.toUpperCase()) !== void 0);
      return isStep ? [parseStep({ text: text2, file, origin, line: location.line + shift + down + 1, column: 1 })] : [];
    });
    const written = steps.map(({ keyword, text: text2, docString, dataTable, location: { line, column = 1 } }) => {
      const table = dataTable?.rows.map(({ cells }) => `| ${cells.map(({ value }) => value).join(" | ")} |`).join("\n");
      const block = docString?.content ?? table;
      const source = { text: fill(keyword.replace("* ", "") + text2), file, origin, line: line + shift, column };
      if (block === void 0) return parseStep(source);
      return table ? { ...source, block: fill(table) } : parseStep({ ...source, block: fill(block) });
    });
    return [...described, ...written];
  };
  const expand = (scenario, backgrounds, parent) => {
    const tags = scenario.tags.map(({ name }) => name.slice(1));
    const line = scenario.location.line + shift;
    const made = (fill) => {
      const { id: id2 = tags.find(isScenarioId), title } = scenarioName(fill(scenario.name) || scenario.keyword);
      const mentions = [{ value: same([scenario.name, ...tags].join(" ")), line }];
      const setup = backgrounds.flatMap((background) => stepsOf2(background, same));
      return { ...emptyLists(), id: id2, title, line, parent, mentions, setup, main: stepsOf2(scenario, fill) };
    };
    const rows = scenario.examples.flatMap(
      ({ tableHeader, tableBody }) => tableBody.map(({ cells }) => new Map(cells.map(({ value }, at) => [tableHeader?.cells[at]?.value, value])))
    );
    checkSize("scenarios", draft.scenarios.length + rows.length, { file, line });
    if (rows.length === 0) draft.scenarios.push(made(same));
    for (const [index, values] of rows.entries()) {
      const example = made((text2) => same(text2).replace(/<([^<>]*)>/g, (all, name) => same(values.get(name) ?? all)));
      const title = /<[^<>]+>/.test(scenario.name) ? example.title : `${example.title} (${[...values.values()].join(", ")})`;
      draft.scenarios.push({ ...example, title, row: index + 1 });
    }
  };
  const walk = (children, inherited, parent) => {
    const backgrounds = [...inherited, ...children.flatMap(({ background }) => background ?? [])];
    for (const { scenario, rule } of children) {
      if (scenario) expand(scenario, backgrounds, parent);
      if (!rule) continue;
      const { id: id2, text: text2 } = splitId(rule.name);
      const whole = [text2, oneLine(rule.description)].filter(Boolean).join(": ");
      const requirement = { id: id2, kind: "requirement", text: whole, line: rule.location.line + shift };
      draft.requirements.push(requirement);
      walk(rule.children, backgrounds, requirement);
    }
  };
  walk(feature.children, []);
  return draft;
}

// src/spec/fences.ts
function isGherkin(block) {
  if (block.type !== "code") return false;
  if (/^(gherkin|feature|cucumber)$/i.test(block.lang ?? "")) return true;
  const keywords = block.value.split("\n").map((line) => keywordOf(line.trim()));
  const isPlain = /^(|te?xt|plain(text)?)$/i.test(block.lang ?? "");
  return isPlain && keywords.includes("outcome") && (keywords.includes("given") || keywords.includes("when"));
}
function readFence(fence, document) {
  const isFenced = /[`~]/.test(document.source.charAt(fence.position?.start.offset ?? 0));
  const firstLine = lineOf(fence) + Number(isFenced);
  return readFeatureFragment(fence.value, firstLine, document) ?? readLoosely(fence.value, firstLine, document);
}
function readLoosely(fence, firstLine, { file, origin }) {
  const scenarios2 = [];
  const background = emptyLists();
  const untitled = [];
  let open;
  let hasOutcome = false;
  let afterGap = false;
  let describing = false;
  let repeated = 0;
  for (const [down, written] of fence.split("\n").entries()) {
    const text2 = written.trim();
    const line = firstLine + down;
    const keyword = keywordOf(text2);
    const isTitle = namesScenario(text2) || splitId(text2).id !== void 0 && (afterGap || !open);
    const restarts = hasOutcome && (keyword === "given" || keyword === "when" && afterGap);
    afterGap = text2 === "";
    describing = /^feature:/i.test(text2) || describing && !isTitle && !keyword && !/^background:/i.test(text2);
    if (describing || /^(#|@|$)/.test(text2)) continue;
    if (/^background:/i.test(text2)) {
      [open, hasOutcome] = [background, false];
      continue;
    }
    if (isTitle || restarts || !open) {
      repeated += background.main.length;
      checkSize("steps", repeated, { file, line });
      const mentions = isTitle ? [{ value: text2, line }] : [];
      const scenario = { ...emptyLists(), ...scenarioName(text2), line, mentions, setup: [...background.main] };
      scenarios2.push(scenario);
      [open, hasOutcome] = [scenario, false];
      if (isTitle) continue;
      untitled.push(scenario);
    }
    hasOutcome ||= keyword === "outcome";
    open.main.push(parseStep({ text: text2, file, origin, line, column: written.indexOf(text2) + 1 }));
  }
  for (const scenario of untitled)
    scenario.title = shorten(scenario.main.map(({ text: text2 }) => text2).join(" "), titleLength);
  return { requirements: [], scenarios: scenarios2 };
}

// src/spec/grid.ts
var entities = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " ", "#39": "'" }));
var idTitle = /^(#|([\w/]+ ){0,2}(id|#)|ref|key|no\.?|编号|番号)$/i;
function gridOf(block, source) {
  if (block.type === "html") return /<td\b/i.test(block.value) ? htmlGrid(block.value, lineOf(block)) : void 0;
  if (block.type !== "table") return void 0;
  const [header2, ...rows] = block.children.map((row) => ({
    line: lineOf(row),
    cells: row.children.map((cell) => ({
      text: plainText(cell),
      lines: linesIn(
        cell.children.map((part) => sourceOf(part, source)).join("").replaceAll("\\|", "|")
      )
    }))
  }));
  return withIds(header2?.cells.map(({ text: text2 }) => text2) ?? [], rows);
}
function linesIn(cell) {
  return cell.split(/^1\. [^<]*$/.test(cell) ? / (?=\d+\. )/ : /<br ?\/?>/i).map((line) => line.trim().replace(/^(\d+[.)]|[-•])\s+/, "")).filter(Boolean);
}
function htmlGrid(html, firstLine) {
  let titles = [];
  let next = firstLine;
  const rows = html.split(/(?=<\/?tr\b)/i).flatMap((row) => {
    const line = next + row.slice(0, Math.max(0, row.search(/<t[dh]\b/i))).split("\n").length - 1;
    next += row.split("\n").length - 1;
    const cells = row.split(/<t[dh]\b[^<>]*>/i).slice(1).map((cell) => {
      const words2 = cell.replace(/<\/(li|p)>/gi, "<br>").replace(/<(?!br\b)[^<>]*>/gi, "");
      const lines = linesIn(words2).map(
        (part) => oneLine(part.replace(/&(#?\w+);/g, (all, name) => entities.get(name) ?? all))
      );
      return { text: lines.join(" "), lines };
    });
    if (/<td\b/i.test(row)) return [{ line, cells }];
    if (cells.length) titles = cells.map(({ text: text2 }) => text2);
    return [];
  });
  return withIds(titles, rows);
}
function withIds(titles, rows) {
  const titled2 = titles.findIndex((title) => idTitle.test(title));
  const column = Math.max(titled2, 0);
  const named = rows.map(({ line, cells }) => {
    const first = splitId(cells[column]?.text ?? "");
    const id2 = first.id ?? (titled2 >= 0 && /^(?!\d+\.?$)[\w.-]+$/.test(first.text) ? first.text : void 0);
    const isOrdinal = cells.length > 1 && /^\d+[A-Za-z]?\.?$/.test(first.text);
    if (id2 === void 0 && titled2 < 0 && !isOrdinal) return { line, cells };
    const text2 = first.id ? first.text : "";
    return { id: id2, line, cells: cells.map((cell, at) => at === column ? { text: text2, lines: text2 ? [text2] : [] } : cell) };
  });
  const filled = named.filter(({ id: id2, cells }) => id2 !== void 0 || cells.some(({ text: text2 }) => text2 !== ""));
  return { titles, idColumn: titled2 < 0 ? void 0 : titled2, rows: filled };
}
function rowText({ titles }, { id: id2, cells }) {
  const [key, value] = cells;
  if (key && value && cells.length === 2 && /^(item|field|attribute|)$/i.test(titles[0] ?? "") && key.text)
    return `${key.text}: ${value.text}`;
  const said = cells.flatMap(({ text: text2 }, at) => text2 ? [titles[at] ? `${titles[at]}: ${text2}` : text2] : []);
  return [...id2 ? [id2] : [], ...said].join("; ");
}

// src/spec/step-list.ts
var phases = /* @__PURE__ */ new Map([
  ["setup", "setup"],
  ["set-up", "setup"],
  ["steps", "main"],
  ["cleanup", "cleanup"],
  ["clean-up", "cleanup"]
]);
var labelled = /^(\*\*|__|\*|_|)(covers|skip|set-?up|steps|clean-?up)(?::\1|\1:|\1$)\s*/i;
var wordedAsStep = /^[*_]*(given|when|then|expect(ed)?|verify|assert|pre-?conditions?)\b/i;
var aside2 = /^[*_]*notes?[*_]*:/i;
function phaseOfHeading(title) {
  return phases.get(title.toLowerCase().replace(/:$/, ""));
}
function readStepLists(section, folded, document) {
  const reader = new Reader(document);
  const walk = (part) => {
    for (const block of part.blocks) reader.block(block, false);
    for (const child of part.sections.filter(folded)) {
      reader.enter(child.title);
      walk(child);
    }
  };
  walk(section);
  return reader.finish();
}
function readListedSteps(blocks, document) {
  const reader = new Reader(document);
  for (const block of blocks) reader.block(block, true);
  return reader.finish();
}
var Reader = class {
  phase = "main";
  #lists = emptyLists();
  #description = [];
  #document;
  /** The last step, while a fenced block may still belong to it. */
  #open;
  /** Set under a bare "Expected:", whose items would otherwise read as actions. */
  #prefix = "";
  #listed = false;
  constructor(document) {
    this.#document = document;
  }
  enter(heading) {
    this.phase = phaseOfHeading(heading) ?? "main";
    this.#prefix = outcomeField.test(heading.replace(/:$/, "")) ? "Expected: " : "";
  }
  finish() {
    const { main } = this.#lists;
    if (main.some(({ instruction }) => isExpectation(instruction))) return this.#lists;
    const hasProse = main.some((step) => !step.instruction);
    const opening = this.#description.filter(({ text: text2 }) => {
      const field2 = fieldOf(text2);
      if (field2 && remarkField.test(field2.name)) return false;
      return main.length === 0 || hasProse && (!this.#listed || field2?.bold);
    });
    return { ...this.#lists, main: [...opening, ...main] };
  }
  block(node, inList) {
    const grid = gridOf(node, this.#document.source);
    if (grid?.rows.length) {
      for (const row of grid.rows)
        this.#lists[this.phase].push({ ...this.#source(rowText(grid, row), node), line: row.line });
    } else if (node.type === "code" && isGherkin(node)) {
      for (const { setup, main } of readFence(node, this.#document).scenarios) {
        for (const step of setup) this.#lists.setup.push(step);
        for (const step of main) this.#lists[this.phase].push(step);
      }
    } else if (node.type === "code") {
      this.#fence(node.value, node);
    } else if (node.type === "paragraph") {
      this.#paragraph(node, inList);
    } else if (node.type === "list") {
      this.#listed ||= this.#lists.main.length === 0;
      for (const item of node.children) {
        this.#open = void 0;
        const before = this.phase;
        for (const child of item.children) this.block(child, true);
        if (item.children.some(({ type }) => type === "list")) this.phase = before;
      }
    } else if (!["thematicBreak", "definition"].includes(node.type)) {
      const text2 = withoutComments(sourceOf(node, this.#document.source)).replace(/\s+/g, " ").trim();
      const isAside2 = node.type === "blockquote" && !inList && !wordedAsStep.test(text2.replace(/^>\s*/, ""));
      if (text2 && !isAside2) this.#lists[this.phase].push(this.#source(text2, node));
    }
  }
  #source(text2, node, linesDown = 0) {
    const { file, origin } = this.#document;
    return { text: text2, file, origin, line: lineOf(node) + linesDown, column: node.position?.start.column ?? 1 };
  }
  /** A label takes a line of its own, even where markdown joins it to the line above. */
  #paragraph(node, inList) {
    const lines = withoutComments(sourceOf(node, this.#document.source)).split("\n");
    const pieces2 = [];
    let wraps = false;
    let head = "";
    for (const [down, written] of lines.entries()) {
      const line = written.trim().replace(/\\$/, "");
      const last = pieces2.at(-1);
      const isClause = keywordOf(line) !== void 0 || fieldOf(line)?.bold || linkIn(line) || phaseOfField(line);
      const startsAnew = isClause || labelled.test(line) || /^\d+[.)]\s/.test(line) || !inList && wordedAsStep.test(line);
      if (last && wraps && !startsAnew) {
        last.text += ` ${line}`;
        if (head.length < 2e3) head = last.text.slice(0, 2e3);
      } else if (line) {
        pieces2.push(this.#source(line, node, down));
        head = line.slice(0, 2e3);
      }
      const isProse = /^\W*set-?up\W+\w/i.test(head) && /^[a-z`]/.test(lines[down + 1]?.trim() ?? "");
      wraps = !(labelled.test(head) || linkIn(head)) || line.endsWith(",") || isProse;
    }
    for (const piece of pieces2) {
      const marker = /^\d+[.)]\s+/.exec(piece.text)?.[0] ?? "";
      this.#line(
        { ...piece, text: piece.text.slice(marker.length), column: piece.column + marker.length },
        inList || marker !== ""
      );
    }
  }
  #line(source, inList) {
    const [label, , name = ""] = labelled.exec(source.text) ?? [];
    const value = source.text.slice(label?.length);
    const key = name.toLowerCase();
    this.#open = void 0;
    if (!label && linkIn(value)) return void this.#lists.mentions.push({ value, line: source.line });
    const fieldPhase = label ? void 0 : phaseOfField(value);
    if (isVerdict(value)) return;
    if (label || fieldPhase || !inList && fieldOf(value)?.bold) this.#prefix = "";
    if (fieldPhase && this.phase !== "cleanup") this.phase = fieldPhase;
    const field2 = fieldPhase && fieldOf(value);
    if (field2 && field2.value === "") {
      if (outcomeField.test(field2.name)) this.#prefix = "Expected: ";
      return;
    }
    if (key === "covers") this.#lists.covers.push({ value, line: source.line });
    if (key === "skip") this.#lists.skip = { value, line: source.line };
    this.phase = phases.get(key) ?? this.phase;
    if (key === "covers" || key === "skip" || value === "") return;
    const stated = { ...source, text: value, column: source.column + (label?.length ?? 0) };
    const step = parseStep(stated);
    const free = !inList && !label && !fieldPhase && !this.#prefix && !step.instruction;
    if (free && aside2.test(value)) return;
    const begun = this.#lists.setup.length + this.#lists.main.length > 0;
    const describes = free && !begun && !wordedAsStep.test(value) && !keywordOf(value);
    const list = describes ? this.#description : this.#lists[this.phase];
    list.push(step.instruction || !this.#prefix ? step : { ...stated, text: this.#prefix + value });
    this.#open = { list, source: stated };
    if (phases.get(key) === "setup" && !step.instruction && !value.endsWith(":")) this.phase = "main";
  }
  #fence(block, node) {
    const open = this.#open;
    this.#open = void 0;
    const joined = open && parseStep({ ...open.source, block });
    if (open && joined && (joined.instruction || !isCurl(block) && !open.list.at(-1)?.instruction)) {
      open.list.pop();
      (open.list === this.#description ? this.#lists[this.phase] : open.list).push(joined);
      return;
    }
    const alone = parseStep({ ...this.#source("", node), block });
    this.#lists[this.phase].push({ ...alone, text: block.replace(/\\\n/g, " ").replace(/\s+/g, " ").trim() });
  }
};
function withoutComments(text2) {
  const trimmed = text2.trim();
  if (trimmed.startsWith("<!--") && trimmed.indexOf("-->") === trimmed.length - 3) return "";
  const drop = (line) => {
    const start = line.trimEnd().endsWith("-->") ? line.lastIndexOf("<!--") : -1;
    return start < 0 ? line : line.slice(0, start);
  };
  return text2.split("\n").map(drop).join("\n");
}

// src/spec/acceptance.ts
var titled = (pattern) => (section) => pattern.test(bareTitle(section.title));
var [isGoal, isGuards, isDoneWhen] = [titled(/^goals?$/i), titled(/^guards?$/i), titled(/^done when$/i)];
var guardLead = /^[*_]*guard[*_]*:[*_]*\s*/i;
var guardTail = /(?<!\s)\s*[([]guard[)\]]\.?$/i;
var commandLine = /^(?:(?<title>[^`]{1,120}):\s+)?`(?<command>[^`]+)`(?<holds>(?: (?:must|should|still))* (?:pass(?:es)?|succeeds?|exits? (?:with )?(?:code )?0|(?:is|be|stays?) green))?\.?$/i;
function takeAcceptance(root, document) {
  const all = sectionsUnder(root);
  const isAcceptance = titled(all.some(isDoneWhen) ? /^acceptance( criteria)?$/i : /^acceptance$/i);
  if (!all.some(isGoal) || !all.some(isAcceptance)) return void 0;
  const read = (isWanted) => all.filter(isWanted).flatMap((section) => criteriaIn(section, document));
  const runs = ({ main }) => main.some(({ instruction }) => instruction);
  const marked = (mark) => (criterion) => ({ ...criterion, title: `${criterion.title} (${mark})` });
  const own = read(isAcceptance);
  const criteria2 = [
    ...own.some(runs) ? own : [],
    ...read(isGuards).map(marked("guard")),
    ...read(isDoneWhen).filter(runs).map(marked("done when"))
  ];
  const isTaken = (section) => isGuards(section) || isDoneWhen(section) || isAcceptance(section) && own.some(runs);
  for (const section of [root, ...all]) section.sections = section.sections.filter((child) => !isTaken(child));
  const pairs = criteria2.map(({ title: written, ...criterion }) => {
    const { id: id2, text: title } = splitId(written);
    const parent = { id: id2, kind: "criterion", text: title || written, line: criterion.line };
    return { parent, scenario: { ...withExitCheck(criterion), title: parent.text, parent, derived: true } };
  });
  return { requirements: pairs.map(({ parent }) => parent), scenarios: pairs.map(({ scenario }) => scenario) };
}
function criteriaIn({ blocks, sections }, document) {
  const headed = sections.filter((section) => !isGuards(section)).flatMap((section) => {
    const isPart2 = (child) => phaseOfHeading(child.title) !== void 0;
    if (!section.sections.every(isPart2)) return criteriaIn(section, document);
    const lists = readStepLists(section, isPart2, document);
    const [only, ...others] = lists.main.some(({ instruction }) => instruction) ? [] : criteriaIn(section, document);
    const isCommand = only && others.length === 0 && only.main.every(({ instruction }) => instruction);
    return [{ ...isCommand ? only : lists, title: section.title, line: section.line }];
  });
  const leadIn = (block) => block?.type === "paragraph" ? /^([^`]*):[*_]*$/.exec(oneLine(sourceOf(block, document.source)))?.[1] : void 0;
  const own = blocks.flatMap((block, index) => {
    if (block.type === "code" && !isCurl(block.value)) return commandsIn(block.value, lineOf(block), document);
    if (leadIn(block) !== void 0 || block.type === "html" || block.type === "thematicBreak") return [];
    const lists = readListedSteps([block], document);
    if (block.type !== "list") return lists.main.map((step) => criterionOf(step, document));
    const isFlat = block.children.every(({ children }) => children.every(({ type }) => type !== "list"));
    const isOneCheck = isFlat && lists.main.every(({ instruction }) => instruction) && lists.main.some(({ instruction }) => isExpectation(instruction));
    const title = leadIn(blocks[index - 1]) ?? shorten(lists.main.at(-1)?.text ?? "", titleLength);
    return isOneCheck ? [{ ...lists, title, line: lineOf(block) }] : block.children.flatMap((item) => itemCriterion(item, document));
  });
  return [...own, ...headed];
}
function itemCriterion(item, document) {
  const lists = readListedSteps(item.children, document);
  const [first, ...rest] = lists.main;
  if (!first) return [];
  const lead2 = criterionOf(first, document);
  const isTitle = !lead2.main[0]?.instruction && rest.some(({ instruction }) => instruction);
  return [{ ...lists, title: lead2.title, line: lineOf(item), main: [...isTitle ? [] : lead2.main, ...rest] }];
}
function criterionOf(step, document) {
  const written = step.text.replace(/^\[[ xX]\]\s+/, "");
  const unmarked = written.replace(guardLead, "").replace(guardTail, "");
  const { title, command, holds } = commandLine.exec(unmarked)?.groups ?? {};
  const isCommand = command !== void 0 && (holds !== void 0 || /^\.\/|\s/.test(command));
  const [, lead2, tail = ""] = /^([^`"]{1,120}):\s+(Run .*)$/.exec(unmarked) ?? [];
  const readings = [unmarked, tail, isCommand && document.origin === "repository" ? `Run \`${command}\`` : ""];
  const runnable = readings.map((text2) => parseStep({ ...step, text: text2, instruction: void 0 })).find(({ instruction }) => instruction);
  const name = shorten(title ?? lead2 ?? unmarked, titleLength);
  return {
    ...emptyLists(),
    title: unmarked === written ? name : `${name} (guard)`,
    line: step.line,
    main: [runnable ?? step]
  };
}
function commandsIn(script, fenceLine, { file, origin }) {
  const commands = script.replace(/\\\n/g, " ").split("\n").map((line) => line.replace(/^\$ /, "").trim());
  const block = commands.filter((line) => line !== "" && !line.startsWith("#")).join(" && ");
  const step = parseStep({ text: "Run", block, file, origin, line: fenceLine, column: 1 });
  return block ? [{ ...emptyLists(), title: shorten(block, titleLength), line: fenceLine, main: [step] }] : [];
}
function withExitCheck(lists) {
  const last = lists.main.at(-1);
  if (last?.instruction?.kind !== "run" && last?.instruction?.kind !== "shell") return lists;
  const { file, line, column, origin } = last;
  return { ...lists, main: [...lists.main, parseStep({ text: "Expect exit code is 0", file, line, column, origin })] };
}

// src/spec/entries.ts
function wholeText(blocks) {
  return blocks.map(
    (child) => child.type === "list" ? child.children.map((item) => wholeText(item.children)).join("; ") : plainText(child)
  ).join(" ").trim();
}
function itemEntry(item, source) {
  const lists = item.children.filter(({ type }) => type === "list");
  const nested = entriesOf(lists, source);
  const grouping = nested.some(({ id: id2, entries }) => id2 !== void 0 || entries.length > 0);
  const blocks = grouping ? item.children.filter(({ type }) => type !== "list") : item.children;
  const checkbox = typeof item.checked === "boolean";
  return {
    ...splitId(wholeText(blocks)),
    line: lineOf(item),
    blocks,
    form: "item",
    checkbox,
    entries: grouping ? nested : []
  };
}
var ordinal = /^\d+[.)]\s+/;
function startsEntry(line) {
  const words2 = line.replace(/[*_]{2}/g, "");
  const isSentence = ordinal.test(line) || /^(THE|WHILE|WHERE|IF|The \w+ (shall|SHALL))\b/.test(words2);
  return isSentence || keywordOf(line) !== void 0 || withoutMarks(words2) !== words2 || splitId(words2).id !== void 0;
}
function entriesOf(blocks, source) {
  const entries = [];
  let run;
  const add = (entry, introduced) => {
    const keyword = keywordOf(entry.text);
    const continues = keyword === "outcome" || keyword === "more" || keyword === "given" && !run?.hasOutcome || keyword === "when" && run?.hasGiven && (!run.hasOutcome || !statesOutcome(entry.text));
    if (run && entry.id === void 0 && (continues || introduced)) {
      run.entry.form = "clauses";
      run.entry.text += ` ${entry.text}`;
      run.entry.blocks.push(...entry.blocks);
      run.hasOutcome ||= keyword === "outcome" || statesOutcome(entry.text);
      run.endsOpen = /[:：]$/.test(entry.text);
      return;
    }
    const own = { ...entry, blocks: [...entry.blocks] };
    const opens = keyword === "given" || keyword === "when";
    const hasOutcome = statesOutcome(entry.text);
    if (opens && hasOutcome && own.form === "paragraph") own.form = "clauses";
    entries.push(own);
    const isWhole = hasOutcome && entry.form === "item";
    const endsOpen = entry.form !== "item" && /[:：]$/.test(entry.text);
    run = opens && !isWhole ? { entry: own, hasGiven: keyword === "given", hasOutcome, endsOpen } : void 0;
  };
  for (const block of blocks) {
    if (block.type === "list") {
      const introduced = run?.endsOpen === true;
      for (const item of block.children) add(itemEntry(item, source), introduced);
    } else if (block.type === "paragraph") {
      for (const part of splitParagraph(block, source, startsEntry)) {
        const checkbox = /^(\[[ xX]\]|☐)/.test(sourceOf(part, source));
        const form = checkbox || ordinal.test(sourceOf(part, source)) ? "item" : "paragraph";
        add(
          {
            ...splitId(plainText(part).replace(ordinal, "")),
            line: lineOf(part),
            blocks: [part],
            form,
            checkbox,
            entries: []
          },
          false
        );
      }
    } else if (run?.endsOpen && (block.type === "code" || block.type === "table")) {
      run.entry.blocks.push(block);
      run.entry.text += ` ${plainText(block)}`;
    }
  }
  return entries;
}
function textOf(blocks) {
  return wholeText(blocks.filter(({ type }) => type !== "thematicBreak"));
}

// src/spec/listed-scenarios.ts
function entryScenario(entry, document) {
  const lists = readListedSteps(entry.blocks, document);
  const [first, ...rest] = lists.main;
  const written = withoutMarks(first?.text ?? "");
  const isFirstLine = first?.line === entry.line;
  const [lead2, , bold2] = isFirstLine && /^(\*\*|__)(.+?)\1[:：.]?/.exec(written) || [];
  const heading = bold2 && !keywordOf(written) ? scenarioName(inlineText(bold2).replace(/[:：.]$/, "")) : void 0;
  const isTitled = heading && !splitId(heading.title).id && !/^scenario( \d+)?$/i.test(heading.title);
  const title = isTitled ? heading.title : scenarioName(isFirstLine && !keywordOf(written) ? inlineText(written) : entry.text).title;
  if (first && isFirstLine && !first.instruction) {
    const afterId = entry.id ? written.slice(written.indexOf(entry.id) + entry.id.length) : written;
    const bare = parseStep({ ...first, text: entry.id ? afterId.replace(/^[\s*_`\]):.–—-]+/, "") : afterId });
    const prose = { ...first, text: splitId(inlineText(written)).text || entry.text };
    const isOnlyTitle = rest.length > 0 && first.block === void 0 && isTitled && lead2 === written;
    lists.main = isOnlyTitle ? rest : [bare.instruction ? bare : prose, ...rest];
  }
  const named = [entry.id, bold2, ...written.match(/\([^()]*\)|\[[^[\]]*\]/g) ?? []].join(" ");
  const mentions = [...lists.mentions, { value: named, line: entry.line }];
  return { ...lists, mentions, id: entry.id ?? heading?.id, title: shorten(title, titleLength), line: entry.line };
}
var titleColumn = /^((test|verification) )?(scenario|case|test|title|name|summary|description|objective)( (name|title|description))?$/i;
var checkColumn = /scenario|\b(test|case|steps?|given|when|then|actions?|verif\w+|checks?|inputs?)\b|expect|esperad|attendu|erwartet|预期|期待|기대/i;
var outcomeColumn = /expect|^then$|esperad|attendu|erwartet|预期|期待|기대/i;
function listsScenarios({ titles, rows }) {
  return rows.some(({ id: id2 }) => id2 !== void 0) || titles.length === 0 || titles.some((title) => checkColumn.test(title));
}
function isCaseTable({ titles }) {
  const namesCases = titles.some((title) => /^(test[- ]?(case|id|scenario)|tc\b|case id|scenario id)/i.test(title));
  return namesCases && titles.some((title) => outcomeColumn.test(title));
}
function rowScenario({ titles, idColumn }, row, { file, origin }) {
  const lists = emptyLists();
  const hasExpected = titles.some((title2) => outcomeColumn.test(title2));
  const titled2 = titles.findIndex((title2, at) => titleColumn.test(title2) && row.cells[at]?.text);
  const hasSteps = titles.some((title2) => /step|action|^when$|procedure/i.test(title2));
  for (const [at, cell] of row.cells.entries()) {
    const column = titles[at] ?? "";
    const isOutcome = hasExpected && /^(actual|results?$|status|pass|date|automat)/i.test(column) && !outcomeColumn.test(column);
    if (linkField.test(column) || /^req\w*\/\w+/i.test(column)) {
      lists.mentions.push({ value: cell.text, line: row.line });
      if (cell.text.split(" ").length < 4 || /^\S*\d/.test(cell.text)) continue;
    }
    if (remarkField.test(column) || isOutcome || at === titled2 && hasSteps || /^[-–—]?$/.test(cell.text)) continue;
    const phase = setupField.test(column) || /^set-?up$/i.test(column) ? "setup" : "main";
    const isPlain = column === "" || at === titled2 || at === idColumn || /steps?$/i.test(column) || phase === "setup";
    const prefix = isPlain ? "" : `${outcomeField.test(column) ? "Expected" : column}: `;
    for (const text2 of cell.lines) {
      const source = { text: text2, file, origin, line: row.line, column: 1 };
      const step = parseStep(source);
      lists[phase].push(step.instruction ? step : { ...source, text: prefix + text2 });
    }
  }
  const title = row.cells[titled2]?.text ?? row.cells.find(({ text: text2 }) => text2 !== "")?.text ?? row.id ?? "";
  lists.mentions.push({ value: `${row.id ?? ""} ${title}`, line: row.line });
  return { ...lists, id: row.id, title, line: row.line };
}

// src/spec/requirements.ts
function isRequirementId(id2) {
  return /^(REQ|EDGE|N?FR|AC|EC)([-_]?\d|[-_][A-Z]+[-_]?\d)/i.test(id2 ?? "");
}
function kindOf(id2, kind) {
  if (/^(EDGE|EC)[-_]?\d/i.test(id2 ?? "")) return "edge-case";
  return /^AC[-_]?\d/i.test(id2 ?? "") ? "criterion" : kind ?? "requirement";
}
var wordy = /requirement|description|criteri|scenario|case|behaviou?r|expected|statement|condition|^(given|when|then)$/i;
var bookkeeping = /^(priority|status|type|owner|source|notes?)$/i;
function rowRequirements({ titles, idColumn, rows }, kind, document) {
  const textColumns = titles.flatMap((title, column) => wordy.test(title) && column !== idColumn ? [column] : []);
  const criterionColumn = titles.findIndex((title) => /criteri|^acceptance/i.test(title));
  return rows.map(({ id: id2, line, cells }) => {
    const isHalf = textColumns.length === 1 && /expected|behaviou?r/i.test(titles[textColumns[0] ?? 0] ?? "");
    const chosen = isHalf ? [] : textColumns.flatMap((column) => cells[column]?.text || []);
    const all = cells.flatMap((cell, column) => !bookkeeping.test(titles[column] ?? "") && cell.text || []);
    const text2 = (chosen.length ? chosen : all).join(": ");
    const own = kindOf(id2, kind);
    const criterion = cells[criterionColumn];
    const check = () => {
      const source = { file: document.file, origin: document.origin, line, column: 1 };
      const steps = (criterion?.lines ?? [text2]).map((written) => parseStep({ ...source, text: written }));
      const main = steps.length && steps.every(({ instruction }) => instruction) ? steps : [{ ...source, text: text2 }];
      return { ...emptyLists(), title: shorten(text2, titleLength), line, main };
    };
    const hasCheck = own === "criterion" || criterion !== void 0 && !isPlaceholder(criterion.text.replace(/^[-–—]$/, ""));
    return { id: id2, kind: own, text: text2, line, check: hasCheck ? check : void 0 };
  });
}
function entryRequirements(entry, kind, document, parent) {
  const { id: id2, text: text2, line } = entry;
  const isOne = id2 !== void 0 || entry.entries.length === 0 && !isPlaceholder(text2) && !isVerdict(text2);
  const own = { id: id2, kind: kindOf(id2, kind), text: text2, line, parent };
  if (entry.entries.length === 0 && (own.kind === "criterion" || entry.form === "clauses")) {
    own.check = () => entryScenario(entry, document);
  }
  const nested = entry.entries.flatMap((child) => entryRequirements(child, kind, document, isOne ? own : parent));
  return isOne ? [own, ...nested] : nested;
}

// src/spec/headed.ts
function readBody(requirement, section, document) {
  const { text: title, line } = requirement;
  const body = section.blocks.filter((block) => {
    if (block.type !== "paragraph") return true;
    const text2 = plainText(block);
    const isRemark = remarkField.test(fieldOf(text2)?.name ?? "") && !normative.test(text2);
    return !isRemark && !isPlaceholder(text2) && !claimsSuccess(text2) && (title === "" || !isUserStory(text2));
  });
  const parts = [
    ...entriesOf(body, document.source).filter(({ id: id2 }) => isRequirementId(id2)).flatMap((entry) => entryRequirements(entry, void 0, document, requirement)),
    ...body.flatMap((block) => gridOf(block, document.source) ?? []).flatMap((grid) => rowRequirements(grid, void 0, document)).flatMap((row) => isRequirementId(row.id) ? { ...row, parent: requirement } : [])
  ];
  const partLines = new Set(parts.map((part) => part.line));
  const isParts = (block) => (block.type === "list" ? block.children : block.type === "table" ? block.children.slice(1) : [block]).every(
    (node) => partLines.has(lineOf(node))
  );
  const own = body.filter((block) => !isParts(block));
  requirement.text = [title, textOf(own)].filter(Boolean).join(": ");
  const isClauses = entriesOf(own, document.source).some(({ form }) => form === "clauses");
  if (requirement.kind !== "criterion" && !isClauses) return parts;
  requirement.check = () => {
    const lists = readListedSteps(own, document);
    const isOnlyTitle = lists.main.length > 0 && !keywordOf(title) && (isClauses || !isLabel(section));
    const stated = { text: title, file: document.file, origin: document.origin, line, column: 1 };
    const main = title === "" || isOnlyTitle ? lists.main : [stated, ...lists.main];
    return { ...lists, main, title: shorten(title || requirement.text, titleLength), line };
  };
  return parts;
}

// src/spec/labels.ts
var bold = /^(\*\*|__)(.{1,300}?)\1[:：]?\s*/;
var remarkLabel = /^(notes?|pre-?requisites?)$/i;
var scenarioFields = [actionField, outcomeField, setupField, /^(steps|set-?up|clean-?up|covers|skip|examples)$/i];
function headingIn(line) {
  const [lead2, , words2] = bold.exec(line) ?? [];
  const field2 = fieldOf(line);
  const whole = lead2?.length === line.length;
  const title = inlineText(words2 ?? line.slice(0, 300));
  if (namesScenario(title) || requirementHeading(title) || storyNumber(title) || lead2 && /^(?!(step|phase|p|v)\W?\d)./i.test(splitId(title).id ?? "")) {
    const isBare = lead2 === void 0 || /^\S+( \S+)?$/.test(title.replace(/[:：]\s*\S.*/, " x y"));
    return isBare ? { rank: "item", title: inlineText(line), length: line.length } : { rank: "item", title, length: lead2.length };
  }
  if (field2 && !keywordOf(line) && (field2.bold || field2.value === "") && field2.name.split(" ").length <= 4) {
    const role = remarkLabel.test(field2.name) ? "aside" : roleOf(field2.name);
    const isLink = field2.value !== "" && (linkField.test(field2.name) || role === "requirement");
    if (role && !isLink) return { rank: "part", title: field2.name, length: line.length - field2.value.length };
  }
  const name = title.replace(/[:：]$/, "");
  const isField = keywordOf(line) || [...scenarioFields, remarkField].some((known) => known.test(name));
  return whole && !isField ? { rank: "caption", title: name, length: line.length } : void 0;
}
function* pieces(blocks, source, headingOf) {
  for (const block of blocks) {
    const parts = block.type === "paragraph" ? splitParagraph(block, source, (line) => !!headingOf(line)) : [block];
    for (const part of parts) {
      const text2 = part.type === "paragraph" ? sourceOf(part, source) : "";
      const heading = headingOf(text2.split("\n", 1)[0]?.trimEnd() ?? "");
      if (!heading) {
        yield { block: part };
        continue;
      }
      const wrapped = heading.rank === "item" ? /^(?:[ \t]*\n[ \t]*[a-z`(].*)*/.exec(text2.slice(heading.length))?.[0] ?? "" : "";
      const title = `${heading.title} ${inlineText(wrapped.trim())}`.trim();
      const rest = text2.slice(heading.length + wrapped.length).replace(/^[\s\\]*(?:[-–—:]\s+)?/, "");
      const skipped = text2.slice(0, text2.length - rest.length);
      const from = (part.position?.start.offset ?? 0) + skipped.length;
      const line = lineOf(part) + skipped.split("\n").length - 1;
      const blocks2 = rest ? [paragraphAt(source, line, from, from + rest.length)] : [];
      const section = { title, depth: labelDepth, line: lineOf(part), blocks: blocks2, sections: [] };
      yield { block: part, rank: heading.rank, section };
    }
  }
}
function withLabels(section, source) {
  const top = { ...section, blocks: [], sections: [] };
  let part;
  let item;
  let partInItem;
  let captioned = false;
  for (const { block, rank, section: label } of pieces(section.blocks, source, headingIn)) {
    const open = partInItem ?? item ?? part ?? top;
    if (!label) {
      open.blocks.push(block);
    } else if (rank === "part" && item && namesScenario(item.title) && roleOf(label.title) === "edge-case") {
      item.blocks.push(block);
    } else if (rank === "part" && item && !part && !namesScenario(item.title)) {
      partInItem = label;
      item.sections.push(label);
    } else if (rank === "part") {
      [part, item, partInItem, captioned] = [label, void 0, void 0, false];
      top.sections.push(label);
    } else if (rank === "item") {
      if (part && (isAside(part) || !item && part.blocks.length > 0)) part = void 0;
      [item, partInItem] = [label, void 0];
      (part ?? top).sections.push(label);
    } else if (item && !partInItem) {
      item.blocks.push(block);
    } else {
      if (part && part.blocks.length === 0 && !isAside(part)) captioned = true;
      if (!captioned) [part, item, partInItem] = [void 0, void 0, void 0];
      (part ?? top).blocks.push(block);
    }
  }
  return { ...top, sections: [...top.sections, ...section.sections] };
}
function isAside(section, role = roleOf(section.title)) {
  return role === "aside" || role === "unwanted" || isLabel(section) && remarkLabel.test(section.title);
}
function dividedAt(section, source, reader) {
  const top = { ...section, blocks: [], sections: [] };
  for (const { block, section: label } of pieces(section.blocks, source, reader)) {
    if (label) top.sections.push(label);
    else (top.sections.at(-1) ?? top).blocks.push(block);
  }
  return top;
}
function withScenarioLabels(section, source, holdsOnlyScenarios) {
  for (const rank of holdsOnlyScenarios ? ["item", "caption"] : ["item"]) {
    const top = dividedAt(section, source, (line) => [headingIn(line)].find((heading) => heading?.rank === rank));
    if (top.sections.length > (holdsOnlyScenarios ? 0 : 1))
      return { ...top, sections: [...top.sections, ...section.sections] };
  }
  return section;
}
function fieldSections(section, source) {
  const top = dividedAt(section, source, (line) => {
    const field2 = fieldOf(line);
    const isField = field2 && (field2.bold || field2.value === "" || /^(expected|actual)/i.test(field2.name));
    return isField ? { rank: "part", title: field2.name, length: line.length - field2.value.length } : void 0;
  });
  return [top, ...top.sections];
}

// src/spec/listing.ts
function listedIn(section, isHeading, document) {
  const isOne = namesScenario(section.title);
  const read = section.blocks.map((block) => ({ block, found: scenariosOfBlock(block, isHeading, isOne, document) }));
  const whole = read.flatMap(({ found }) => found);
  if (isOne && whole.length < 2) return void 0;
  const others = read.filter(({ found }) => found.length === 0).map(({ block }) => block);
  const entries = entriesOf(others, document.source).flatMap((entry) => entry.entries.length ? entry.entries : entry);
  const items = entries.filter(
    ({ form, id: id3, text: text2 }) => id3 !== void 0 || form !== "paragraph" && !isPlaceholder(text2)
  );
  const rest = others.filter(({ type }) => type === "code" || type === "table");
  const lists = readStepLists({ ...section, blocks: others, sections: [] }, () => false, document);
  const itemsAreScenarios = areScenarios(items, section, isHeading, lists, document);
  const listed = [...whole, ...itemsAreScenarios ? items.map((item) => entryScenario(item, document)) : []];
  listed.sort((a, b) => a.line - b.line);
  if (listed.length === 0) {
    const hasSteps = items.length > 0 || rest.some((block) => block.type === "code" || isStepTable(block, document));
    return isHeading && !hasSteps ? [] : void 0;
  }
  if (!isHeading && listed.length === 1 && !section.blocks.some(({ type }) => type === "table")) return void 0;
  const taken = new Set(items.flatMap(({ blocks }) => blocks));
  const checks = entries.filter(({ form, text: text2 }) => form === "paragraph" && (keywordOf(text2) || phaseOfField(text2)));
  const strays = [
    ...rest.filter((block) => !taken.has(block)),
    ...[...checks, ...itemsAreScenarios ? [] : items].flatMap(({ blocks }) => blocks)
  ];
  const { id: id2 } = scenarioName(section.title);
  const shared = itemsAreScenarios ? [] : [...lists.covers, ...lists.mentions];
  checkSize("links", listed.length * shared.length, { file: document.file, line: section.line });
  return withStrays(listed, strays, document).map((scenario, index) => ({
    ...scenario,
    ...isOne && id2 && !scenario.id && { id: index ? `${id2}.${index + 1}` : id2, row: void 0 },
    mentions: [...scenario.mentions, ...shared, { value: section.title, line: scenario.line }],
    skip: scenario.skip ?? (itemsAreScenarios ? void 0 : lists.skip)
  }));
}
function isStepTable(block, { source }) {
  return /^steps?( ?(#|no\.?))?$/i.test(gridOf(block, source)?.titles[0] ?? "");
}
function scenariosOfBlock(block, isHeading, isOne, document) {
  if (isGherkin(block)) return readFence(block, document).scenarios;
  const grid = isOne || isStepTable(block, document) ? void 0 : gridOf(block, document.source);
  if (!grid) return [];
  const namesRows = isCaseTable(grid) || grid.rows.every(({ id: id2 }) => id2) || grid.titles.some((title) => /scenario/i.test(title));
  return (isHeading ? listsScenarios(grid) : namesRows) ? grid.rows.map((row) => rowScenario(grid, row, document)) : [];
}
function areScenarios(items, section, isHeading, lists, { source }) {
  if (items.length === 0) return false;
  const isWritten = [...lists.setup, ...lists.main].some(({ instruction }) => isExpectation(instruction));
  const allNamed = items.every(({ id: id2, text: text2 }) => id2 !== void 0 || namesScenario(text2));
  const allComplete = items.every(({ text: text2 }) => keywordOf(text2) === "given" && statesOutcome(text2));
  if (!isHeading) return !isWritten && (allNamed || allComplete);
  const isField = (text2) => phaseOfField(text2) || phaseOfHeading(fieldOf(text2)?.name ?? "");
  const isTitled = ({ text: text2, blocks: [first] }) => first && /^(\*\*|__)/.test(sourceOf(first, source)) && !isField(text2) && !keywordOf(text2) && !/^(covers|skip|manual):/i.test(text2);
  if (allNamed || allComplete || items.every(isTitled)) return true;
  if (isWritten || lists.covers.length || lists.skip || lists.main.every(({ instruction }) => instruction))
    return false;
  const isProcedure = roleOf(section.title) === "procedure" || /(plan|scenario)$/i.test(bareTitle(section.title));
  const isOrdered = section.blocks.some((block) => block.type === "list" && block.ordered);
  return !(isProcedure && isOrdered) && !items.some(({ text: text2 }) => isField(text2));
}
function withStrays(scenarios2, strays, document) {
  const pending = strays.sort((a, b) => lineOf(b) - lineOf(a));
  const stepsBefore = (line = Number.POSITIVE_INFINITY) => {
    const blocks = pending.splice(pending.findLastIndex((block) => lineOf(block) >= line) + 1).reverse();
    const { setup, main, cleanup } = readListedSteps(blocks, document);
    return [...setup, ...main, ...cleanup];
  };
  const opening = stepsBefore(scenarios2[0]?.line);
  checkSize("steps", scenarios2.length * opening.length, { file: document.file, line: opening[0]?.line });
  return scenarios2.map((scenario, at) => ({
    ...scenario,
    setup: [...opening, ...scenario.setup],
    main: [...scenario.main, ...stepsBefore(scenarios2[at + 1]?.line)]
  }));
}

// src/spec/scenarios.ts
var isNamed = ({ title }) => /^Scenario\b/i.test(title) || namesScenario(title) || !!splitId(title).id;
var announces = ({ title }) => !splitId(title).id && /^(scenarios|procedure)$/.test(roleOf(title) ?? "");
var isSetup = ({ title }) => setupField.test(bareTitle(title));
var isPart = ({ title }) => phaseOfField(`${title.replace(/:$/, "")}:`) !== void 0;
var isNoScenario = ({ title }) => /^(\w+ matrix|out of scope|non-goals)$/i.test(bareTitle(title));
function scenariosIn(written, document, problems) {
  const isHeading = announces(written);
  const section = namesScenario(written.title) ? written : withScenarioLabels(written, document.source, isHeading);
  const hasSteps = section.blocks.some(({ type }) => type === "list" || type === "code");
  const isScenario = !isHeading && (hasSteps || isNamed(section) && !section.sections.some(isNamed));
  const folded = (child) => phaseOfHeading(child.title) !== void 0 || isSetup(child) || !isHeading && isPart(child) || isScenario && !isNamed(child);
  const children = section.sections.filter((child) => !folded(child));
  const nested = children.flatMap((child) => isNoScenario(child) ? [] : scenariosIn(child, document, problems));
  const listed = listedIn(section, isHeading, document);
  const isGroup = listed !== void 0 || !hasSteps && children.length > 0;
  const members = [...listed ?? [], ...nested];
  if (isGroup && children.length === section.sections.length) return members;
  const parts = section.sections.filter(folded).map((child) => isSetup(child) ? { ...child, title: "Setup" } : child);
  const lists = readStepLists(
    { ...section, blocks: listed ? [] : section.blocks, sections: parts },
    () => true,
    document
  );
  const shared = isGroup ? readStepLists({ ...section, blocks: [], sections: parts }, () => true, document) : lists;
  if (shared.main.length === 0 && (isGroup || children.length > 0)) {
    if ([...shared.setup, ...shared.cleanup].some(({ instruction }) => !instruction) || !shared.setup.concat(shared.cleanup).length) {
      const repeated = members.length * (shared.setup.length + shared.cleanup.length);
      checkSize("steps", repeated, { file: document.file, line: section.line });
      return members.map((member) => ({
        ...member,
        setup: [...shared.setup, ...member.setup],
        cleanup: [...member.cleanup, ...shared.cleanup]
      }));
    }
    const message = "These steps belong to no scenario. Put them in each scenario that needs them, or in a journey.";
    problems.push({ file: document.file, line: section.line, severity: "error", message });
  }
  return [scenarioOf(section, lists, document), ...members];
}
function scenarioOf(section, lists, { file, origin }) {
  const { line } = section;
  const { id: id2, title } = scenarioName(section.title);
  const isProse = lists.main.every(({ instruction }) => !instruction);
  const isCheck = isLabel(section) && isProse && (lists.main.length === 0 || title.split(" ").length > (title.endsWith(".") ? 4 : 8));
  const main = isCheck ? [{ text: title, file, origin, line, column: 1 }, ...lists.main] : lists.main;
  return { ...lists, id: id2, title, line, main, mentions: [...lists.mentions, { value: section.title, line }] };
}

// src/spec/markdown.ts
var nextId = ({ series }) => series && `${series.prefix}.${++series.last}`;
var kindOfRole = (role) => role === "requirement" || role === "criterion" || role === "edge-case" ? role : void 0;
var holdsScenario = (section) => namesScenario(section.title) || roleOf(section.title) === "scenarios";
function readMarkdown(root, document, problems) {
  const found = {
    requirements: [],
    scenarios: [],
    strays: [],
    criteria: [],
    unannounced: [],
    procedures: [],
    unread: []
  };
  const addScenarios = (scenarios2, context, list) => {
    const isStory = context.series?.prefix.startsWith("US");
    for (const scenario of scenarios2) {
      const id2 = scenario.id ?? (isStory && (scenario.row ?? 1) === 1 ? nextId(context) : void 0);
      list.push({ ...scenario, id: id2, parent: scenario.parent ?? context.parent });
    }
  };
  const withoutScenarios = (section, context) => {
    const blocks = section.blocks.filter((block) => {
      if (isGherkin(block)) {
        const { requirements: requirements2, scenarios: scenarios2 } = readFence(block, document);
        const isAnnounced = context.kind || context.parent;
        if (isAnnounced) for (const requirement of requirements2) found.requirements.push(requirement);
        addScenarios(scenarios2, context, isAnnounced ? found.criteria : found.unannounced);
        return false;
      }
      const grid = context.kind ? void 0 : gridOf(block, document.source);
      if (!grid || !isCaseTable(grid)) return true;
      addScenarios(
        grid.rows.map((row) => rowScenario(grid, row, document)),
        context,
        found.scenarios
      );
      return false;
    });
    return { ...section, blocks };
  };
  const readItems = (section, context) => {
    const { kind, parent } = context;
    const rest = withoutScenarios(section, context);
    const entries = entriesOf(rest.blocks, document.source);
    const grids = rest.blocks.flatMap((block) => gridOf(block, document.source) ?? []);
    const isAlone = section.sections.length + grids.length === 0 && rest.blocks.length === section.blocks.length;
    const isProse = isAlone && entries.every(({ form }) => form === "paragraph");
    const counts = ({ form, id: id2, text: text2 }) => {
      if (form !== "paragraph" || id2 !== void 0) return true;
      return isProse && (kind !== "requirement" || normative.test(text2)) && !isUserStory(text2) && !claimsSuccess(text2);
    };
    const items = [
      ...entries.filter(counts).flatMap((entry) => entryRequirements(entry, kind, document, parent)),
      ...grids.flatMap((grid) => rowRequirements(grid, kind, document)).map((row) => ({ ...row, parent }))
    ];
    for (const item of items.sort((a, b) => a.line - b.line)) {
      if (kind === "criterion") item.id ??= nextId(context);
      if (kind) found.requirements.push(item);
      else if (isRequirementId(item.id) || context.anyId && /^\D/.test(item.id ?? "")) found.strays.push(item);
    }
    return rest;
  };
  const readHeaded = (section, { id: id2, text: text2 }, context) => {
    const parent = {
      id: id2,
      kind: kindOf(id2, context.kind),
      text: text2,
      line: section.line,
      parent: context.parent
    };
    const inner = { ...context, parent };
    (context.kind ? found.requirements : found.strays).push(parent);
    for (const part of readBody(parent, withoutScenarios(section, inner), document)) found.strays.push(part);
    return inner;
  };
  const passOver = (section, outer, role) => {
    if (outer.kind && role !== "unwanted") readItems(section, {});
    for (const child of section.sections) {
      const isMisplaced = role === "aside" && requirementHeading(child.title)?.number && child.sections.length + child.blocks.length > 1;
      if (isMisplaced || /^(verification scenarios|VS-\d)/i.test(child.title)) walk(child, {});
      else passOver(child, outer, role);
    }
  };
  const walk = (written, outer) => {
    const { title } = written;
    const isOnly = written.depth === 1 && root.sections.length === 1;
    const isTitle = isOnly && written.sections.length > 0;
    const named = splitId(title);
    const hasId = /^(?!P\d|v\d|\d)./i.test(named.id ?? "") && !isTitle;
    const role = hasId && (outer.kind || outer.anyId || isRequirementId(named.id)) ? void 0 : roleOf(named.text);
    const isOwnMethod = role === "procedure" && isLabel(written) && (outer.parent || outer.kind);
    if (!isOnly && (isAside(written, role) || isOwnMethod)) return passOver(written, outer, role);
    const isWhole = isTitle && written.sections.some((child) => kindOfRole(roleOf(child.title)) || roleOf(child.title) === "scenarios");
    if (!isWhole && (role === "scenarios" || namesScenario(title))) {
      const list = outer.kind === "criterion" ? found.criteria : found.scenarios;
      return addScenarios(scenariosIn(written, document, problems), outer, list);
    }
    const section = withLabels(written, document.source);
    if (role === "procedure" && !isWhole && !outer.kind && !sectionsUnder(section).some(holdsScenario)) {
      found.procedures.push(written);
    }
    const heading = requirementHeading(title);
    const story2 = storyNumber(title);
    const prefix = heading?.number ?? (story2 && !isOnly ? `US${story2}` : void 0);
    let context = {
      ...outer,
      kind: outer.kind === "criterion" ? outer.kind : kindOfRole(role) ?? outer.kind ?? (heading && "requirement"),
      series: prefix ? { prefix, last: 0 } : outer.series,
      anyId: outer.anyId || /(behaviou?rs?|stories|rules|use cases)$/i.test(bareTitle(title))
    };
    const hasCriteria = section.sections.some((child) => roleOf(child.title) === "criterion");
    const isListed = section.blocks.some(({ type }) => type === "list");
    const name = heading && splitId(heading.text);
    if (name && (name.id || !prefix || !(hasCriteria || isListed))) {
      context = readHeaded(section, name, context);
    } else if (hasId && !role && (isRequirementId(named.id) || outer.kind || outer.anyId || hasCriteria)) {
      context = readHeaded(section, named, context);
    } else if (!role && outer.kind && outer.kind !== "requirement" && isOneStatement(section, document)) {
      context = readHeaded(section, named, context);
    } else {
      const rest = readItems(section, heading && !hasCriteria ? { ...context, kind: "criterion" } : context);
      if (!context.kind && role !== "procedure") found.unread.push(rest);
    }
    for (const child of section.sections) walk(child, isTitle && (isWhole || role !== "criterion") ? {} : context);
  };
  walk(root, {});
  return found;
}
function isOneStatement({ blocks, sections }, { source }) {
  const [entry, ...others] = entriesOf(blocks, source);
  if (sections.length > 0 || others.length > 0) return false;
  return entry ? entry.form !== "item" && entry.id === void 0 : blocks.length === 0;
}

// src/spec/selection.ts
var byLine = (a, b) => a.line - b.line;
function declaredRequirements({ requirements: requirements2, strays }) {
  const ids = new Set(requirements2.map(({ id: id2 }) => id2));
  return [...requirements2, ...strays.filter(({ id: id2 }) => !ids.has(id2) && ids.add(id2))].sort(byLine);
}
function selectFindings(found, document, problems) {
  let requirements2 = declaredRequirements(found);
  if (found.scenarios.length) return { requirements: requirements2, scenarios: [...found.scenarios, ...found.criteria].sort(byLine) };
  let scenarios2 = [...found.criteria, ...found.unannounced];
  if (scenarios2.length === 0 && !requirements2.some(({ check }) => check)) {
    scenarios2 = found.procedures.flatMap((section) => scenariosIn(section, document, problems));
    if (requirements2.length === 0) {
      const unheaded = unheadedCriteria(found.unread, document);
      const reported = unheaded.some(({ id: id2 }) => id2) ? [] : reportedBehaviour(found.unread, document);
      requirements2 = reported.length ? reported : unheaded;
    }
  }
  return { requirements: requirements2, scenarios: [...scenarios2, ...derive(requirements2, scenarios2)].sort(byLine) };
}
function derive(requirements2, written) {
  const checkedBelow = new Set([...written, ...requirements2.filter(({ check }) => check)].map(({ parent }) => parent));
  return requirements2.flatMap(
    (parent) => parent.check && !checkedBelow.has(parent) ? { ...parent.check(), id: void 0, parent, derived: true } : []
  );
}
function reportedBehaviour(unread, document) {
  const sections = unread.flatMap((section) => fieldSections(section, document.source));
  const titled2 = (pattern) => sections.filter(({ title }) => pattern.test(bareTitle(title)));
  const steps = titled2(/^((steps|how) )?to reproduce$|^repro(duction)?( steps)?$/i).flatMap(({ blocks }) => blocks);
  return titled2(/^(expected|desired)( (behaviou?r|results?|outcome))?$|^what (should happen|did you expect)/i).flatMap(
    ({ blocks, line }) => {
      const text2 = textOf(blocks);
      if (isPlaceholder(text2) || text2 === "No response") return [];
      const items = steps.length ? [] : entriesOf(blocks, document.source).filter(({ form }) => form !== "paragraph");
      if (items.length) return items.flatMap((item) => entryRequirements(item, "criterion", document));
      const check = () => {
        const expected = readListedSteps(blocks, document).main.map(
          (step) => step.instruction ? step : { ...step, text: `Expected: ${step.text}` }
        );
        const lists = readListedSteps(steps, document);
        return { ...lists, main: [...lists.main, ...expected], title: text2, line };
      };
      return [{ kind: "criterion", text: text2, line, check }];
    }
  );
}
function unheadedCriteria(unread, document) {
  const isCriterion = ({ checkbox, form, text: text2 }) => checkbox || form === "clauses" || /\bSHALL\b|\bthe \w+ shall\b|^Given\b.*\bthen\b/i.test(text2.slice(0, 2e3));
  return unread.flatMap(({ blocks }) => entriesOf(blocks, document.source)).filter(isCriterion).flatMap((entry) => entryRequirements(entry, "criterion", document));
}

// src/spec/recognition.ts
var reportTitle = /\b(proof|verification|validation|test|qa|review|audit|execution|completion) (report|results?|summary)\b/i;
var otherTitle = /^(change ?log|release notes|contributing|readme|task list|to-?do$|tasks( ?[:–—-]|$)|implementation plan)|(licen[cs]e[\d. ]*|quality checklist.*)$/i;
var specTitle = /\b(spec(ification)?|requirements?|prd|story|feature)\b|需求|要件|요구/i;
var specHeading = /^((non-?)?goals?|out of scope|edge cases|problem( statement)?|user stor(y|ies)|constraints)$/i;
var manualHeading = /^(install(ation|ing)?|usage|getting started|quick ?start|licen[cs]e|contributing|system requirements|安装|インストール)$/i;
var prerequisite = /\d\.\d|\d\+|[>≥]=? ?\d|or (later|newer|higher)|install/i;
function holdsScenarios(written) {
  const text2 = withPlainEndings(written);
  try {
    return readsAsSpec(text2);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return /^#{1,6} .{0,40}(scenario|requirement|acceptance)/im.test(text2);
  }
}
function readsAsSpec(text2) {
  const opening = /^[ \t]*[^\s#@].*/m.exec(text2)?.[0] ?? "";
  if (dialectOf(opening)?.opensFeature && !/^#{2,6} +(requirements|acceptance)/im.test(text2)) return true;
  const { source, frontMatter = "", root } = readOutline(text2);
  const title = root.sections.find(({ depth }) => depth === 1)?.title ?? "";
  if (/^proofgate-plan:/m.test(frontMatter) || /^proof report\b/i.test(title)) return false;
  const document = { file: "", source, origin: "repository" };
  if (takeAcceptance(root, document)?.scenarios.length) return true;
  const found = readMarkdown(root, document, []);
  const scenarios2 = [...found.scenarios, ...found.criteria];
  if (scenarios2.some(({ main }) => main.some(({ instruction }) => isExpectation(instruction)))) return true;
  const saysSpec = /^(feature )?spec/i.test(title);
  const hasVerdict = /^[*_# ]*(overall )?verdict\W{1,12}(pass|fail|blocked)/im.test(source);
  if (!saysSpec && (hasVerdict || reportTitle.test(title) || otherTitle.test(bareTitle(title)))) return false;
  const headings = sectionsUnder(root).map((section) => bareTitle(section.title));
  const has = (pattern) => headings.some((heading) => pattern.test(heading));
  if (has(/^(verification scenarios|(added|modified|removed) requirements$)/i)) return true;
  const requirements2 = declaredRequirements(found);
  const isFormal = found.criteria.length > 0 || requirements2.some(({ id: id2 = "", kind }) => /^[A-Z]/.test(id2) || kind === "criterion");
  if (has(manualHeading)) return saysSpec || specTitle.test(title) && isFormal;
  if (isFormal || scenarios2.some((scenario) => !/^scenarios$/i.test(bareTitle(scenario.title)))) return true;
  if (specTitle.test(title)) return Object.values(selectFindings(found, document, [])).some((list) => list.length > 0);
  const sentences = requirements2.filter(
    ({ kind, text: text3 }) => kind === "requirement" && text3.length > 15 && !prerequisite.test(text3)
  );
  if (sentences.length * 2 <= requirements2.filter(({ kind }) => kind === "requirement").length) return false;
  return has(specHeading) || headings.length <= 3 || sentences.some((requirement) => /\bshall\b/i.test(requirement.text));
}

// src/spec/spec.ts
import * as z from "./vendor/zod.js";

// src/spec/skip.ts
function readSkip({ value, line }, file, problems) {
  const [, reason = value, until] = /^(.*)\buntil (\S{0,100}\d[^\s.]{0,100})\.?$/i.exec(value) ?? [];
  const isDate = (day) => /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
  const example = 'as in "Skip: the sandbox is down until 2030-01-31"';
  if (reason.trim() === "")
    problems.push({ file, line, severity: "error", message: `A skip needs a reason, ${example}.` });
  if (until === void 0) {
    problems.push({ file, line, severity: "warning", message: `This skip never ends. Give it a date, ${example}.` });
  } else if (!isDate(until)) {
    problems.push({
      file,
      line,
      severity: "error",
      message: `"${until}" is not a date. Write YYYY-MM-DD, ${example}.`
    });
  }
  return { reason: reason.trim().replace(/,$/, ""), until, line };
}

// src/spec/links.ts
var idPrefixes = { requirement: "REQ", criterion: "AC", "edge-case": "EDGE" };
function isWrittenInSteps(scenarios2) {
  const steps = scenarios2.filter(({ derived }) => !derived).flatMap(({ setup, main, cleanup }) => [...setup, ...main, ...cleanup]);
  const isRunnable = steps.length > 0 && steps.every(({ instruction }) => instruction);
  return isRunnable || steps.some(({ instruction }) => isExpectation(instruction));
}
function link(draft, file, problems) {
  checkSize("scenarios", draft.scenarios.length, { file, line: draft.scenarios[specLimits.scenarios]?.line });
  let [steps, links] = [0, 0];
  for (const { setup, main, cleanup, line } of draft.scenarios) {
    steps += setup.length + main.length + cleanup.length;
    checkSize("steps", steps, { file, line });
  }
  const strict = isWrittenInSteps(draft.scenarios);
  const distinct = (items) => withDistinctIds(items, strict, file, problems);
  const numbered2 = assignIds(
    draft.requirements,
    ({ kind }, number) => `${idPrefixes[kind]}-${String(number).padStart(3, "0")}`
  );
  const requirements2 = distinct(numbered2).map(({ id: id2, kind, text: text2, line }) => ({ id: id2, kind, text: text2, line }));
  const idOf = new Map(draft.requirements.map((requirement, at) => [requirement, requirements2[at]?.id]));
  const ids = requirements2.map(({ id: id2 }) => id2);
  const places = new Map(ids.map((id2, at) => [id2, at]));
  const ambiguous = new Set(numbered2.flatMap(({ id: id2 }, at) => id2 === ids[at] ? [] : id2));
  const mentioned = ({ value, line }, isLabel2) => idsNamedIn(value).flatMap(({ id: id2, endsRange }, at, all) => {
    const [from, to] = [places.get(all[at - 1]?.id ?? ""), places.get(id2)];
    if (to === void 0 || ambiguous.has(id2) || !isLabel2 && /^\d/.test(id2)) return [];
    const between = endsRange && from !== void 0 ? ids.slice(from + 1, to) : [];
    links += between.length + 1;
    checkSize("links", links, { file, line });
    const series = trimEnd(id2, /\d/);
    return [...between.filter((other) => other.startsWith(series)), id2].map((one) => ({
      id: one,
      line
    }));
  });
  const checkKnown = (id2, line) => {
    if (places.has(id2)) return;
    const others = ids.length ? ` It has ${listOf(ids, 8)}.` : ' List it under "## Requirements".';
    const message = `This spec has no requirement ${id2}.${problems.length < 50 && didYouMean(id2, ids) || others}`;
    problems.push({ file, line, severity: strict ? "error" : "warning", message });
  };
  const declared = (label) => {
    const named = strict ? wordsIn(label.value) : idsNamedIn(label.value).map(({ id: id2 }) => id2);
    for (const id2 of named) checkKnown(id2, label.line);
    return strict ? named.map((id2) => ({ id: id2, line: label.line })) : mentioned(label, true);
  };
  const above = (parent, line) => {
    const id2 = parent && idOf.get(parent);
    return parent ? [...id2 ? [{ id: id2, line }] : [], ...above(parent.parent, line)] : [];
  };
  const scenarios2 = distinct(withScenarioIds(draft.scenarios, idOf)).map((scenario) => {
    const { id: id2, title, line, setup, main, cleanup, skip, derived = false } = scenario;
    const named = scenario.mentions.flatMap((label) => mentioned(label, label.line !== line));
    const implied = derived ? [] : named.filter((cover) => scenario.covers.length === 0 || cover.line !== line);
    const all = [...above(scenario.parent, line), ...scenario.covers.flatMap(declared), ...implied];
    const covers = [...new Map(all.map((cover) => [cover.id, cover])).values()];
    for (const step of [...setup, ...main, ...cleanup]) {
      for (const proved of step.instruction ? step.proves : []) checkKnown(proved, step.line);
    }
    return { id: id2, title, line, derived, covers, skip: skip && readSkip(skip, file, problems), setup, main, cleanup };
  });
  return { requirements: requirements2, scenarios: scenarios2 };
}
function withScenarioIds(scenarios2, idOf) {
  const named = scenarios2.map((one) => one.derived && one.parent ? { ...one, id: idOf.get(one.parent) } : one);
  const firsts = assignIds(
    named.filter(({ row = 1 }) => row === 1),
    (_, number) => `VS-${number}`
  );
  let at = -1;
  return named.map((scenario) => {
    if ((scenario.row ?? 1) === 1) at++;
    const id2 = firsts[at]?.id ?? "VS-0";
    return { ...scenario, id: scenario.row ? `${id2}.${scenario.row}` : id2 };
  });
}
function withDistinctIds(items, strict, file, problems) {
  const written = new Set(items.map(({ id: id2 }) => id2.toLowerCase()));
  const seen = /* @__PURE__ */ new Map();
  return items.map((item) => {
    const key = item.id.toLowerCase();
    const first = seen.get(key);
    if (!first) {
      seen.set(key, { line: item.line, count: 1 });
      return item;
    }
    do
      first.count++;
    while (written.has(`${key}-${first.count}`));
    const id2 = `${item.id}-${first.count}`;
    const message = `${item.id} is already the id on line ${first.line}`;
    const place = { file, line: item.line };
    if (strict) problems.push({ ...place, severity: "error", message: `${message}. Give each its own.` });
    else problems.push({ ...place, severity: "warning", advice: true, message: `${message}, so this one is ${id2}.` });
    return { ...item, id: id2 };
  });
}
function wordsIn(list) {
  return list.split(/[\s,;，]+/).map((word) => trimEnd(word.replace(/^[`*[(]+/, ""), /[`*\]).]/)).filter((word) => word !== "" && word.toLowerCase() !== "and" && word !== "&");
}

// src/spec/spec.ts
var frontMatterSchema = z.looseObject({ status: z.unknown().optional(), budgets: budgetsSchema.default({}) });
function stepsOf({ setup, main, cleanup }) {
  return [...setup, ...main, ...cleanup];
}
function readSpec(text2, path, origin = "repository") {
  const problems = [];
  const outline = /\.feature$/i.test(path) ? void 0 : readOutline(text2, path);
  const document = { file: path, source: outline?.source ?? withPlainEndings(text2), origin };
  if (document.source.trim() === "") {
    const advice = outline ? '"## Requirements" and "## Verification Scenarios"' : "a Feature and a Scenario";
    problems.push({ file: path, line: 1, severity: "error", message: `The spec is empty. Give it ${advice}.` });
  }
  const settings = readSettings(outline?.frontMatter ?? "", path, problems);
  const acceptance = outline && takeAcceptance(outline.root, document);
  const draft = outline ? selectFindings(readMarkdown(outline.root, document, problems), document, problems) : readFeatureFile(document, problems);
  draft.requirements = [...draft.requirements, ...acceptance?.requirements ?? []].sort((a, b) => a.line - b.line);
  draft.scenarios = [...draft.scenarios, ...acceptance?.scenarios ?? []].sort((a, b) => a.line - b.line);
  return {
    path,
    title: draft.title || (outline?.root.sections.find(({ depth }) => depth === 1)?.title ?? path),
    draft: String(settings.status).toLowerCase() === "draft",
    budgets: settings.budgets,
    ...link(draft, path, problems),
    problems
  };
}
function readSettings(frontMatter, path, problems) {
  const yaml = frontMatter.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)).replace(/[“”]/g, '"');
  try {
    return parseYaml(yaml, path, 2).read(frontMatterSchema);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (/^[ "']*budgets["']? *:/m.test(yaml)) problems.push(...error.problems);
    return frontMatterSchema.parse({ status: /^status: *["']?([\w-]+)["']? *(#.*)?$/m.exec(yaml)?.[1] });
  }
}

export {
  Cursor,
  parseStep,
  isCurl,
  setupField,
  phaseOfHeading,
  readStepLists,
  readListedSteps,
  isWrittenInSteps,
  holdsScenarios,
  stepsOf,
  readSpec
};
