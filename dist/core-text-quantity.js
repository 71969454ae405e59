import {
  formatDuration,
  parseDuration
} from "./core-text-duration.js";

// src/core/text/quantity.ts
var units = {
  ms: { example: "500ms", read: (text) => parseDuration(text) ?? plainNumber(text) },
  px: { example: "44px", read: (text) => plainNumber(text.replace(/px$/i, "")) },
  share: {
    example: "1%",
    read: (text) => text.endsWith("%") ? (plainNumber(text.slice(0, -1)) ?? NaN) / 100 : plainNumber(text)
  },
  number: { example: "200", read: (text) => plainNumber(text.replace(/\/s$/, "")) },
  decimal: { example: "1509.53", read: plainNumber },
  count: { example: "1", read: plainNumber }
};
function plainNumber(text) {
  return /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : void 0;
}
function quantityExample(type) {
  return units[type]?.example;
}
function parseQuantity(text, type) {
  const amount = units[type]?.read(text.trim());
  return Number.isNaN(amount) ? void 0 : amount;
}
function formatQuantity(amount, type) {
  const rounded = (value, places) => String(Number(value.toFixed(places)));
  if (type === "ms") return amount < 1e4 ? `${rounded(amount, amount < 10 ? 1 : 0)}ms` : formatDuration(amount);
  if (type === "share") return `${rounded(amount * 100, 3)}%`;
  return type === "px" ? `${rounded(amount, 2)}px` : rounded(amount, 4);
}

export {
  plainNumber,
  quantityExample,
  parseQuantity,
  formatQuantity
};
