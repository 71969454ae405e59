import {
  decimalOf,
  printDecimal
} from "./core-text-decimal.js";
import {
  address,
  amount,
  backticked,
  code,
  duration,
  finders,
  jsonPath,
  key,
  method,
  methods,
  oneOf,
  pixels,
  point,
  printText,
  quoted,
  roles,
  straighten,
  target,
  text,
  tokenize,
  variable
} from "./steps-literals.js";
import {
  mapLiterals,
  templateParts
} from "./steps-template.js";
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
} from "./spec-read-markdown-blocks.js";
import {
  budgetsSchema,
  didYouMean,
  editDistance,
  parseYaml
} from "./core-text-yaml-document.js";
import {
  deviceNames
} from "./core-device.js";
import {
  asText
} from "./core-json.js";
import {
  count,
  listOf,
  oneLine,
  shorten,
  trimEnd
} from "./core-text-wording.js";
import {
  InputError,
  messageOf
} from "./core-errors.js";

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
var elementStates = [
  "visible",
  "hidden",
  "enabled",
  "disabled",
  "checked",
  "unchecked",
  "focused",
  "selected",
  "expanded",
  "collapsed",
  "invalid",
  "in view"
];
var sides = ["above", "below", "left of", "right of"];

// src/steps/pattern.ts
var Pattern = class {
  keywords = [];
  /** Its values in order, each with the name of its slot. */
  fields = [];
  /** The pattern as the reference page and hints show it. */
  display;
  #parts;
  constructor(source, slots3) {
    this.display = source.replace(/<(\w+):\w+>/g, "<$1>");
    this.#parts = this.#compile(source, slots3);
  }
  read(cursor) {
    return cursor.attempt(() => readParts(this.#parts, cursor));
  }
  print(fields) {
    return printParts(this.#parts, fields);
  }
  #compile(source, slots3, isOptional = false) {
    return [...source.matchAll(/\[([^\]]+)\]|<(\w+)(?::(\w+))?>|\S+/g)].map(([keyword, optional2, field2, type]) => {
      if (optional2) return { optional: this.#compile(optional2, slots3, true) };
      if (!field2) {
        this.keywords.push(keyword);
        return { keyword };
      }
      const slot = slots3[type ?? field2];
      if (!slot) throw new Error(`The pattern "${source}" names an unknown slot`);
      this.fields.push({ name: field2, slot: type ?? field2, optional: isOptional });
      return { field: field2, slot };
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
    const given = part.optional.every((inner2) => !("field" in inner2) || fields[inner2.field] !== void 0);
    return given ? printParts(part.optional, fields) : "";
  };
  return parts.map(print).filter(Boolean).join(" ");
}

// src/steps/alternatives.ts
function alternativesSlot(sources, slots3) {
  const patterns = new Map(sources.map(([kind, source]) => [kind, new Pattern(source.replace(/^Expect /, ""), slots3)]));
  const readOne = (cursor) => {
    for (const [kind, pattern] of patterns) {
      const fields = pattern.read(cursor);
      if (fields) return { kind, ...fields };
    }
    return void 0;
  };
  return {
    read: (cursor) => {
      const found = [];
      do {
        const one = readOne(cursor);
        if (!one) return void 0;
        found.push(one);
      } while (cursor.keyword("or"));
      return found.length > 1 ? found : void 0;
    },
    print: (all) => all.map((one) => patterns.get(one.kind)?.print(one)).join(" or ")
  };
}

// src/steps/forms/traits.ts
var needsBrowser = { obstacle: "it needs a browser, or is not among the steps that a device can do" };
var touchesNothing = {
  exercises: null,
  needs: null,
  gives: [],
  needsApp: false,
  gesture: false,
  enters: false,
  navigates: "never",
  replaces: null,
  changesApp: false,
  showsMore: false,
  waits: false,
  absence: false,
  timed: false,
  alone: false,
  pretends: false,
  allowanceMs: 1e4,
  onDevice: true,
  writtenBy: "anyone",
  topic: null
};
var onPage = { ...touchesNothing, exercises: "ui", needs: "page", onDevice: needsBrowser };

// src/steps/forms/browser.ts
var navigation = { ...onPage, navigates: "always", replaces: "status", showsMore: true };
var gesture = { ...onPage, gesture: true, changesApp: true };
var activation = { ...gesture, navigates: "sometimes", replaces: "status", showsMore: true };
var choice = { ...gesture, enters: true, navigates: "sometimes" };
var browserForms = {
  open: {
    pattern: "Open <path:text>",
    example: "Open /archive",
    description: "Goes to a page",
    call: "open",
    traits: { ...navigation, needs: null, gives: ["page", "response", "cookies"], needsApp: true },
    refine: ({ path }) => ({
      onDevice: path.template === "/" || { obstacle: 'it has no addresses. "Open /" goes to its first screen' }
    })
  },
  click: {
    pattern: "Click <target> [at <point>]",
    example: 'Click button "Subscribe"',
    description: "Clicks it, or a point such as `10, 20` from its top left corner. A covered control cannot be clicked",
    call: "click",
    traits: activation,
    refine: ({ point: point2 }) => ({ onDevice: point2 ? needsBrowser : true })
  },
  "double-click": {
    pattern: "Double-click <target>",
    example: 'Double-click text "Buy milk"',
    description: "Clicks it twice",
    call: "doubleClick",
    traits: activation
  },
  hover: {
    pattern: "Hover <target>",
    example: 'Hover link "Account"',
    description: "Moves the pointer onto it",
    call: "hover",
    traits: gesture
  },
  "long-press": {
    pattern: "Long-press <target>",
    example: "Long-press first listitem",
    description: "Holds a finger, or the mouse button, on it",
    call: "longPress",
    traits: { ...activation, onDevice: true }
  },
  fill: {
    pattern: "Fill <target> with <value:text>",
    example: 'Fill "Email" with "${email}"',
    description: "Replaces the text of a field, or sets a slider",
    call: "fill",
    traits: { ...gesture, enters: true, onDevice: true }
  },
  select: {
    pattern: "Select <value:text> in <target>",
    example: 'Select "Weekly" in "Frequency"',
    description: "Chooses an option of a `<select>`, or of an ARIA combobox, listbox or radio group",
    call: "select",
    traits: { ...choice, showsMore: true }
  },
  check: {
    pattern: "Check <target>",
    example: 'Check "Remember me"',
    description: "Ticks a box or a radio button",
    call: "check",
    traits: choice
  },
  uncheck: {
    pattern: "Uncheck <target>",
    example: 'Uncheck "Remember me"',
    description: "Clears a box",
    call: "uncheck",
    traits: choice
  },
  press: {
    pattern: "Press <key> [in <target>] [<times:amount> times]",
    example: "Press Enter",
    description: "Presses a key, or keys such as `Control+A`, in the target or where the focus is",
    call: "press",
    traits: activation
  },
  upload: {
    pattern: "Upload <value:text> to <target>",
    example: 'Upload "avatar.png" to "Picture"',
    description: "Chooses a file, in a field or through a button that asks for one",
    call: "upload",
    // Which file it is, is a part of what the scenario asks.
    traits: { ...choice, gesture: false, showsMore: true }
  },
  "download-path": {
    pattern: "Download <path:address>",
    example: "Download /export.csv",
    description: "Fetches a file with the actor's cookies",
    call: "downloadFrom",
    traits: {
      ...touchesNothing,
      exercises: "api",
      gives: ["download", "response"],
      needsApp: true,
      replaces: "status"
    }
  },
  download: {
    pattern: "Download <target>",
    example: 'Download link "Export"',
    description: "Clicks it and waits for the file",
    call: "download",
    traits: { ...onPage, gives: ["download"], navigates: "sometimes", changesApp: true }
  },
  reload: {
    pattern: "Reload",
    example: "Reload",
    description: "Loads the page again",
    call: "reload",
    traits: navigation
  },
  "go-back": {
    pattern: "Go back",
    example: "Go back",
    description: "Goes to the page before",
    call: "goBack",
    traits: { ...navigation, changesApp: true, onDevice: true }
  },
  "go-forward": {
    pattern: "Go forward",
    example: "Go forward",
    description: "Goes to the page that `Go back` left",
    call: "goForward",
    traits: { ...navigation, changesApp: true }
  },
  "accept-dialog": {
    pattern: "Accept the next dialog",
    example: "Accept the next dialog",
    description: "Says yes to the next alert, confirm or prompt; any other is dismissed",
    call: "acceptNextDialog",
    traits: { ...onPage, needs: null, gesture: true }
  },
  "dismiss-dialog": {
    pattern: "Dismiss the next dialog",
    example: "Dismiss the next dialog",
    description: "Says no to it",
    call: "dismissNextDialog",
    traits: { ...onPage, needs: null, gesture: true }
  },
  "answer-dialog": {
    pattern: "Answer the next dialog with <value:text>",
    example: 'Answer the next dialog with "Ada"',
    description: "Types that into the next prompt, and says yes",
    call: "answerNextDialog",
    traits: { ...onPage, needs: null, gesture: true }
  },
  "wait-socket": {
    pattern: "Wait for socket message containing <containing:text>",
    example: 'Wait for socket message containing "order-paid"',
    description: "Waits for one on any WebSocket of the page since the actor's last action. It becomes the last response",
    call: "waitForSocketMessage",
    traits: { ...onPage, changesApp: true, waits: true }
  },
  "wait-response": {
    pattern: "Wait for response to <method> <path:text> [containing <containing:text>]",
    example: "Wait for response to POST /api/cart",
    description: "Waits for the answer to one of the page's requests since the last action. `containing` is about the request's body",
    call: "waitForResponse",
    // With no action before it, there is nothing to wait for.
    traits: { ...onPage, replaces: "status", changesApp: true, waits: true }
  },
  screenshot: {
    pattern: "Screenshot <name:text>",
    example: 'Screenshot "empty cart"',
    description: "Adds a picture to the proof",
    call: "screenshot",
    traits: { ...onPage, gesture: true, onDevice: true, writtenBy: "people" }
  }
};

// src/steps/forms/command.ts
var command = {
  ...touchesNothing,
  exercises: "static",
  gives: ["command"],
  replaces: "exit-code",
  changesApp: true
};
var commandForms = {
  run: {
    pattern: "Run <name:quoted>",
    example: 'Run "digest"',
    description: "Runs one of `commands` in the config",
    call: "run",
    traits: command
  },
  shell: {
    pattern: "Run <command:backticked>",
    example: "Run `node jobs/digest.js --to ${email}`",
    description: "Runs a shell command",
    call: "shell",
    traits: { ...command, writtenBy: "repository" }
  }
};

// src/steps/forms/database.ts
var databaseForms = {
  query: {
    pattern: "Query <sql:code>",
    example: "Query `select status from subscribers where email = ${email}`",
    description: "Runs one read-only statement",
    call: "query",
    traits: { ...touchesNothing, exercises: "db", gives: ["query"] }
  }
};

// src/steps/subjects.ts
var category = oneOf(["performance", "accessibility", "best-practices", "best practices", "seo"]);
var inner = {
  read: (cursor) => cursor.word === "number" ? void 0 : subject.read(cursor),
  print: (value) => subject.print(value)
};
var slots = { text, jsonPath, target, category, subject: inner };
var alwaysThere = { mayBeMissing: false, onDevice: false };
var optional = { ...alwaysThere, mayBeMissing: true };
var onScreen = { ...alwaysThere, onDevice: true };
var textOnScreen = { ...optional, onDevice: true };
var rows = {
  status: ["response", "number", alwaysThere, "status", "The status code"],
  header: ["response", "text", optional, "header <name:text>", "A response header; repeated ones are joined by commas"],
  body: ["response", "text", alwaysThere, "body", "The body as text"],
  json: ["response", "json", optional, "json <path:jsonPath>", "What an RFC 9535 JSONPath selects"],
  "json-count": ["response", "count", alwaysThere, "count of json <path:jsonPath>", "Its matches, or the items of one array"],
  "response-time": ["response", "ms", alwaysThere, "response time", "From sending the request to the last byte"],
  "row-count": ["query", "count", alwaysThere, "row count", "How many rows the query gives"],
  column: ["query", "sql", optional, "column <name:text>", "A value of the first row. NULL does not exist"],
  url: ["page", "url", alwaysThere, "url", "The address of the page. A path ignores the origin"],
  title: ["page", "wrapped-text", alwaysThere, "title", "The title of the page"],
  cookie: ["cookies", "text", optional, "cookie <name:text>", "The value of one of the actor's cookies"],
  "cookie-expiry": ["cookies", "text", optional, "expiry of cookie <name:text>", "When it expires, in UTC. A cookie that ends with the browser has none"],
  storage: ["page", "text", optional, "storage <name:text>", "A value in the page's local storage"],
  clipboard: ["page", "text", optional, "clipboard", "The text that this actor's pages last copied"],
  text: ["page", "wrapped-text", textOnScreen, "text of <target>", "The text that a person can see in it"],
  value: ["page", "text", textOnScreen, "value of <target>", "The value of a field or a slider, or what a combobox shows"],
  count: ["page", "count", onScreen, "count of <target>", "How many elements match"],
  height: ["page", "px", onScreen, "height of <target>", "The height of its box"],
  width: ["page", "px", onScreen, "width of <target>", "The width of its box"],
  attribute: ["page", "text", optional, "attribute <name:text> of <target>", "An attribute as written"],
  style: ["page", "text", alwaysThere, "style <name:text> of <target>", "A computed style"],
  "load-time": ["page", "ms", alwaysThere, "load time", "From the start of the navigation to the end of the load event"],
  TTFB: ["page", "ms", alwaysThere, "TTFB", "Time to first byte"],
  FCP: ["page", "ms", alwaysThere, "FCP", "First contentful paint"],
  LCP: ["page", "ms", alwaysThere, "LCP", "Largest contentful paint"],
  CLS: ["page", "number", alwaysThere, "CLS", "Cumulative layout shift"],
  INP: ["page", "ms", alwaysThere, "INP", "Interaction to next paint, of the page and its frames from the same origin; missing until the page has been used"],
  lighthouse: ["page", "number", alwaysThere, "lighthouse <category>", "A score from 0 to 100, the median of its runs"],
  "email-subject": ["email", "wrapped-text", alwaysThere, "email subject", "The subject"],
  "email-sender": ["email", "text", alwaysThere, "email sender", "The address in From"],
  "email-text": ["email", "wrapped-text", alwaysThere, "email text", "The text part, or the text of the HTML part"],
  "email-attachments": ["email", "json", alwaysThere, "email attachments", "Their names, as a list"],
  "attachment-text": ["email", "text", optional, "text of attachment <name:text>", "The text of one of them"],
  "request-body": ["request", "text", alwaysThere, "request body", "The body of what the app sent to a stubbed service"],
  "request-json": ["request", "json", optional, "request json <path:jsonPath>", "What a JSONPath selects in that body"],
  "request-header": ["request", "text", optional, "request header <name:text>", "One of its headers"],
  "exit-code": ["command", "number", alwaysThere, "exit code", "The exit code"],
  output: ["command", "text", alwaysThere, "output", "Standard output and standard error together"],
  "download-name": ["download", "text", alwaysThere, "download name", "The name that the file would be saved under"],
  "download-text": ["download", "text", alwaysThere, "download text", "The file as text"],
  p50: ["load", "ms", alwaysThere, "p50", "The median response time"],
  p95: ["load", "ms", alwaysThere, "p95", "The 95th percentile of response time"],
  p99: ["load", "ms", alwaysThere, "p99", "The 99th percentile of response time"],
  throughput: ["load", "number", alwaysThere, "throughput", "Answers below status 400, per second"],
  "error-rate": ["load", "share", alwaysThere, "error rate", "The share with no answer, or a status of 400 or more"],
  totp: ["clock", "text", alwaysThere, "totp of <secret:text>", "The current six-digit code for a base32 secret"],
  "number-in": ["page", "decimal", optional, "number in <subject>", "The one number in any other subject, with its sign"]
};
var subjectForms = Object.entries(rows).map(
  ([kind, [source, type, traits, pattern, description]]) => ({
    ...traits,
    kind,
    source,
    type,
    description,
    pattern: new Pattern(pattern, slots)
  })
);
var exercised = {
  response: "api",
  load: "api",
  cookies: "api",
  download: "api",
  request: "api",
  query: "db",
  page: "ui",
  email: "mail",
  command: "static",
  clock: "static"
};
function traitsOfReading(read) {
  if (read.kind === "number-in") return traitsOfReading(read.subject);
  const { source, type, onDevice } = subjectForm(read);
  const isLighthouse = read.kind === "lighthouse";
  return {
    exercises: exercised[source],
    needs: source,
    timed: isLighthouse || type === "ms",
    ...isLighthouse && { allowanceMs: 9e5 },
    onDevice: source !== "page" || onDevice || { obstacle: `only a web page has "${read.kind.replace("-", " ")}"` }
  };
}
function subjectForm(read) {
  const form = subjectForms.find(({ kind }) => kind === read.kind);
  if (!form) throw new Error(`No subject is declared for "${read.kind}"`);
  return read.kind === "number-in" ? { ...form, source: subjectForm(read.subject).source } : form;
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

// src/steps/forms/expectation.ts
var cannotBeAlternative = [
  "either",
  "never",
  "no-email",
  "links",
  "email-links"
];
var statesOnDevice = ["visible", "hidden", "enabled", "disabled"];
var noFault = { ...onPage, absence: true };
var followingLinksMs = 18e5;
var expectationForms = {
  expect: {
    pattern: "Expect <subject> <comparison>",
    example: "Expect status is 201",
    description: "The comparison holds",
    call: "expect",
    traits: { ...touchesNothing, waits: true },
    refine: ({ subject: subject2, comparison: comparison2 }) => ({
      ...traitsOfReading(subject2),
      absence: holdsOfNothing(subject2, comparison2)
    })
  },
  state: {
    pattern: "Expect <target> is <state>",
    example: 'Expect text "Check your inbox" is visible',
    description: "It is `visible`, `hidden` (or absent), `enabled`, `disabled`, `checked`, `unchecked`, `focused`, `selected`, `expanded`, `collapsed`, `invalid` (marked so by the page, or refused by the browser) or `in view` (a part of it is on the screen, with no scrolling)",
    call: "expectState",
    traits: { ...onPage, waits: true },
    refine: ({ state }) => ({
      absence: state === "hidden",
      onDevice: statesOnDevice.includes(state) || { obstacle: `"${state}" is not read from a device` }
    })
  },
  position: {
    pattern: "Expect <target> is <side> <other:target>",
    example: 'Expect text "Ada" is above text "Bob"',
    description: "All of it is `above`, `below`, `left of` or `right of` the other",
    call: "expectPosition",
    traits: { ...onPage, waits: true }
  },
  never: {
    pattern: "Expect <target> never appears",
    example: 'Expect text "Access denied" never appears',
    description: "Not once since the last action, until the app is quiet. `is hidden` would wait for it to go",
    call: "expectNeverAppears",
    traits: noFault
  },
  either: {
    pattern: "Expect either <alternatives>",
    example: "Expect either status is 400 or status is 422",
    description: "One of two or more expectations holds. They are joined by `or`, and have no `Expect` of their own",
    call: "expectEither",
    traits: { ...touchesNothing, waits: true }
  },
  "no-email": {
    pattern: "Expect no email to <address:text>",
    example: 'Expect no email to "${email}" within 2s',
    description: "No unread mail has come by the step's timeout",
    call: "expectNoEmail",
    traits: { ...touchesNothing, exercises: "mail", absence: true }
  },
  "tap-targets": {
    pattern: "Expect tap targets are at least <pixels> [in <target>]",
    example: "Expect tap targets are at least 44px in main",
    description: "Both sides are that long on screen. Links inside a sentence are exempt; finding no target fails",
    call: "expectTapTargetsAtLeast",
    traits: { ...onPage, onDevice: true }
  },
  accessibility: {
    pattern: "Expect no accessibility violations",
    example: "Expect no accessibility violations",
    description: "axe finds none at WCAG A or AA",
    call: "expectNoAccessibilityViolations",
    traits: { ...noFault, allowanceMs: 12e4, topic: /accessib|a11y|wcag|aria|contrast|label|reader|axe/i }
  },
  console: {
    pattern: "Expect no console errors",
    example: "Expect no console errors",
    description: "None since the scenario began, uncaught exceptions and rejections included",
    call: "expectNoConsoleErrors",
    traits: { ...noFault, topic: /console|error|exception|script/i }
  },
  requests: {
    pattern: "Expect no failed requests",
    example: "Expect no failed requests",
    description: "None of the page's requests to the app got a 5xx or no answer",
    call: "expectNoFailedRequests",
    traits: { ...noFault, topic: /request|error|fail|5\d\d|5xx/i }
  },
  overflow: {
    pattern: "Expect no horizontal overflow",
    example: "Expect no horizontal overflow",
    description: "The page is no wider than the device",
    call: "expectNoHorizontalOverflow",
    traits: { ...noFault, topic: /overflow|scroll|fit|wid|responsive|screen|phone|mobile/i }
  },
  "layout-shift": {
    pattern: "Expect no layout shift",
    example: "Expect no layout shift",
    description: "The page's CLS is at most 0.1 once it is quiet",
    call: "expectNoLayoutShift",
    traits: { ...noFault, topic: /shift|jump|still|stable|mov|CLS/i }
  },
  clipped: {
    pattern: "Expect no clipped content",
    example: "Expect no clipped content",
    description: "No text or control is cut off at this width, as the `layout` audit measures it",
    call: "expectNoClippedContent",
    traits: { ...noFault, topic: /clip|cut|truncat|fit|whole|fully|readable|visible/i }
  },
  images: {
    pattern: "Expect no broken images",
    example: "Expect no broken images",
    description: "Every image loads, lazy ones included",
    call: "expectNoBrokenImages",
    traits: { ...noFault, topic: /image|picture|photo|logo|icon|avatar|thumbnail/i }
  },
  links: {
    pattern: "Expect no broken links",
    example: "Expect no broken links",
    description: "Each link on an allowed origin ends below 400. Links that sign out are left alone",
    call: "expectNoBrokenLinks",
    traits: { ...noFault, allowanceMs: followingLinksMs, topic: /link/i }
  },
  "email-links": {
    pattern: "Expect email links resolve",
    example: "Expect email links resolve",
    description: "The same for the last email. This spends one-time links",
    call: "expectEmailLinksResolve",
    traits: { ...touchesNothing, exercises: "mail", needs: "email", allowanceMs: followingLinksMs }
  },
  "secure-headers": {
    pattern: "Expect secure headers",
    example: "Expect secure headers",
    description: "The last response has a CSP, `nosniff`, protection from framing, and HSTS over https",
    call: "expectSecureHeaders",
    traits: { ...touchesNothing, exercises: "api", needs: "response", topic: /secur|header|csp|fram/i }
  },
  "secure-cookies": {
    pattern: "Expect secure cookies",
    example: "Expect secure cookies",
    description: "Session cookies are `HttpOnly` and `SameSite`, and `Secure` over https. Finding no cookie fails",
    call: "expectSecureCookies",
    traits: { ...touchesNothing, exercises: "api", needs: "cookies", topic: /secur|cookie|session/i }
  }
};
function holdsOfNothing(subject2, { operator: operator2, value }) {
  const isCount = subjectForm(subject2).type === "count";
  if (operator2 === "is not" && isCount) return Number(value?.template) !== 0;
  if (operator2 === "is not" && value?.template === "") return false;
  if (operator2 === "is not" || operator2 === "does not contain" || operator2 === "does not exist") return true;
  if (!isCount) return operator2 === "contains" && value?.template === "";
  if (operator2 === "is at most" || operator2 === "is under") return true;
  return (operator2 === "is" || operator2 === "is at least") && Number(value?.template) === 0;
}

// src/steps/forms/hands.ts
var scrolling = { ...onPage, gesture: true, showsMore: true };
var handForms = {
  type: {
    pattern: "Type <value:text> into <target>",
    example: 'Type "482913" into "Code"',
    description: "Adds to a field key by key, following the focus, as for a mask or code boxes. `${newline}` presses Enter",
    call: "type",
    traits: { ...gesture, enters: true, navigates: "sometimes" }
  },
  clear: {
    pattern: "Clear <target>",
    example: 'Clear "Search"',
    description: "Empties a field",
    call: "clear",
    traits: { ...gesture, enters: true }
  },
  focus: {
    pattern: "Focus <target>",
    example: 'Focus "Email"',
    description: "Moves the focus to it",
    call: "focus",
    traits: gesture
  },
  "right-click": {
    pattern: "Right-click <target>",
    example: 'Right-click text "notes.txt"',
    description: "Clicks it with the other button",
    call: "rightClick",
    traits: activation
  },
  "click-outside": {
    pattern: "Click outside <target>",
    example: "Click outside dialog",
    description: "Clicks a backdrop, or a point that is neither the target nor a control",
    call: "clickOutside",
    traits: activation
  },
  "try-click": {
    pattern: "Try to click <target>",
    example: 'Try to click button "Pay"',
    description: "Clicks it if a person could, and passes if it is disabled or covered. It must be there",
    call: "tryToClick",
    traits: activation
  },
  drag: {
    pattern: "Drag <target> to <destination:target>",
    example: 'Drag text "Write tests" to region "Done"',
    description: "Picks it up, by its handle if it has one, and drops it there",
    call: "drag",
    traits: activation
  },
  "scroll-to": {
    pattern: "Scroll to <target>",
    example: 'Scroll to text "Row 500"',
    description: "Brings it into view, and scrolls on through a list that draws only what shows",
    call: "scrollTo",
    traits: scrolling
  },
  scroll: {
    pattern: "Scroll to the <edge> [of <target>]",
    example: 'Scroll to the bottom of list "Feed"',
    description: "Goes to the `bottom` or the `top` of the page, or of the target",
    call: "scrollToThe",
    traits: scrolling
  }
};

// src/steps/forms/http.ts
var request = { ...touchesNothing, exercises: "api", needsApp: true };
var httpForms = {
  send: {
    pattern: "Send <method> <path:text> <clauses>",
    example: 'Send POST /api/subscribers with json `{"email": "${email}"}`',
    description: "Makes a request, and does not follow redirects",
    call: "send",
    traits: { ...request, gives: ["response", "cookies"], replaces: "status", showsMore: true },
    refine: ({ method: method2 }) => ({ changesApp: method2 !== "GET" && method2 !== "HEAD" })
  },
  load: {
    pattern: "Load <method> <path:text> with <users:amount> users for <duration> <clauses>",
    example: "Load GET /archive with 20 users for 5s",
    description: "Has each user repeat a request for that long",
    call: "load",
    traits: { ...request, gives: ["load"], timed: true, allowanceMs: 6e5 }
  }
};

// src/steps/forms/mail.ts
var mailForms = {
  "wait-email": {
    pattern: "Wait for email to <address:text> [with subject <subject:text>]",
    example: 'Wait for email to "${email}" with subject "Confirm"',
    description: "Takes the oldest unread mail of this attempt",
    call: "waitForEmail",
    traits: { ...touchesNothing, exercises: "mail", gives: ["email"], showsMore: true, waits: true }
  },
  "open-email": {
    pattern: "Open the email",
    example: "Open the email",
    description: "Shows it in the browser, with scripts off",
    call: "openEmail",
    traits: { ...navigation, needs: "email", gives: ["page", "response", "cookies"] }
  }
};

// src/steps/forms/reuse.ts
var reuseForms = {
  follow: {
    pattern: "Follow <journey:text> [<parameters>]",
    example: 'Follow "sign-in" with user "bob" and password "${password}"',
    description: "Runs a journey. Its expectations must hold but prove nothing",
    call: "follow",
    traits: { ...touchesNothing, showsMore: true }
  },
  save: {
    pattern: "Save <subject> [matching <pattern:text>] as <variable>",
    example: "Save email text matching `\\d{6}` as code",
    description: "Keeps a value; with a pattern, its first group or its whole match",
    call: "save",
    traits: { ...touchesNothing, waits: true },
    refine: ({ subject: subject2 }) => traitsOfReading(subject2)
  },
  set: {
    pattern: "Set <variable> to <value:text>",
    example: 'Set name to "Ada ${unique}"',
    description: "Gives a variable a value",
    call: "set",
    traits: touchesNothing
  },
  calculate: {
    pattern: "Calculate <variable> as <value:formula>",
    example: "Calculate left as ${before} - 35",
    description: "Works out `+ - * /` and brackets exactly. A result that does not end is cut at 20 places",
    call: "calculate",
    traits: touchesNothing
  }
};

// src/steps/forms/setting.ts
var ofBrowser = {
  ...touchesNothing,
  onDevice: { obstacle: 'the device and its network are those of "mobile.capabilities"' }
};
var settingForms = {
  "use-device": {
    pattern: "Use <device>",
    example: "Use phone",
    description: "Becomes a phone (375 px), tablet (768) or desktop (1280), keeping the page",
    call: "useDevice",
    traits: ofBrowser
  },
  "use-slow-network": {
    pattern: "Use slow network",
    example: "Use slow network",
    description: "Slows the browser to 1.6 Mbit/s and 560 ms a request",
    call: "useSlowNetwork",
    traits: ofBrowser
  },
  "use-offline": {
    pattern: "Use offline",
    example: "Use offline",
    description: "Takes the actor's browser off the network",
    call: "useOffline",
    traits: ofBrowser
  },
  "use-online": {
    pattern: "Use online",
    example: "Use online",
    description: "Puts it back",
    call: "useOnline",
    traits: ofBrowser
  },
  "use-dark-mode": {
    pattern: "Use dark mode",
    example: "Use dark mode",
    description: "Tells pages that the actor prefers dark colours",
    call: "useDarkMode",
    traits: ofBrowser
  },
  "use-time": {
    pattern: "Use time <value:text>",
    example: 'Use time "2031-05-01T09:00:00Z"',
    description: "Sets the clock of the actor's browser, which runs on from there. The server's does not move",
    call: "useTime",
    traits: { ...touchesNothing, onDevice: needsBrowser }
  },
  "advance-time": {
    pattern: "Advance time by <duration>",
    example: "Advance time by 2h",
    description: "Moves that clock on, and fires the page's timers that fall due",
    call: "advanceTime",
    traits: { ...touchesNothing, onDevice: needsBrowser, changesApp: true }
  },
  "set-cookie": {
    pattern: "Set cookie <name:text> to <value:text>",
    example: 'Set cookie "consent" to "yes"',
    description: "Gives the actor a cookie for the app's host",
    call: "setCookie",
    traits: { ...touchesNothing, gives: ["cookies"], needsApp: true, onDevice: needsBrowser }
  },
  "set-storage": {
    pattern: "Set storage <name:text> to <value:text>",
    example: 'Set storage "theme" to "dark"',
    description: "Puts a value in the app's local storage, also before any page is open",
    call: "setStorage",
    traits: { ...touchesNothing, needsApp: true, onDevice: needsBrowser }
  },
  "use-region": {
    pattern: "Use region <value:text>",
    example: 'Use region "de"',
    description: "Puts this actor in one of the [regions](regions.md) of the config; as the first step, every actor",
    call: "useRegion",
    // Bringing a VPN up has a limit of its own.
    traits: { ...ofBrowser, writtenBy: "people", allowanceMs: Infinity }
  },
  "use-header": {
    pattern: "Use header <value:text>",
    example: 'Use header "X-Tenant: acme"',
    description: "Adds a header to the actor's requests to the app",
    call: "useHeader",
    traits: touchesNothing
  },
  "use-login": {
    pattern: "Use login <value:text>",
    example: 'Use login "admin:${secrets.ADMIN_PASSWORD}"',
    description: "Adds basic authentication to the actor's requests to the app",
    call: "useLogin",
    traits: touchesNothing
  },
  "act-as": {
    pattern: "Act as <name:text>",
    example: 'Act as "bob"',
    description: "Changes to that actor, who has a browser, cookies and settings of their own",
    call: "actAs",
    traits: { ...touchesNothing, onDevice: { obstacle: "there is one device, and so one actor" } }
  }
};

// src/steps/forms/stub.ts
var stubbing = { ...touchesNothing, pretends: true };
var stubForms = {
  stub: {
    pattern: "Stub <method> <path:text> [containing <containing:text>] <answer>",
    example: "Stub GET /api/feed with status 500",
    description: "Answers the page's requests in the app's place, for the rest of the scenario",
    call: "stub",
    traits: { ...stubbing, onDevice: { obstacle: "its requests cannot be answered from outside" } }
  },
  "stub-service": {
    pattern: "Stub <service:quoted> <method> <path:text> [containing <containing:text>] <answer>",
    example: 'Stub "payments" POST /charges with json `{"paid": true}`',
    description: "Answers the app's own requests to one of the `stubs` of the config",
    call: "stubService",
    traits: { ...stubbing, alone: true }
  },
  "wait-request": {
    pattern: "Wait for request to <service:quoted> <method> <path:text> [containing <containing:text>]",
    example: 'Wait for request to "payments" POST /charges',
    description: "Takes the oldest such request that the app has made in this scenario",
    call: "waitForRequest",
    traits: { ...touchesNothing, exercises: "api", gives: ["request"], waits: true, alone: true }
  }
};

// src/steps/formula.ts
var places = 20;
var mostParts = 200;
var FormulaError = class extends Error {
};
var formula = {
  read: (cursor) => {
    const words2 = [];
    for (let token = cursor.next; token && /^[-+*/(\d)]|^\$\{/.test(token.value); token = cursor.next) {
      words2.push(token.value);
      cursor.at++;
    }
    if (words2.length === 0) cursor.want("a sum such as ${before} - 35");
    return words2.length > 0 ? { template: words2.join(" "), style: "bare" } : void 0;
  },
  print: ({ template }) => template
};
function fractionOf(text3) {
  const decimal = decimalOf(text3.trim());
  return decimal && [decimal.units, 10n ** BigInt(decimal.scale)];
}
function partsOf(template, lookup) {
  return templateParts(template).flatMap((part) => {
    if (typeof part === "string") return (part.match(/\d+(?:\.\d+)?|\S/g) ?? []).map((one) => fractionOf(one) ?? one);
    const value = asText(lookup(part.name).json);
    const fraction = fractionOf(value);
    if (fraction) return [fraction];
    throw new FormulaError(
      `${part.source} is "${shorten(value, 60)}", which is not a number. Keep just the number, with "Save number in \u2026"`
    );
  });
}
function combine([a, b], operator2, [c, d]) {
  if (operator2 === "+") return [a * d + c * b, b * d];
  if (operator2 === "-") return [a * d - c * b, b * d];
  if (operator2 === "*") return [a * c, b * d];
  if (c === 0n) throw new FormulaError("It divides by zero. Check the values that it is given");
  return [a * d, b * c];
}
function calculate(template, lookup) {
  const parts = partsOf(template, lookup);
  const malformed = () => new FormulaError(`"${shorten(template, 80)}" is not a sum. Use numbers, variables, + - * / and brackets`);
  const take = (...signs) => signs.find((sign) => sign === parts[0]) && parts.shift();
  const chain = (operand, ...signs) => {
    let value = operand();
    for (let sign = take(...signs); sign; sign = take(...signs)) value = combine(value, sign, operand());
    return value;
  };
  const sum = () => chain(() => chain(factor, "*", "/"), "+", "-");
  const factor = () => {
    if (take("-")) return combine([0n, 1n], "-", factor());
    const isBracketed = take("(");
    const value = isBracketed ? sum() : parts.shift();
    if (typeof value !== "object" || isBracketed && !take(")")) throw malformed();
    return value;
  };
  if (parts.length > mostParts) throw malformed();
  const [over, under] = sum();
  if (parts.length > 0) throw malformed();
  return printDecimal({ units: over * 10n ** BigInt(places) / under, scale: places });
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
  const field2 = cursor.keyword("as") ? text.read(cursor) : void 0;
  return field2 && { kind, value, field: field2 };
}
var clauses = {
  read: (cursor) => readJoined(cursor, () => readClause(cursor)),
  print: (items) => items.map(
    (item) => `with ${item.kind} ${printText(item.value)}${"field" in item ? ` as ${printText(item.field)}` : ""}`
  ).join(" and ")
};
function readAnswerPart(cursor) {
  const part = (keyword, slot, make) => cursor.attempt(() => {
    const value = cursor.keyword(keyword) ? slot.read(cursor) : void 0;
    return value === void 0 ? void 0 : make(value);
  });
  return part("status", amount, (status) => ({ status })) ?? part("json", code, (json) => ({ json })) ?? part("body", text, (body) => ({ body })) ?? part("header", text, (header2) => ({ headers: [header2] })) ?? part("delay", duration, (delay) => ({ delay }));
}
var answer = {
  read: (cursor) => {
    const parts = readJoined(cursor, () => readAnswerPart(cursor));
    const headers = parts.flatMap((part) => part.headers ?? []);
    return parts.length > 0 ? Object.assign({}, ...parts, { headers }) : void 0;
  },
  print: ({ status, json, body, headers, delay }) => [
    status && `status ${status}`,
    json && `json ${printText(json)}`,
    body && `body ${printText(body)}`,
    ...headers.map((header2) => `header ${printText(header2)}`),
    delay !== void 0 && `delay ${duration.print(delay)}`
  ].flatMap((part) => part ? `with ${part}` : []).join(" and ")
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

// src/steps/step.ts
var edges = ["bottom", "top"];

// src/steps/forms.ts
var groups = {
  Browser: { ...browserForms, ...handForms },
  Stub: stubForms,
  HTTP: httpForms,
  Database: databaseForms,
  Mail: mailForms,
  Command: commandForms,
  Setting: settingForms,
  Reuse: reuseForms,
  Expectation: expectationForms
};
var simpleSlots = {
  text,
  code,
  quoted,
  backticked,
  address,
  method,
  duration,
  pixels,
  amount,
  variable,
  key,
  device: oneOf(deviceNames),
  state: oneOf(elementStates),
  target,
  subject,
  comparison,
  clauses,
  parameters,
  point,
  edge: oneOf(edges),
  side: oneOf(sides),
  formula,
  answer
};
var alternatives = alternativesSlot(
  Object.entries(expectationForms).filter(([kind]) => !cannotBeAlternative.some((other) => other === kind)).map(([kind, { pattern }]) => [kind, pattern]),
  simpleSlots
);
var slots2 = { ...simpleSlots, alternatives };
var forms = Object.entries(groups).flatMap(
  ([group, rows2]) => Object.entries(rows2).map(
    ([kind, row]) => ({ ...row, kind, group, pattern: new Pattern(row.pattern, slots2) })
  )
);
var formsByKind = new Map(forms.map((form) => [form.kind, form]));
function formOf({ kind }) {
  return formsByKind.get(kind);
}
function traitsOf(instruction) {
  if (instruction?.kind === "either") return traitsOfEither(instruction.alternatives.map(traitsOf));
  const form = instruction && formOf(instruction);
  return form ? { ...form.traits, ...form.refine?.(instruction) } : touchesNothing;
}
function traitsOfEither(all) {
  return {
    ...all.find(({ exercises }) => exercises === "ui") ?? all[0] ?? touchesNothing,
    waits: true,
    absence: all.some(({ absence }) => absence),
    timed: all.some(({ timed }) => timed),
    allowanceMs: Math.max(...all.map(({ allowanceMs }) => allowanceMs))
  };
}
function alternativesOf(instruction) {
  return instruction.kind === "either" ? instruction.alternatives : [instruction];
}
function isExpectation(instruction) {
  return instruction !== void 0 && formOf(instruction)?.group === "Expectation";
}
function subjectOf(instruction) {
  return instruction?.kind === "expect" || instruction?.kind === "save" ? instruction.subject : void 0;
}
function targetOf(instruction) {
  const read = subjectOf(instruction);
  const holder = read?.kind === "number-in" ? read.subject : read ?? instruction;
  return "target" in holder ? holder.target : void 0;
}
function isAction(instruction) {
  const { exercises, changesApp } = traitsOf(instruction);
  return !isExpectation(instruction) && !subjectOf(instruction) && exercises !== "db" && (exercises !== null || changesApp);
}
function isDeed(instruction) {
  return isAction(instruction) && !traitsOf(instruction).waits && instruction.kind !== "screenshot";
}
function forbiddenAfter(instruction, later) {
  const targets = [];
  for (const { instruction: next } of isDeed(instruction) ? later() : []) {
    if (next && isDeed(next)) break;
    if (next?.kind === "never") targets.push(next.target);
  }
  return targets;
}

// src/spec/draft.ts
var titleLength = 200;
function isRunnableCheck({ setup, main }) {
  return [...setup, ...main].every(({ instruction }) => instruction) && hasExpectation(main);
}
var hasExpectation = (steps) => steps.some(({ instruction }) => isExpectation(instruction));
function emptyLists() {
  return { setup: [], main: [], cleanup: [], covers: [], mentions: [] };
}

// src/spec/read/identifier.ts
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
function idsNamedIn(text3) {
  let prefix = "";
  const words2 = /(\.{2,3}|…|–|\bthrough|\bto|\/)? ?`?\b((?:AC ?#?)?[A-Za-z\d]+(?:[-_.][A-Za-z\d]+)*)/g;
  return [...text3.replace(/ (to|through) /g, "..").matchAll(words2)].flatMap(([, joiner, word = ""]) => {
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

// src/spec/read/headings.ts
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
  /^entidades( (clave|chave|principales|principais))?$|^entidades-chave$|^entit[éeà]s? (cl[ée]s?|chiave|principal\S+)$/,
  /^(schlüssel|kern|wichtige |zentrale )entitäten$|^(ключевые|основные) сущности$/,
  /^(关键|關鍵|主要|核心)(实体|實體)$|^(主要|キー)な?エンティティ$|^(핵심|주요) ?(엔티티|개체)$/,
  /glos+[aá]rio|glossaire|glossar$|глоссарий|^(tareas|tarefas|tâches|aufgaben|задачи)$/,
  /术语|術語|词汇表|用語|용어|^(任务|任務|タスク|작업)(列表|一覧)?$/
);
var scenarios = anyOf(
  /^((functional|manual|live|runtime|additional|key|core|e2e|end-to-end|ui|api|integration|user) )*(verification|validation|test(ing)?|acceptance( test)?|qa|e2e|bdd|gherkin)[- ]scenarios?\b/,
  /^scenarios$|^verification plan\b|^((manual|functional|e2e|detailed|acceptance) )?test[- ]?cases$|^acceptance tests$/,
  /^(verification|acceptance|testing) ?(&|and|\/|:|[-–—]) ?(\w+ )?scenarios$/,
  /^(escenarios|cen[áa]rios|sc[ée]narios|scenari|casos|cas)( de (prueba|testes?|tests?|acepta\S+|aceit\S+|accepta\S+|verifica\S+)|s? d['’]acceptation)?$/,
  /^(test|akzeptanz|abnahme)?szenarien$|^testfälle$|^((тестовые|приемочные) )?сценарии$|^тест-кейсы$/,
  /^(验收|驗收|测试|測試|验证|驗證)(场景|場景|情境|情景|用例)$|^(受け?入れ?|テスト|検証)(シナリオ|ケース)$|^(인수|수용|테스트|검증) ?(시나리오|케이스)$/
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
var story = /^(?:user story|story|historia de usuario|[he]i?stória d[eo] (?:usuário|utilizador)|(?:histoire|récit) (?:d['’])?utilisateur|storia utente|benutzergeschichte|пользовательская история|用[户戶]故事|使用者故事|ユーザーストーリー|(?:사용자|유저) ?스토리)\s*(\d+(?:\.\d+)*)/iu;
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
  const inner2 = splitId((outer.id ? outer.text : written).replace(scenarioWord, ""));
  const title = outer.id ? outer.text.replace(scenarioWord, "") : inner2.text;
  return { id: outer.id ?? inner2.id, title: title || written };
}

// src/spec/import/keywords.ts
var words = {
  given: "given|dad[oa]s?|[\xE9e]tant donn[\xE9e]e?s?|soit|angenommen|gegeben|dato|gegeven|\u0434\u0430\u043D\u043E|\u0434\u043E\u043F\u0443\u0441\u0442\u0438\u043C|\u5047\u5982|\u5047\u8BBE|\u5047\u8A2D|\u5047\u5B9A|\u7ED9\u5B9A|\u7D66\u5B9A|\u524D\u63D0|\uC8FC\uC5B4\uC9C4|\uC870\uAC74",
  when: "when|cuando|quando|quand|lorsque|wenn|wanneer|\u043A\u043E\u0433\u0434\u0430|\u5F53|\u7576|\u3082\u3057|\uB9CC\uC57D|\uB9CC\uC77C",
  outcome: "then|entonces|ent[\xE3a]o|alors|dann|allora|\u0442\u043E\u0433\u0434\u0430|\u90A3\u4E48|\u90A3\u9EBC|\u5219|\u5247|\u306A\u3089\u3070|\uADF8\uB7EC\uBA74",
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
function isEarsSentence(text3) {
  const start = text3.slice(0, 2e3);
  return /^(when|if|while|where)\b.*\bshall\b/i.test(start) || /^(THE|The)\b.*\bSHALL\b/.test(start);
}
function isUserStory(text3) {
  return userStory.test(text3);
}
function isPlaceholder(text3) {
  return placeholder.test(text3.slice(0, 300));
}
function isVerdict(text3) {
  return text3.length < 100 && verdict.test(text3);
}
function claimsSuccess(text3) {
  return isVerdict(text3) || allMet.test(text3.slice(0, 300));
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

// src/spec/import/entries.ts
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

// src/steps/shell-words.ts
var letterEscapes = {
  a: "\x07",
  b: "\b",
  e: "\x1B",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "	",
  v: "\v"
};
function unescaped(quoted2) {
  return quoted2.replace(/\\(x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|[0-7]{1,3}|.)/gs, (whole, code2) => {
    if (/^[xu]./.test(code2)) return String.fromCharCode(Number.parseInt(code2.slice(1), 16));
    if (/^[0-7]/.test(code2)) return String.fromCharCode(Number.parseInt(code2, 8));
    return letterEscapes[code2] ?? (`\\'"?`.includes(code2) ? code2 : whole);
  });
}
function fromWindowsShell(command2) {
  if (!/^\s*curl(\.exe)?\s+(--url\s+)?\^"/.test(command2)) return command2;
  return command2.replace(/\^\n\n/g, "\n").replace(/ \^\n/g, " ").replace(/\^(.)/g, "$1").replace(/`|\$(?!\{)/g, "\\$&");
}
function shellWords(command2) {
  const words2 = [];
  let word;
  let quote = "";
  let ended = false;
  for (let at = 0; at < command2.length; at++) {
    let char = command2.charAt(at);
    const following = command2.charAt(at + 1);
    if (char === quote) {
      quote = "";
      continue;
    }
    const dollarQuoted = !quote && char === "$" ? /^\$'((?:[^'\\]|\\.)*)'/s.exec(command2.slice(at)) : null;
    if (dollarQuoted) {
      at += dollarQuoted[0].length - 1;
      char = unescaped(dollarQuoted[1] ?? "");
    } else if (quote !== "'" && char === "\\" && (!quote || '"\\$`\n'.includes(following))) {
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
      at = (command2.indexOf("\n", at) + 1 || command2.length + 1) - 2;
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
  X: "request",
  H: "header",
  d: "data",
  u: "user",
  b: "cookie",
  F: "form",
  A: "user-agent",
  e: "referer",
  G: "get",
  I: "head",
  L: "location",
  o: "output",
  w: "write-out",
  m: "max-time",
  s: "silent",
  S: "show-error",
  i: "include",
  v: "verbose",
  f: "fail",
  g: "globoff",
  k: "insecure"
};
var switches = [
  "get",
  "head",
  "location",
  "silent",
  "show-error",
  "include",
  "verbose",
  "fail",
  "fail-with-body",
  "globoff",
  "compressed",
  "insecure",
  "http1.1"
];
var ignoredValues = ["output", "write-out", "max-time", "connect-timeout"];
var headerOptions = { cookie: "Cookie", "user-agent": "User-Agent", referer: "Referer" };
var dataOptions = ["data", "data-raw", "data-binary", "data-ascii", "data-urlencode", "json"];
var valueOptions = ["url", "request", "header", "user", "form", "form-string"].concat(
  dataOptions,
  ignoredValues,
  Object.keys(headerOptions)
);
var text2 = (template) => ({ template, style: "quoted" });
function readCurl(command2) {
  const split = shellWords(fromWindowsShell(straighten(command2).replace(/^[ \t]*\$ /m, "")));
  if ("refusal" in split) return split;
  const options = readOptions(split.words.slice(1));
  if ("refusal" in options) return options;
  const values = (name) => options.filter(([key2]) => key2 === name).map(([, value]) => value);
  const has = (name) => values(name).length > 0;
  const [address2, ...others] = values("url");
  if (address2 === void 0 || others.length) return { refusal: "it must name exactly one URL" };
  const fromFile = options.find(([name, value]) => readsFile(name, value));
  if (fromFile) return { refusal: `--${fromFile[0]} reads a file; put the value in the command` };
  const clauses2 = options.flatMap(toClause);
  const data = options.filter(([name]) => dataOptions.includes(name)).map(toData).join("&");
  const hasData = dataOptions.some(has);
  let path = /^(https?:\/\/|\/|\$\{)/i.test(address2) ? address2 : `http://${address2}`;
  if (!has("globoff")) path = path.replace(/\\([[\]{}])/g, "$1");
  if (hasData && has("get")) path += (path.includes("?") ? "&" : "?") + data;
  else if (hasData) clauses2.push(...bodyClauses(data, has("json"), values("header")));
  const sendsBody = hasData && !has("get") || has("form") || has("form-string");
  const method2 = values("request").at(-1)?.toUpperCase() ?? (has("head") ? "HEAD" : sendsBody ? "POST" : "GET");
  if (!methods.includes(method2)) return { refusal: `${method2} is not one of ${methods.join(", ")}` };
  return { method: method2, path: text2(path), clauses: clauses2, followRedirects: has("location") };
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
  if (name === "header") return [{ kind: "header", value: text2(value.replace(/^([\w-]+);$/, "$1:")) }];
  if (name === "user") return [{ kind: "login", value: text2(value) }];
  if (headerOptions[name]) return [{ kind: "header", value: text2(`${headerOptions[name]}: ${value}`) }];
  if (name !== "form" && name !== "form-string") return [];
  const [, field2, file] = name === "form" && /^([^=]*)=@([^;]*)/.exec(value) || [];
  if (field2 !== void 0 && file !== void 0) return [{ kind: "file", field: text2(field2), value: text2(file) }];
  return [
    { kind: "form", value: text2(encodedPair(value)) },
    { kind: "header", value: text2("Content-Type: multipart/form-data") }
  ];
}
function bodyClauses(data, json, headers) {
  const type = headers.find((header2) => /^content-type:/i.test(header2));
  if (json || /json/i.test(type ?? "")) return [{ kind: "json", value: text2(data) }];
  if (type) return [{ kind: /urlencoded/i.test(type) ? "form" : "body", value: text2(data) }];
  if (!/^\s*[{[<]/.test(data)) return [{ kind: "form", value: text2(data) }];
  return [
    { kind: "body", value: text2(data) },
    { kind: "header", value: text2("Content-Type: application/x-www-form-urlencoded") }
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
  ...operators.flatMap((operator2) => operator2.split(" ")),
  ...[elementStates, deviceNames, methods, clauseKinds, finders, roles].flat(),
  "containing",
  "within",
  "frame",
  "first",
  "last"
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
  const nearMiss = (token, word) => {
    const mended = line.slice(0, token.start) + word + line.slice(token.end);
    return {
      ...source,
      hint: { column: source.column + start + token.start, message: `Did you mean: ${mended}`, mended }
    };
  };
  const manual = /^(\*\*|__|)manual(?::\1|\1:)\s*/i.exec(line)?.[0];
  if (manual && manual !== line) {
    return { ...source, proves, instruction: { kind: "manual", check: line.slice(manual.length) } };
  }
  if (isCurl(source.block) && /^(send( (the|this) request)?)?$/i.test(line)) {
    const request2 = readCurl(source.block);
    if ("refusal" in request2) return prose(0, `This curl command cannot be run: ${request2.refusal}.`);
    return { ...source, proves: [], instruction: { kind: "send", ...request2 } };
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
    return nearMiss(token, word);
  }
  const bare = tokens[cursor.furthest];
  const requoted = tokens.map((other) => other === bare ? { ...other, style: "quoted" } : other);
  if (bare?.style === "word" && readLine(new Cursor(requoted, source.block)).reading) {
    return nearMiss(bare, `"${bare.value}"`);
  }
  if (cursor.furthest === 0 || !nearest) return source;
  const wanted = cursor.wanted.size <= 4 ? `Expected ${listOf([...cursor.wanted])} here. ` : "";
  const offset = tokens[cursor.furthest]?.start ?? line.length;
  return prose(offset, `${wanted}${adviceFor(nearest, tokens, cursor)}`.trim());
}
function adviceFor(nearest, tokens, { furthest, wanted }) {
  if (wanted.has('"contains"')) return `A comparison comes next: ${listOf([...operators], operators.length)}.`;
  if (wanted.has('"visible"')) return `A state comes next: ${listOf([...elementStates], elementStates.length)}.`;
  const read = tokens.slice(0, furthest).map(({ value }) => value.toLowerCase());
  const fitting = forms.filter(({ pattern }) => {
    const words2 = pattern.display.toLowerCase().split(" ");
    return read.every((word, at) => word === words2[at]);
  });
  if (nearest.group === "Expectation" && (fitting.length > 1 || fitting.length === 0 && nearest.kind === "expect"))
    return 'After "Expect" comes a subject such as url or text of <target>, a target such as button "Save", or a whole check such as no console errors.';
  if (fitting.length > 1)
    return `The steps that start so are: ${fitting.map(({ pattern }) => pattern.display).join("; ")}`;
  return `Did you mean a step like: ${nearest.example}`;
}
function isCurl(block) {
  return /^(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\$ )?curl\s/.test(block ?? "");
}
function withoutEnding(text3, hasBlock) {
  const trim = (part) => part.trimEnd().replace(hasBlock ? /[.:]$/ : /\.$/, "").trimEnd();
  const line = trim(text3);
  const open = line.endsWith(")") ? line.lastIndexOf(" (") : -1;
  const ids = line.slice(open + 2, -1).split(",").map((id2) => id2.trim());
  const named = open > 0 && !/^calculate\b/i.test(line) && ids.every((id2) => id2.length <= 40 && requirementId.test(id2));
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

// src/spec/import/gherkin.ts
import { AstBuilder, dialects, GherkinClassicTokenMatcher, Parser } from "./vendor/cucumber-gherkin.js";
var header = /^[ \t]*([^\s:#@|][^:\n]{0,40}):/gm;
function dialectOf(text3) {
  const words2 = [...new Set([...text3.slice(0, 5e3).matchAll(header)].map(([, word = ""]) => word))];
  const scored = Object.entries(dialects).map(([language, dialect]) => {
    const headers = [...dialect.feature, ...dialect.scenario, ...dialect.scenarioOutline];
    const steps = [...dialect.given, ...dialect.when, ...dialect.then].filter((word) => word !== "* ");
    const opened = words2.filter((word) => headers.includes(word)).length;
    const starts = opened ? text3.slice(0, 5e3).split("\n").map((line) => line.trimStart()) : [];
    const score = opened + starts.filter((line) => steps.some((word) => line.startsWith(word))).length;
    return {
      language,
      opensFeature: dialect.feature.includes(words2[0] ?? ""),
      score: score + (score && language === "en" ? 0.5 : 0)
    };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0];
}
function checkLines(text3, file, shift) {
  let first;
  for (const [down, line] of text3.split("\n").entries()) {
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
function parse(text3, language) {
  let nodes = 0;
  return new Parser(new AstBuilder(() => String(nodes++)), new GherkinClassicTokenMatcher(language)).parse(text3).feature;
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
function readFeatureFragment(text3, line, document) {
  const dialect = dialectOf(text3);
  if (!dialect) return void 0;
  checkLines(text3, document.file, line - 1);
  const opening = dialect.opensFeature ? "" : `${dialects[dialect.language]?.feature[0]}:
`;
  try {
    const feature = parse(opening + text3, dialect.language);
    if (!feature || feature.description.split("\n").some((words2) => keywordOf(words2.trim()) === "given"))
      return void 0;
    const draft = readFeature(feature, document, line - (opening ? 2 : 1));
    return draft.scenarios.length ? draft : void 0;
  } catch (error) {
    if (error instanceof InputError) throw error;
    return void 0;
  }
}
function unlessUnfilled(step) {
  const { text: text3, block, file, origin, line, column } = step;
  if (!step.instruction || !/<[^<>]+>/.test(`${text3} ${block ?? ""}`)) return step;
  const hint = { column, message: 'Its outline has no rows of examples. Write them under "Examples:".' };
  return { text: text3, block, file, origin, line, column, hint };
}
function readFeature(feature, document, shift) {
  const draft = { title: feature.name, requirements: [], scenarios: [] };
  const { file, origin } = document;
  const size = { steps: 0, characters: 0 };
  const grow = (what, amount2) => {
    size[what] += amount2;
    checkSize(what, size[what], { file, line: feature.location.line + Math.max(shift, 0) });
  };
  const same = (text3) => {
    grow("characters", text3.length);
    return text3;
  };
  const stepsOf2 = ({ steps, description, location }, fill) => {
    grow("steps", steps.length + description.split("\n").length - 1);
    const described = description.split("\n").flatMap((words2, down) => {
      const text3 = fill(words2.trim());
      const isStep = text3 !== "" && (steps.length === 0 || keywordOf(text3.toUpperCase()) !== void 0);
      return isStep ? [parseStep({ text: text3, file, origin, line: location.line + shift + down + 1, column: 1 })] : [];
    });
    const written = steps.map(({ keyword, text: text3, docString, dataTable, location: { line, column = 1 } }) => {
      const table = dataTable?.rows.map(({ cells }) => `| ${cells.map(({ value }) => value).join(" | ")} |`).join("\n");
      const block = docString?.content ?? table;
      const source = { text: fill(keyword.replace("* ", "") + text3), file, origin, line: line + shift, column };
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
    const rows2 = scenario.examples.flatMap(
      ({ tableHeader, tableBody }) => tableBody.map(({ cells }) => new Map(cells.map(({ value }, at) => [tableHeader?.cells[at]?.value, value])))
    );
    checkSize("scenarios", draft.scenarios.length + rows2.length, { file, line });
    if (rows2.length === 0) {
      const plain = made(same);
      const isOutline = scenario.examples.length > 0 || dialects[feature.language]?.scenarioOutline.includes(scenario.keyword);
      draft.scenarios.push(isOutline ? { ...plain, main: plain.main.map(unlessUnfilled) } : plain);
    }
    for (const [index, values] of rows2.entries()) {
      const example = made((text3) => same(text3).replace(/<([^<>]*)>/g, (all, name) => same(values.get(name) ?? all)));
      const title = /<[^<>]+>/.test(scenario.name) ? example.title : `${example.title} (${[...values.values()].join(", ")})`;
      draft.scenarios.push({ ...example, title, row: index + 1 });
    }
  };
  const walk = (children, inherited, parent) => {
    const backgrounds = [...inherited, ...children.flatMap(({ background }) => background ?? [])];
    for (const { scenario, rule } of children) {
      if (scenario) expand(scenario, backgrounds, parent);
      if (!rule) continue;
      const { id: id2, text: text3 } = splitId(rule.name);
      const whole = [text3, oneLine(rule.description)].filter(Boolean).join(": ");
      const requirement = { id: id2, kind: "requirement", text: whole, line: rule.location.line + shift };
      draft.requirements.push(requirement);
      walk(rule.children, backgrounds, requirement);
    }
  };
  walk(feature.children, []);
  return draft;
}

// src/spec/import/fences.ts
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
    const text3 = written.trim();
    const line = firstLine + down;
    const keyword = keywordOf(text3);
    const isTitle = namesScenario(text3) || splitId(text3).id !== void 0 && (afterGap || !open);
    const restarts = hasOutcome && (keyword === "given" || keyword === "when" && afterGap);
    afterGap = text3 === "";
    describing = /^feature:/i.test(text3) || describing && !isTitle && !keyword && !/^background:/i.test(text3);
    if (describing || /^(#|@|$)/.test(text3)) continue;
    if (/^background:/i.test(text3)) {
      [open, hasOutcome] = [background, false];
      continue;
    }
    if (isTitle || restarts || !open) {
      repeated += background.main.length;
      checkSize("steps", repeated, { file, line });
      const mentions = isTitle ? [{ value: text3, line }] : [];
      const scenario = { ...emptyLists(), ...scenarioName(text3), line, mentions, setup: [...background.main] };
      scenarios2.push(scenario);
      [open, hasOutcome] = [scenario, false];
      if (isTitle) continue;
      untitled.push(scenario);
    }
    hasOutcome ||= keyword === "outcome";
    open.main.push(parseStep({ text: text3, file, origin, line, column: written.indexOf(text3) + 1 }));
  }
  for (const scenario of untitled)
    scenario.title = shorten(scenario.main.map(({ text: text3 }) => text3).join(" "), titleLength);
  return { requirements: [], scenarios: scenarios2 };
}

// src/spec/import/grid.ts
var entities = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " ", "#39": "'" }));
var idTitle = /^(#|([\w/]+ ){0,2}(id|#)|ref|key|no\.?|编号|番号)$/i;
function gridOf(block, source) {
  if (block.type === "html") return /<td\b/i.test(block.value) ? htmlGrid(block.value, lineOf(block)) : void 0;
  if (block.type !== "table") return void 0;
  const [header2, ...rows2] = block.children.map((row) => ({
    line: lineOf(row),
    cells: row.children.map((cell) => ({
      text: plainText(cell),
      lines: linesIn(
        cell.children.map((part) => sourceOf(part, source)).join("").replaceAll("\\|", "|")
      )
    }))
  }));
  return withIds(header2?.cells.map(({ text: text3 }) => text3) ?? [], rows2);
}
function linesIn(cell) {
  return cell.split(/^1\. [^<]*$/.test(cell) ? / (?=\d+\. )/ : /<br ?\/?>/i).map((line) => line.trim().replace(/^(\d+[.)]|[-•])\s+/, "")).filter(Boolean);
}
function htmlGrid(html, firstLine) {
  let titles = [];
  let next = firstLine;
  const rows2 = html.split(/(?=<\/?tr\b)/i).flatMap((row) => {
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
    if (cells.length) titles = cells.map(({ text: text3 }) => text3);
    return [];
  });
  return withIds(titles, rows2);
}
function withIds(titles, rows2) {
  const titled2 = titles.findIndex((title) => idTitle.test(title));
  const column = Math.max(titled2, 0);
  const named = rows2.map(({ line, cells }) => {
    const first = splitId(cells[column]?.text ?? "");
    const id2 = first.id ?? (titled2 >= 0 && /^(?!\d+\.?$)[\w.-]+$/.test(first.text) ? first.text : void 0);
    const isOrdinal = cells.length > 1 && /^\d+[A-Za-z]?\.?$/.test(first.text);
    if (id2 === void 0 && titled2 < 0 && !isOrdinal) return { line, cells };
    const text3 = first.id ? first.text : "";
    return { id: id2, line, cells: cells.map((cell, at) => at === column ? { text: text3, lines: text3 ? [text3] : [] } : cell) };
  });
  const filled = named.filter(({ id: id2, cells }) => id2 !== void 0 || cells.some(({ text: text3 }) => text3 !== ""));
  return { titles, idColumn: titled2 < 0 ? void 0 : titled2, rows: filled };
}
function rowText({ titles }, { id: id2, cells }) {
  const [key2, value] = cells;
  if (key2 && value && cells.length === 2 && /^(item|field|attribute|)$/i.test(titles[0] ?? "") && key2.text)
    return `${key2.text}: ${value.text}`;
  const said = cells.flatMap(({ text: text3 }, at) => text3 ? [titles[at] ? `${titles[at]}: ${text3}` : text3] : []);
  return [...id2 ? [id2] : [], ...said].join("; ");
}

// src/steps/print.ts
function printStep(step) {
  const { instruction, within, throughout, proves } = step;
  return [
    instruction.kind === "manual" ? `Manual: ${instruction.check}` : formOf(instruction)?.pattern.print(instruction),
    within !== void 0 && `within ${duration.print(within)}`,
    throughout !== void 0 && `for ${duration.print(throughout)}`,
    proves.length > 0 && `(${proves.join(", ")})`
  ].filter(Boolean).join(" ");
}

// src/spec/read/examples.ts
var examplesLabel = /^[*_]*examples?[*_]*:?[*_]*$/i;
function readExamples(table, source) {
  const [header2, ...rows2] = table.children.map((row) => ({
    line: lineOf(row),
    cells: row.children.map(
      (cell) => sourceOf(cell, source).replace(/^\s*\||(?<!\\)\|\s*$/g, "").trim().replaceAll("\\|", "|").replace(/^`(.*)`$|^["“](.*)["”]$/, "$1$2")
    )
  }));
  const columns = header2?.cells.map((name) => name.replace(/^\*\*(.*)\*\*$|^\$\{(.*)\}$|^<(.*)>$/, "$1$2$3")) ?? [];
  return { line: lineOf(table), columns, rows: rows2 };
}
function mistakesIn({ line, columns, rows: rows2 }, { setup, main }) {
  const badName = columns.find((name) => !/^[A-Za-z_]\w*(?:-[A-Za-z]\w*)*$/.test(name));
  if (badName !== void 0)
    return [[line, `The column "${badName}" cannot be a variable. Name it with one word, such as "first_name".`]];
  const repeated = columns.find((name, at) => columns.indexOf(name) < at);
  if (repeated) return [[line, `Two columns are named "${repeated}". Give each its own name.`]];
  if (rows2.length === 0)
    return [[line, "This table has no rows, so the scenario would never run. Add one, or remove the table."]];
  const angled = [...setup, ...main].flatMap(
    (step) => columns.filter((name) => step.text.includes(`<${name}>`)).map((name) => [
      step.line,
      `A column is a variable here. Write \${${name}} in place of <${name}>.`
    ])
  );
  const uneven = rows2.filter(({ cells }) => cells.length !== columns.length).map(({ line: own, cells }) => [
    own,
    cells.length < columns.length ? `This row has no cell for ${listOf(columns.slice(cells.length).map((name) => `"${name}"`))}. Add one; it may be empty.` : 'This row has more cells than the table has columns. Name another column, or write a "|" in a value as "\\|".'
  ]);
  return [...angled, ...uneven];
}
function withEachExample(scenario, { file, origin }, problems) {
  const { examples } = scenario;
  if (!examples) return [scenario];
  const mistakes = mistakesIn(examples, scenario);
  problems.push(...mistakes.map(([line, message]) => ({ file, line, severity: "error", message })));
  checkSize("scenarios", examples.rows.length, { file, line: examples.line });
  const rows2 = mistakes.length > 0 ? [{ line: examples.line, cells: [] }] : examples.rows;
  return rows2.map(({ line, cells }, index) => {
    const settings = examples.columns.map((variable2, at) => {
      const value = { template: cells[at] ?? "", style: "quoted" };
      const text3 = printStep({ instruction: { kind: "set", variable: variable2, value }, proves: [] });
      return parseStep({ text: text3, file, origin, line, column: 1 });
    });
    return {
      ...scenario,
      title: `${scenario.title} (${cells.join(", ")})`,
      row: index + 1,
      setup: [...settings, ...scenario.setup]
    };
  });
}

// src/spec/read/step-list.ts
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
  /** The step of prose that an "Examples:" line was read as, if it was, while a table may follow it. */
  #examplesLabel;
  constructor(document) {
    this.#document = document;
  }
  enter(heading) {
    this.phase = phaseOfHeading(heading) ?? "main";
    this.#examplesLabel = examplesLabel.test(heading) ? {} : void 0;
    this.#prefix = outcomeField.test(heading.replace(/:$/, "")) ? "Expected: " : "";
  }
  finish() {
    const { main } = this.#lists;
    if (main.some(({ instruction }) => isExpectation(instruction))) return this.#lists;
    const hasProse = main.some((step) => !step.instruction);
    const opening = this.#description.filter(({ text: text3 }) => {
      const field2 = fieldOf(text3);
      if (field2 && remarkField.test(field2.name)) return false;
      return main.length === 0 || hasProse && (!this.#listed || field2?.bold);
    });
    return { ...this.#lists, main: [...opening, ...main] };
  }
  block(node, inList) {
    if (node.type === "table" && this.#examplesLabel && !this.#lists.examples && hasExpectation(this.#lists.main)) {
      this.#examplesLabel.list?.pop();
      this.#lists.examples = readExamples(node, this.#document.source);
      return;
    }
    this.#examplesLabel = void 0;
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
      const text3 = withoutComments(sourceOf(node, this.#document.source)).replace(/\s+/g, " ").trim();
      const isAside2 = node.type === "blockquote" && !inList && !wordedAsStep.test(text3.replace(/^>\s*/, ""));
      if (text3 && !isAside2) this.#lists[this.phase].push(this.#source(text3, node));
    }
  }
  #source(text3, node, linesDown = 0) {
    const { file, origin } = this.#document;
    return { text: text3, file, origin, line: lineOf(node) + linesDown, column: node.position?.start.column ?? 1 };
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
      const startsAnew = isClause || labelled.test(line) || examplesLabel.test(line) || /^\d+[.)]\s/.test(line) || !inList && wordedAsStep.test(line);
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
      const marker2 = /^\d+[.)]\s+/.exec(piece.text)?.[0] ?? "";
      this.#line(
        { ...piece, text: piece.text.slice(marker2.length), column: piece.column + marker2.length },
        inList || marker2 !== ""
      );
    }
  }
  #line(source, inList) {
    const [label, , name = ""] = labelled.exec(source.text) ?? [];
    const value = source.text.slice(label?.length);
    const key2 = name.toLowerCase();
    this.#open = void 0;
    if (examplesLabel.test(source.text) && hasExpectation(this.#lists.main)) {
      this.#lists[this.phase].push(source);
      this.#examplesLabel = { list: this.#lists[this.phase] };
      return;
    }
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
    if (key2 === "covers") this.#lists.covers.push({ value, line: source.line });
    if (key2 === "skip") this.#lists.skip = { value, line: source.line };
    this.phase = phases.get(key2) ?? this.phase;
    if (key2 === "covers" || key2 === "skip" || value === "") return;
    const stated = { ...source, text: value, column: source.column + (label?.length ?? 0) };
    const step = parseStep(stated);
    const free = !inList && !label && !fieldPhase && !this.#prefix && !step.instruction;
    if (free && aside2.test(value)) return;
    const begun = this.#lists.setup.length + this.#lists.main.length > 0;
    const describes = free && !begun && !wordedAsStep.test(value) && !keywordOf(value);
    const list = describes ? this.#description : this.#lists[this.phase];
    list.push(step.instruction || !this.#prefix ? step : { ...stated, text: this.#prefix + value });
    this.#open = { list, source: stated };
    if (phases.get(key2) === "setup" && !step.instruction && !value.endsWith(":")) this.phase = "main";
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
function withoutComments(text3) {
  const trimmed = text3.trim();
  if (trimmed.startsWith("<!--") && trimmed.indexOf("-->") === trimmed.length - 3) return "";
  const drop = (line) => {
    const start = line.trimEnd().endsWith("-->") ? line.lastIndexOf("<!--") : -1;
    return start < 0 ? line : line.slice(0, start);
  };
  return text3.split("\n").map(drop).join("\n");
}

// src/spec/import/listed-scenarios.ts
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
    const isOnlyTitle = rest.length > 0 && first.block === void 0 && (isTitled && lead2 === written || entry.id !== void 0 && !bare.instruction && !keywordOf(prose.text) && isRunnableCheck({ setup: [], main: rest }));
    lists.main = isOnlyTitle ? rest : [bare.instruction ? bare : prose, ...rest];
  }
  const named = [entry.id, bold2, ...written.match(/\([^()]*\)|\[[^[\]]*\]/g) ?? []].join(" ");
  const mentions = [...lists.mentions, { value: named, line: entry.line }];
  return { ...lists, mentions, id: entry.id ?? heading?.id, title: shorten(title, titleLength), line: entry.line };
}
var titleColumn = /^((test|verification) )?(scenario|case|test|title|name|summary|description|objective)( (name|title|description))?$/i;
var checkColumn = /scenario|\b(test|case|steps?|given|when|then|actions?|verif\w+|checks?|inputs?)\b|expect|esperad|attendu|erwartet|预期|期待|기대/i;
var outcomeColumn = /expect|^then$|esperad|attendu|erwartet|预期|期待|기대/i;
function listsScenarios({ titles, rows: rows2 }) {
  return rows2.some(({ id: id2 }) => id2 !== void 0) || titles.length === 0 || titles.some((title) => checkColumn.test(title));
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
    for (const text3 of cell.lines) {
      const source = { text: text3, file, origin, line: row.line, column: 1 };
      const step = parseStep(source);
      lists[phase].push(step.instruction ? step : { ...source, text: prefix + text3 });
    }
  }
  const title = row.cells[titled2]?.text ?? row.cells.find(({ text: text3 }) => text3 !== "")?.text ?? row.id ?? "";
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
function rowRequirements({ titles, idColumn, rows: rows2 }, kind, document) {
  const textColumns = titles.flatMap((title, column) => wordy.test(title) && column !== idColumn ? [column] : []);
  const criterionColumn = titles.findIndex((title) => /criteri|^acceptance/i.test(title));
  return rows2.map(({ id: id2, line, cells }) => {
    const isHalf = textColumns.length === 1 && /expected|behaviou?r/i.test(titles[textColumns[0] ?? 0] ?? "");
    const chosen = isHalf ? [] : textColumns.flatMap((column) => cells[column]?.text || []);
    const all = cells.flatMap((cell, column) => !bookkeeping.test(titles[column] ?? "") && cell.text || []);
    const text3 = (chosen.length ? chosen : all).join(": ");
    const own = kindOf(id2, kind);
    const criterion = cells[criterionColumn];
    const check = () => {
      const source = { file: document.file, origin: document.origin, line, column: 1 };
      const steps = (criterion?.lines ?? [text3]).map((written) => parseStep({ ...source, text: written }));
      const main = steps.length && steps.every(({ instruction }) => instruction) ? steps : [{ ...source, text: text3 }];
      return [{ ...emptyLists(), title: shorten(text3, titleLength), line, main }];
    };
    const hasCheck = own === "criterion" || criterion !== void 0 && !isPlaceholder(criterion.text.replace(/^[-–—]$/, ""));
    return { id: id2, kind: own, text: text3, line, ...hasCheck && { check, steps: () => check().find(isRunnableCheck) } };
  });
}
function entryRequirements(entry, kind, document, parent) {
  const { id: id2, text: text3, line } = entry;
  const isOne = id2 !== void 0 || entry.entries.length === 0 && !isPlaceholder(text3) && !isVerdict(text3);
  const own = { id: id2, kind: kindOf(id2, kind), text: text3, line, parent };
  const isStated = entry.form === "clauses" || entry.form === "paragraph" && isEarsSentence(text3);
  if (entry.entries.length === 0 && (own.kind === "criterion" || isStated))
    own.check = () => [entryScenario(entry, document)];
  if (/\bexpect /i.test(text3)) own.steps = () => [entryScenario(entry, document)].find(isRunnableCheck);
  const nested = entry.entries.flatMap((child) => entryRequirements(child, kind, document, isOne ? own : parent));
  return isOne ? [own, ...nested] : nested;
}

// src/spec/import/headed.ts
function readBody(requirement, section, document) {
  const { text: title, line } = requirement;
  const body = section.blocks.filter((block) => {
    if (block.type !== "paragraph") return true;
    const text3 = plainText(block);
    const isRemark = remarkField.test(fieldOf(text3)?.name ?? "") && !normative.test(text3);
    return !isRemark && !isPlaceholder(text3) && !claimsSuccess(text3) && (title === "" || !isUserStory(text3));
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
  const entries = entriesOf(own, document.source);
  const isClauses = entries.some(({ form }) => form === "clauses");
  requirement.steps = () => {
    const lists = readStepLists(
      { ...section, blocks: own },
      (child) => phaseOfHeading(child.title) !== void 0,
      document
    );
    return isRunnableCheck(lists) ? { ...lists, title: shorten(title || requirement.text, titleLength), line } : void 0;
  };
  const sentences = entries.filter(({ form, text: text3 }) => form !== "item" && isEarsSentence(text3));
  if (requirement.kind !== "criterion" && sentences.length > (isClauses ? 1 : 0)) {
    requirement.check = () => sentences.map((sentence, index) => ({
      ...entryScenario(sentence, document),
      row: sentences.length > 1 ? index + 1 : void 0
    }));
    return parts;
  }
  if (requirement.kind !== "criterion" && !isClauses) return parts;
  requirement.check = () => {
    const lists = readListedSteps(own, document);
    const isOnlyTitle = lists.main.length > 0 && !keywordOf(title) && (isClauses || !isLabel(section));
    const stated = { text: title, file: document.file, origin: document.origin, line, column: 1 };
    const main = title === "" || isOnlyTitle ? lists.main : [stated, ...lists.main];
    return [{ ...lists, main, title: shorten(title || requirement.text, titleLength), line }];
  };
  return parts;
}

// src/spec/import/test-case.ts
var isSteps = (name) => /^steps$/i.test(name) || actionField.test(name);
var isPart = ({ title }) => {
  const name = bareTitle(title);
  return phaseOfHeading(name) !== void 0 || isSteps(name) || outcomeField.test(name) || setupField.test(name);
};
var isSuiteHeading = (title) => /^(test )?suite\b|\b(test )?suite$/i.test(bareTitle(title));
function isTestCase({ blocks, sections }, { source }) {
  const lines = blocks.filter(({ type }) => type !== "code").flatMap((block) => sourceOf(block, source).split("\n"));
  const fields = lines.flatMap((line) => fieldOf(line.replace(/^\s*([-*+] +)?/, ""))?.name ?? []);
  const names = [...fields, ...sections.map(({ title }) => bareTitle(title))];
  return sections.every(isPart) && names.some(isSteps) && names.some((name) => outcomeField.test(name));
}
function isWrittenScenario(section, document, isAmongRequirements) {
  const own = [section, ...section.sections.filter(isPart)].flatMap(({ blocks }) => blocks);
  const mayBe = own.some((block) => block.type === "list" && /\bexpect /i.test(sourceOf(block, document.source)));
  if (!mayBe || isPart(section) || !section.sections.every(isPart)) return false;
  const lists = readStepLists(section, isPart, document);
  return isAmongRequirements ? isRunnableCheck(lists) : hasExpectation(lists.main);
}

// src/spec/import/listing.ts
function listedIn(section, isHeading, document) {
  const isOne = namesScenario(section.title);
  const read = section.blocks.map((block) => ({ block, found: scenariosOfBlock(block, isHeading, isOne, document) }));
  const whole = read.flatMap(({ found }) => found);
  if (isOne && whole.length < 2) return void 0;
  const others = read.filter(({ found }) => found.length === 0).map(({ block }) => block);
  const entries = entriesOf(others, document.source).flatMap((entry) => entry.entries.length ? entry.entries : entry);
  const items = entries.filter(
    ({ form, id: id3, text: text3 }) => id3 !== void 0 || form !== "paragraph" && !isPlaceholder(text3)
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
  const checks = entries.filter(({ form, text: text3 }) => form === "paragraph" && (keywordOf(text3) || phaseOfField(text3)));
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
  const allNamed = items.every(({ id: id2, text: text3 }) => id2 !== void 0 || namesScenario(text3));
  const allComplete = items.every(({ text: text3 }) => keywordOf(text3) === "given" && statesOutcome(text3));
  if (!isHeading) return !isWritten && (allNamed || allComplete);
  const isField = (text3) => phaseOfField(text3) || phaseOfHeading(fieldOf(text3)?.name ?? "");
  const isTitled = ({ text: text3, blocks: [first] }) => first && /^(\*\*|__)/.test(sourceOf(first, source)) && !isField(text3) && !keywordOf(text3) && !/^(covers|skip|manual):/i.test(text3);
  if (allNamed || allComplete || items.every(isTitled)) return true;
  if (isWritten || lists.covers.length || lists.skip || lists.main.every(({ instruction }) => instruction))
    return false;
  const isProcedure = roleOf(section.title) === "procedure" || /(plan|scenario)$/i.test(bareTitle(section.title));
  const isOrdered = section.blocks.some((block) => block.type === "list" && block.ordered);
  return !(isProcedure && isOrdered) && !items.some(({ text: text3 }) => isField(text3));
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

// src/spec/read/labels.ts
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
      const text3 = part.type === "paragraph" ? sourceOf(part, source) : "";
      const heading = headingOf(text3.split("\n", 1)[0]?.trimEnd() ?? "");
      if (!heading) {
        yield { block: part };
        continue;
      }
      const wrapped = heading.rank === "item" ? /^(?:[ \t]*\n[ \t]*[a-z`(].*)*/.exec(text3.slice(heading.length))?.[0] ?? "" : "";
      const title = `${heading.title} ${inlineText(wrapped.trim())}`.trim();
      const rest = text3.slice(heading.length + wrapped.length).replace(/^[\s\\]*(?:[-–—:]\s+)?/, "");
      const skipped = text3.slice(0, text3.length - rest.length);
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

// src/spec/scenarios.ts
var isNamed = ({ title }) => /^Scenario\b/i.test(title) || namesScenario(title) || !!splitId(title).id;
var announces = ({ title }) => !splitId(title).id && /^(scenarios|procedure)$/.test(roleOf(title) ?? "");
var isSetup = ({ title }) => setupField.test(bareTitle(title));
var isPart2 = ({ title }) => phaseOfField(`${title.replace(/:$/, "")}:`) !== void 0;
var isNoScenario = ({ title }) => /^(\w+ matrix|out of scope|non-goals)$/i.test(bareTitle(title));
function scenariosIn(written, document, problems) {
  const isHeading = announces(written);
  const section = namesScenario(written.title) ? written : withScenarioLabels(written, document.source, isHeading);
  const hasSteps = section.blocks.some(({ type }) => type === "list" || type === "code");
  const isScenario = !isHeading && (hasSteps || isNamed(section) && !section.sections.some(isNamed));
  const folded = (child) => phaseOfHeading(child.title) !== void 0 || isSetup(child) || !isHeading && isPart2(child) || isScenario && !isNamed(child);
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

// src/spec/read/markdown.ts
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
    unheaded: [],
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
    const counts = ({ form, id: id2, text: text3 }) => {
      if (form !== "paragraph" || id2 !== void 0) return true;
      return isProse && (kind !== "requirement" || normative.test(text3)) && !isUserStory(text3) && !claimsSuccess(text3);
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
  const readHeaded = (section, { id: id2, text: text3 }, context) => {
    const parent = {
      id: id2,
      kind: kindOf(id2, context.kind),
      text: text3,
      line: section.line,
      parent: context.parent
    };
    const inner2 = { ...context, parent };
    (context.kind ? found.requirements : found.strays).push(parent);
    for (const part of readBody(parent, withoutScenarios(section, inner2), document)) found.strays.push(part);
    return inner2;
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
    const isRequirement = requirementHeading(title) || hasId && (isRequirementId(named.id) || outer.kind || outer.anyId);
    if (written.depth > (isOnly ? 1 : 0) && !isRequirement && !kindOfRole(role) && outer.kind !== "criterion") {
      const isCase = !outer.kind && !isLabel(written) && isTestCase(written, document);
      if (isCase || isWrittenScenario(written, document, outer.kind !== void 0)) {
        const list = isCase && outer.inSuite ? found.scenarios : found.unheaded;
        if (role === "procedure") found.procedures.push(written);
        return addScenarios(scenariosIn(written, document, problems), outer, list);
      }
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
      inSuite: outer.inSuite || isSuiteHeading(title),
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

// src/spec/import/acceptance.ts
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
    const isPart3 = (child) => phaseOfHeading(child.title) !== void 0;
    if (!section.sections.every(isPart3)) return criteriaIn(section, document);
    const lists = readStepLists(section, isPart3, document);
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
  const { title, command: command2, holds } = commandLine.exec(unmarked)?.groups ?? {};
  const isCommand = command2 !== void 0 && (holds !== void 0 || /^\.\/|\s/.test(command2));
  const [, lead2, tail = ""] = /^([^`"]{1,120}):\s+(Run .*)$/.exec(unmarked) ?? [];
  const readings = [unmarked, tail, isCommand && document.origin === "repository" ? `Run \`${command2}\`` : ""];
  const runnable = readings.map((text3) => parseStep({ ...step, text: text3, instruction: void 0 })).find(({ instruction }) => instruction);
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

// src/spec/import/selection.ts
var byLine = (a, b) => a.line - b.line;
function declaredRequirements({ requirements: requirements2, strays }) {
  const ids = new Set(requirements2.map(({ id: id2 }) => id2));
  return [...requirements2, ...strays.filter(({ id: id2 }) => !ids.has(id2) && ids.add(id2))].sort(byLine);
}
function selectFindings(found, document, problems) {
  let requirements2 = declaredRequirements(found);
  const elsewhere = [...found.unannounced, ...found.unheaded].filter(({ main }) => hasExpectation(main));
  if (found.scenarios.length) {
    const written = [...found.scenarios, ...found.criteria, ...elsewhere];
    return { requirements: requirements2, scenarios: [...written, ...derive(requirements2, written, false)].sort(byLine) };
  }
  let scenarios2 = [...found.criteria, ...found.unannounced];
  if (scenarios2.length === 0 && !requirements2.some(({ check }) => check)) {
    scenarios2 = found.procedures.flatMap((section) => scenariosIn(section, document, problems));
    if (scenarios2.length === 0 && requirements2.length === 0)
      scenarios2 = found.unheaded.filter(({ main }) => !hasExpectation(main));
    if (requirements2.length === 0 && !found.unheaded.length) {
      const unheaded = unheadedCriteria(found.unread, document);
      const reported = unheaded.some(({ id: id2 }) => id2) ? [] : reportedBehaviour(found.unread, document);
      requirements2 = reported.length ? reported : unheaded;
    }
  }
  const taken = new Set(scenarios2.flatMap(({ main }) => main.map(({ line }) => line)));
  scenarios2.push(...elsewhere.filter(({ main }) => !main.some(({ line }) => taken.has(line))));
  return { requirements: requirements2, scenarios: [...scenarios2, ...derive(requirements2, scenarios2, true)].sort(byLine) };
}
function derive(requirements2, written, fromProse) {
  const checkedBelow = new Set([...written, ...requirements2.filter(({ check }) => check)].map(({ parent }) => parent));
  return requirements2.flatMap((parent) => {
    const steps = parent.steps?.();
    const checks = steps ? [steps] : fromProse && !checkedBelow.has(parent) ? parent.check?.() ?? [] : [];
    return checks.map((check) => ({ ...check, id: void 0, parent, derived: true }));
  });
}
function reportedBehaviour(unread, document) {
  const sections = unread.flatMap((section) => fieldSections(section, document.source));
  const titled2 = (pattern) => sections.filter(({ title }) => pattern.test(bareTitle(title)));
  const steps = titled2(/^((steps|how) )?to reproduce$|^repro(duction)?( steps)?$/i).flatMap(({ blocks }) => blocks);
  return titled2(/^(expected|desired)( (behaviou?r|results?|outcome))?$|^what (should happen|did you expect)/i).flatMap(
    ({ blocks, line }) => {
      const text3 = textOf(blocks);
      if (isPlaceholder(text3) || text3 === "No response") return [];
      const items = steps.length ? [] : entriesOf(blocks, document.source).filter(({ form }) => form !== "paragraph");
      if (items.length) return items.flatMap((item) => entryRequirements(item, "criterion", document));
      const check = () => {
        const expected = readListedSteps(blocks, document).main.map(
          (step) => step.instruction ? step : { ...step, text: `Expected: ${step.text}` }
        );
        const lists = readListedSteps(steps, document);
        return [{ ...lists, main: [...lists.main, ...expected], title: text3, line }];
      };
      return [{ kind: "criterion", text: text3, line, check }];
    }
  );
}
function unheadedCriteria(unread, document) {
  const isCriterion = ({ checkbox, form, text: text3 }) => checkbox || form === "clauses" || /\bSHALL\b|\bthe \w+ shall\b|^Given\b.*\bthen\b/i.test(text3.slice(0, 2e3));
  return unread.flatMap(({ blocks }) => entriesOf(blocks, document.source)).filter(isCriterion).flatMap((entry) => entryRequirements(entry, "criterion", document));
}

// src/spec/import/recognition.ts
var reportTitle = /\b(proof|verification|validation|test|qa|review|audit|execution|completion) (report|results?|summary)\b/i;
var otherTitle = /^(change ?log|release notes|contributing|readme|task list|to-?do$|tasks( ?[:–—-]|$)|implementation plan)|(licen[cs]e[\d. ]*|quality checklist.*)$/i;
var specTitle = /\b(spec(ification)?|requirements?|prd|story|feature)\b|需求|要件|요구/i;
var specHeading = /^((non-?)?goals?|out of scope|edge cases|problem( statement)?|user stor(y|ies)|constraints)$/i;
var manualHeading = /^(install(ation|ing)?|usage|getting started|quick ?start|licen[cs]e|contributing|system requirements|安装|インストール)$/i;
var prerequisite = /\d\.\d|\d\+|[>≥]=? ?\d|or (later|newer|higher)|install/i;
function holdsScenarios(written) {
  const text3 = withPlainEndings(written);
  try {
    return readsAsSpec(text3);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return /^#{1,6} .{0,40}(scenario|requirement|acceptance)/im.test(text3);
  }
}
function readsAsSpec(text3) {
  const opening = /^[ \t]*[^\s#@].*/m.exec(text3)?.[0] ?? "";
  if (dialectOf(opening)?.opensFeature && !/^#{2,6} +(requirements|acceptance)/im.test(text3)) return true;
  const { source, frontMatter = "", root } = readOutline(text3);
  const title = root.sections.find(({ depth }) => depth === 1)?.title ?? "";
  if (/^proofgate-plan:/m.test(frontMatter) || /^proof report\b/i.test(title)) return false;
  const document = { file: "", source, origin: "repository" };
  if (takeAcceptance(root, document)?.scenarios.length) return true;
  const found = readMarkdown(root, document, []);
  const scenarios2 = [...found.scenarios, ...found.criteria];
  if (scenarios2.some(({ main }) => main.some(({ instruction }) => isExpectation(instruction)))) return true;
  const saysSpec = /^(feature )?spec/i.test(title);
  const hasVerdict = /^[*_# ]*(overall )?verdict\W{1,12}(pass|fail|blocked)/im.test(source);
  const headings = sectionsUnder(root).map((section) => bareTitle(section.title));
  const has = (pattern) => headings.some((heading) => pattern.test(heading));
  const hasResults = /\b(PASS(ED)?|FAIL(ED)?)\b|[✅❌]/.test(source);
  const hasIds = found.requirements.some(({ id: id2 }) => isRequirementId(id2));
  const isCalledReport = /\b(report|results?|summary)\s*($|[:–—-])/i.test(title);
  const hasChecks = scenarios2.length > 0 || has(/^acceptance criteria$/i);
  const isShapedAsSpec = hasIds ? hasChecks : has(/^verification scenarios$/i) && !isCalledReport;
  const isOverruled = saysSpec || isShapedAsSpec && !hasResults && !/^implementation plan/i.test(title);
  if (!saysSpec && hasVerdict) return false;
  if (!isOverruled && (reportTitle.test(title) || otherTitle.test(bareTitle(title)))) return false;
  if (!has(manualHeading) && found.unheaded.some(isRunnableCheck)) return true;
  if (has(/^(verification scenarios|(added|modified|removed) requirements$)/i)) return true;
  const requirements2 = declaredRequirements(found);
  const isFormal = found.criteria.length > 0 || requirements2.some(({ id: id2 = "", kind }) => /^[A-Z]/.test(id2) || kind === "criterion");
  if (has(manualHeading)) return saysSpec || specTitle.test(title) && isFormal;
  if (isFormal || scenarios2.some((scenario) => !/^scenarios$/i.test(bareTitle(scenario.title)))) return true;
  if (specTitle.test(title)) return Object.values(selectFindings(found, document, [])).some((list) => list.length > 0);
  const sentences = requirements2.filter(
    ({ kind, text: text4 }) => kind === "requirement" && text4.length > 15 && !prerequisite.test(text4)
  );
  if (sentences.length * 2 <= requirements2.filter(({ kind }) => kind === "requirement").length) return false;
  return has(specHeading) || headings.length <= 3 || sentences.some((requirement) => /\bshall\b/i.test(requirement.text));
}

// src/spec/spec.ts
import * as z from "./vendor/zod.js";

// src/spec/read/skip.ts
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
  const requirements2 = distinct(numbered2).map(({ id: id2, kind, text: text3, line }) => ({ id: id2, kind, text: text3, line }));
  const idOf = new Map(draft.requirements.map((requirement, at) => [requirement, requirements2[at]?.id]));
  const ids = requirements2.map(({ id: id2 }) => id2);
  const places2 = new Map(ids.map((id2, at) => [id2, at]));
  const ambiguous = new Set(numbered2.flatMap(({ id: id2 }, at) => id2 === ids[at] ? [] : id2));
  const mentioned = ({ value, line }, isLabel2) => idsNamedIn(value).flatMap(({ id: id2, endsRange }, at, all) => {
    const [from, to] = [places2.get(all[at - 1]?.id ?? ""), places2.get(id2)];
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
    if (places2.has(id2)) return;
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
    const key2 = item.id.toLowerCase();
    const first = seen.get(key2);
    if (!first) {
      seen.set(key2, { line: item.line, count: 1 });
      return item;
    }
    do
      first.count++;
    while (written.has(`${key2}-${first.count}`));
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

// src/spec/read/background.ts
function takeBackground(root, document) {
  const isOfFile = ({ title, depth }) => /^background$/i.test(bareTitle(title)) && depth <= 3;
  const parents = [root, ...sectionsUnder(root)].filter((section) => !namesScenario(section.title));
  return parents.flatMap(
    (parent) => parent.sections.filter(isOfFile).flatMap((section) => {
      const firstList = section.blocks.findIndex(({ type }) => type === "list");
      const listed = section.blocks.slice(Math.max(firstList, 0)).filter(({ type }) => type === "list" || type === "code");
      const steps = firstList < 0 ? [] : stepsOf(readListedSteps(listed, document));
      const runnable = steps.filter((step) => step.instruction || step.hint?.mended);
      const isSetUp = 2 * runnable.length >= steps.length && runnable.some(({ instruction }) => instruction?.kind !== "shell");
      const isCommands = steps.length > 0 && steps.every(({ instruction }) => instruction) && isStrict(document);
      if (!isSetUp && !isCommands) return [];
      parent.sections = parent.sections.flatMap((child) => child === section ? section.sections : child);
      return steps;
    })
  );
}
var isStrict = ({ source }) => /^\s*(\d+[.)]|[-*+]) +Expect /m.test(source);

// src/spec/read/left-out.ts
function whyLeftOut(text3) {
  return text3 === "budgets:" ? 'is outside the front matter, so its budgets do not apply. Put it between two lines of "---" at the top.' : 'reads as a step, and is in no scenario. Put it under "## Verification Scenarios", or in an HTML comment.';
}
var marker = /^(?:[-*+•◦▪‣·●○■–—→✓]\s*|\(?(?:\d{1,3}|[a-z])[.)]\s*(?=\D)|#{1,6}\s*|\[[ xX]?\]\s*){1,4}/;
var tag = /<\/?(?:br|li|p|summary|details|td|th|tr|div|dt|dd|ul|ol)\b[^<>]*>/i;
function linePiecesOf(root, { source }) {
  const roles2 = /* @__PURE__ */ new Map();
  const codeLines = /* @__PURE__ */ new Set();
  const walk = (section, outer) => {
    const own = section.depth === 1 && root.sections.length === 1 ? void 0 : roleOf(section.title);
    const role2 = outer === "unwanted" || own !== "unwanted" && own !== "aside" ? outer : own;
    roles2.set(section.line, role2);
    for (const block of section.blocks.filter(({ type }) => type === "code"))
      for (let line = lineOf(block); line <= (block.position?.end.line ?? 0); line++) codeLines.add(line);
    for (const child of withLabels(section, source).sections) walk(child, role2);
  };
  walk(root, void 0);
  let role;
  let inComment = false;
  return source.split("\n").flatMap((written, index) => {
    const line = index + 1;
    if (roles2.has(line)) role = roles2.get(line);
    const opens = written.trimStart().startsWith("<!--");
    const isComment = inComment || opens;
    inComment = isComment && !written.includes("-->");
    if (isComment || role === "unwanted" || written.length > 2e3) return [];
    const unquoted = written.replace(/^[\s>]+/, "");
    const parts = unquoted.split(unquoted.startsWith("|") ? /(?<!\\)\|/ : /$^/).flatMap((cell) => cell.split(tag));
    const texts = parts.map((part) => part.trim()).filter(Boolean);
    return texts.map((part, at) => {
      const text3 = part.replace(/^\*\*/, "\0").replace(marker, "").replace("\0", "**");
      const isItem = text3 !== part || texts.length > 1;
      const place = codeLines.has(line) ? "code" : /^\s*>/.test(written) ? "quote" : isItem ? "item" : "text";
      return { line, text: text3, place, isAside: role === "aside", rest: texts.slice(at + 1).join(": ") };
    });
  });
}
var stepsIn = ({ scenarios: scenarios2 }) => scenarios2.flatMap(({ setup, main, cleanup }) => [...setup, ...main, ...cleanup]);
var canonical = (id2) => id2.toUpperCase().replace(/[-_ ]|(?<!\d)0+(?=\d)/g, "");
var seriesOf = (id2) => /^[A-Z]{2,}(?=[-_]?\d)/.exec(id2)?.[0];
function overlookedRequirements(pieces2, draft, strict) {
  const known = new Set([...draft.requirements, ...draft.scenarios].flatMap(({ id: id2 }) => id2 ? canonical(id2) : []));
  const series = new Set(draft.requirements.flatMap(({ id: id2 }) => seriesOf(id2 ?? "") ?? []));
  const read = new Set([...stepsIn(draft), ...draft.scenarios].map(({ line }) => line));
  const declared = new Set(draft.requirements.map(({ line }) => line));
  return pieces2.flatMap(({ line, text: text3, place, isAside: isAside2, rest }) => {
    if (place === "code" || read.has(line) || isAside2 && !strict || !/^(\W|<\w+>){0,4}[A-Za-z]{2}.{0,14}\d/.test(text3))
      return [];
    const { id: id2, text: words2 } = splitId(inlineText(text3.replace(/<\/?(b|strong|em|code)>/gi, "")));
    if (!id2 || text3.startsWith("~~") || known.has(canonical(id2))) return [];
    if (!(isRequirementId(id2) || series.has(seriesOf(id2) ?? "")) || words2 === "" && declared.has(line)) return [];
    if (!strict && place === "text" && !new RegExp("^\\p{Lu}", "u").test(words2)) return [];
    known.add(canonical(id2));
    return { id: id2, kind: kindOf(id2, void 0), text: words2 || inlineText(rest), line };
  });
}
function leftOutSteps(pieces2, draft, strict, { file, origin }) {
  const byLine2 = Map.groupBy(stepsIn(draft), ({ line }) => line);
  let above = [];
  let lastLine = 0;
  return pieces2.flatMap(({ line, text: text3, place, isAside: isAside2 }) => {
    for (; lastLine < line; lastLine++) above = byLine2.get(lastLine + 1) ?? above;
    if (text3 === "budgets:" && place !== "code") return { line, text: text3 };
    const counts = strict && place === "item" && !isAside2;
    if (byLine2.has(line) || !(counts || /^(\w+ )?expect /i.test(text3))) return [];
    const { instruction } = parseStep({ text: text3, file, origin, line, column: 1 });
    if (!instruction || !(counts || isExpectation(instruction))) return [];
    const isPartOfStep = above.slice(0, 50).some((step) => oneLine(`${step.text} ${step.block ?? ""}`).includes(oneLine(text3)));
    return isPartOfStep && !(place === "item" && above.every((step) => step.instruction && !step.block)) ? [] : { line, text: text3 };
  });
}

// src/spec/spec.ts
var frontMatterSchema = z.looseObject({ status: z.unknown().optional(), budgets: budgetsSchema.default({}) });
function withoutComments2(text3) {
  return text3.replace(/<!--[\s\S]*?(-->|$)/g, (comment) => comment.replace(/[^\n]/g, ""));
}
function stepsOf({ setup, main, cleanup }) {
  return [...setup, ...main, ...cleanup];
}
function readSpec(text3, path, origin = "repository") {
  const problems = [];
  const outline = /\.feature$/i.test(path) ? void 0 : readOutline(text3, path);
  const document = { file: path, source: outline?.source ?? withPlainEndings(text3), origin };
  if (document.source.trim() === "") {
    const advice = outline ? '"## Requirements" and "## Verification Scenarios"' : "a Feature and a Scenario";
    problems.push({ file: path, line: 1, severity: "error", message: `The spec is empty. Give it ${advice}.` });
  }
  const settings = readSettings(outline?.frontMatter ?? "", path, problems);
  const pieces2 = outline ? linePiecesOf(outline.root, document) : [];
  const background = outline ? takeBackground(outline.root, document) : [];
  const acceptance = outline && takeAcceptance(outline.root, document);
  const draft = outline ? selectFindings(readMarkdown(outline.root, document, problems), document, problems) : readFeatureFile(document, problems);
  const byLine2 = (a, b) => a.line - b.line;
  draft.scenarios = [...draft.scenarios, ...acceptance?.scenarios ?? []].sort(byLine2).flatMap(
    (scenario) => withEachExample({ ...scenario, setup: [...background, ...scenario.setup] }, document, problems)
  );
  draft.requirements = [...draft.requirements, ...acceptance?.requirements ?? []];
  const strict = isWrittenInSteps(draft.scenarios);
  draft.requirements = [...draft.requirements, ...overlookedRequirements(pieces2, draft, strict)].sort(byLine2);
  const firstLine = [...draft.requirements, ...draft.scenarios].reduce(
    (least, { line }) => Math.min(least, line),
    Infinity
  );
  return {
    path,
    introduction: withoutComments2(
      document.source.split("\n").slice(0, firstLine - 1).join("\n")
    ),
    title: draft.title || (outline?.root.sections.find(({ depth }) => depth === 1)?.title ?? path),
    draft: String(settings.status).toLowerCase() === "draft",
    budgets: settings.budgets,
    ...link(draft, path, problems),
    leftOut: leftOutSteps(pieces2, draft, strict, document),
    problems
  };
}
function readSettings(frontMatter, path, problems) {
  const yaml = frontMatter.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)).replace(/[“”]/g, '"');
  const misspelt = /^(?!budgets:)budgets? *:/im.exec(yaml);
  if (misspelt && /^\s+(response time|load time|TTFB|FCP|LCP|CLS|INP) *:/im.test(yaml.slice(misspelt.index)) && !/^budgets *:/m.test(yaml)) {
    const line = yaml.slice(0, misspelt.index).split("\n").length + 1;
    problems.push({ file: path, line, severity: "error", message: 'These budgets would not apply. Write "budgets:".' });
  }
  try {
    return parseYaml(yaml, path, 2).read(frontMatterSchema);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (/^[ "']*budgets["']? *:/m.test(yaml)) problems.push(...error.problems);
    return frontMatterSchema.parse({ status: /^status: *["']?([\w-]+)["']? *(#.*)?$/m.exec(yaml)?.[1] });
  }
}

export {
  operators,
  elementStates,
  sides,
  subjectForms,
  subjectForm,
  subject,
  FormulaError,
  calculate,
  edges,
  alternatives,
  forms,
  formOf,
  traitsOf,
  alternativesOf,
  isExpectation,
  subjectOf,
  targetOf,
  isAction,
  isDeed,
  forbiddenAfter,
  Cursor,
  parseStep,
  isCurl,
  setupField,
  printStep,
  phaseOfHeading,
  readStepLists,
  readListedSteps,
  isWrittenInSteps,
  whyLeftOut,
  holdsScenarios,
  withoutComments2 as withoutComments,
  stepsOf,
  readSpec
};
