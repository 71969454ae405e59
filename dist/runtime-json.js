import {
  inPatternTime
} from "./core-text-pattern-match.js";
import {
  replaceBigIntegers
} from "./core-json.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/runtime/json.ts
import { compile, query } from "./vendor/json-p3.js";
function standIns(texts) {
  const found = /* @__PURE__ */ new Set();
  for (const text of texts) {
    replaceBigIntegers(text, (digits) => {
      found.add(digits);
      return "";
    });
  }
  const doubles = /* @__PURE__ */ new Map();
  let previous = -Infinity;
  for (const digits of [...found].sort((a, b) => Number(BigInt(a) - BigInt(b)))) {
    const nearest = Number(digits);
    previous = nearest > previous ? nearest : previous + Math.abs(previous) * Number.EPSILON;
    doubles.set(digits, previous);
  }
  return doubles;
}
function selectJson(text, path) {
  const doubles = standIns([text, path]);
  const rounded = (code) => replaceBigIntegers(code, (digits) => String(doubles.get(digits)));
  let document;
  try {
    document = JSON.parse(rounded(text));
  } catch {
    return void 0;
  }
  const select = () => query(rounded(path), document).values();
  const selected = /\?|\.\./.test(path) ? inPatternTime(path, select, text.length / 1e3) : select();
  if (doubles.size === 0) return selected;
  const integers = new Map([...doubles].map(([digits, double]) => [double, { $integer: digits }]));
  return JSON.parse(JSON.stringify(selected), (_, value) => integers.get(value) ?? value);
}
function countJson(values, path) {
  const [only] = values;
  const endsInName = /(\.[^.[\]*]+|\[\s*('[^']*'|"[^"]*")\s*\])\s*$/.test(path);
  if (values.length !== 1 || !(endsInName || compile(path).singularQuery())) return values.length;
  if (Array.isArray(only)) return only.length;
  return ["null", "{}"].includes(JSON.stringify(only)) ? 0 : 1;
}
export {
  countJson,
  selectJson
};
