import {
  routeOf
} from "./core-page.js";

// src/audits/defect.ts
function placeOf({ region }, url) {
  return ["header", "nav", "footer"].includes(region) ? region : `${region} ${routeOf(url)}`;
}
function componentOf({ selector }) {
  return /\.[^. ]+/.exec(selector.split(" > ").at(-1) ?? "")?.[0] ?? selector;
}
function inRegion({ region }) {
  return region ? ` in ${region}` : "";
}
function grouped(items, causeOf) {
  return [...Map.groupBy(items, causeOf)];
}

export {
  placeOf,
  componentOf,
  inRegion,
  grouped
};
