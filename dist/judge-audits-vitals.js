import {
  accessibilityDefects,
  overflowDefects,
  securityDefects,
  tapTargetDefects
} from "./evidence-limits.js";
import {
  consoleDefects,
  grouped,
  inRegion,
  placeOf,
  requestDefects
} from "./judge-audits-console.js";
import {
  formatQuantity
} from "./core-quantity.js";
import {
  severities
} from "./core-result.js";
import {
  pathOf,
  routeOf
} from "./core-page.js";
import {
  count,
  shorten
} from "./core-wording.js";

// src/judge/findings.ts
import { createHash } from "node:crypto";

// src/judge/audits/images.ts
function imageDefects(images, url, device) {
  const folderOf = (image) => routeOf(image.url).replace(/[^/]*$/, "");
  const broken = images.filter(({ loaded }) => !loaded);
  return grouped(broken, (image) => `${image.region} ${image.selector} ${folderOf(image)}`).map(([cause, group]) => {
    const [first] = group;
    const address = shorten(pathOf(first.url), 120);
    const message = `${count(group.length, "image")}${inRegion(first)} did not load: ${address}${group.length > 1 ? " and others" : ""}`;
    const measured = `${group.length} not loaded`;
    return {
      rule: "images",
      check: "broken",
      cause,
      severity: "major",
      message,
      measured,
      required: "every image loads",
      url,
      elements: group,
      device
    };
  });
}

// src/judge/audits/visual.ts
var rules = {
  "small-text": { breaks: (px) => px < 12, measured: ({ value }) => `has ${value} px text`, required: "12 px" },
  "clipped-text": {
    breaks: (px) => px >= 4,
    measured: ({ value }) => `has ${Math.round(value)} px of its text cut off`,
    required: "no cut"
  },
  overlap: {
    breaks: (px) => px >= 8,
    measured: ({ value, other }) => `overlaps ${other?.name} by ${Math.round(value)} px`,
    required: "no overlap"
  },
  "off-screen": {
    breaks: (px) => px >= 4,
    measured: ({ value }) => `reaches ${Math.round(value)} px past the screen`,
    required: "none past it"
  },
  "stretched-image": {
    breaks: (factor) => factor >= 1.1,
    measured: ({ value }) => `is stretched ${value} times`,
    required: "its own proportions"
  }
};
function visualDefects(inspections, url) {
  return inspections.flatMap((inspection) => {
    const { kind, device, element, other, value } = inspection;
    const { breaks, required } = rules[kind];
    if (!breaks(value)) return [];
    const measured = rules[kind].measured(inspection);
    const cause = `${kind} ${placeOf(element, url)} ${[element.selector, other?.selector].sort().join(" ")}`;
    const message = `On a ${device}, ${element.name}${inRegion(element)} ${measured}; ${required} needed`;
    return [
      {
        rule: "visual",
        check: kind,
        cause,
        severity: "minor",
        message,
        measured,
        required,
        url,
        device,
        elements: other ? [element, other] : [element]
      }
    ];
  });
}

// src/judge/audits/vitals.ts
var bounds = [
  { vital: "LCP", type: "ms", limit: 2500 },
  { vital: "CLS", type: "number", limit: 0.1 },
  { vital: "INP", type: "ms", limit: 500 }
];
var poorLayoutShift = 0.25;
function vitalDefects(navigations) {
  return navigations.flatMap(
    ({ url, vitals, slowNetwork }) => bounds.flatMap(({ vital, type, limit }) => {
      const value = vitals[vital] ?? 0;
      if (value <= limit || slowNetwork && type === "ms") return [];
      const [measured, required] = [formatQuantity(value, type), `at most ${formatQuantity(limit, type)}`];
      const severity = vital === "CLS" && value > poorLayoutShift ? "major" : "minor";
      const message = `${vital} of ${routeOf(url)} is ${measured}; ${required} needed`;
      return [
        {
          rule: "vitals",
          check: vital,
          cause: `${vital} ${routeOf(url)}`,
          severity,
          message,
          measured,
          required,
          url,
          subject: "page",
          elements: []
        }
      ];
    })
  );
}

