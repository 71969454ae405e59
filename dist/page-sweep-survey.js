import {
  consoleAudit,
  requestsAudit
} from "./audits-console.js";
import {
  spellings
} from "./core-text-spellings.js";
import {
  imagesAudit,
  tapTargetsAudit
} from "./audits-tap-targets.js";
import {
  ancestry,
  boxOf,
  childrenOf,
  elementsIn,
  isDisabled,
  isPinnedSideways,
  isTransparent,
  isUsable,
  isVisible,
  liesOverDrawing,
  linesOf,
  pageElement,
  parentOf,
  selectorOf,
  visibleLabel,
  visibleTexts,
  visualAudit,
  whyOutOfReach
} from "./page-visibility.js";
import {
  formatQuantity
} from "./core-text-quantity.js";
import {
  componentOf,
  grouped,
  inRegion,
  placeOf
} from "./audits-defect.js";
import {
  routeOf
} from "./core-page.js";
import {
  devices
} from "./core-device.js";
import {
  headerValue
} from "./core-observation.js";
import {
  asRead,
  count,
  shorten
} from "./core-text-wording.js";

// src/audits/secret.ts
var secretAudit = {
  id: "secret",
  since: 2,
  field: "leaks",
  inspect: ({ leaks }) => leaks(),
  judge: (leaks) => leaks.map(leakDefect)
};
var withoutHash = (route) => route.replace(/[.-][\w-]{8,}(?=\.m?js$)/, "");
function leakDefect({ kind, file, line, url = "", nth }) {
  const subject = file ?? withoutHash(routeOf(url));
  const place = file ? `${file}:${line} holds` : `${subject} is served with`;
  return {
    rule: "secret",
    check: kind,
    cause: `${kind} ${subject} ${nth}`,
    severity: "critical",
    message: `${place} a credential that looks live (${kind}). Revoke it, and keep it out of ${file ? "the repository" : "the browser"}`,
    measured: "a credential",
    required: "no credential",
    subject,
    url,
    elements: []
  };
}

// src/audits/accessibility.ts
var maxListed = 40;
var accessibilityAudit = {
  id: "accessibility",
  field: "violations",
  device: "as-seen",
  inPage: runAxe,
  collect: async (page) => (await page.measureWithAxe(accessibilityAudit)).violations,
  judge: (violations, { url, device }) => accessibilityDefects(violations, url, device),
  describe: (violations, { device }) => {
    const line = ({ rule, element, contrast }) => `${rule}: ${element.selector}${contrast ? `, contrast ${contrast.ratio}, ${contrast.colours}` : ""}`;
    return {
      facts: [`axe violations at ${device} width: ${violations.length}`, ...violations.slice(0, maxListed).map(line)]
    };
  }
};
var severities = { critical: "critical", serious: "major", moderate: "minor", minor: "trivial" };
function accessibilityDefects(violations, url, device) {
  const causeOf = ({ rule, contrast, element }) => {
    const ofDocument = /^(html|head > meta)\b/.test(element.selector);
    return `${rule} ${contrast?.colours ?? (ofDocument ? "document" : placeOf(element, url))}`;
  };
  return grouped(violations, causeOf).map(([cause, group]) => {
    const [{ rule, impact, help, detail, contrast, element }] = group;
    const where = group.length === 1 ? element.name + inRegion(element) : `${count(group.length, "element")}, such as ${element.name},`;
    const measured = contrast ? `contrast ${contrast.ratio}` : detail;
    const required = contrast ? `contrast ${contrast.needed}` : help;
    const verb = group.length === 1 ? ["has", "breaks"] : ["have", "break"];
    const message = contrast ? `${where} ${verb[0]} a contrast of ${contrast.ratio} (${contrast.colours}); ${contrast.needed} needed` : `${where} ${verb[1]} the rule ${rule}: ${help}`;
    const elements = group.map((violation) => violation.element);
    return {
      rule: "accessibility",
      check: rule,
      cause,
      sharedWith: contrast ? [`colour ${colourAtFault(contrast.colours)}`] : elements.map((one) => `${rule} ${componentOf(one)}`),
      severity: severities[impact],
      message,
      measured,
      required,
      url,
      elements,
      device
    };
  });
}
function colourAtFault(colours) {
  const [text, background] = colours.split(" on ");
  return text === "#ffffff" ? background : text;
}
var wcagAandAA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
async function runAxe(frames) {
  const axe = Reflect.get(window, "axe");
  const results = await axe.run(document, {
    runOnly: wcagAandAA,
    resultTypes: ["violations"],
    elementRef: true,
    iframes: frames,
    // Preloading fetches the page's stylesheets again, which a strict CSP reports as an error of the page's.
    preload: false,
    // axe has it off unless asked by tag, and tap targets have their own, stricter check.
    rules: { "target-size": { enabled: false } }
  });
  const found = results.violations.flatMap(
    ({ id, impact, help, nodes }) => nodes.slice(0, 200).map((node) => {
      const checks = [...node.any, ...node.all, ...node.none];
      const data = checks.find((check) => check.id === "color-contrast")?.data;
      const inFrame = {
        name: String(node.target.at(-1)),
        selector: String(node.target.at(-1)),
        region: "a frame",
        box: { x: 0, y: 0, width: 0, height: 0 }
      };
      return {
        rule: id,
        impact: impact ?? "moderate",
        help,
        element: node.element ? pageElement(node.element) : inFrame,
        detail: asRead(checks[0]?.message ?? help),
        contrast: data?.contrastRatio && {
          ratio: data.contrastRatio,
          needed: Number.parseFloat(data.expectedContrastRatio),
          colours: `${data.fgColor} on ${data.bgColor}`
        }
      };
    })
  );
  return { violations: found, rules: results.passes.length + results.violations.length };
}

