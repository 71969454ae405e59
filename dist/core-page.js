import {
  headerValue
} from "./core-observation.js";

// src/core/page.ts
var vitalNames = ["load time", "TTFB", "FCP", "LCP", "CLS", "INP"];
function isStream({ type, open, longPoll, responseHeaders }) {
  if (longPoll) return true;
  const header = (name) => headerValue(responseHeaders, name) ?? "";
  const isUnread = open && type === "fetch" && header("cache-control").includes("no-store");
  return isUnread || /eventsource|media/.test(type) || /event-stream|mixed-replace|ndjson/.test(header("content-type"));
}
function isAppCall({ toApp, type }) {
  return toApp && (type === "fetch" || type === "xhr");
}
function routeOf(url) {
  const address = URL.parse(url);
  if (!address) return url;
  const isId = (part) => /^\d+$|^\[redacted/.test(part) || /\d/.test(part) && /[a-z0-9]{8}/i.test(part);
  const hashRoute = address.hash.startsWith("#/") ? address.hash.split("?")[0] : "";
  return (address.pathname + hashRoute).split("/").map((part) => isId(part) ? ":id" : part).join("/");
}
function pathOf(url) {
  const address = URL.parse(url);
  return address?.protocol.startsWith("http") ? address.pathname + address.search + address.hash : url;
}

export {
  vitalNames,
  isStream,
  isAppCall,
  routeOf,
  pathOf
};
