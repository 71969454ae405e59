import {
  routeOf
} from "./core-page.js";

// src/judge/findings/routes.ts
var learned = ":key";
function patternFor(route, patterns = []) {
  const parts = route.split("/");
  const fits = (pattern) => {
    const wanted = pattern.split("/");
    return wanted.length === parts.length && wanted.every((part, at) => part === parts[at] || part.startsWith(":") && parts[at]);
  };
  return patterns.find(fits) ?? route;
}
function knownRoutes(configured, baseline) {
  const remembered = [...new Set(baseline?.findings.flatMap(({ routes }) => routes))];
  return [
    ...configured,
    ...withExceptions(
      remembered.filter((route) => route.includes(learned)),
      remembered
    )
  ];
}
function withExceptions(patterns, plain) {
  return [...plain.filter((route) => !route.includes(":") && patternFor(route, patterns) !== route), ...patterns];
}
function routesIn({ pages, network }) {
  return new Set([...pages, ...network.filter(({ toApp }) => toApp)].map(({ url }) => routeOf(url)));
}
function routesThatDiffer(first, second) {
  const [own, others] = [routesIn(first), routesIn(second)];
  const unmatched = [...others].filter((route) => !own.has(route)).map((route) => route.split("/"));
  const patterns = [...own].filter((route) => !others.has(route)).flatMap((route) => {
    const parts = route.split("/");
    const shared = (other) => other.filter((part, at) => part === parts[at]).length;
    const [twin] = unmatched.filter(({ length }) => length === parts.length).sort((a, b) => shared(b) - shared(a));
    if (!twin || shared(twin) < Math.min(2, parts.length - 1)) return [];
    return parts.map((part, at) => part === twin[at] ? part : learned).join("/");
  });
  return withExceptions(
    [...new Set(patterns)],
    [...own].filter((route) => others.has(route))
  );
}
function looksGenerated(part) {
  return !part.includes(".") && /[a-z][A-Z].*[A-Z]|[A-Z]{2}.*[a-z]|[a-z][A-Z].{0,2}$|\d[a-z]|^[a-z]+(-[a-z]+){2}$/.test(part);
}

// src/judge/findings/seen.ts
import { hash } from "node:crypto";
var digestOf = (selector) => hash("sha256", selector).slice(0, 6);
function seenDigest(selectors) {
  return selectors.map(digestOf).join(" ");
}
function wasSeen(element, seen = "") {
  return [element, element.replace(/^\w+ (?!>)/, "")].some((selector) => seen.includes(digestOf(selector)));
}

export {
  patternFor,
  knownRoutes,
  routesThatDiffer,
  looksGenerated,
  seenDigest,
  wasSeen
};
