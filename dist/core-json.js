// src/core/json.ts
function isBigInteger(value) {
  return typeof value === "object" && value !== null && typeof value.$integer === "string";
}
function jsonText(value) {
  return JSON.stringify(value).replace(/\{"\$integer":"(-?\d+)"\}/g, "$1");
}
function asText(value) {
  return typeof value === "string" ? value : jsonText(value);
}
var stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|[\w.+-]+/g;
function replaceBigIntegers(code, write) {
  if (!/\d{16}/.test(code)) return code;
  const isBig = (token) => /^-?[1-9]\d{15,}$/.test(token) && !Number.isSafeInteger(Number(token));
  return code.replace(stringOrNumber, (token) => isBig(token) ? write(token) : token);
}
function parseJson(text) {
  return JSON.parse(replaceBigIntegers(text, (digits) => JSON.stringify({ $integer: digits })));
}

export {
  isBigInteger,
  jsonText,
  asText,
  replaceBigIntegers,
  parseJson
};
