import {
  asText,
  jsonText,
  parseJson
} from "./core-json.js";

// src/steps/template.ts
var noVariables = () => ({ json: "", typed: false });
function templateParts(template) {
  return template.split(/(\\\$\{|\$\{[^{}\n]*\})/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part === "\\${") return "${";
    const name = part.slice(2, -1).trim();
    return { name: name.replace(/:raw$/, ""), raw: name.endsWith(":raw"), source: part };
  }).filter((part) => part !== "");
}
function references(template) {
  return templateParts(template).filter((part) => typeof part !== "string");
}
function textsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return "template" in value ? [value] : Object.values(value).flatMap(textsIn);
}
function mapLiterals(template, change) {
  return templateParts(template).map((part) => typeof part === "string" ? change(part) : part.source).join("");
}
function fill(template, lookup, write) {
  return templateParts(template).map((part, index) => typeof part === "string" ? part : write(asText(lookup(part.name).json), part, index)).join("");
}
var encode = (text) => encodeURIComponent(text.toWellFormed());
function fillText(template, lookup) {
  return fill(template, lookup, (text) => text);
}
function fillPath(template, lookup) {
  return fill(template, lookup, (text, { raw }, index) => raw || index === 0 ? text : encode(text));
}
function fillForm(template, lookup) {
  const filled = fill(template, lookup, (text, { raw }) => raw ? text : encode(text));
  return filled.replace(/[^!-~]+/g, encode);
}
function fillPattern(template, lookup) {
  return fill(template, lookup, (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("-", "\\x2d"));
}
function fillSelector(template, lookup) {
  return fill(
    template,
    lookup,
    (text) => text.replace(/[^\w\u0080-\uffff-]/g, (char) => `\\${char.charCodeAt(0).toString(16).padStart(6, "0")} `)
  );
}
function openQuote(code, open, escapesIn) {
  for (let at = 0; at < code.length; at++) {
    const char = code.charAt(at);
    if (char === "\\" && escapesIn.includes(open)) at++;
    else if (char === open) open = "";
    else if (!open && (char === '"' || char === "'")) open = char;
  }
  return open;
}
function fillJson(template, lookup) {
  let open = "";
  const write = (part) => {
    if (typeof part === "string") {
      open = openQuote(part, open, `"'`);
      return part;
    }
    const { json, typed } = lookup(part.name);
    if (!open) return jsonText(typed ? json : scalarIn(asText(json))?.[0] ?? json);
    const escaped = JSON.stringify(asText(json)).slice(1, -1);
    return open === '"' ? escaped : escaped.replaceAll('\\"', '"').replaceAll("'", "\\'");
  };
  return templateParts(template).map(write).join("");
}
function scalarIn(text) {
  if (!/^(-?(0|[1-9]\d*)(\.\d+)?|true|false|null)$/.test(text)) return void 0;
  const json = parseJson(text);
  return typeof json === "number" && Math.abs(json) > Number.MAX_SAFE_INTEGER ? void 0 : [json];
}
function fillValue(template, lookup) {
  const [only, ...rest] = templateParts(template);
  if (typeof only === "object" && rest.length === 0) return lookup(only.name);
  return { json: fillText(template, lookup), typed: false };
}
function fillOperand({ template, style }, lookup) {
  const { json, typed } = fillValue(template, lookup);
  const text = asText(json);
  if (typed) return { text, json: style === "bare" || json === text ? [json] : [json, text] };
  if (style === "quoted") return { text, json: [text] };
  if (style === "code") return { text, json: [text, ...structureIn(fillJson(template, lookup))] };
  const scalar = scalarIn(text) ?? [];
  return { text, json: references(template).length || !scalar.length ? [...scalar, text] : scalar };
}
function structureIn(code) {
  try {
    return /^\s*[{["]/.test(code) ? [parseJson(code)] : [];
  } catch {
    return [];
  }
}

export {
  noVariables,
  templateParts,
  references,
  textsIn,
  mapLiterals,
  fillText,
  fillPath,
  fillForm,
  fillPattern,
  fillSelector,
  fillJson,
  fillValue,
  fillOperand
};