// src/judge/findings.ts
function findingId({ rule, cause }) {
  return `${rule}-${createHash("sha256").update(`${rule} ${cause}`).digest("hex").slice(0, 8)}`;
}
function pageDefects({ url, device, tapTargets, width, violations, images, inspections }) {
  return [
    ...tapTargetDefects(tapTargets ?? [], url),
    ...width ? overflowDefects(width, url) : [],
    ...accessibilityDefects(violations ?? [], url, device),
    ...imageDefects(images ?? [], url, device),
    ...visualDefects(inspections ?? [], url)
  ];
}
function sightingsIn(browser, scenario, measurements) {
  const { pages, console, network, cookies, navigations, files } = browser;
  const seen = (defects, file, page) => defects.map((defect) => ({ defect, scenario, page, files: [file] }));
  return [
    ...pages.flatMap((page) => seen(pageDefects(page), measurements, page)),
    ...seen(consoleDefects(console), files.console),
    ...seen([...requestDefects(network), ...securityDefects(network, cookies)], files.network),
    ...seen(vitalDefects(navigations), measurements)
  ];
}
function measurementsFile(specFolder) {
  return `${specFolder}/ui/observations.md`;
}
function judgeFindings({ specs, settings }, leaveOut) {
  const sightings = specs.flatMap(
    ({ path, folder, scenarios }) => scenarios.flatMap(
      ({ id, attempts }) => attempts.filter((attempt) => !leaveOut.has(attempt)).flatMap(
        ({ browser }) => browser ? sightingsIn(browser, { spec: path, id }, measurementsFile(folder)) : []
      )
    )
  ).filter(({ defect }) => defect.rule === "visual" || settings.audits.includes(defect.rule));
  const ruleFor = ({ defect }) => settings.ignore.find((rule) => ignores(rule, defect));
  const byCause = (list) => grouped(list, ({ defect }) => findingId(defect)).map(([, group]) => group);
  const worstFirst = (a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1);
  return {
    findings: byCause(sightings.filter((sighting) => !ruleFor(sighting))).map(toFinding).sort(worstFirst),
    ignored: byCause(sightings.filter(ruleFor)).map((group) => ({ ...toFinding(group), reason: ruleFor(group[0])?.reason ?? "" })).sort(worstFirst)
  };
}
var rank = ({ severity }) => severities.indexOf(severity);
function ignores({ rule, id, route, element }, defect) {
  const routePattern = route && new RegExp(`^${route.split("*").map(RegExp.escape).join(".*")}$`);
  const selectors = defect.subject ? [defect.subject] : defect.elements.map(({ region, selector, name }) => `${region} ${selector} ${name}`);
  return (rule === void 0 || [defect.rule, defect.check, `${defect.rule}/${defect.check}`].includes(rule)) && (id === void 0 || id === findingId(defect)) && (!routePattern || [routeOf(defect.url), pathOf(defect.url).split("?")[0] ?? ""].some((path) => routePattern.test(path))) && (element === void 0 || selectors.every((selector) => selector.includes(element)));
}
function selectorOf({ region = "", selector = "" } = {}) {
  return region === "" || selector.split(/[ .]/)[0] === region ? selector : `${region} ${selector}`;
}
function toFinding(group) {
  const worse = (a, b) => rank(a.defect) - rank(b.defect) || b.defect.elements.length - a.defect.elements.length;
  const { defect, page, files } = group.toSorted(worse)[0] ?? group[0];
  const { rule, check, severity, message, measured, required, subject, elements } = defect;
  const id = findingId(defect);
  const picture = page?.crops[id] ?? group.map((sighting) => sighting.page?.crops[id]).find(Boolean);
  const outlines = group.flatMap(({ defect: { device, elements: found }, page: where }) => {
    const view = where?.views.find((candidate) => candidate.device === device);
    return view && found.length ? [{ picture: view.picture, device: view.device, boxes: found.slice(0, 50).map(({ box }) => box) }] : [];
  });
  const pictured = page?.views.find(({ device }) => device === defect.device)?.picture;
  return {
    ...{ id, rule, check, severity, message, measured, required },
    element: subject ?? selectorOf(elements[0]),
    routes: [...new Set([defect, ...group.map((sighting) => sighting.defect)].map(({ url }) => routeOf(url)))],
    scenarios: [...new Map(group.map(({ scenario }) => [`${scenario.spec} ${scenario.id}`, scenario])).values()],
    ...picture && { picture },
    outlines,
    delta: null,
    ageDays: null,
    evidence: [picture, pictured, ...files].filter((file) => file !== void 0)
  };
}

export {
  findingId,
  pageDefects,
  measurementsFile,
  judgeFindings
};
