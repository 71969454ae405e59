import {
  describeLocator
} from "./steps-locator.js";
import {
  locate
} from "./runtime-browser-targets-locate.js";
import "./steps-literals.js";
import {
  noVariables,
  textsIn
} from "./steps-template.js";
import "./core-json.js";
import "./core-text-wording.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/runtime/browser/targets/plain-locator.ts
var byRoles = (...names) => names.map((role) => ({ by: "role", role }));
var fieldWays = [{ by: "label" }, { by: "placeholder" }, ...byRoles("textbox", "combobox", "checkbox")];
function waysFor(target) {
  if (target.by === "role") return byRoles(target.role);
  if (target.by === "field") return fieldWays;
  if (target.by === "text") return [{ by: "text" }];
  return target.by === "name" ? [...byRoles("button", "link", "tab", "menuitem"), ...fieldWays, { by: "text" }] : [];
}
function handleFor(page, target, { by, role, inside }) {
  const scope = target.inside && inside ? handleFor(page, target.inside, inside) : page;
  const text = target.value?.template;
  const ways = {
    role: () => scope.getByRole(role, { name: text, exact: true }),
    label: () => scope.getByLabel(text ?? "", { exact: true }),
    placeholder: () => scope.getByPlaceholder(text ?? "", { exact: true }),
    text: () => scope.getByText(text ?? "", { exact: true })
  };
  return ways[by]();
}
function candidates(target) {
  const hasVariables = textsIn(target).some(({ template }) => template.includes("${"));
  if (target.frame || target.ordinal || target.containing || target.near || hasVariables) return [];
  const scopes = target.inside ? candidates(target.inside) : [void 0];
  return scopes.flatMap((inside) => waysFor(target).map((way) => ({ ...way, ...inside && { inside } }))).slice(0, 24);
}
async function plainLocator({ page }, target, use) {
  const found = async (one) => (await locate(page, describeLocator(one, use, noVariables)))?.handle;
  const ways = candidates(target);
  const match = ways.length > 0 ? await found(target) : void 0;
  if (!match) return void 0;
  const count = await match.count();
  for (const way of ways) {
    const locator = () => handleFor(page, target, way);
    const handle = await found({ by: "playwright", value: { template: "", style: "bare" }, locator });
    if (handle && await handle.count() === count && await handle.and(match).count() === count) return way;
  }
  return void 0;
}
export {
  plainLocator
};