// src/core/text/exposures.ts
var passwordHash = /\$2[aby]\$\d\d\$[./A-Za-z\d]{53}|\$argon2(?:id|i|d)\$v=\d+\$|\$(?:scrypt|pbkdf2[\w-]*|[156])\$[\w=,./+]+\$[\w./+$=]{16,}|\b(?:pbkdf2(?:_sha\d+|:sha\d+)|scrypt)[$:]\d+[$:][\w$:./+=]{16,}/;
var hashField = /"(?:\w*passw(?:or)?d_?(?:hash|digest)|(?:hashed|encrypted)_?password|pw_?hash|passw(?:or)?d)"\s*:\s*"(?!\*)[\w$:./+=-]{20,}"/i;
var stackTraces = [
  /\bat [^\n]{0,200}(?:\/|\\)[\w.-]+\.[cm]?[jt]sx?:\d+:\d+[\s\S]{0,300}?\bat [^\n]{0,200}:\d+:\d+/,
  /Traceback \(most recent call last\)/,
  /\bat [a-z][\w$]*(?:\.[\w$<>]+){2,}\(\w+\.(?:java|kt|scala):\d+\)/,
  /goroutine \d+ \[running\]/,
  /\.rb:\d+:in (?:[`']|&#39;)/,
  /Stack trace:\s*(?:\\n|<br ?\/?>)?\s*#0 /,
  /\bat [\w.<>`]+\([^\n]{0,200}\) in [^\n]{1,200}:line \d+/
];
var holdsPasswordHash = (text) => passwordHash.test(text) || hashField.test(text);
function holdsStackTrace(text) {
  const outsideExamples = text.replace(/<pre\b[^<>]{0,200}>\s?<code\b[^<>]{0,200}>[^<]*/g, "");
  return stackTraces.some((pattern) => pattern.test(outsideExamples));
}
var isPasswordName = (name) => /pass(word|wd|phrase)|^(pass|pw|pwd|retype)$/i.test(name);
function fieldsIn(body) {
  if (body.startsWith("--"))
    return [...body.matchAll(/name="([^"]*)"\r\n\r\n([^\r]*)/g)].map(([, name = "", value = ""]) => [name, value]);
  const fields = [];
  try {
    JSON.parse(body, (name, value) => {
      if (typeof value === "string") fields.push([name, value]);
      return value;
    });
    return fields;
  } catch {
    return [...new URLSearchParams(body)];
  }
}
function passwordsAmong(fields) {
  const others = fields.filter(([name]) => !isPasswordName(name) && !/confirm|repeat|again/i.test(name)).map(([, value]) => value);
  const isDistinct = (value) => value.length >= 6 && !/^(password|secret|administrator|superuser|manager|editor|viewer|member|customer|welcome)$/i.test(value) && !others.some((other) => other.includes(value));
  return [
    ...new Set(fields.filter(([name, value]) => isPasswordName(name) && isDistinct(value)).map(([, value]) => value))
  ];
}

// src/audits/exposure.ts
var exposureAudit = {
  id: "exposure",
  since: 2,
  field: "exposures",
  inspect: findExposures,
  judge: (found) => grouped(found, (one) => `${one.kind} ${placeOf2(one)}`).map(([cause, [first]]) => defectOf(first, cause))
};
async function findExposures({ calls, storedCells }) {
  const made = await calls();
  const passwords = passwordsAmong(made.flatMap(({ sent }) => fieldsIn(sent)));
  const cells = passwords.length > 0 ? await storedCells() : [];
  const stored = cells.filter(({ value }) => passwords.some((password) => value.includes(password)));
  return [
    ...[...new Set(stored.map(({ table, column }) => `${table}.${column}`))].map(
      (place) => ({ kind: "stored-password", place, url: "" })
    ),
    ...made.flatMap(
      (call3, index) => kindsIn(call3, made.slice(0, index + 1), passwords).map((kind) => ({ kind, place: call3.method, url: call3.url }))
    )
  ];
}
function kindsIn({ body }, soFar, passwords) {
  const isOwn = (holds) => holds(body) && !soFar.some(({ sent }) => fieldsIn(sent).some(([, value]) => holds(value)));
  const typed = passwords.filter((password) => {
    const first = soFar.findIndex(({ sent }) => fieldsIn(sent).some(([, value]) => value === password));
    return first >= 0 && !soFar.slice(0, first).some((call3) => call3.body.includes(password));
  });
  const written = typed.flatMap(
    (password) => spellings(password).filter(([how]) => /^(|_JSON|_HTML)$/.test(how)).map(([, text]) => text)
  );
  const isIn = (text) => written.some((password) => text.includes(password));
  const outsideFields = body.replace(/<input\b[^<>]*type=["']?password[^<>]*>/gi, "");
  const kinds = [
    ["returned-password", isIn(outsideFields)],
    ["refilled-password", isIn(body) && !isIn(outsideFields)],
    ["password-hash", isOwn(holdsPasswordHash) && !isIn(body)],
    ["stack-trace", isOwn(holdsStackTrace)]
  ];
  return kinds.filter(([, isSo]) => isSo).map(([kind]) => kind);
}
var placeOf2 = ({ place, url }) => url ? `${place} ${routeOf(url)}` : place;
var exposureWording = {
  "stored-password": ["critical", "holds a password as it was typed", "a hash"],
  "returned-password": ["critical", "sends a password back as it was typed", "no password"],
  "refilled-password": ["minor", "fills a password field with what was typed", "an empty field"],
  "password-hash": ["critical", "answers with a password's hash", "no hash"],
  "stack-trace": ["major", "answers with a stack trace", "no stack trace"]
};
function defectOf(exposure, cause) {
  const { kind, url } = exposure;
  const [severity, measured, required] = exposureWording[kind];
  const subject = placeOf2(exposure);
  return {
    rule: "exposure",
    check: kind,
    cause,
    sharedWith: [kind],
    severity,
    message: `${subject} ${measured}`,
    measured,
    required,
    subject,
    url,
    elements: []
  };
}

// src/page/layout.ts
var scroller = () => document.scrollingElement ?? document.documentElement;
function endAnimations() {
  const roots = [document, ...elementsIn(document).flatMap(({ shadowRoot }) => shadowRoot ?? [])];
  for (const animation of roots.flatMap((tree) => tree.getAnimations())) {
    if (animation.playState !== "running" || animation.timeline !== document.timeline) continue;
    const endsAt = Number(animation.effect?.getComputedTiming().endTime);
    if (endsAt === Infinity) animation.cancel();
    else if (endsAt <= 2e3 && animation.playbackRate !== 0) animation.finish();
  }
}

// src/page/watchers/click-listeners.ts
var listening = /* @__PURE__ */ new WeakSet();
function isClickable(element) {
  return listening.has(element) || element.hasAttribute("onclick") || element.onclick != null;
}

// src/page/focus.ts
var focusable = "a[href], button, input:not([type=hidden]), select, textarea, summary, iframe, audio[controls], video[controls], [contenteditable]:not([contenteditable=false]), [tabindex]";
var controlRoles = "[role=button], [role=link], [role=checkbox], [role=switch], [role=tab], [role=combobox]";
var composites = "[role=menu], [role=menubar], [role=tablist], [role=listbox], [role=tree], [role=grid], [role=radiogroup], [role=toolbar], [role=combobox]";
function isTabStop(element) {
  const isNegative = Number(element.getAttribute("tabindex")) < 0;
  return element.matches(focusable) && !isNegative && !element.matches(":disabled") && element.checkVisibility({ visibilityProperty: true });
}
var tabStops = () => elementsIn(document).filter((element) => isTabStop(element) && !whyOutOfReach(element));
var holdsTabStop = (element) => element !== null && [element, ...elementsIn(element)].some(isTabStop);
var hasOwnStop = (label) => holdsTabStop(label) || [...label.parentElement?.querySelectorAll(`:scope > :is(${controlRoles}, [type=button])`) ?? []].some(isTabStop);
function takesMouse(element) {
  if (element.matches("a[href], button, input:not([type=hidden]), select, textarea") || element.matches(controlRoles))
    return true;
  return isClickable(element) && (getComputedStyle(element).cursor === "pointer" || element.hasAttribute("onclick") || element.children.length === 0);
}
function hasOtherWay(element, stops) {
  const above = [...ancestry(element)];
  const control = element.closest("label")?.control;
  if (holdsTabStop(element) || control && isTabStop(control)) return true;
  if (above.some(
    (box) => isTabStop(box) && !box.matches("main, body, section") || box.matches(composites) && holdsTabStop(box.parentElement)
  ))
    return true;
  if (element instanceof HTMLAnchorElement && element.href)
    return stops.some((stop) => stop.href === element.href);
  const isIcon = !new RegExp("\\p{L}{3}", "u").test(element.textContent);
  return isIcon && element.parentElement?.querySelector(":scope > input:not([type=hidden])") != null && !element.matches("input");
}
function mouseOnly() {
  const stops = tabStops();
  const isOutOfReach = (element) => {
    const { width, height } = element.getBoundingClientRect();
    const isBackdrop = width * height > innerWidth * innerHeight / 3;
    const isLive = !isBackdrop && !isDisabled(element) && getComputedStyle(element).pointerEvents !== "none";
    const label = visibleLabel(element);
    const isOnShow = isVisible(element) || label !== void 0 && !element.checkVisibility() && !hasOwnStop(label);
    return isLive && isOnShow && !whyOutOfReach(element) && !hasOtherWay(element, stops);
  };
  const found = elementsIn(document.body).filter(
    (element) => takesMouse(element) && !isTabStop(element) && isOutOfReach(element)
  );
  return found.filter((element) => !found.some((outer) => outer !== element && outer.contains(element))).slice(0, 100);
}
var doubted = [];
var trail = [];
function active() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}
function giveFocus(element) {
  active()?.blur();
  element?.focus({ focusVisible: true, preventScroll: true });
  endAnimations();
}
var keyboard = {
  unreachable: () => mouseOnly().map(pageElement),
  /** One of each kind of stop that gets no outline. A field for text has its caret. */
  withoutOutline() {
    const kinds = new Map(
      tabStops().toReversed().map((stop) => [selectorOf(stop), stop])
    );
    doubted = [...kinds.values()].toReversed().slice(0, 60).filter((stop) => {
      if (stop.matches("iframe, textarea, :read-write") || !(isUsable(stop) || liesOverDrawing(stop))) return false;
      giveFocus(stop);
      const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(stop);
      const hasOutline = outlineStyle !== "none" && Number.parseFloat(outlineWidth) > 0 && !isTransparent(outlineColor);
      return active() === stop && !(hasOutline && isVisible(stop));
    });
    giveFocus(void 0);
    return doubted.map((stop) => {
      const drawn = isVisible(stop) ? stop : stop.labels?.[0] ?? stop.parentElement ?? stop;
      return { element: pageElement(stop), area: boxOf(drawn.getBoundingClientRect()) };
    });
  },
  /** With no index, nothing has the focus. */
  focus(index) {
    giveFocus(index === void 0 ? void 0 : doubted[index]);
  },
  beginTour() {
    trail = [];
    const stops = tabStops();
    giveFocus(stops[0]);
    return stops.length;
  },
  /** Notes where a key has put the focus. A round has ended when that is somewhere it has been. */
  noteStop() {
    const element = active();
    if (!element || element === document.body) return "left";
    if (trail.includes(element) && !(element === trail.at(-1) && element.matches(
      "iframe, audio, video, input[type*=date], input[type=time], input[type=month], input[type=week]"
    )))
      return "again";
    trail.push(element);
    return "new";
  },
  /** Where the focus is held, if that keeps it from other stops and is no dialog's doing. */
  trap() {
    const element = active();
    if (!element || element.closest("dialog, [role=dialog], [role=alertdialog], [aria-modal=true]")) return void 0;
    const loop = trail.slice(trail.indexOf(element));
    const isMissed = (stop) => !loop.includes(stop) && !stop.matches("[type=radio]") && isVisible(stop);
    const stops = tabStops();
    const isWholeRound = element === trail[0] && stops.at(-1) === trail.at(-1);
    return stops.some(isMissed) && !isWholeRound ? pageElement(element) : void 0;
  }
};

// src/audits/keyboard.ts
var keyboardAudit = {
  id: "keyboard",
  since: 2,
  field: "keyboard",
  device: "as-seen",
  disturbs: true,
  inPage: (name, ...args) => Reflect.apply(keyboard[name], null, args),
  collect: async (page, visited) => ({
    unreachable: await call(page, "unreachable"),
    "no-focus": needsScripts(visited) ? (await call(page, "withoutOutline")).map(({ element }) => element) : await withoutVisibleFocus(page),
    trap: await traps(page, visited)
  }),
  confirm: async (faults, visited) => needsScripts(visited) ? { ...faults, "no-focus": await alsoWithScripts(faults["no-focus"], visited) } : faults,
  judge: (faults, { url, device }) => Object.keys(wording).flatMap(
    (check) => keyboardDefects(check, faults[check], url).map((defect) => ({ ...defect, device }))
  ),
  describe: (faults) => ({
    facts: [
      `Keyboard: ${faults.unreachable.length} out of reach, ${faults["no-focus"].length} with no visible focus, ${count(faults.trap.length, "trap")}`
    ]
  })
};
var most = { pictured: 6, presses: 80 };
var margin = 8;
function call(page, name, ...args) {
  return page.measure(keyboardAudit, name, ...args);
}
async function withoutVisibleFocus(page) {
  const found = [];
  await page.press("Shift");
  for (const [index, { element, area }] of (await call(page, "withoutOutline")).slice(0, most.pictured).entries()) {
    if (element.isOutOfView) continue;
    const [x, y] = [Math.max(0, area.x - margin), Math.max(0, area.y - margin)];
    const part = { x, y, width: area.width + 2 * margin, height: Math.min(area.height, 300) + 2 * margin };
    const unfocused = await page.glimpse(part);
    await call(page, "focus", index);
    if (unfocused.equals(await page.glimpse(part))) found.push(element);
    await call(page, "focus");
  }
  return found;
}
var needsScripts = ({ isLive, copy }) => !isLive && copy.hasScripts;
async function alsoWithScripts(doubted2, { copy, device, rerun, learnt }) {
  const keyOf = ({ selector }) => `no-focus ${selector}`;
  const untried = doubted2.filter((element) => !learnt.has(keyOf(element)));
  if (untried.length > 0 && copy.source !== void 0) {
    const found = (await withoutVisibleFocus(await rerun(device))).map(keyOf);
    for (const key of untried.map(keyOf)) learnt.set(key, found.includes(key));
  }
  return doubted2.filter((element) => learnt.get(keyOf(element)));
}
async function traps(page, { isLive }) {
  if (!isLive) return [];
  const presses = Math.min(await call(page, "beginTour") + 10, most.presses);
  await call(page, "noteStop");
  let hasEscaped = false;
  for (let pressed = 0; pressed < presses; pressed++) {
    await page.press("Tab");
    const stop = await call(page, "noteStop");
    if (stop === "left") break;
    const trap = stop === "again" ? await call(page, "trap") : void 0;
    if (stop === "again" && (!trap || hasEscaped)) return trap ? [trap] : [];
    if (trap) {
      await page.press("Escape");
      hasEscaped = true;
    }
  }
  return [];
}
var wording = {
  unreachable: { measured: "can be clicked, but Tab does not reach it", required: "a stop for Tab" },
  "no-focus": { measured: "looks the same when it has the focus", required: "a visible focus" },
  trap: { measured: "holds the focus against Tab and Escape", required: "a way out" }
};
var tagOf = ({ selector }) => /\w+/.exec(selector.split(" > ").at(-1) ?? "")?.[0];
function keyboardDefects(check, elements, url) {
  const { measured, required } = wording[check];
  return grouped(elements, (element) => `${check} ${placeOf(element, url)} ${element.selector}`).map(
    ([cause, group]) => {
      const [first] = group;
      const more = group.length > 1 ? `, and so for ${group.length - 1} more like it` : "";
      return {
        rule: "keyboard",
        check,
        cause,
        // One reset of the outline is nearly always behind all that have none.
        sharedWith: [check === "no-focus" ? check : `${check} ${tagOf(first)}`],
        severity: check === "no-focus" ? "minor" : "major",
        message: `${first.name}${inRegion(first)} ${measured}${more}`,
        measured,
        required,
        url,
        elements: group
      };
    }
  );
}

// src/page/legibility.ts
function blemishes() {
  const small = visibleTexts(document.body).flatMap((text) => {
    const element = parentOf(text);
    if (!element || element.closest("svg, sub, sup")) return [];
    const value = Number.parseFloat(getComputedStyle(element).fontSize);
    const isTooSmall = value < (text.data.trim().length >= 40 ? 11 : 9) && new RegExp("\\p{L}{3}", "u").test(text.data);
    return isTooSmall ? [{ check: "small-text", element: pageElement(element), value }] : [];
  });
  const stretched = elementsIn(document).flatMap((image) => {
    if (!(image instanceof HTMLImageElement) || image.naturalHeight < 16 || /svg/.test(image.currentSrc.slice(0, 500)))
      return [];
    const style = getComputedStyle(image);
    const inner = (size, a, b) => size - Number.parseFloat(a) - Number.parseFloat(b);
    const width = inner(image.clientWidth, style.paddingLeft, style.paddingRight);
    const height = inner(image.clientHeight, style.paddingTop, style.paddingBottom);
    const factor = width / height / (image.naturalWidth / image.naturalHeight);
    const value = Math.round(Math.max(factor, 1 / factor) * 100) / 100;
    const isStretched = value >= 1.2 && style.objectFit === "fill" && Math.min(width, height) >= 32 && isVisible(image);
    return isStretched ? [{ check: "stretched-image", element: pageElement(image), value }] : [];
  });
  return [...small.slice(0, 50), ...stretched.slice(0, 50)];
}

// src/page/sweep/breakpoints.ts
var usualBreakpoints = [576, 768, 992, 1200];
var condition = /\((?:(min|max)-(?:device-)?width:|width\s*([<>]=?))\s*([\d.]+)(px|r?em)|\(([\d.]+)(px|r?em)\s*(<=?)\s*width/g;
function mediaTexts(rules) {
  return [...rules].flatMap((rule) => {
    const own = rule instanceof CSSMediaRule || rule instanceof CSSImportRule ? [rule.media.mediaText] : [];
    if (rule instanceof CSSImportRule && rule.styleSheet) return [...own, ...textsOfSheet(rule.styleSheet)];
    return rule instanceof CSSGroupingRule ? [...own, ...mediaTexts(rule.cssRules)] : own;
  });
}
function textsOfSheet(sheet) {
  try {
    return [sheet.media.mediaText, ...mediaTexts(sheet.cssRules)];
  } catch {
    return usualBreakpoints.map((width) => `(min-width: ${width}px)`);
  }
}
function breakpoints() {
  const uses = /* @__PURE__ */ new Map();
  for (const text of [...document.styleSheets, ...document.adoptedStyleSheets].flatMap(textsOfSheet)) {
    for (const [, bound, sign, amount, unit, lower, lowerUnit, lowerSign] of text.matchAll(condition)) {
      const px = Number(amount ?? lower) * ((unit ?? lowerUnit) === "px" ? 1 : 16);
      const startsThere = bound === "min" || sign === ">=" || sign === "<" || lowerSign === "<=";
      const first = startsThere ? Math.ceil(px) : Math.floor(px) + 1;
      uses.set(first, (uses.get(first) ?? 0) + 1);
    }
  }
  return [...uses].sort(([, a], [, b]) => b - a).map(([width]) => width);
}

// src/page/sweep/survey.ts
var everywhere = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };
var mostItems = 4e3;
var leastOverhang = 24;
var floating = "dialog, :popover-open, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]";
var slidingNames = /carousel|slider|slides|slideshow|swiper|slick|marquee|ticker|glide|splide|flickity|embla/i;
var widthOf = ({ left, right }) => right - left;
var heightOf = ({ top, bottom }) => bottom - top;
function intersection(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom)
  };
}
function inDocument({ left, top, right, bottom }) {
  return { left: left + scrollX, top: top + scrollY, right: right + scrollX, bottom: bottom + scrollY };
}
var rectOf = (element) => inDocument(element.getBoundingClientRect());
function slides(element) {
  const names = `${element.id} ${element.getAttribute("class")} ${element.getAttribute("aria-roledescription")}`;
  return slidingNames.test(names) || element.localName === "marquee";
}
function clip(around, element, style, rect) {
  const result = { ...around };
  for (const [axis, overflow] of [
    ["x", style.overflowX],
    ["y", style.overflowY]
  ]) {
    if (overflow === "visible") continue;
    const edges = axis === "x" ? { left: rect.left, right: rect.right } : { top: rect.top, bottom: rect.bottom };
    result.view = intersection(result.view, { ...everywhere, ...edges });
    const others = result.clippers.filter((clipper) => clipper.axis !== axis);
    const isTeaser = style.webkitLineClamp !== "none" || style.maxHeight !== "none" || style.maskImage !== "none";
    const isChosen = axis === "x" ? style.textOverflow === "ellipsis" || slides(element) : isTeaser || slides(element);
    if (/auto|scroll/.test(overflow) || isChosen) {
      result.clippers = others;
      result.mayRunOn ||= axis === "x";
    } else result.clippers = [...result.clippers, { element, rect, axis }];
  }
  result.frame = void 0;
  return result;
}
function isDrawn(style, background) {
  const hasBorder = (side) => Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0 && !isTransparent(style.getPropertyValue(`border-${side}-color`));
  const hasOwnColour = style.backgroundColor.startsWith("rgb(") && style.backgroundColor !== background;
  return hasOwnColour || style.backgroundImage.includes("gradient") || ["left", "right", "bottom"].every(hasBorder);
}
function rowOf(element, style) {
  const children = [...element.children].filter((child) => child.checkVisibility());
  if (children.length < 3 || children.length > 20 || /flex|grid|table/.test(style.display)) return void 0;
  const hasWords = [...element.childNodes].some((node) => node instanceof Text && new RegExp("\\p{L}", "u").test(node.data));
  const isSmallThing = (child) => {
    const { display, float, position } = getComputedStyle(child);
    const isInRow = (float !== "none" || display.startsWith("inline")) && !/absolute|fixed/.test(position);
    return isInRow && child.localName !== "br" && child.textContent.trim().length <= 30;
  };
  const areAlike = children.every(({ localName }) => localName === children[0]?.localName);
  const rects = !hasWords && areAlike && children.every(isSmallThing) ? children.map(rectOf).filter((rect) => widthOf(rect) > 8) : [];
  return rects.length >= 3 && rects.every((rect) => heightOf(rect) <= 120) ? rects : void 0;
}
function survey() {
  const root = document.documentElement;
  const width = root.clientWidth;
  const items = /* @__PURE__ */ new Map();
  const rows = /* @__PURE__ */ new Map();
  let overhang;
  const rootOverflow = getComputedStyle(root).overflowX;
  const isPinned = /hidden|clip/.test(
    rootOverflow === "visible" ? getComputedStyle(document.body).overflowX : rootOverflow
  );
  const screen = { ...everywhere, left: 0, right: width };
  const start = getComputedStyle(root).direction === "rtl" ? { right: width } : { left: 0 };
  const onPage = {
    clippers: [{ element: root, axis: "x", rect: isPinned ? screen : { ...everywhere, ...start } }],
    view: isPinned ? screen : { ...everywhere, ...start },
    mayRunOn: false,
    background: "rgb(255, 255, 255)"
  };
  const visit = (element, inherited, ofContainer) => {
    const style = getComputedStyle(element);
    const isClippedAway = style.clipPath !== "none" || style.clip !== "auto" && style.position === "absolute";
    if (style.display === "none" || Number(style.opacity) < 0.1 || isClippedAway || items.size > mostItems) return;
    if (style.contentVisibility === "hidden" || element.matches("script, style, noscript, template, option")) return;
    const rect = rectOf(element);
    let around = { ...inherited };
    if (style.position === "absolute")
      around = { ...around, clippers: ofContainer.clippers, view: ofContainer.view, frame: void 0, placed: element };
    if (style.position === "fixed")
      around = { ...onPage, clippers: [{ element: root, axis: "x", rect: screen }], view: screen, placed: element };
    if (/fixed|sticky/.test(style.position) || element.matches(floating)) around.layer = element;
    if (style.transform !== "none" || style.translate !== "none") around.placed = element;
    if (/^matrix\([^,]+, (?!0,)/.test(style.transform) || style.rotate !== "none") return;
    if (intersection(rect, around.view).right > width + leastOverhang && heightOf(rect) > 1) overhang ??= element;
    const isShown = style.visibility === "visible" && widthOf(rect) > 1 && heightOf(rect) > 1;
    const add = (kind) => isShown && items.set(element, { node: element, element, kind, rects: [rect], around });
    if (element.matches("input, select, textarea")) return void add("control");
    if (element.matches("img, svg, canvas, video, iframe")) return void add("picture");
    const isPage = element === root || element === document.body;
    const isOpaque2 = style.backgroundColor.startsWith("rgb(");
    if (element.matches("button, [role=button]")) add("control");
    else if (isOpaque2 && !isPage && style.display !== "inline") add("panel");
    let inside = { ...around };
    if (!isPage && style.display !== "inline" && heightOf(rect) >= 12 && isDrawn(style, around.background))
      inside.frame = { element, rect };
    if (isOpaque2) inside.background = style.backgroundColor;
    const clips = element !== root && (element !== document.body || rootOverflow !== "visible");
    if (clips && style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display)) {
      if (widthOf(rect) <= 1 || heightOf(rect) <= 1) return;
      inside = clip(inside, element, style, rect);
    }
    const row = rowOf(element, style);
    if (row) rows.set(element, row);
    const isContainer = style.position !== "static" || style.transform !== "none";
    const isClosed = element.matches("details:not([open])");
    for (const child of childrenOf(element)) {
      if (child instanceof Element) {
        if (!isClosed || child.localName === "summary") visit(child, inside, isContainer ? inside : ofContainer);
      } else if (child instanceof Text && /[\p{L}\p{N}]/u.test(child.data) && style.visibility === "visible" && !isClosed) {
        const rects = linesOf(child).map(inDocument).filter((line) => widthOf(line) > 1 && heightOf(line) > 4);
        const isReplaced = Math.abs(Number.parseFloat(style.textIndent)) > 500 || style.textIndent.endsWith("%");
        const isWatermark = /^rgba\(.*, 0(\.0\d*)?\)$/.test(style.color) || element.closest("[aria-hidden=true]") && style.pointerEvents === "none";
        if (rects.length > 0 && !isReplaced && !isWatermark && !isTransparent(style.color))
          items.set(child, { node: child, element, kind: "text", rects, around: inside });
      }
    }
  };
  visit(root, onPage, onPage);
  return { width, scrollsSideways: !isPinned && root.scrollWidth > width + 1, overhang, items, rows };
}

// src/page/sweep/sightings.ts
var leastPx = 4;
function ink(rect, { kind }) {
  const margin2 = kind === "text" ? heightOf(rect) / 4 : 0;
  return { ...rect, top: rect.top + margin2, bottom: rect.bottom - margin2 };
}
function beyond(rect, box, axis) {
  if (axis === "x")
    return rect.right - box.right > box.left - rect.left ? { ...rect, left: Math.max(rect.left, box.right) } : { ...rect, right: Math.min(rect.right, box.left) };
  return rect.bottom - box.bottom > box.top - rect.top ? { ...rect, top: Math.max(rect.top, box.bottom) } : { ...rect, bottom: Math.min(rect.bottom, box.top) };
}
var sizeOn = (rect, axis) => axis === "x" ? widthOf(rect) : heightOf(rect);
var isEmpty = (rect) => widthOf(rect) <= 0 || heightOf(rect) <= 0;
function outermostPast(element, width) {
  const isPast = (box) => rectOf(box).right > width + 1 || rectOf(box).left < -1;
  return [...ancestry(element)].findLast((box) => !box.matches("html, body") && isPast(box)) ?? element;
}
function cutOff(item, { element: box, rect: edges, axis }, width) {
  const { node, element, kind, around } = item;
  const isScreen = box === document.documentElement;
  if (kind === "panel" || kind === "picture") return void 0;
  for (const rect of item.rects.map((one) => ink(one, item))) {
    const region = beyond(rect, edges, axis);
    const px = sizeOn(region, axis);
    if (px < (kind === "control" ? 2 * leastPx : axis === "x" ? leastPx : 2)) continue;
    const isWhole = px >= sizeOn(rect, axis) - 0.5;
    if (isWhole && (axis === "y" && kind === "text" || around.placed && box.contains(around.placed) && isEmpty(intersection(rectOf(around.placed), edges))))
      continue;
    const other = isScreen ? outermostPast(element, width) : box;
    return { check: "cut-off", width, node, element, other, px, region, isWhole, needsContrast: isWhole };
  }
  return void 0;
}
function offScreen(item, { width, scrollsSideways }) {
  const { node, element, around } = item;
  if (!scrollsSideways || around.mayRunOn) return void 0;
  const region = item.rects.map((rect) => beyond(intersection(rect, around.view), { ...rect, left: 0, right: width }, "x")).find((part) => widthOf(part) >= (item.kind === "panel" ? 4 * leastPx : leastPx) && heightOf(part) > 0);
  const other = region && outermostPast(element, width);
  return other && { check: "off-screen", width, node, element, other, px: widthOf(region), region, needsContrast: false };
}
function overhanging({ overhang: element, scrollsSideways, width }) {
  if (!element || !scrollsSideways) return [];
  const region = { ...rectOf(element), left: width };
  const px = widthOf(region);
  return [{ check: "off-screen", width, node: element, element, other: element, px, region, needsContrast: false }];
}
function sticksOut(item, width) {
  const { node, element, kind, around } = item;
  const { frame } = around;
  if (!frame || kind === "panel") return void 0;
  for (const rect of item.rects.map((one) => intersection(ink(one, item), around.view)).filter((one) => !isEmpty(one))) {
    for (const axis of ["x", "y"]) {
      const region = beyond(rect, frame.rect, axis);
      const px = sizeOn(region, axis);
      if (px < (kind === "text" ? leastPx : 2 * leastPx)) continue;
      const isPlaced = around.placed !== void 0 && frame.element.contains(around.placed);
      const needsContrast = kind !== "text" || isPlaced || px >= sizeOn(rect, axis);
      return { check: "sticks-out", width, node, element, other: frame.element, px, region, needsContrast };
    }
  }
  return void 0;
}
function collision(a, b, region, width) {
  const [item, over] = a.kind === "panel" || a.kind === "picture" && b.kind !== "panel" ? [b, a] : [a, b];
  const { node, element } = item;
  const found = { width, node, element, other: over.element, region, px: Math.min(widthOf(region), heightOf(region)) };
  if (item.kind === "panel" || item.kind === "picture" || over.kind === "picture" || element.contains(over.element) || over.element.contains(element))
    return void 0;
  const isSameLayer = item.around.layer === over.around.layer;
  if (over.kind === "panel") {
    const isUnderTopBar = !item.around.layer && over.around.layer !== void 0 && !over.around.layer.matches(floating) && (over.rects[0]?.top ?? 1) <= 0 && heightOf(over.rects[0] ?? region) < 300;
    const isLost = isUnderTopBar && element.closest("h1, h2, button") !== null && (item.rects[0]?.bottom ?? 0) <= (over.rects[0]?.bottom ?? 0);
    return (isSameLayer || isUnderTopBar) && found.px >= 6 ? { ...found, check: "covered", needsContrast: !isLost } : void 0;
  }
  const areTexts = item.kind === "text" && over.kind === "text";
  if (!isSameLayer || areTexts && item.node.textContent === over.node.textContent) return void 0;
  if (found.px < (areTexts ? 3 : 6) || widthOf(region) < leastPx) return void 0;
  return { ...found, check: "overlap", needsContrast: !areTexts };
}
function collisions({ items, width }) {
  const parts = [...items.values()].flatMap((item) => item.rects.map((rect) => ({ item, rect: intersection(ink(rect, item), item.around.view) }))).filter(({ rect }) => !isEmpty(rect)).sort((a, b) => a.rect.top - b.rect.top);
  const found = [];
  for (const [index, a] of parts.entries()) {
    for (let at = index + 1; found.length < 500; at++) {
      const b = parts[at];
      if (!b || b.rect.top >= a.rect.bottom) break;
      if (a.item === b.item || b.rect.left >= a.rect.right || a.rect.left >= b.rect.right) continue;
      const sighting = collision(a.item, b.item, intersection(a.rect, b.rect), width);
      if (sighting) found.push(sighting);
    }
  }
  return found;
}
function sightingsIn(survey2) {
  const { items, width } = survey2;
  const single = [...items.values()].flatMap((item) => {
    const cut = item.around.clippers.map((clipper) => cutOff(item, clipper, width)).findLast(Boolean);
    return cut ?? offScreen(item, survey2) ?? sticksOut(item, width) ?? [];
  });
  const isExplained = single.some(({ check }) => check === "off-screen");
  return [...single, ...isExplained ? [] : overhanging(survey2), ...collisions(survey2)];
}

// src/page/sweep/sweep.ts
var surveys = [];
var shown = [];
var hiding;
var boxOf2 = (rect) => ({ x: rect.left, y: rect.top, width: widthOf(rect), height: heightOf(rect) });
var lineCount = (rects) => rects.filter(
  (rect, at) => rects.slice(0, at).every((before) => rect.top >= before.bottom - 4 || rect.bottom <= before.top + 4)
).length;
function isInOrderElsewhere({ node, other, check, isWhole }) {
  const isFine = ({ items, sightings }) => items.has(node) && (!/overlap|covered/.test(check) || items.has(other) || [...other.childNodes].some((child) => items.has(child))) && !sightings.some(
    (one) => one.node === node && (one.other === other || one.check === check) || isWhole && one.other === other
  );
  return surveys.some(isFine);
}
function brokenRows(starts) {
  return surveys.flatMap((wide, at) => {
    const narrow = surveys[at - 1];
    if (!narrow) return [];
    return [...wide.rows].flatMap(([element, rects]) => {
      const broken = narrow.rows.get(element);
      if (!broken || broken.length !== rects.length || lineCount(rects) > 1 || lineCount(broken) === 1) return [];
      const isResized = broken.some((rect, index) => widthOf(rect) > 1.3 * widthOf(rects[index] ?? rect));
      if (starts.includes(wide.width) && isResized) return [];
      return [
        {
          check: "wraps",
          width: narrow.width,
          node: element,
          element,
          other: element,
          px: wide.width,
          region: rectOf(element),
          needsContrast: false
        }
      ];
    });
  });
}
function oddRanges(starts) {
  const at = (width) => surveys.find((one) => one.width === width);
  return starts.flatMap((first) => {
    const next = Math.min(...starts.filter((start) => start > first));
    const [before, within, after] = [at(first - 1), at(first), at(next)];
    if (next - first > 5 || !before || !within || !after) return [];
    const odd = [...within.items.values()].filter(
      ({ node: node2, kind, rects: [rect] }) => kind !== "panel" && kind !== "picture" && [before, after].every(({ items }) => {
        const usual = items.get(node2)?.rects[0];
        return !usual || !rect || Math.abs(usual.left - rect.left) > 24;
      })
    );
    const [item] = odd;
    if (!item?.rects[0] || odd.length < 3) return [];
    const { node, element } = item;
    return [
      {
        check: "odd-range",
        width: first,
        node,
        element,
        other: document.body,
        px: next - 1,
        region: item.rects[0],
        needsContrast: false
      }
    ];
  });
}
var preference = (a, b) => Number(a.isWhole ?? false) - Number(b.isWhole ?? false) || Number(a.width < 360) - Number(b.width < 360) || b.px - a.px;
function isSizedInline(element) {
  return [...ancestry(element)].some(
    (box) => /(width|left|translate\w*)[:(]\s*-?\d{2,}(\.\d+)?px/.test(box.getAttribute("style") ?? "") || box.matches("svg[width], canvas")
  );
}
var sweep = {
  begin() {
    surveys = [];
    return { breakpoints: breakpoints(), hasViewportTag: document.querySelector("meta[name=viewport i]") !== null };
  },
  survey() {
    endAnimations();
    const seen = survey();
    surveys.push({ ...seen, sightings: sightingsIn(seen) });
  },
  /** One for each cause. Their elements are described by `describe`, at their own width. */
  suspects(starts, hasOneWidth = false) {
    surveys.sort((a, b) => a.width - b.width);
    const all = surveys.flatMap(({ sightings }) => sightings).filter((one) => !one.needsContrast || hasOneWidth || isInOrderElsewhere(one));
    const causes = Map.groupBy(
      [...all, ...oddRanges(starts), ...brokenRows(starts)],
      ({ check, other, width }) => `${check} ${selectorOf(other)} ${check === "odd-range" ? width : ""}`
    );
    const groups = [...causes.values()].map((group) => group.sort(preference));
    shown = groups.flatMap(([first]) => first ?? []);
    return shown.map(({ check, width, px }, index) => {
      const group = groups[index] ?? [];
      const widths = [...new Set(group.map((one) => one.width))].sort((a, b) => a - b);
      return { check, width, widths, px, count: new Set(group.map(({ node }) => node)).size };
    });
  },
  /** At the suspect's width. Undefined if it is no longer so, or lies over what it was thought to be under. */
  describe(index) {
    const { check, element, other, region } = shown[index] ?? {};
    if (!element?.isConnected || !other || !region) return void 0;
    scrollTo({ left: 0, top: 0, behavior: "instant" });
    endAnimations();
    if (check === "covered" && !isOnTop(other, element, region)) return void 0;
    const isScripted = isSizedInline(element) || isSizedInline(other);
    return {
      // A row of floats has no height of its own.
      element: {
        ...pageElement(element),
        ...check === "wraps" && { box: boxOfRow(element), isOutOfView: void 0 }
      },
      other: pageElement(other),
      region: boxOf2(region),
      isScripted
    };
  },
  /** The causes at this width alone, on a page that has not been swept. */
  sightingsNow() {
    endAnimations();
    const seen = survey();
    const broken = [...seen.rows].filter(([, rects]) => lineCount(rects) > 1).map(([row]) => `wraps ${selectorOf(row)}`);
    return [
      ...sightingsIn(seen).map(({ check, other }) => `${check} ${selectorOf(other)}`),
      ...broken,
      "odd-range body"
    ];
  },
  /** How many of a row's things have dropped below its first line. */
  dropped(index) {
    const rects = [...shown[index]?.element.children ?? []].map(rectOf).filter((rect) => widthOf(rect) > 8);
    return rects.filter((rect) => rect.top >= (rects[0]?.bottom ?? 0) - 4).length;
  },
  /** Changes how a suspect is drawn, and no node. With no change, it is put back. */
  alter(index, change) {
    hiding?.cancel();
    const { element, other } = shown[index] ?? {};
    const keyframe = change === "unclip" ? { overflow: ["visible", "visible"] } : { opacity: [0, 0] };
    hiding = change && (change === "hide-element" ? element : other)?.animate(keyframe, { duration: 1e7 });
  }
};
function boxOfRow(row) {
  const rect = rectOf(row);
  return boxOf2({ ...rect, bottom: Math.max(rect.bottom, ...[...row.children].map((child) => rectOf(child).bottom)) });
}
function isOnTop(layer, element, { left, right, top, bottom }) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const place = { left: scrollX, top: scrollY, behavior: "instant" };
  const isFixed = /fixed|sticky/.test(getComputedStyle(layer).position);
  scrollTo({ left: 0, top: isFixed ? 0 : y - innerHeight / 2, behavior: "instant" });
  const stack = document.elementsFromPoint(x - scrollX, y - scrollY);
  scrollTo(place);
  return stack.includes(layer) && stack.indexOf(layer) < stack.indexOf(element);
}

// src/audits/layout.ts
var inPage = { ...sweep, blemishes };
var layoutAudit = {
  id: "layout",
  since: 2,
  field: "layout",
  device: "as-seen",
  inPage: (name, ...args) => Reflect.apply(inPage[name], null, args),
  collect: sweepPage,
  confirm: withoutScriptedFaults,
  judge: (layout, { url, width, device }) => [
    // The overflow audit has said that of a phone.
    ...layout.faults.filter(
      ({ check, widths }) => !(check === "off-screen" && widths.includes(375) && width && width.page > width.device + 1)
    ).map((fault) => faultDefect(fault, url)),
    ...blemishDefects(layout.blemishes, url).map((defect) => ({ ...defect, device }))
  ],
  describe: ({ widths, faults }) => ({
    facts: [`Layout faults: ${faults.length}, at widths of ${widths.join(", ")} px`]
  })
};
var [narrowest, widest] = [320, 1400];
var usualWidths = [narrowest, 375, 768, 1024, widest];
var desktopLayout = 980;
var most2 = { breakpoints: 12, suspects: 12 };
function call2(page, name, ...args) {
  return page.measure(layoutAudit, name, ...args);
}
async function sweepPage(page) {
  const found = await call2(page, "blemishes");
  const { breakpoints: breakpoints2, hasViewportTag } = await call2(page, "begin");
  const least = hasViewportTag ? narrowest : desktopLayout;
  const starts = breakpoints2.filter((width) => width > least && width <= widest).slice(0, most2.breakpoints);
  const ends = [least, ...usualWidths, ...starts, ...starts.map((start) => start - 1)];
  const widths = [...new Set(ends)].filter((width) => width >= least).sort((a, b) => b - a);
  for (const width of widths) {
    await page.layOutAt(width);
    await call2(page, "survey");
  }
  const faults = [];
  for (const [index, suspect] of (await call2(page, "suspects", starts)).entries()) {
    if (faults.length === most2.suspects || index === 3 * most2.suspects) break;
    const width = suspect.check === "wraps" ? await widthOfOrphan(page, index, suspect.width, suspect.px) : suspect.width;
    if (width === void 0) continue;
    await page.resize(width);
    const described = await call2(page, "describe", index);
    if (described && await showsInPixels(page, index, suspect.check, described.region))
      faults.push({ ...suspect, ...described, width, ...suspect.check === "wraps" && { widths: [width] } });
  }
  return { widths: widths.toReversed(), faults, blemishes: found };
}
async function cutOffNow(page) {
  await call2(page, "begin");
  await call2(page, "survey");
  const found = [];
  for (const [index, suspect] of (await call2(page, "suspects", [], true)).entries()) {
    const described = suspect.check === "cut-off" && found.length < most2.suspects && await call2(page, "describe", index);
    if (described && await showsInPixels(page, index, suspect.check, described.region))
      found.push(faultDefect({ ...suspect, ...described }, "").message);
  }
  return found;
}
async function widthOfOrphan(page, index, broken, whole) {
  await page.layOutAt(whole - broken > 1 ? Math.floor((broken + whole) / 2) : broken);
  const dropped = await call2(page, "dropped", index);
  if (whole - broken <= 1) return dropped === 1 ? broken : void 0;
  const middle = Math.floor((broken + whole) / 2);
  return dropped > 0 ? widthOfOrphan(page, index, middle, whole) : widthOfOrphan(page, index, broken, middle);
}
async function showsInPixels(page, index, check, region) {
  const changes = {
    "cut-off": [],
    "off-screen": ["hide-element"],
    "sticks-out": ["hide-element"],
    overlap: ["hide-element", "hide-other"],
    covered: ["hide-other"],
    wraps: [],
    "odd-range": []
  };
  const isInPicture = region.x >= 0 && region.x + region.width <= page.width;
  const wanted = check === "cut-off" && isInPicture ? ["unclip"] : changes[check];
  if (wanted.length === 0) return true;
  const part = {
    ...region,
    width: Math.max(1, Math.min(region.width, 600)),
    height: Math.max(1, Math.min(region.height, 300))
  };
  const asItIs = await page.glimpse(part);
  const differences = [];
  for (const change of wanted) {
    await call2(page, "alter", index, change);
    differences.push(!asItIs.equals(await page.glimpse(part)));
  }
  await call2(page, "alter", index);
  return check === "overlap" ? differences.includes(true) : differences.every(Boolean);
}
async function withoutScriptedFaults(layout, visited) {
  const { copy, device, rerun } = visited;
  const faults = [];
  for (const fault of layout.faults) {
    const hasSignOfScript = fault.isScripted || copy.readsWidth || await mayBeFoldedAway(fault, visited);
    const mayBeScripted = copy.hasScripts && hasSignOfScript && fault.width !== devices[device].width;
    if (!mayBeScripted || copy.source !== void 0 && await showsAgain(await rerun(fault.width), fault))
      faults.push(fault);
  }
  return { ...layout, faults };
}
async function mayBeFoldedAway({ element }, { copy, device, selectorsOn }) {
  return copy.observesSizes && copy.source !== void 0 && (await selectorsOn(device)).has(element.selector);
}
async function showsAgain(page, { check, other }) {
  return (await call2(page, "sightingsNow")).includes(`${check} ${other.selector}`);
}
var severities2 = {
  "cut-off": "major",
  overlap: "major",
  covered: "major",
  "off-screen": "minor",
  "sticks-out": "minor",
  "odd-range": "minor",
  wraps: "trivial"
};
function faultDefect({ check, width, widths, element, other, px, count: count2 }, url) {
  const amount = `${Math.round(px)} px`;
  const what = {
    "cut-off": `has ${amount} cut off`,
    "off-screen": `reaches ${amount} past the screen`,
    "sticks-out": `sticks ${amount} out of ${other.selector}`,
    overlap: `overlaps ${other.name} by ${amount}`,
    covered: `is covered by ${other.selector}`,
    wraps: "drops its last item to a line of its own",
    "odd-range": `is in a place that it has neither at ${width - 1} nor at ${px + 1} px`
  };
  const [first, last] = [widths[0], widths.at(-1)];
  const range = first === last ? "" : `, and at other widths from ${first} to ${last} px`;
  const more = count2 > 1 ? `; ${count2 - 1} more with it` : "";
  const isRare = widths.every((one) => one < 360);
  return {
    rule: "layout",
    check,
    cause: `${check} ${placeOf(other, url)} ${other.selector}`,
    sharedWith: [`${check} ${other.selector}`],
    severity: isRare && severities2[check] === "major" ? "minor" : severities2[check],
    message: `At ${width} px, ${element.name}${inRegion(element)} ${what[check]}${range}${more}`,
    measured: what[check],
    required: "all of it in its place",
    url,
    elements: /overlap/.test(check) ? [element, other] : [element],
    width
  };
}
function blemishDefects(found, url) {
  return grouped(found, ({ check, element }) => `${check} ${placeOf(element, url)} ${element.selector}`).map(
    ([cause, group]) => {
      const [{ check, element, value }] = group;
      const isText = check === "small-text";
      const measured = isText ? `has ${value} px text` : `is stretched ${value} times`;
      const required = isText ? "12 px" : "its own proportions";
      return {
        rule: "layout",
        check,
        cause,
        sharedWith: [`${check} ${isText ? value : element.selector}`],
        severity: "minor",
        message: `${element.name}${inRegion(element)} ${measured}; ${required} needed`,
        measured,
        required,
        url,
        elements: group.map((one) => one.element)
      };
    }
  );
}

// src/audits/overflow.ts
var overflowAudit = {
  id: "overflow",
  field: "width",
  device: "phone",
  inPage: pageWidth,
  collect: (page) => page.measure(overflowAudit, devices[page.device].width),
  judge: (width, { url }) => overflowDefects(width, url),
  describe: ({ device, page }) => ({ facts: [`Width on a ${device} px screen: ${page} px`] })
};
function overflowDefects({ page, device, hasViewportTag, offenders }, url) {
  if (page <= device + 1) return [];
  const shared = {
    rule: "overflow",
    severity: "major",
    url,
    device: "phone",
    measured: `${page} px`,
    required: `${device} px`
  };
  const size = `The page is ${page} px wide on a ${device} px screen`;
  if (!hasViewportTag && page >= 980 && device < 980) {
    const message = `${size}: it has no viewport tag with width=device-width`;
    return [{ ...shared, check: "viewport", cause: "viewport", message, subject: "meta[name=viewport]", elements: [] }];
  }
  const [widest2] = offenders;
  const cause = widest2 ? `${placeOf(widest2, url)} ${widest2.selector}` : "page";
  const culprit = widest2 ? `: ${widest2.selector} ends at ${Math.round(widest2.box.x + widest2.box.width)} px` : "";
  return [
    {
      ...shared,
      check: "width",
      cause,
      sharedWith: widest2 && [widest2.selector],
      message: size + culprit,
      subject: widest2 ? void 0 : "html",
      elements: offenders
    }
  ];
}
function pageWidth(device) {
  const edge = Math.min(scroller().clientWidth, device) + 1;
  const offenders = [];
  const search = (parent) => {
    for (const child of childrenOf(parent)) {
      if (!(child instanceof Element) || offenders.length >= 20) continue;
      const style = getComputedStyle(child);
      if (style.position === "fixed" || style.display === "none") continue;
      const rect = child.getBoundingClientRect();
      const found = offenders.length;
      if (rect.right + scrollX <= edge && (style.overflowX === "visible" || child === document.body)) search(child);
      const spills = offenders.length === found && style.overflowX === "visible" && rect.left + scrollX + child.scrollWidth > edge;
      if (rect.right + scrollX <= edge && !spills) continue;
      const box = boxOf(new DOMRect(rect.x, rect.y, Math.max(rect.width, spills ? child.scrollWidth : 0), rect.height));
      offenders.push({ ...pageElement(child), box });
    }
  };
  search(document.documentElement);
  const widest2 = Math.max(innerWidth, isPinnedSideways() ? 0 : scroller().scrollWidth);
  return {
    // A phone zooms out to show what overflows, and the zoom can round the width up.
    page: widest2 > scroller().clientWidth + 1 ? widest2 : scroller().clientWidth,
    device,
    hasViewportTag: /width|initial-scale/.test(
      document.querySelector("meta[name=viewport i]")?.content ?? ""
    ),
    offenders: offenders.sort((a, b) => b.box.x + b.box.width - (a.box.x + a.box.width))
  };
}

// src/core/text/placeholders.ts
var spokenOf = /^ (behaviou?r|variables?|references?|methods?|symbols?|index|terms?|propert(y|ies)|values?|functions?|means)\b/;
var keyWords = /^(title|label|heading|button|btn|message|msg|errors?|description|placeholder|subject|body|text|cta|submit|cancel|save|hint|success|common|actions?|nav|form)$/i;
var fileOrHost = /\.(com|org|net|io|dev|app|test|co|de|uk|local|internal|md|txt|json|ya?ml|[cm]?[jt]sx?|html?|css|png|jpe?g|svg|gif|pdf|csv|zip|gz|py|rb|go|sh|log|lock|toml|ini|xml|sql|db|docx?|xlsx?)$/i;
var patterns = [
  [
    "value",
    /(?<![\w"'`“])(undefined|NaN)(?![\w"'`”])|\bNaN(?=(px|ms|km|kg|[dhms])\b)|\[object [A-Z]\w+\]|\bInvalid Date(Time)?\b/g
  ],
  // These two are words as well, so they count only where a value would stand.
  ["value", new RegExp("(?<=^\\s?|[,:] |\\p{Sc} ?)-?(null|Infinity)(?=[!.%]?\\s?$)", "gu")],
  [
    "template",
    /\{\{\s*[.\w][\w.|() -]{0,60}\}\}|[$%#]\{[a-z_][\w.]{0,60}\}|<%=?\s[^%\n]{1,60}%>|(?<![\w{/:$%#=])\{(?:[a-z][\w.]{2,30}|\d)\}(?![}/])|%\(\w+\)[sd]|(?<!\S)%[sd](?![\w%])/g
  ],
  ["translation", /\btranslation missing: ?[\w.-]+|\[missing "[\w.-]+" translation\]|\bMISSING_MESSAGE\b/gi]
];
function isTranslationKey(text) {
  if (!/^[a-z]\w*([.:][a-zA-Z]\w*){1,5}$/.test(text) || fileOrHost.test(text)) return false;
  const parts = text.split(/[.:]/);
  const hasKeyWord = parts.flatMap((part) => part.split(/_|(?=[A-Z])/)).some((word) => keyWords.test(word));
  return hasKeyWord || parts.length > 2 && /_|[a-z][A-Z]/.test(text);
}
function isSpokenOf(before, after) {
  return spokenOf.test(after) || /\b(is|be|why|that|because) $/i.test(before) && /^ (when|if|unless|is|has) /.test(after);
}
function placeholdersIn(text) {
  if (isTranslationKey(text.trim())) return [{ kind: "translation", text: text.trim(), index: 0 }];
  return patterns.flatMap(
    ([kind, pattern]) => [...text.matchAll(pattern)].filter(
      ({ 0: found, index }) => kind !== "value" || !isSpokenOf(text.slice(Math.max(0, index - 20), index), text.slice(index + found.length, index + 40))
    ).map(({ 0: found, index }) => ({ kind, text: found, index }))
  );
}

// src/audits/placeholders.ts
var placeholdersAudit = {
  id: "placeholders",
  since: 2,
  field: "placeholders",
  device: "as-seen",
  inPage: placeholdersOnPage,
  collect: async (page, { entered }) => (await page.measure(placeholdersAudit)).filter(({ text }) => !entered.includes(text)),
  judge: (found, { url, device }) => grouped(found, ({ text, element }) => `${text} ${placeOf(element, url)} ${element.selector}`).map(
    ([cause, group]) => {
      const [{ element, ...stray }] = group;
      const elements = group.map((one) => one.element);
      const message = `${element.name}${inRegion(element)} shows "${stray.text}"`;
      return {
        ...defectOf2(stray, cause, message),
        sharedWith: [`${stray.text} ${element.selector}`],
        url,
        elements,
        device
      };
    }
  ),
  describe: (found) => ({ facts: [`Placeholders on show: ${found.length}`] })
};
var mailPlaceholdersAudit = {
  id: "placeholders",
  field: "mailPlaceholders",
  inspect: async ({ mails, entered }) => (await mails()).flatMap(
    ({ subject, text }) => [subject, ...text.split("\n")].flatMap(placeholdersIn).filter((stray) => !entered.includes(stray.text)).slice(0, 10).map(({ kind, text: shown2 }) => ({ kind, text: shown2, subject }))
  ),
  judge: (found) => grouped(found, ({ text, subject }) => `${text} mail ${subject.replace(/\S*\d\S*/g, "#")}`).map(
    ([cause, [stray]]) => ({
      ...defectOf2(stray, cause, `The mail "${shorten(stray.subject, 80)}" shows "${stray.text}"`),
      subject: "mail",
      url: "",
      elements: []
    })
  )
};
function defectOf2({ kind, text }, cause, message) {
  const required = kind === "translation" ? "its translation" : "a value";
  return {
    rule: "placeholders",
    check: kind,
    cause,
    severity: kind === "translation" ? "minor" : "major",
    message,
    measured: text,
    required
  };
}
function placeholdersOnPage() {
  const inTexts = visibleTexts(document.body).flatMap((text) => {
    const element = parentOf(text);
    return element && !element.closest("code, pre, kbd, samp, tt, textarea, [contenteditable]") ? [[element, text.data]] : [];
  });
  const inFields = elementsIn(document.body).flatMap(
    (field) => field instanceof HTMLInputElement && /^(text|search|email|tel|url|submit)$/.test(field.type) && isVisible(field) ? [[field, field.value]] : []
  );
  const inLists = elementsIn(document.body).flatMap(
    (list) => list instanceof HTMLSelectElement && isVisible(list) ? [...list.options].slice(0, 300).map(({ label }) => [list, label]) : []
  );
  const found = [...inTexts, ...inFields, ...inLists].flatMap(
    ([element, words]) => placeholdersIn(words).filter(({ kind }) => kind === "value" || !element.matches("input:not([type=submit])")).map(({ kind, text }) => ({ kind, text, element }))
  );
  return found.slice(0, 50).map((one) => ({ ...one, element: pageElement(one.element) }));
}

// src/audits/security.ts
var securityAudit = {
  id: "security",
  evidence: "network",
  judge: ({ network, cookies }) => securityDefects(network, cookies)
};
function headerGaps({ url, headers }) {
  const value = (name) => headerValue(headers, name) ?? "";
  const policy = value("content-security-policy");
  const ancestors = /frame-ancestors\s+([^;,]+)/i.exec(policy)?.[1];
  const unframed = ancestors ? !/(^|\s)(\*|https?:)(\s|$)/.test(ancestors) : /^(deny|sameorigin)\b/i.test(value("x-frame-options"));
  const checks = [
    ["csp", policy.trim() !== "", "Content-Security-Policy header"],
    ["nosniff", /^nosniff\b/i.test(value("x-content-type-options")), "X-Content-Type-Options: nosniff header"],
    ["framing", unframed, "X-Frame-Options or frame-ancestors against framing"],
    [
      "hsts",
      !url.startsWith("https:") || /max-age="?0*[1-9]/i.test(value("strict-transport-security")),
      "Strict-Transport-Security header"
    ]
  ];
  return checks.filter(([, holds]) => !holds).map(([check, , missing]) => ({
    check,
    subject: "response headers",
    missing,
    message: `The response has no ${missing}`
  }));
}
function cookiesSetBy(answers) {
  const cookies = /* @__PURE__ */ new Map();
  for (const { url, headers } of answers) {
    for (const [, line] of headers.filter(([name]) => name.toLowerCase() === "set-cookie")) {
      const [pair = "", ...rest] = line.split(";").map((part) => part.trim());
      const [name, value] = [pair.slice(0, Math.max(0, pair.indexOf("="))), pair.slice(pair.indexOf("=") + 1)];
      const attributes = rest.map((attribute) => attribute.toLowerCase());
      const removed = value === "" || attributes.some((attribute) => /^max-age=(0|-\d+)$|^expires=.*1970/.test(attribute));
      if (removed || /csrf|xsrf/i.test(name)) continue;
      const session = /sess|(^|[^a-z])sid($|[^a-z])|auth|token|jwt|login|remember/i.test(name) || isOpaque(value) && !attributes.some((attribute) => /^(max-age|expires)=/.test(attribute));
      cookies.set(name, { name, attributes, url, https: url.startsWith("https:"), session });
    }
  }
  return [...cookies.values()];
}
var isOpaque = (value) => /^[\w.+/=%-]{16,}$/.test(value) && /\d/.test(value) && !/^(\/|%2f)/i.test(value);
function cookieGaps({ name, attributes, https }) {
  const flags = [
    ["HttpOnly", attributes.includes("httponly")],
    ["SameSite", attributes.some((attribute) => /^samesite=(lax|strict)$/.test(attribute))],
    ["Secure", !https || attributes.includes("secure")]
  ];
  const missing = flags.filter(([, holds]) => !holds).map(([flag]) => flag).join(" or ");
  if (!missing) return [];
  const message = `The cookie "${name}" is not ${missing}`;
  const exposesSession = !attributes.includes("httponly");
  return [{ check: "cookie", subject: `cookie "${name}"`, missing, message, exposesSession }];
}
function securityDefects(network, cookies) {
  const defect = (url, { check, subject, missing, message, exposesSession }) => ({
    rule: "security",
    check,
    url,
    subject,
    message,
    elements: [],
    measured: "absent",
    required: missing,
    cause: `${check} ${subject}`,
    sharedWith: [subject],
    severity: exposesSession ? "major" : "minor"
  });
  const pages = network.filter(({ toApp, topLevel, status = 0, responseHeaders }) => {
    return toApp && topLevel && status >= 200 && status < 300 && /html/.test(headerValue(responseHeaders, "content-type") ?? "");
  });
  return [
    ...pages.flatMap(
      ({ url, responseHeaders: headers }) => headerGaps({ url, headers }).map((gap) => defect(url, gap))
    ),
    ...cookies.filter(({ session }) => session).flatMap((cookie) => cookieGaps(cookie).map((gap) => defect(cookie.url, gap)))
  ];
}

// src/audits/vitals.ts
var vitalsAudit = {
  id: "vitals",
  evidence: "measurements",
  judge: ({ navigations }) => vitalDefects(navigations)
};
var mostLayoutShift = 0.1;
var bounds = [
  { vital: "LCP", type: "ms", limit: 2500 },
  { vital: "CLS", type: "number", limit: mostLayoutShift },
  { vital: "INP", type: "ms", limit: 500 }
];
var poorLayoutShift = 0.25;
var noiseFactor = 2;
function vitalDefects(navigations) {
  return navigations.flatMap(
    ({ url, vitals, slowNetwork }) => bounds.flatMap(({ vital, type, limit }) => {
      const value = vitals[vital] ?? 0;
      if (value <= limit || slowNetwork && type === "ms") return [];
      const [measured, required] = [formatQuantity(value, type), `at most ${formatQuantity(limit, type)}`];
      const severity = vital === "CLS" && value > poorLayoutShift ? "major" : "minor";
      const message = `${vital} of ${routeOf(url)} is ${measured}; ${required} needed`;
      return [
        {
          rule: "vitals",
          check: vital,
          cause: `${vital} ${routeOf(url)}`,
          sharedWith: [vital],
          severity,
          message,
          measured,
          required,
          url,
          subject: "page",
          elements: [],
          ...value < limit * noiseFactor && { mayBeNoise: true }
        }
      ];
    })
  );
}

// src/audits/audits.ts
var chosen = [
  tapTargetsAudit,
  accessibilityAudit,
  consoleAudit,
  requestsAudit,
  overflowAudit,
  imagesAudit,
  vitalsAudit,
  securityAudit,
  layoutAudit,
  keyboardAudit,
  placeholdersAudit,
  exposureAudit,
  secretAudit
];
var auditIds = chosen.map(({ id }) => id);
function defaultAudits(version) {
  return chosen.filter((audit) => ("since" in audit && audit.since || 1) <= version).map(({ id }) => id);
}
var audits = [...chosen, visualAudit, mailPlaceholdersAudit];
var pageAudits = audits.filter((audit) => "inPage" in audit);
var attemptAudits = audits.filter((audit) => "inspect" in audit);
var trafficAudits = audits.filter((audit) => "evidence" in audit);
function isAuditOn(id, turnedOn) {
  return turnedOn.includes(id) || !auditIds.includes(id);
}
function pageDefects(page) {
  return pageAudits.flatMap(({ field, judge }) => page[field] === void 0 ? [] : judge(page[field], page));
}

export {
  accessibilityAudit,
  accessibilityDefects,
  holdsPasswordHash,
  holdsStackTrace,
  isPasswordName,
  fieldsIn,
  passwordsAmong,
  cutOffNow,
  overflowAudit,
  overflowDefects,
  placeholdersIn,
  leakDefect,
  headerGaps,
  cookiesSetBy,
  cookieGaps,
  mostLayoutShift,
  auditIds,
  defaultAudits,
  pageAudits,
  attemptAudits,
  trafficAudits,
  isAuditOn,
  pageDefects
};
