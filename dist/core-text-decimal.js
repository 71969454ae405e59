// src/core/text/decimal.ts
function decimalOf(text) {
  const [, whole, fraction = ""] = /^([-+]?\d{1,400})(?:\.(\d{1,400}))?$/.exec(text) ?? [];
  return whole === void 0 ? void 0 : { units: BigInt(whole + fraction), scale: fraction.length };
}
function compareDecimals(a, b) {
  return Number(a.units * 10n ** BigInt(b.scale) - b.units * 10n ** BigInt(a.scale));
}
function printDecimal({ units, scale }) {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, "0");
  const [whole, fraction] = [digits.slice(0, digits.length - scale), digits.slice(digits.length - scale)];
  const shortest = fraction.replace(/0+$/, "");
  return `${units < 0n ? "-" : ""}${whole}${shortest && `.${shortest}`}`;
}

export {
  decimalOf,
  compareDecimals,
  printDecimal
};
