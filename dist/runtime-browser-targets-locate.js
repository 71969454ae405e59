import {
  inTime
} from "./core-system-waiting.js";

// src/runtime/browser/targets/test-id.ts
var usualTestId = "data-testid";
var attributes = /* @__PURE__ */ new WeakMap();
function useTestId(context, attribute) {
  attributes.set(context, attribute);
}
var testIdOf = (page) => attributes.get(page.context()) ?? usualTestId;

// src/runtime/browser/targets/locate.ts
var fieldRoles = [
  "textbox",
  "searchbox",
  "combobox",
  "listbox",
  "checkbox",
  "radio",
  "switch",
  "spinbutton",
  "slider"
];
var buttonRoles = [
  "button",
  "link",
  "tab",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "treeitem"
];
var fields = `input:not([type=submit], [type=button], [type=reset], [type=image]), textarea, select, [contenteditable], ${fieldRoles.map((role) => `[role=${role}]`)}`;
var regExp = ({ source, flags }) => new RegExp(source, flags);
var engine = (query) => `proofgate=${encodeURIComponent(JSON.stringify(query)).replaceAll("'", "%27")}`;
var cssString = (text) => `"${text.replace(/["\\\n]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;
var testIdSelector = (page, value) => `[${testIdOf(page)}=${cssString(value)}]`;
function candidates(page, scope, query, muted) {
  switch (query.by) {
    case "playwright":
      return query.locator;
    case "css":
      return scope.locator(`css=${query.value}`);
    case "testid":
      return scope.locator(`css=${testIdSelector(page, query.value)}`);
    case "labelled":
      return scope.getByRole("group", { name: regExp(query.name) }).or(scope.getByLabel(regExp(query.name)));
    case "text":
      return scope.locator(engine({ keep: "text", source: query.name.source, flags: query.name.flags }));
    case "role": {
      const withRole = (includeHidden) => scope.getByRole(query.role, { name: query.name && regExp(query.name), includeHidden });
      if (!muted) return withRole(false);
      return withRole(true).locator(engine({ keep: "matching", selector: "[aria-hidden=true], [aria-hidden=true] *" })).or(withRole(false));
    }
    default: {
      const name = regExp(query.name);
      const labelled = scope.getByLabel(name).or(scope.getByPlaceholder(name));
      const roles = query.by === "field" ? fieldRoles : [...buttonRoles, ...fieldRoles];
      return roles.reduce(
        (found, role) => found.or(scope.getByRole(role, { name })),
        labelled.locator(engine({ keep: "matching", selector: fields }))
      );
    }
  }
}
var handedOver = (handle, token) => handle.locator(engine({ keep: "handed", token }));
async function locate(page, locator) {
  const { inside, frame } = locator;
  const scope = inside ? (await locate(page, inside))?.handle : frame === void 0 ? page : await frameNamed(page, frame);
  return scope && locateIn(page, scope, locator, 0);
}
async function locateIn(page, scope, locator, depth) {
  const match = await locateOutsideFrames(page, scope, locator);
  const isNamed = locator.queries.some((query) => query.by === "testid" || "name" in query);
  if (match || !isNamed || locator.ordinal !== void 0 || locator.near || depth === 3 || page.frames().length === 1)
    return match;
  for (const frame of await visibleFrames(scope)) {
    const found = await inTime(locateIn(page, frame, locator, depth + 1), 1e3, () => void 0);
    if (found) return found;
  }
  return void 0;
}
async function visibleFrames(scope) {
  const frames = await scope.locator("iframe, frame").locator(engine({ keep: "visible" })).all();
  return frames.slice(0, 10).map((frame) => frame.contentFrame());
}
var withinReach = (handle) => handle.locator(engine({ keep: "reachable" }));
function soughtBy(page, { queries, containing }) {
  const query = queries.at(-1);
  if (query?.by === "testid") return { selector: testIdSelector(page, query.value) };
  if (query?.by === "css") return { selector: query.value };
  const name = (query && "name" in query ? query.name : void 0) ?? containing;
  if (name) return { source: name.source, flags: name.flags };
  return { selector: query?.by === "role" ? `[role=${query.role}]` : ":not(*)" };
}
async function nearestTo(page, matches, near) {
  const anchors = await (await locate(page, near))?.handle.elementHandles() ?? [];
  const [first, ...others] = await matches.evaluateAll(
    (elements, beside) => __proofgate.onElements.nearest(elements, beside),
    anchors
  );
  await Promise.all(anchors.map((anchor) => anchor.dispose()));
  return first === void 0 ? void 0 : others.reduce((all, index) => all.or(matches.nth(index)), matches.nth(first));
}
async function locateOutsideFrames(page, outer, locator) {
  const { containing, includeHidden, ordinal, near } = locator;
  const scope = near?.frame === void 0 ? outer : await frameNamed(page, near.frame);
  if (!scope) return void 0;
  const tiers = [
    ...locator.queries.map((query) => ({ query, muted: false })),
    ...locator.queries.filter(({ by }) => by === "role").map((query) => ({ query, muted: true }))
  ];
  for (const { query, muted } of tiers) {
    let handle = candidates(page, scope, query, muted);
    if (!includeHidden && query.by !== "text") handle = handle.locator(engine({ keep: "visible" }));
    if (containing)
      handle = handle.locator(engine({ keep: "containing", source: containing.source, flags: containing.flags }));
    if (near) {
      const nearest = await nearestTo(page, handle, near);
      if (!nearest) continue;
      handle = nearest;
    }
    const count = await handle.count();
    if (count === 0) continue;
    const partial = "name" in query && query.name?.partial === true;
    if (ordinal === void 0) return { handle, partial };
    if (ordinal === "last") return { handle: handle.last(), partial };
    return ordinal <= count ? { handle: handle.nth(ordinal - 1), partial } : void 0;
  }
  return void 0;
}
async function frameNamed(page, title) {
  const selector = ["title", "name", "aria-label"].map((attribute) => `iframe[${attribute}=${cssString(title)} i]`).join(", ");
  const frames = page.locator(selector).locator(engine({ keep: "visible" }));
  return await frames.count() > 0 ? frames.first().contentFrame() : void 0;
}

export {
  useTestId,
  testIdOf,
  handedOver,
  locate,
  visibleFrames,
  withinReach,
  soughtBy,
  frameNamed
};
