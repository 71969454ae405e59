// src/runtime/exact-values.ts
var isoTime = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,](\d{1,30}))? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
var httpTime = /^\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d GMT$/;
function instantOf(text) {
  const [, day, time = "00:00", fraction = "", zone = "Z"] = isoTime.exec(text) ?? [];
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(3).replace(":", "") || "00"}` : "Z";
  const ms = day ? Date.parse(`${day}T${time}${offset}`) : httpTime.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(ms)) return void 0;
  const scale = fraction.length;
  return { units: BigInt(ms / 1e3) * 10n ** BigInt(scale) + BigInt(fraction), scale };
}
var notATime = (text) => `"${text}" is not a time. Write one such as "2031-05-01T09:00:00Z"`;

export {
  instantOf,
  notATime
};
