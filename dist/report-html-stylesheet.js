import {
  judgeRun,
  seal
} from "./judge-verdict.js";
import {
  observationLines
} from "./evidence-transcript.js";
import {
  measurementsFile,
  unmerged
} from "./runtime-compare.js";
import {
  allSteps,
  judgingRules
} from "./judge-scenario.js";
import {
  proofFiles
} from "./evidence-layout.js";
import {
  isSuiteKey
} from "./core-suite.js";
import {
  blockedSection,
  blockers,
  changes,
  classOf,
  comparisonLine,
  countsOf,
  coverageTable,
  deltaLine,
  diffLines,
  failedScenarios,
  failedTests,
  failureNote,
  failuresFirst,
  findingTable,
  fullChanges,
  headline,
  isSuitesAlone,
  knownGroups,
  leadingFindings,
  mergeAdvice,
  notExecutedList,
  nothingLeftOut,
  planSection,
  pressingFindings,
  quarantineLine,
  renderDiffFile,
  repairSection,
  scenarioTable,
  statusOf,
  suiteSection,
  testsPassed
} from "./report-markdown-sections.js";
import {
  causeGroups,
  causeSection,
  placesOf
} from "./report-causes.js";
import {
  diffFile
} from "./core-change.js";
import {
  failedStep
} from "./core-result.js";
import {
  bindingsOf,
  planGroups,
  planOf,
  planSources,
  repairCaveat,
  repairOutcome,
  runsOf,
  usageLine
} from "./report-model-work.js";
import {
  block,
  code,
  link,
  paragraphs,
  table,
  text
} from "./report-markdown-text.js";
import {
  pageAudits
} from "./page-sweep-survey.js";
import {
  pageErrors
} from "./audits-console.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  formatQuantity
} from "./core-text-quantity.js";
import {
  pathOf,
  vitalNames
} from "./core-page.js";
import {
  devices
} from "./core-device.js";
import {
  jsonText
} from "./core-json.js";
import {
  count,
  excerpt,
  listOf,
  printable,
  shorten
} from "./core-text-wording.js";
import {
  BlockedError,
  cancellation,
  formatPlace
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/flows/shared/proof.ts
import fs from "node:fs";
import path from "node:path";

// src/report/html.ts
import { createHash as createHash2 } from "node:crypto";

// src/report/html/behaviour.ts
var behaviour = `
const isShown = (element) => !element.closest('details:not([open])');
const awake = new WeakSet();
const chosen = new WeakMap();

function seek(video, step) {
  const move = () => { video.currentTime = Number(chosen.get(video).dataset.seek); };
  chosen.set(video, step);
  video.pause();
  markStep(video, step);
  if (video.readyState > 0) move();
  else video.addEventListener('loadedmetadata', move, { once: true });
}

function markStep(video, step) {
  video.closest('.timeline').querySelector('[aria-current]')?.removeAttribute('aria-current');
  step?.setAttribute('aria-current', 'step');
}

function followVideo(video) {
  const step = chosen.get(video);
  // Quick steps share a moment, so the one that was chosen keeps its mark.
  if (step && Math.abs(Math.min(step.dataset.seek, video.duration) - video.currentTime) < 0.002) return;
  const steps = [...video.closest('.timeline').querySelectorAll('[data-start]')];
  markStep(video, steps.findLast(({ dataset }) => dataset.start <= video.currentTime));
}

// Nothing is copied or decoded until it is shown, which keeps a long report quick.
function wake(root) {
  for (const media of root.querySelectorAll('img, video')) {
    if (awake.has(media) || !isShown(media)) continue;
    awake.add(media);
    if (media.dataset.same) media.src = document.getElementById(media.dataset.same).getAttribute('src');
    if (media instanceof HTMLVideoElement) cue(media);
    else if (media.closest('.frame')) scrollToOutline(media.closest('.frame'));
  }
}

function cue(video) {
  const timeline = video.closest('.timeline');
  const last = (selector) => [...timeline.querySelectorAll(selector)].at(-1);
  const step = last('.failed > [data-seek]') ?? last('[data-seek]');
  video.preload = 'auto';
  video.load();
  video.addEventListener('timeupdate', () => followVideo(video));
  if (step) seek(video, step);
}

function scrollToOutline(frame) {
  const boxes = [...frame.querySelectorAll('.outlines rect')].map((outline) => outline.getBoundingClientRect());
  const view = frame.getBoundingClientRect();
  if (boxes.every(({ bottom }) => bottom <= view.bottom)) return;
  frame.scrollTop += Math.min(...boxes.map(({ top }) => top)) - view.top - view.height / 3;
}

function enlarge(button) {
  const dialog = document.getElementById('enlarged');
  const canvas = button.firstElementChild.cloneNode(true);
  canvas.querySelector('img').removeAttribute('id');
  dialog.querySelector('.stage').replaceChildren(canvas);
  dialog.showModal();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  for (let fold = target.closest('details'); fold; fold = fold.parentElement.closest('details')) {
    fold.open = true;
    fold.hidden = false;
  }
  wake(document);
  target.scrollIntoView();
}

document.addEventListener('toggle', ({ target }) => wake(target), true);

document.addEventListener('click', ({ target }) => {
  const [step, picture, link] = ['[data-seek]', '.enlarge', 'a[href^="#"]'].map((kind) => target.closest(kind));
  if (step) {
    const video = step.closest('.timeline').querySelector('video');
    seek(video, step);
    video.scrollIntoView({ block: 'nearest' });
  }
  if (picture) enlarge(picture);
  if (link) reveal(link.hash);
  if (target instanceof HTMLDialogElement) target.close();
});

document.addEventListener('input', ({ target }) => {
  const words = target.value.toLowerCase().split(' ').filter(Boolean);
  const section = target.closest('section');
  const scenarios = [...section.querySelectorAll('.scenario')];
  for (const scenario of scenarios) {
    const summary = scenario.firstElementChild.textContent.toLowerCase();
    scenario.hidden = !words.every((word) => summary.includes(word));
  }
  const matching = scenarios.filter(({ hidden }) => !hidden).length;
  section.querySelector('output').value = words.length ? matching + ' of ' + scenarios.length : '';
});

addEventListener('hashchange', () => reveal(location.hash));
wake(document);
if (location.hash) reveal(location.hash);
`;

// src/report/html/markup.ts
var Markup = class {
  #pieces;
  constructor(pieces) {
    this.#pieces = pieces;
  }
  /** In one string, a page with its pictures would take several times its size in memory to write. */
  get pieces() {
    return this.#pieces;
  }
};
function html(literals, ...values) {
  const pieces = [];
  for (const [index, literal] of literals.entries()) {
    append(pieces, literal);
    print(pieces, values[index]);
  }
  return new Markup(pieces);
}
function trusted(text2) {
  return new Markup([text2]);
}
function joined(items, separator) {
  return html`${items.filter(Boolean).map((item, index) => [index > 0 && separator, item])}`;
}
var entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
var escaped = (text2) => printable(text2).replace(/[&<>"]/g, (character) => entities[character] ?? "");
function print(pieces, content) {
  if (content instanceof Markup) for (const piece of content.pieces) append(pieces, piece);
  else if (Array.isArray(content)) for (const item of content) print(pieces, item);
  else if (content !== false && content !== null && content !== void 0) append(pieces, escaped(String(content)));
}
var pieceLength = 16384;
function append(pieces, text2) {
  const last = pieces.at(-1);
  if (last !== void 0 && last.length + text2.length <= pieceLength) pieces[pieces.length - 1] = last + text2;
  else pieces.push(text2);
}

// src/report/html/elements.ts
var tones = {
  pass: "good",
  proven: "good",
  fail: "bad",
  failed: "bad",
  flaky: "bad",
  blocker: "bad",
  critical: "bad",
  major: "bad",
  "pass-with-risks": "warn",
  blocked: "warn",
  partial: "warn",
  "not-verified": "warn",
  manual: "warn",
  minor: "warn",
  trivial: "quiet",
  skipped: "quiet",
  REGRESSED: "bad",
  NEW: "bad",
  STILL_OPEN: "quiet",
  RESOLVED: "good"
};
function badge(standing) {
  return html`<span class="badge ${tones[standing]}">${standing.replace(/[-_]/g, " ").toLowerCase()}</span>`;
}
function section(id, title, content) {
  return html`<section id="${id}"><h2>${title}</h2>${content}</section>`;
}
function fold(summary, content) {
  return html`<details class="fold"><summary>${summary}</summary>${content}</details>`;
}
function dotted(...items) {
  return joined(items, " \xB7 ");
}
function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return html`${given.length > 0 && html`<dl>${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`}`;
}
var longestBlock = 2e4;
function block2(text2) {
  if (text2.trim() === "") return false;
  const isLong = text2.length > 600 || text2.split("\n").length > 14;
  return html`<pre${isLong && html` class="long" tabindex="0"`}><code>${excerpt(text2.trimEnd(), longestBlock)}</code></pre>`;
}
function table2(label, head, rows) {
  return html`<div class="table" tabindex="0" role="group" aria-label="${label}"><table>
<thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>`;
}
var mostLinks = 8;
function links(items) {
  if (items.length === 0) return false;
  const row = (some) => html`<ul class="links">${some.map((item) => html`<li>${item}</li>`)}</ul>`;
  if (items.length <= mostLinks + 1) return row(items);
  return html`${row(items.slice(0, mostLinks))}${fold(`${items.length - mostLinks} more`, row(items.slice(mostLinks)))}`;
}
function fileLink(path2, label = path2.split("/").slice(-2).join("/")) {
  const address = path2.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return html`<a class="file" href="./${address}" title="${path2}">${label}</a>`;
}
function fileLinks(paths) {
  return links([...new Set(paths)].flatMap((path2) => path2 ? fileLink(path2) : []));
}
function specText(text2) {
  return html`${text2.split(/(?<!`)`([^`]+)`(?!`)/).map((part, index) => index % 2 ? html`<code>${part}</code>` : part)}`;
}
function formatBytes(bytes) {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${Number((bytes / 1e3).toFixed(1))} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}

// src/report/html/causes.ts
function causesSection({ causes }) {
  const entries = causeGroups(causes).map(
    ({ subjects, cause: cause2 }) => html`<article class="change">
<h3><span>${subjects}</span></h3>
${facts([
      ["Lines", cause2.hunks.length > 0 && html`<code>${placesOf(cause2)}</code>`],
      ["Since", cause2.commit && html`<code>${cause2.commit.slice(0, 7)}</code>`]
    ])}
<p class="meta">${cause2.note}</p>
</article>`
  );
  return entries.length > 0 && section("causes", "Why it failed", html`<div class="list">${entries}</div>`);
}

// src/report/html/media.ts
import { createHash } from "node:crypto";
import { extname } from "node:path";
var mediaBudget = 4e7;
var mediaTypes = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".webp": "image/webp",
  ".webm": "video/webm"
};
var blank = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==";
var Media = class {
  #embedded = /* @__PURE__ */ new Map();
  /** The sizes of those that did not fit, by path. */
  leftOut = /* @__PURE__ */ new Map();
  /** `paths` are in the order in which they deserve the room. */
  constructor(paths, readFile) {
    const byDigest = /* @__PURE__ */ new Map();
    let room = mediaBudget;
    for (const path2 of new Set(paths)) {
      const type = mediaTypes[extname(path2)];
      const content = type && readFile(path2);
      if (!type || !content || content.length === 0) continue;
      const digest = createHash("sha256").update(content).digest("hex");
      const size = Math.ceil(content.length / 3) * 4;
      if (!byDigest.has(digest) && size <= room) {
        room -= size;
        byDigest.set(digest, { id: `media-${byDigest.size + 1}`, type, content, written: false });
      }
      const embedded = byDigest.get(digest);
      if (embedded) this.#embedded.set(path2, embedded);
      else this.leftOut.set(path2, content.length);
    }
  }
  has(path2) {
    return this.#embedded.has(path2);
  }
  /** `size` is in CSS pixels, and `overlay` is laid over the whole picture. */
  picture(path2, alt, size, overlay) {
    const embedded = this.#embedded.get(path2);
    if (!embedded) return this.#absent(path2, "picture");
    const dimensions = size && html` width="${Math.round(size.width)}" height="${Math.round(size.height)}"`;
    const image = html`<img alt="${alt}"${dimensions} ${embedded.written && html`src="${blank}" `}${source(embedded)}>`;
    return html`<div class="frame"><button type="button" class="enlarge" title="Enlarge"><span class="canvas">${image}${overlay}</span></button></div>`;
  }
  video(path2, label) {
    const embedded = this.#embedded.get(path2);
    if (!embedded) return this.#absent(path2, "video");
    return html`<video controls muted playsinline preload="none" aria-label="${label}" ${source(embedded)}></video>`;
  }
  #absent(path2, noun) {
    const bytes = this.leftOut.get(path2);
    const why = bytes === void 0 ? "could not be read from the proof" : `(${formatBytes(bytes)}) did not fit in this page`;
    return html`<div class="absent"><p>This ${noun} ${why}.</p>${fileLink(path2)}</div>`;
  }
};
function source(embedded) {
  const { id, type, content, written } = embedded;
  if (written) return html`data-same="${id}"`;
  embedded.written = true;
  return html`id="${id}" src="data:${type};base64,${trusted(content.toString("base64"))}"`;
}

// src/report/html/report.ts
var failing = ["fail", "flaky", "blocked"];
var remaining = ["not-verified", "partial", "skipped", "pass"];
function prepareReport(result, readFile) {
  const having = (verdict) => result.scenarios.filter((scenario) => scenario.verdict === verdict);
  const [failures, others] = [failing.flatMap(having), remaining.flatMap(having)];
  const outlined2 = result.findings.flatMap((finding) => finding.outlines.map((outline) => ({ finding, ...outline })));
  const retries = (scenarios) => scenarios.flatMap(({ attempts }) => attempts);
  const crops = (findings) => findings.flatMap(({ picture }) => picture ?? []);
  const byImportance = [
    ...mediaOf(failures),
    ...result.changes.flatMap(({ pictures }) => pictures ? [pictures.before.picture, pictures.after.picture] : []),
    ...crops(result.findings),
    ...result.findings.flatMap((finding) => mainOutline(finding)?.picture ?? []),
    ...mediaOf(retries(failures)),
    ...outlined2.map(({ picture }) => picture),
    ...mediaOf([...others, ...retries(others)]),
    ...crops([...unmerged(result.findings), ...unmerged(result.ignored)])
  ];
  const outlines = Map.groupBy(outlined2, ({ picture }) => picture);
  const views = new Map(
    viewsOf([...result.scenarios, ...retries(result.scenarios)]).map((view) => [view.picture, view])
  );
  return { result, media: new Media(byImportance, readFile), failures, others, views, outlines };
}
function mediaOf(attempts) {
  const exhibits = attempts.flatMap(({ steps }) => allSteps(steps)).flatMap((step2) => step2.exhibits);
  return [
    ...exhibits.flatMap((exhibit2) => exhibit2.kind === "picture" ? exhibit2.path : []),
    ...attempts.flatMap(({ browser }) => browser?.files.video ?? []),
    ...viewsOf(attempts).map(({ picture }) => picture)
  ];
}
function viewsOf(attempts) {
  return attempts.flatMap(({ browser }) => browser?.pages ?? []).flatMap(({ views }) => views);
}
function mainOutline({ outlines, evidence }) {
  return outlines.find(({ picture }) => evidence.includes(picture)) ?? outlines[0];
}
function anchor(kind, ...names) {
  const safe = (name) => name.replace(/[^a-z0-9./-]/gi, (character) => `_${character.charCodeAt(0)}_`);
  return [kind, ...names.map(safe)].join(":");
}
function scenarioLink({ spec, id }, label = id) {
  return html`<a href="#${anchor("scenario", spec, id)}">${label}</a>`;
}

// src/report/html/coverage.ts
function coverageSection({ result }) {
  const row = ({ spec, id, text: text2, status, scenarios, evidence }) => [
    badge(status),
    html`<b>${id}</b> ${specText(text2)}`,
    links(scenarios.map((scenario) => scenarioLink({ spec, id: scenario }))) || html`<span class="meta">no scenario</span>`,
    fileLinks(evidence)
  ];
  const tables = [...Map.groupBy(result.coverage, ({ spec }) => spec)].map(
    ([spec, entries]) => html`${result.specs.length > 1 && html`<h3>${spec}</h3>`}
<div class="list coverage">${table2(`Coverage of ${spec}`, ["Status", "Requirement", "Scenarios", "Evidence"], entries.map(row))}</div>`
  );
  return section(
    "coverage",
    "Coverage",
    tables.length ? tables : html`<p class="meta">No spec lists requirements.</p>`
  );
}
function notExecutedSection(result) {
  const { notExecuted } = result;
  const entries = notExecuted.map(
    (entry) => html`<li><p>${specText(entry.what)} <span class="meta">${formatPlace(entry)}</span></p><p class="meta">${entry.why}</p></li>`
  );
  const content = entries.length ? html`<ul class="list omissions">${entries}</ul>` : html`<p class="meta">${nothingLeftOut(result)}</p>`;
  return section("not-executed", "Not executed", content);
}

// src/report/html/pages.ts
function pictured(report, { url, title, copy, views, sameAs }, open) {
  const path2 = shorten(pathOf(url), 200);
  const findings = new Set(
    views.flatMap(({ picture }) => report.outlines.get(picture) ?? []).map(({ finding }) => finding)
  );
  const slices = views.flatMap(
    (view) => view.slices.map((slice, index) => fileLink(slice, `${view.device} ${index + 1}`))
  );
  const about = dotted(title, findings.size > 0 && count(findings.size, "finding"));
  return html`<details class="page"${open && html` open`}>
<summary><span><code>${path2}</code> <span class="meta">${about}</span></span></summary>
${links([...findings].map(legend))}
${views.length > 0 && html`<div class="views">${views.map((view) => viewFigure(report, view, path2))}</div>`}
${copy && html`<p class="meta">Measured on a copy of the page's DOM, with scripts off.</p>`}
${sameAs && html`<p class="meta">Pictured and measured once in this run: ${sameAs} reached an identical page.</p>`}
${slices.length > 0 && fold(count(slices.length, "slice"), links(slices))}
</details>`;
}
function legend({ id, severity, message, rule, check, routes }) {
  const text2 = routes.length > 1 ? `${rule}/${check}, here and on ${count(routes.length - 1, "other route")}` : message;
  return html`<a class="legend" href="#${anchor("finding", id)}">${badge(severity)} <span>${text2}</span></a>`;
}
function viewFigure({ media, outlines }, view, path2) {
  const { device, picture, width, height } = view;
  const found = (outlines.get(picture) ?? []).flatMap(({ boxes: boxes2 }) => boxes2);
  const boxes = found.filter((box) => box.y < height && box.x < width);
  const caption = dotted(
    `${device}, ${devices[device].width} px`,
    width > devices[device].width + 1 && `laid out at ${Math.round(width)} px`,
    boxes.length > 0 && `${boxes.length} outlined`,
    found.length > boxes.length && `${found.length - boxes.length} beyond the picture`
  );
  return html`<figure class="${device}"${found.length > 0 && html` id="${anchor("view", picture)}"`}>
${media.picture(picture, `${path2} at ${device} width`, view, outlined(boxes, view))}<figcaption>${caption}</figcaption></figure>`;
}
function outlined(boxes, view) {
  const share = (length, whole) => `${(length / whole * 100).toFixed(3)}%`;
  const rect = ({ x, y, width, height }) => html`<rect x="${share(x, view.width)}" y="${share(y, view.height)}" width="${share(width, view.width)}" height="${share(height, view.height)}"/>`;
  return boxes.length > 0 && html`<svg class="outlines" aria-hidden="true">${boxes.map(rect)}</svg>`;
}

// src/report/html/differences.ts
function differencesSection(report) {
  const { compared, changes: changes2 } = report.result;
  if (!compared) return false;
  const others = changes2.filter(({ breaking, meant }) => !breaking && !meant);
  const list = (some) => some.length > 0 && html`<div class="list">${some.map((change) => changeEntry(report, change))}</div>`;
  return section("differences", "What else changed", [
    html`<p class="changes">${comparisonLine(report.result)}.</p>`,
    list(changes2.filter((change) => !others.includes(change))),
    others.length > 0 && fold(`${count(others.length, "difference")} with no bearing on the verdict`, list(others))
  ]);
}
function changeEntry({ media }, change) {
  const { id, kind, check, breaking, meant, message, places, scenarios, replay, pictures, evidence } = change;
  const side = (caption, shown) => html`<figure>${media.picture(shown.picture, `${caption}: ${change.where}`, shown, outlined(shown.boxes, shown))}<figcaption>${caption}, ${pictures?.device}</figcaption></figure>`;
  const lines = diffLines(change).map(
    (line) => html`<span class="${line.startsWith("-") ? "bad" : "good"}">${line}</span>`
  );
  return html`<article class="change" id="${anchor("finding", id)}">
<h3><span class="badge ${breaking ? "bad" : meant ? "warn" : "quiet"}">${breaking ? "breaks" : meant ? "meant" : kind}</span> <span>${message}</span></h3>
${pictures && html`<div class="sides ${pictures.device}">${side("Before", pictures.before)}${side("After", pictures.after)}</div>`}
<pre class="diff"><code>${lines}</code></pre>
${facts([
    ["Meant", meant],
    ["Where", places.length > 3 && html`<code>${listOf(places, 20)}</code>`],
    ["Rule", dotted(`change/${kind}/${check}`, html`<code>${id}</code>`)],
    ["Seen in", links(scenarios.map((scenario) => scenarioLink(scenario)))],
    ["Files", fileLinks(evidence)]
  ])}
${fold("To see it again", block2(replay.join("\n")))}
</article>`;
}

// src/report/html/findings.ts
var mostUnfolded = 3;
function findingsSection(report) {
  const { findings, ignored, scenarios, memory } = report.result;
  const groups = knownGroups(report.result);
  const none = scenarios.some(({ browser }) => browser) ? "None." : "None: no scenario opened a page to audit.";
  const entries = groups.map(
    ([rule, [worst, ...others]]) => worst && html`<details class="group"${findings.length <= mostUnfolded && html` open`}>
<summary>${badge(worst.severity)} <span class="title"><b>${rule}</b> ${count(others.length + 1, "finding")}</span></summary>
${[worst, ...others].map((finding) => findingEntry(report, finding))}</details>`
  );
  return section("findings", memory?.compared ? "Known findings" : "Findings", [
    groups.length ? html`<div class="list">${entries}</div>` : html`<p class="meta">${findings.length ? "None but those above." : none}</p>`,
    ignored.length > 0 && fold(`${count(ignored.length, "finding")} left out of the verdict`, findingList(report, ignored))
  ]);
}
function findingList(report, findings) {
  return html`<div class="list">${findings.map((finding) => findingEntry(report, finding, finding.reason))}</div>`;
}
function partsOf({ media }, { parts }) {
  const items = parts?.map(
    ({ id, message, routes, element, picture }) => html`<li><p>${message}</p>
<p class="meta">${dotted(listOf(routes, 3), element && html`<code>${element}</code>`, html`<code>${id}</code>`)}</p>
${picture && media.picture(picture, `Close-up of ${element}`)}</li>`
  );
  return items && fold(`The ${items.length} places`, html`<ul class="parts">${items}</ul>`);
}
function findingEntry(report, finding, reason) {
  const { media, result, views } = report;
  const { id, rule, check, severity, message, element, measured, required, routes, picture, delta } = finding;
  const isOpen = reason === void 0;
  const scenarios = finding.scenarios.filter(({ spec }) => !isSuiteKey(spec)).map(
    (scenario) => scenarioLink(scenario, result.specs.length > 1 ? `${scenario.spec} ${scenario.id}` : scenario.id)
  );
  const place = isOpen ? mainOutline(finding) : void 0;
  const view = place && views.get(place.picture);
  const allWidths = view ? [html`<a href="#${anchor("view", view.picture)}">The page at each width</a>`] : [];
  const pictures = [
    view && html`<figure class="${view.device}">${media.picture(view.picture, `${element}, outlined on its page`, view, outlined(place.boxes, view))}<figcaption>Outlined, ${view.device}</figcaption></figure>`,
    picture && html`<figure>${media.picture(picture, `Close-up of ${element}`)}<figcaption>Close-up</figcaption></figure>`
  ].filter(Boolean);
  return html`<article class="finding"${isOpen && html` id="${anchor("finding", id)}"`}>
<div>
<h3>${delta && [badge(delta), " "]}${badge(severity)} <span>${message}</span></h3>
${facts([
    ["Ignored", reason],
    ["Status", delta === "STILL_OPEN" && statusOf(finding)],
    ["Element", element && html`<code>${element}</code>`],
    ["Measured", measured],
    ["Required", required],
    [routes.length === 1 ? "Route" : "Routes", routes.length > 0 && html`<code>${listOf(routes, 12)}</code>`],
    ["Rule", dotted(`${rule}/${check}`, html`<code>${id}</code>`)],
    ["Seen in", links([...scenarios, ...allWidths])],
    ["Files", fileLinks(finding.evidence)]
  ])}
${partsOf(report, finding)}
</div>
${pictures.length > 0 && html`<div class="pictures">${pictures}</div>`}
</article>`;
}

// src/report/html/masthead.ts
var headlines = {
  pass: "Pass",
  "pass-with-risks": "Pass with risks",
  fail: "Fail",
  blocked: "Blocked"
};
var subjectOf = ({ specs, suites }) => listOf([...specs.map(({ title, path: path2 }) => title || path2), ...suites.map(({ name }) => name)], 3) || "No spec";
function titleOf(result) {
  return `${headlines[result.verdict]}: ${subjectOf(result)} \xB7 proofgate`;
}
function masthead(report) {
  const { verdict, reasons, startedAt, durationMs } = report.result;
  const started = startedAt.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC");
  const { size: leftOut } = report.media.leftOut;
  return html`<header>
<p class="meta">${dotted(html`<b>proofgate</b>`, started, formatDuration(durationMs), usageLine(report.result))}</p>
<div class="verdict ${tones[verdict]}">
<h1><strong>${headlines[verdict]}</strong> <span>${subjectOf(report.result)}</span></h1>
<p class="advice">${mergeAdvice[verdict]}</p>
${reasons.length > 0 && html`<ul>${reasons.map((reason) => html`<li>${reason}</li>`)}</ul>`}
</div>
${whatToLookAt(report.result)}
${contents(report)}
${leftOut > 0 && html`<p class="notice">This page holds at most ${formatBytes(mediaBudget)} of pictures and videos, those of failures first.
${count(leftOut, "file")} did not fit, and ${leftOut === 1 ? "is" : "are"} linked in the proof folder instead.</p>`}
<noscript><p class="notice">Scripts are off, so steps do not seek the video, and a picture shows only where it is first used.</p></noscript>
</header>`;
}
var mostLeads = 4;
function whatToLookAt(result) {
  const lead = (standing, target, words) => html`<li><a href="#${target}">${standing} <span>${words}</span></a></li>`;
  const leads = [
    ...failedScenarios(result).map(
      ({ spec, id, title, verdict, steps }) => lead(
        badge(verdict),
        anchor("scenario", spec, id),
        html`<b>${id}</b> ${specText(shorten(title, 80))}: ${specText(shorten(failedStep(steps)?.text ?? "", 120))}`
      )
    ),
    ...blockers(result).map(({ blocker }) => lead(badge("blocked"), "failures", shorten(blocker.reason, 160))),
    ...leadingFindings(result).map(
      ({ id, severity, message }) => lead(badge(severity), anchor("finding", id), shorten(message, 160))
    )
  ];
  return leads.length > 0 && html`<ul class="list leads" aria-label="Look at first">${leads.slice(0, mostLeads)}</ul>`;
}
function contents({ result, failures, others }) {
  const { scenarios, findings, coverage, notExecuted } = result;
  const passed = scenarios.filter(({ verdict }) => verdict === "pass").length;
  const proven = coverage.filter(({ status }) => status === "proven").length;
  const breaks = result.changes.filter(({ breaking }) => breaking).length;
  const open = findings.filter(({ delta }) => delta !== "RESOLVED").length - breaks;
  const entry = (id, figure, label) => html`<a href="#${id}"><b>${figure}</b> <span>${label}</span></a>`;
  return html`<nav aria-label="Contents">
${failures.length > 0 && entry("failures", failures.length, "failed or blocked")}
${result.compared && entry("differences", breaks, breaks === 1 ? "break against the base" : "breaks against the base")}
${entry(pressingFindings(result).length > 0 ? "changes" : "findings", open, open === 1 ? "open finding" : "open findings")}
${result.suites.length > 0 && entry("suites", testsPassed(result), "tests passed")}
${!isSuitesAlone(result) && entry(others.length ? "scenarios" : failures.length ? "failures" : "not-executed", `${passed} of ${scenarios.length}`, "scenarios passed")}
${!isSuitesAlone(result) && entry("coverage", `${proven} of ${coverage.length}`, "requirements proven")}
${entry("not-executed", notExecuted.length, "not executed")}
</nav>`;
}

// src/report/html/plans.ts
function plansSection(result) {
  const entries = planGroups(result).map(
    (plan) => html`<li><p>${dotted(html`<b>${plan.spec}</b>`, planSource(plan))}</p>
${links([...plan.ids.map((id) => scenarioLink({ spec: plan.spec, id })), fileLink(plan.file)])}</li>`
  );
  return entries.length > 0 && section("plans", "Plans", html`<ul class="list omissions">${entries}</ul>`);
}
function planSource({ source: source2, model }) {
  return dotted(source2 === "pull-request" ? html`<b>${planSources[source2]}</b>` : planSources[source2], model);
}
function repairsSection({ repairs }) {
  if (repairs.length === 0) return false;
  return section("repairs", "Proposed repairs", html`<ul class="list omissions">${repairs.map(repairEntry)}</ul>`);
}
function repairEntry(repair) {
  const { spec, id, line, from, to } = repair;
  return html`<li>${links([scenarioLink(repair, `${id} at ${formatPlace({ file: spec, line })}`)])}
${facts([
    ["From", specText(from)],
    ["To", specText(to)]
  ])}
<p class="meta">With it, ${repairOutcome(repair)}. ${repairCaveat}</p></li>`;
}

// src/report/html/exhibits.ts
var mostRows = 50;
var longestCell = 500;
function exhibit(observation, media) {
  switch (observation.kind) {
    case "http":
      return http(observation);
    case "query":
      return query(observation);
    case "mail":
      return mail(observation);
    case "command":
      return command(observation);
    case "links":
      return linkTraces(observation);
    case "load":
      return load(observation);
    case "download":
      return download(observation);
    case "measurements":
      return card(observation.title, block2(observation.lines.join("\n")));
    case "picture":
      return html`<figure class="shot">${media.picture(observation.path, `Picture: ${observation.caption}`)}<figcaption>${observation.caption}</figcaption></figure>`;
  }
}
function card(title, ...content) {
  return html`<div class="exhibit"><p class="caption">${title}</p>${content}</div>`;
}
var note = (text2) => text2 && html`<p class="meta">${text2}</p>`;
var cutNote = (why) => note(why && `Incomplete: ${why}`);
function headerList(label, headers) {
  return headers.length > 0 && fold(label, block2(headers.map(([name, value]) => `${name}: ${value}`).join("\n")));
}
function http({ request, response, curl }) {
  const sent = block2(curl ?? `${request.method} ${request.url}`);
  if (!response) return card("Request", sent, html`<p class="caption"><b>No answer</b></p>`);
  const { status, timeMs, bytes, binary, body, headers, incomplete } = response;
  return card(
    "Request",
    sent,
    html`<p class="caption">${dotted(html`<b>Status ${status}</b>`, formatQuantity(timeMs, "ms"), formatBytes(bytes), binary && "binary, not shown")}</p>`,
    block2(body),
    cutNote(incomplete),
    headerList("Response headers", headers)
  );
}
function query({ sql, parameters, columns, rows, rowCount }) {
  const shown = rows.slice(0, mostRows);
  const cell = (value) => value === null ? html`<i>null</i>` : html`<span>${excerpt(typeof value === "string" ? value : JSON.stringify(value), longestCell)}</span>`;
  const head = columns.map((column) => column || "(no name)");
  return card(
    "Query",
    block2(sql),
    note(parameters.length > 0 && `Parameters: ${jsonText(parameters)}`),
    html`<p class="caption">${dotted(html`<b>${count(rowCount, "row")}</b>`, shown.length < rowCount && `${shown.length} shown`)}</p>`,
    shown.length > 0 && table2(
      "Rows",
      head,
      shown.map((row) => row.map(cell))
    )
  );
}
function mail({ from, to, subject, text: text2, html: source2, headers, links: links2, attachments }) {
  return card(
    "Email",
    facts([
      ["From", from],
      ["To", to.join(", ")],
      ["Subject", subject],
      ["Attached", attachments.map(({ name, type, bytes }) => `${name} (${type}, ${formatBytes(bytes)})`).join("\n")]
    ]),
    block2(text2),
    links2.length > 0 && fold(count(links2.length, "link"), block2(links2.join("\n"))),
    source2 && fold("HTML source", block2(source2)),
    headerList("Headers", headers)
  );
}
function command({ command: line, exitCode, output, incomplete, timeMs }) {
  const ending = exitCode === null ? "Ended by a signal" : `Exit code ${exitCode}`;
  return card(
    "Command",
    block2(line),
    html`<p class="caption">${dotted(html`<b>${ending}</b>`, formatDuration(timeMs), output === "" && "no output")}</p>`,
    block2(output),
    cutNote(incomplete)
  );
}
function linkTraces({ traces }) {
  const lines = traces.map(({ url, hops, error, unfetched }) => {
    const answers = hops.map((hop, index) => index === 0 ? String(hop.status) : `${hop.url} ${hop.status}`);
    return [url, ...answers, error, unfetched && `not fetched: ${unfetched}`].filter(Boolean).join(" \u2192 ");
  });
  return card(count(traces.length, "link"), block2(lines.join("\n")));
}
function load({ request, users, durationMs, requests, errors, outcomes, percentiles }) {
  const rate = durationMs > 0 && `${(requests / durationMs * 1e3).toFixed(1)} a second`;
  const times = Object.entries(percentiles ?? {}).map(([name, ms]) => `${name} ${formatQuantity(ms, "ms")}`);
  return card(
    dotted("Load", count(users, "user"), formatDuration(durationMs)),
    block2(`${request.method} ${request.url}`),
    facts([
      ["Requests", dotted(requests.toLocaleString("en-US"), rate)],
      ["Errors", dotted(errors.toLocaleString("en-US"), requests > 0 && formatQuantity(errors / requests, "share"))],
      ["Times", times.length ? dotted(...times) : "no answer below 400 to time"],
      ["Outcomes", dotted(...Object.entries(outcomes).map(([outcome, amount]) => `${outcome} \xD7 ${amount}`))]
    ])
  );
}
function download({ url, name, bytes, sha256, text: text2, binary, incomplete }) {
  return card(
    dotted("Download", formatBytes(bytes), binary && "binary, not shown"),
    facts([
      ["Name", name],
      ["From", excerpt(url, longestCell)],
      ["SHA-256", html`<code>${sha256}</code>`]
    ]),
    block2(text2),
    cutNote(incomplete)
  );
}

// src/report/html/timeline.ts
var marks = { passed: "\u2713", failed: "\u2715", skipped: "\u2013", prose: "?", manual: "!" };
var longestRemark = 1e3;
var phases = { setup: "set-up", main: "", cleanup: "clean-up" };
function timeline(media, { steps, durationMs, browser }, label) {
  if (steps.length === 0) return false;
  const video = browser?.files.video;
  const seekable = video !== void 0 && media.has(video);
  const totalMs = allSteps(steps).reduce((end, step2) => Math.max(end, step2.startMs + step2.durationMs), 1);
  const hint = seekable && html`<p class="meta">Choose a step to see the page as it ended. The attempt took ${formatDuration(durationMs)}.</p>`;
  return html`<div class="timeline">
${video && html`<div class="player">${media.video(video, label)}${hint}</div>`}
${stepList({ media, seekable, totalMs, lastShown: [] }, steps)}
</div>`;
}
function stepList(line, steps, parent) {
  const runs = runsOf(steps).map(({ prose, steps: steps2 }) => {
    const entries = steps2.map((step2) => stepEntry(line, step2, parent));
    if (prose === void 0) return entries;
    return html`<li><p class="source"><span class="meta">Compiled from</span> ${specText(prose)}</p><ol class="steps">${entries}</ol></li>`;
  });
  return html`<ol class="steps">${runs}</ol>`;
}
function stepEntry(line, step2, parent) {
  const { text: text2, status, phase, startMs, durationMs, steps } = step2;
  const ran = status === "passed" || status === "failed";
  const notes = dotted(phase !== parent?.phase && phases[phase], !ran && status, ran && formatDuration(durationMs));
  const row = html`<span class="mark" role="img" aria-label="${status}">${marks[status]}</span>
<span class="text">${specText(text2)}${quoted(step2)}${remarks(step2)}</span> <span class="meta">${notes}</span>${ran && span(step2, line.totalMs)}`;
  const resultMs = Math.max(startMs, startMs + durationMs - 1);
  const head = ran && line.seekable ? html`<button type="button" class="row" data-start="${seconds(startMs)}" data-seek="${seconds(resultMs)}">${row}</button>` : html`<div class="row">${row}</div>`;
  const detail = [mismatch(step2), ...newExhibits(line, step2)].filter(Boolean);
  return html`<li class="${status}">${head}${detail.length > 0 && html`<div class="detail">${detail}</div>`}${steps && stepList(line, steps, step2)}</li>`;
}
function quoted(step2) {
  const { quote, binds } = step2.compiled ?? {};
  return quote && html` <span class="remark">The spec says: <q>${quote}</q>${binds && ` ${bindingsOf(step2)}`}</span>`;
}
function remarks({ text: text2, status, expectation, expected, actual, steps }) {
  if (status === "failed" || steps?.length) return false;
  const isNews = status === "passed" && expectation && !text2.includes(expected);
  const lines = [isNews && `Expected: ${expected}`, actual && (status === "passed" ? `\u2192 ${actual}` : actual)];
  return lines.map((line) => line && html` <span class="remark">${excerpt(line, longestRemark)}</span>`);
}
function mismatch({ status, expected, actual, steps }) {
  if (status !== "failed" || failedStep(steps ?? [])) return false;
  return facts([
    ["Expected", expected],
    ["Actual", actual]
  ]);
}
function newExhibits(line, { exhibits, status }) {
  if (exhibits.length === 0) return [];
  const before = status === "failed" ? [] : line.lastShown;
  line.lastShown = exhibits.map((observation) => JSON.stringify(observation));
  return exhibits.filter((observation) => !before.includes(JSON.stringify(observation))).map((observation) => exhibit(observation, line.media));
}
function span({ startMs, durationMs }, totalMs) {
  const width = Math.max(3, durationMs / totalMs * 100);
  const x = Math.min(100 - width, startMs / totalMs * 100);
  return html`<svg class="span" aria-hidden="true"><rect x="${x.toFixed(1)}%" width="${width.toFixed(1)}%" height="100%"/></svg>`;
}
var seconds = (ms) => (ms / 1e3).toFixed(3);

// src/report/html/vitals.ts
function vitalsTable(navigations, budgets) {
  if (navigations.length === 0) return false;
  const head = vitalNames.map((vital) => {
    const limit = budgets[vital];
    return html`${vital}${limit !== void 0 && html` <span class="meta">budget ${format(vital, limit)}</span>`}`;
  });
  const rows = navigations.map((navigation) => [
    html`<code>${shorten(pathOf(navigation.url), 80)}</code>${navigation.slowNetwork && html` <span class="meta">slow network</span>`}`,
    // A phone has no room for the columns, so there each cell carries its own heading.
    ...vitalNames.map(
      (vital, index) => html`<span class="label">${head[index]}</span>${reading(navigation, vital, budgets[vital])}`
    )
  ]);
  const unbudgeted = vitalNames.every((vital) => budgets[vital] === void 0);
  return html`<div class="vitals">${table2("Vitals", ["Page", ...head], rows)}${unbudgeted && html`<p class="meta">No budget is set for these.</p>`}</div>`;
}
function reading({ vitals, ageMs }, vital, limit) {
  const measured = vitals[vital];
  const value = measured ?? (vital === "load time" ? ageMs : void 0);
  if (value === void 0) return html`<span class="meta" role="img" aria-label="not measured">–</span>`;
  const text2 = measured === void 0 ? `unfinished at ${format(vital, value)}` : format(vital, value);
  if (limit !== void 0 && value > limit) return html`<b class="over">${text2}, over</b>`;
  return limit === void 0 || measured === void 0 ? text2 : html`<span class="within">${text2}</span>`;
}
var format = (vital, value) => formatQuantity(value, vital === "CLS" ? "number" : "ms");

// src/report/html/scenarios.ts
var mostOpen = 20;
var fewestToFilter = 15;
function failuresSection(report) {
  const { failures } = report;
  if (failures.length === 0) return false;
  return section("failures", "Failures", [
    failures.length > mostOpen && html`<p class="meta">The first ${mostOpen} of ${failures.length} are open.</p>`,
    scenarioList(report, failures, mostOpen)
  ]);
}
function scenariosSection(report) {
  const { failures, others } = report;
  if (others.length === 0) return false;
  return section("scenarios", failures.length ? "Other scenarios" : "Scenarios", scenarioList(report, others, 0));
}
function scenarioList(report, scenarios, opened) {
  const filter = html`<div class="filter"><label>Filter <input type="search" placeholder="id, title, verdict or type"></label><output></output></div>`;
  return html`${scenarios.length >= fewestToFilter && filter}
<div class="list">${scenarios.map((scenario, index) => scenarioEntry(report, scenario, index < opened))}</div>`;
}
function scenarioEntry(report, scenario, open) {
  const { spec, id, title, line, covers, types, verdict, durationMs, replay, attempts } = scenario;
  const plan = planOf(report.result, scenario);
  const about = dotted(
    report.result.specs.length > 1 && spec,
    types.join(", "),
    plan && (plan.source === "pull-request" ? "the implementer's plan" : "from a plan"),
    durationMs > 0 && formatDuration(durationMs)
  );
  const shown = attempts.length > 0 && `attempt ${scenario.attempt} of ${attempts.length + 1}`;
  return html`<details class="scenario" id="${anchor("scenario", spec, id)}"${open && html` open`}>
<summary>${badge(verdict)} <span class="title"><b>${id}</b> ${specText(title)}</span> <span class="meta">${about}</span></summary>
<div class="body">
${cause(scenario, spec)}
${facts([
    ["Spec", dotted(formatPlace({ file: spec, line }), covers.length > 0 && `covers ${covers.join(", ")}`, shown)],
    ["Standing", classOf(scenario)],
    ["Plan", plan && [planSource(plan), fileLinks([plan.file])]],
    ["Replay", html`<code class="command">${replay}</code>`]
  ])}
${evidenceOf(report, scenario, scenario)}
${attempts.map(
    (attempt) => fold(html`Attempt ${attempt.attempt} ${badge(attempt.verdict)}`, [
      cause(attempt, spec),
      evidenceOf(report, scenario, attempt)
    ])
  )}
</div>
</details>`;
}
function cause({ blockedBy, steps }, spec) {
  const step2 = failedStep(steps);
  const blocker = blockedBy && html`<div class="cause warn">
<p><b>Blocked by ${blockedBy.kind === "external" ? "an external service" : "the environment"}.</b> ${blockedBy.reason}</p>
${block2(blockedBy.log.filter((line) => line !== step2?.actual).join("\n"))}</div>`;
  const failure = step2 && html`<div class="cause bad">
<p><b>${specText(step2.text)}</b> <span class="meta">${formatPlace({ file: step2.file ?? spec, line: step2.line })}</span></p>
${facts([
    ["From", step2.compiled && specText(step2.compiled.from)],
    ["Expected", block2(step2.expected)],
    ["Actual", block2(step2.actual)]
  ])}</div>`;
  return html`${blocker}${failure}`;
}
function evidenceOf(report, scenario, attempt) {
  const { browser, cuts } = attempt;
  const budgets = report.result.specs.find(({ path: path2 }) => path2 === scenario.spec)?.budgets ?? {};
  const part = (title, content) => content && html`<h3>${title}</h3>${content}`;
  const firstOpen = report.failures.includes(scenario) ? (browser?.pages.length ?? 0) - 1 : 0;
  const files = allSteps(attempt.steps).flatMap(({ evidence }) => evidence);
  return html`${timeline(report.media, attempt, `Video of ${scenario.id}, attempt ${attempt.attempt}`)}
${part("Cut from the evidence", cuts.length > 0 && html`<ul class="cuts">${cuts.map((cut) => html`<li>${cut}</li>`)}</ul>`)}
${browser && [
    part("Errors in the browser", block2(browser.errors.join("\n"))),
    part(
      "Pages",
      browser.pages.length > 0 && browser.pages.map((page, index) => pictured(report, page, index >= firstOpen))
    ),
    part("Vitals", vitalsTable(browser.navigations, budgets))
  ]}
${part("Files", fileLinks([...files, ...Object.values(browser?.files ?? {})]))}`;
}

// src/report/html/evidence-styles.ts
var evidenceStyles = `
.timeline { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px 20px; align-items: start; }
video {
  display: block; width: 100%; aspect-ratio: 5 / 4; margin-bottom: 4px; object-position: top;
  border: 1px solid var(--line); border-radius: 6px; background: #20252d;
}
video::-webkit-media-controls-panel { background: linear-gradient(#0000, #000c) bottom / 100% 72px no-repeat; }
.steps { list-style: none; }
.steps .steps { margin-left: 14px; padding-left: 6px; border-left: 1px solid var(--line); }
.row {
  display: flex; align-items: baseline; gap: 8px; width: 100%; min-height: var(--tap);
  padding: calc(var(--tap) / 4 - 3px) 6px; border-radius: 6px; user-select: text;
}
.source { padding: 6px 8px 2px; }
.remark { display: block; color: var(--soft); font-size: 12px; white-space: pre-wrap; }
button.row:hover { background: var(--well); }
button.row[aria-current] { background: var(--chosen); }
.row .text { flex: 1; }
.row .meta { font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.mark { flex: none; width: 16px; color: var(--warn); font-weight: 700; text-align: center; }
.passed > .row .mark { color: var(--good); }
.failed > .row, .failed > .row .mark { color: var(--bad); font-weight: 600; }
.skipped > .row, .skipped > .row .mark { color: var(--soft); }
.span { display: none; flex: none; width: 72px; height: 5px; border-radius: 2px; background: var(--line); fill: var(--soft); }
.failed > .row .span { fill: var(--bad); }
.detail { margin: 2px 0 8px 30px; font-size: 13px; }
.detail > * + * { margin-top: 6px; }
.detail dl { row-gap: 0; }
.detail dd { white-space: pre-wrap; }

.exhibit dl { grid-template-columns: auto minmax(0, 1fr); }
.exhibit { padding: 6px 10px 8px; border: 1px solid var(--line); border-radius: 6px; }
.exhibit > * + * { margin-top: 5px; }
.exhibit > .fold + .fold { margin-top: 0; }
.caption { color: var(--soft); font-size: 12px; }
.caption b { color: var(--ink); }
.exhibit table { width: auto; }
.exhibit td { font: 12px/1.5 var(--mono); white-space: pre-wrap; }
.exhibit td > * { display: block; width: max-content; max-width: 48ch; }

.frame {
  width: fit-content; max-width: 100%; max-height: 380px; overflow: hidden auto; scrollbar-width: thin;
  border: 1px solid var(--line); border-radius: 6px; background: var(--well);
}
.enlarge { display: block; min-width: 44px; min-height: 44px; cursor: zoom-in; }
.canvas { position: relative; display: block; width: fit-content; }
img { display: block; max-width: 100%; height: auto; }
.outlines { position: absolute; inset: 0; width: 100%; height: 100%; fill: #e5004f14; stroke: #e5004f; stroke-width: 1.5px; }
.shot { display: inline-block; max-width: min(100%, 480px); margin-right: 8px; vertical-align: top; }
.passed > .detail > .shot { max-width: min(100%, 220px); }
.passed > .detail > .shot .frame { max-height: 140px; }
.shot .frame, .pictures .frame { max-height: 260px; }
.change { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; padding: var(--pad); }
.change:target { background: var(--chosen); }
.change h3 { display: flex; align-items: baseline; gap: 10px; font-size: 15px; }
.sides { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; }
.sides.phone { max-width: 640px; }
.sides .frame { max-height: 560px; }
.diff { padding: 0; overflow: clip; }
.diff span { display: block; padding: 1px 10px; background: var(--wash); color: var(--tone); }
.pictures { display: flex; gap: 12px; }
.pictures figure { flex: 1 1 0; min-width: 0; }
.absent { padding: 8px 12px 2px; border: 1px dashed var(--soft); border-radius: 6px; color: var(--soft); font-size: 13px; }
.body .page + .page { margin-top: 0; }
.page[open] { padding-bottom: 8px; }
.page > .links { flex-direction: column; }
.legend { gap: 8px; color: var(--ink); text-decoration: none; }
.legend:hover span + span { text-decoration: underline; }
.page > summary .meta { margin-left: 6px; }
.views { display: flex; flex-wrap: wrap; gap: 8px 12px; margin-top: 4px; }
.views figure { min-width: 0; }
.views .phone { flex: 3 1 130px; max-width: 377px; }
.views .tablet { flex: 4 1 160px; max-width: 600px; }
.views .desktop { flex: 6 1 280px; max-width: 800px; }
figure:target .frame { outline: 2px solid var(--link); }

.vitals td, .vitals th { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.vitals td:first-child, .vitals th:first-child { padding-left: 0; text-align: left; }
.vitals th .meta { display: block; font-size: 12px; }
.vitals .label { display: none; color: var(--soft); font-size: 12px; }
.within { color: var(--good); }
.over { color: var(--bad); }

dialog {
  max-width: calc(100vw - 16px); max-height: none; padding: 0;
  border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: var(--ink);
}
dialog::backdrop { background: #000a; }
dialog form { display: flex; justify-content: end; border-bottom: 1px solid var(--line); }
dialog button { min-height: 44px; padding: 0 16px; color: var(--link); }
.stage { max-height: calc(100dvh - 80px); overflow: auto; }
.stage img { max-width: none; }

@media (max-width: 699px) {
  .vitals thead { display: none; }
  .vitals tr { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 2px 8px; padding: 6px 0; }
  .vitals tr + tr { border-top: 1px solid var(--line); }
  .vitals td { padding: 0; border: 0; text-align: left; white-space: normal; }
  .vitals td:first-child { grid-column: 1 / -1; }
  .vitals .label { display: block; }
}
@media (min-width: 700px) {
  .span { display: block; }
}
@media (min-width: 900px) {
  .timeline:has(.player) { grid-template-columns: minmax(0, 1fr) 44%; }
  .player { position: sticky; top: 12px; order: 1; }
}
`;

// src/report/html/stylesheet.ts
var foundation = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #101317);
  --card: light-dark(#fff, #181c22);
  --well: light-dark(#f2f4f7, #20252d);
  --line: light-dark(#dde1e7, #303742);
  --ink: light-dark(#1a1f27, #e3e7ed);
  --soft: light-dark(#555f6d, #a2acba);
  --link: light-dark(#1a56c4, #8ab6ff);
  --chosen: light-dark(#e8f0fe, #1d2b44);
  --good: light-dark(#14683a, #6fd39a);
  --bad: light-dark(#b3202b, #ff9a9f);
  --warn: light-dark(#7d4e00, #ecc06a);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --tap: 44px;
  --pad: 12px;
  -webkit-text-size-adjust: 100%;
}
@media (min-width: 900px) { :root { --pad: 16px; } }
@media (min-width: 900px) and (not (any-pointer: coarse)) { :root { --tap: 28px; } }
.good { --tone: var(--good); --wash: light-dark(#e4f5ea, #15291f); }
.bad { --tone: var(--bad); --wash: light-dark(#fdedee, #311b1f); }
.warn { --tone: var(--warn); --wash: light-dark(#fdf3dc, #2c2414); }
.quiet { --tone: var(--soft); --wash: var(--well); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 1240px; margin: 0 auto; padding: 20px var(--pad) 32px; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, -apple-system, "Segoe UI", sans-serif;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, figure { margin: 0; padding: 0; }
h2 { margin: 28px 0 10px; font-size: 17px; }
h3 { font-size: 14px; }
section > h3 { margin: 16px 0 6px; }
b, strong, h1, h2, h3, th { font-weight: 600; }
a { color: var(--link); text-underline-offset: 2px; }
code { font: 0.9em/1.5 var(--mono); }
button, input { font: inherit; color: inherit; }
button { padding: 0; border: 0; background: none; text-align: left; cursor: pointer; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
[id] { scroll-margin-top: 12px; }
.meta, footer { color: var(--soft); font-size: 13px; font-weight: 400; }
.changes { display: grid; gap: 6px; margin: 10px 0; list-style: none; overflow-wrap: anywhere; }
.trend { margin-top: 12px; }
.trend svg { display: block; max-width: 100%; height: auto; }
.trend rect { fill: var(--tone); }
.trend .open { fill: var(--soft); opacity: 0.45; }
figcaption { margin-top: 2px; color: var(--soft); font-size: 12px; }
footer { margin-top: 32px; }

.badge {
  display: inline-block; flex: none; min-width: 48px; padding: 1px 8px; border-radius: 5px; white-space: nowrap;
  background: var(--wash); color: var(--tone); font-size: 12px; font-weight: 600; text-align: center;
}
dl { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 3px 10px; align-items: baseline; }
dt { color: var(--soft); font-size: 13px; white-space: nowrap; }
pre { padding: 8px 10px; border-radius: 6px; background: var(--well); white-space: pre-wrap; tab-size: 2; }
pre code { display: block; font-size: 12px; }
pre.long { max-height: 260px; overflow-y: auto; }
.links { display: flex; flex-wrap: wrap; gap: 0 14px; list-style: none; }
.links a, .absent a { display: inline-flex; align-items: center; min-width: var(--tap); min-height: var(--tap); }
.file { font: 12px/1.4 var(--mono); }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 5px 10px; text-align: left; vertical-align: baseline; }
th { color: var(--soft); font-size: 12px; white-space: nowrap; }
td { border-top: 1px solid var(--line); }

summary { display: flex; align-items: center; gap: 8px; min-height: var(--tap); list-style: none; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before {
  content: ""; flex: none; width: 6px; height: 6px; margin: 0 3px 0 1px; rotate: -45deg;
  border: solid var(--soft); border-width: 0 1.5px 1.5px 0;
}
[open] > summary::before { rotate: 45deg; }
.fold > summary { color: var(--soft); font-size: 13px; }
.list { border: 1px solid var(--line); border-radius: 8px; background: var(--card); list-style: none; overflow: clip; }
.list > * + * { border-top: 1px solid var(--line); }
`;
var sections = `
header > * + *, .notice { margin-top: 10px; }
.verdict { padding: 16px var(--pad); border-left: 4px solid var(--tone); border-radius: 8px; background: var(--wash); }
h1 { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 14px; font-size: 17px; font-weight: 400; }
h1 strong { color: var(--tone); font-size: 28px; line-height: 1.2; letter-spacing: -0.01em; }
.verdict ul { margin-top: 6px; list-style: none; }
.advice { margin-top: 4px; font-weight: 600; }
.leads a {
  display: flex; align-items: baseline; gap: 10px; min-height: var(--tap); padding: 7px var(--pad);
  color: var(--ink); text-decoration: none;
}
.leads a:hover { background: var(--well); }
nav { display: flex; flex-wrap: wrap; gap: 8px; }
nav a {
  flex: 1 1 150px; padding: 8px var(--pad); border: 1px solid var(--line); border-radius: 8px;
  background: var(--card); color: var(--soft); font-size: 13px; text-decoration: none;
}
nav a:hover { border-color: var(--link); }
nav b { display: block; color: var(--ink); font-size: 18px; }
.notice { padding: 8px var(--pad); border: 1px dashed var(--soft); border-radius: 8px; }

.filter, .filter label { display: flex; align-items: center; gap: 10px; color: var(--soft); white-space: nowrap; }
.filter { margin: 8px 0; }
.filter label { flex: 0 1 380px; }
.filter input {
  width: 100%; min-height: max(var(--tap), 32px); padding: 0 10px; border: 1px solid var(--soft); border-radius: 6px;
  background: var(--card); color: var(--ink);
}
:is(.scenario, .group) > summary { min-height: max(var(--tap), 38px); padding: 6px var(--pad); }
:is(.scenario, .group) > summary:hover { background: var(--well); }
.scenario > summary .title { flex: 1; }
.title b, .coverage b { margin-right: 4px; }
.body { padding: 4px var(--pad) var(--pad); }
.body > * + *, .body > .fold > * + * { margin-top: 12px; }
.body > .fold > summary + * { margin-top: 4px; }
.body h3 { margin-top: 20px; }
.body h3 + * { margin-top: 4px; }
.body > .fold { border-top: 1px solid var(--line); }
.body > .fold > summary { margin-top: 6px; color: var(--ink); font-weight: 600; }
.cause { padding: 10px 12px; border-radius: 6px; background: var(--wash); }
.cause p b { margin-right: 6px; }
.cause > * + * { margin-top: 8px; }
.cause pre { padding: 5px 10px; background: var(--card); }
.command { user-select: all; }
.cuts { padding-left: 18px; }

.finding { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px 24px; padding: var(--pad); }
.finding h3 { display: flex; align-items: baseline; gap: 10px; margin-bottom: 10px; font-size: 15px; }
.group > .finding { border-top: 1px solid var(--line); }
.parts { display: grid; gap: 10px; list-style: none; }
.finding:target { background: var(--chosen); }
.coverage th, .coverage td { padding-inline: var(--pad) 0; }
.coverage td:first-child { width: 1%; }
.coverage td:nth-child(2) { width: 42%; }
.coverage td:nth-child(3) { width: 12%; }
.coverage td:last-child { padding-right: var(--pad); }
.omissions span { margin-left: 6px; }
.omissions > li { padding: 8px var(--pad); }

@media (min-width: 900px) {
  .finding:has(.pictures) { grid-template-columns: minmax(0, 1fr) 44%; }
}
@media (max-width: 699px) {
  .scenario > summary { display: grid; grid-template-columns: auto auto minmax(0, 1fr); row-gap: 0; }
  .scenario > summary .meta { grid-column: 3; }
  .body > dl, .cause dl { grid-template-columns: minmax(0, 1fr); }
  .coverage thead { display: none; }
  .coverage tr { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 10px; padding: 10px var(--pad) 2px; }
  .coverage tr + tr { border-top: 1px solid var(--line); }
  .coverage tr td:nth-child(n) { width: auto; padding: 0; border: 0; }
}
`;
var stylesheet = foundation + sections + evidenceStyles;

// src/report/html/suites.ts
var mostFailures = 50;
function suitesSection({ suites }) {
  return suites.length > 0 && section("suites", "Suites", html`<div class="list">${suites.map(suiteEntry)}</div>`);
}
function suiteEntry(suite) {
  const { name, verdict, command: command2, blockedBy, durationMs, evidence } = suite;
  const failures = failedTests(suite);
  return html`<article class="change">
<h3>${badge(verdict)} <span>${name}</span></h3>
<p class="meta">${dotted(countsOf(suite), formatDuration(durationMs))}</p>
${blockedBy && [html`<p>${blockedBy.reason}</p>`, block2(blockedBy.log.join("\n"))]}
${facts([
    ["Command", html`<code>${command2}</code>`],
    ["Output", fileLinks(evidence)]
  ])}
</article>
${failures.slice(0, mostFailures).map(testEntry)}
${failures.length > mostFailures && html`<p class="meta">${failures.length - mostFailures} more failed. They are in result.json.</p>`}`;
}
function testEntry(test) {
  return html`<article class="change">
<h3>${badge(test.verdict)} <span>${test.name}</span></h3>
<p class="meta">${dotted(formatPlace(test), classOf(test))}</p>
${block2(test.message)}
</article>`;
}

// src/report/html/trend.ts
var [step, tallest, foot] = [20, 60, 8];
function changesSection(report) {
  const { memory, quarantine } = report.result;
  const pressing = pressingFindings(report.result);
  const against = deltaLine(report.result);
  if (!against && pressing.length === 0) return false;
  return section("changes", against ? "What changed" : "What stops the run", [
    against && html`<p class="changes">${against}.</p>`,
    pressing.length > 0 && findingList(report, pressing),
    quarantine.length > 0 && html`<ul class="changes">${quarantine.map((entry) => html`<li>${quarantineLine(entry)}</li>`)}</ul>`,
    memory && memory.trend.length > 1 && plot(memory.trend)
  ]);
}
function plot(trend) {
  const most = Math.max(1, ...trend.map(({ open }) => open));
  const [width, height] = [trend.length * step, tallest + foot + 4];
  const bars = trend.map(({ run, at, verdict, open }, index) => {
    const [x, size] = [index * step + 2, Math.ceil(open / most * tallest)];
    return html`<g class="${tones[verdict]}"><title>Run ${run}, ${at.slice(0, 10)}: ${verdict}, ${count(open, "open finding")}</title>
<rect class="open" x="${x}" y="${tallest - size}" width="${step - 4}" height="${size}"/><rect x="${x}" y="${tallest + 3}" width="${step - 4}" height="${foot}"/></g>`;
  });
  const failed = trend.filter(({ verdict }) => verdict === "fail").length;
  const caption = `Open findings over the last ${trend.length} runs, from ${trend[0]?.open} to ${trend.at(-1)?.open}, above each run's verdict. ${failed} failed.`;
  return html`<figure class="trend"><svg viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" aria-label="${caption}">${bars}</svg><figcaption>${caption}</figcaption></figure>`;
}

// src/report/html.ts
function renderHtml(result, readFile) {
  const report = prepareReport(result, readFile);
  const hasSpecs = !isSuitesAlone(result);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${titleOf(result)}</title>
<link rel="icon" href="data:,">
<style>${trusted(stylesheet)}</style>
</head>
<body>
${masthead(report)}
<main>
${causesSection(result)}${failuresSection(report)}${repairsSection(result)}${suitesSection(result)}
${differencesSection(report)}
${changesSection(report)}
${hasSpecs && scenariosSection(report)}${plansSection(result)}
${findingsSection(report)}
${hasSpecs && coverageSection(report)}
${notExecutedSection(result)}
</main>
<footer>
<p>Rendered from result.json. Links to files work while this page is in its proof folder.</p>
</footer>
<dialog id="enlarged" aria-label="Enlarged picture">
<form method="dialog"><button>Close</button></form>
<div class="stage" tabindex="0" role="group" aria-label="Picture at full size"></div>
</dialog>
<script>${trusted(behaviour)}</script>
</body>
</html>
`.pieces;
}
function securityPolicy() {
  const hash = (source2) => `'sha256-${createHash2("sha256").update(source2).digest("base64")}'`;
  return [
    "default-src 'none'",
    "img-src data:",
    "media-src data:",
    `style-src ${hash(stylesheet)}`,
    `script-src ${hash(behaviour)}`,
    "base-uri 'none'",
    "form-action 'none'"
  ].join("; ");
}

// src/report/junit.ts
var entities2 = {
  "<": "&lt;",
  ">": "&gt;",
  "&": "&amp;",
  '"': "&quot;",
  "\n": "&#10;",
  "	": "&#9;"
};
var xml = (text2) => printable(text2).replace(/[<>&"\n\t]/g, (char) => entities2[char] ?? char);
function scenarioCase(scenario, { notExecuted }) {
  const { spec, id, title, line, verdict, blockedBy, steps, durationMs } = scenario;
  const shared = { name: `${id}: ${title}`, line, seconds: durationMs / 1e3 };
  const step2 = failedStep(steps);
  if (blockedBy)
    return {
      ...shared,
      problem: { tag: "error", type: verdict, message: blockedBy.reason, detail: blockedBy.log.join("\n") }
    };
  if (step2 && verdict === "flaky" && scenario.quarantinedUntil)
    return { ...shared, problem: { tag: "skipped", type: "quarantined", message: classOf(scenario) } };
  if (step2) {
    const detail2 = `${formatPlace({ file: step2.file ?? spec, line: step2.line })}
expected: ${step2.expected}
actual: ${step2.actual}`;
    return { ...shared, problem: { tag: "failure", type: verdict, message: step2.text, detail: detail2 } };
  }
  if (verdict === "pass") return shared;
  const left = notExecuted.filter(({ what }) => what.startsWith(`${id}: `)).filter(({ file }) => file === spec);
  const setAside = verdict === "skipped" || verdict === "partial" && steps.every(({ status }) => status === "passed" || status === "manual");
  const detail = left.map(({ what, why }) => `${what}: ${why}`).join("\n");
  return {
    ...shared,
    problem: { tag: setAside ? "skipped" : "error", type: verdict, message: left[0]?.why ?? verdict, detail }
  };
}
function suiteCase(suite) {
  const { name, verdict, blockedBy, durationMs } = suite;
  const shared = { name, seconds: durationMs / 1e3 };
  if (blockedBy) return { ...shared, problem: { tag: "error", type: verdict, message: blockedBy.reason } };
  const detail = failedTests(suite).map((test) => test.name).join("\n");
  return verdict === "pass" ? shared : { ...shared, problem: { tag: "failure", type: verdict, message: countsOf(suite), detail } };
}
function breakCase(change) {
  const { kind, message, where } = change;
  const detail = diffLines(change).join("\n");
  return {
    name: `${kind}: ${where}`,
    seconds: 0,
    problem: { tag: "failure", type: `change/${kind}`, message, detail }
  };
}
function totals(cases) {
  const having = (tag) => cases.filter(({ problem }) => problem?.tag === tag).length;
  const seconds2 = cases.reduce((total, entry) => total + entry.seconds, 0);
  return `tests="${cases.length}" failures="${having("failure")}" errors="${having("error")}" skipped="${having("skipped")}" time="${seconds2.toFixed(3)}"`;
}
function caseXml(suite, { name, seconds: seconds2, line, problem }) {
  const open = `    <testcase name="${xml(name)}" classname="${xml(suite)}"${line ? ` file="${xml(suite)}" line="${line}"` : ""} time="${seconds2.toFixed(3)}"`;
  if (!problem) return `${open}/>`;
  const { tag, type, message, detail = "" } = problem;
  return `${open}>
      <${tag} type="${type}" message="${xml(message)}">${xml(detail).replaceAll("&#10;", "\n")}</${tag}>
    </testcase>`;
}
function renderJunit(result) {
  const suites = [...Map.groupBy(result.scenarios, ({ spec }) => spec)].map(([name, scenarios]) => ({
    name,
    cases: scenarios.map((scenario) => scenarioCase(scenario, result))
  }));
  suites.push(...result.suites.map((suite) => ({ name: suite.name, cases: [suiteCase(suite)] })));
  const breaks = result.changes.filter(({ breaking }) => breaking);
  if (breaks.length > 0) suites.push({ name: "What else changed", cases: breaks.map(breakCase) });
  const showsTrouble = suites.some(({ cases }) => cases.some(({ problem }) => problem && problem.tag !== "skipped"));
  if (!showsTrouble && (result.verdict === "fail" || result.verdict === "blocked")) {
    const problem = {
      tag: result.verdict === "fail" ? "failure" : "error",
      type: result.verdict,
      message: result.reasons.join(" ")
    };
    suites.push({ name: "proofgate", cases: [{ name: "The run", seconds: 0, problem }] });
  }
  const lines = suites.flatMap(({ name, cases }) => [
    `  <testsuite name="${xml(name)}" ${totals(cases)} timestamp="${result.startedAt}">`,
    ...cases.map((entry) => caseXml(name, entry)),
    "  </testsuite>"
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="proofgate" ${totals(suites.flatMap(({ cases }) => cases))}>`,
    ...lines,
    "</testsuites>",
    ""
  ].join("\n");
}

// src/report/markdown.ts
var cite = (path2) => link(path2);
var partItem = ({ id, message, routes }) => `- ${text(message)}, on ${code(listOf(routes, 3))} (${code(id)})`;
function renderMarkdown(result) {
  const ignored = result.ignored.map(({ message, reason }) => `- Ignored: ${text(message)}. Reason: ${text(reason)}`).join("\n");
  const report = paragraphs([
    `# Proof report: ${result.verdict}`,
    headline(result),
    `Run at ${result.startedAt} on ${result.specs.map(({ path: path2 }) => code(path2)).join(", ") || "no spec"}. The app's output is in ${link("app.log")}.`,
    "## Summary",
    result.scenarios.map((scenario) => failureNote(scenario, true)).filter(Boolean).join("\n"),
    ...blockedSection(result, true),
    changes(result),
    scenarioTable(result),
    causeSection(result.causes, "##"),
    suiteSection(result, "##", Infinity, cite),
    fullChanges(result, "##", cite),
    (result.findings.length > 0 || ignored) && "## Findings",
    findingTable(result, cite),
    ...result.findings.map(({ id, parts }) => parts && paragraphs([`In ${code(id)}:`, parts.map(partItem).join("\n")])),
    ignored,
    planSection(result, "##", cite),
    repairSection(result, "##"),
    "## Coverage",
    coverageTable(result, cite),
    "## Not executed",
    notExecutedList(result, true),
    "## Evidence",
    "A curl command reads each redacted value from the variable that it names. Its port is that of this run.",
    ...failuresFirst(result.scenarios).map((scenario) => scenarioSection(scenario, planOf(result, scenario)))
  ]);
  return `${report}
`;
}
function scenarioSection(scenario, plan) {
  const { spec, id, title, line, verdict, covers, replay, attempts } = scenario;
  const pictured2 = /* @__PURE__ */ new Set();
  return paragraphs([
    `### ${text(id)}: ${text(title)} (${verdict})`,
    `${code(formatPlace({ file: spec, line }))}${covers.length ? `, covers ${text(covers.join(", "))}` : ""}. Replay: ${code(replay)}`,
    plan && `Its prose ran from ${cite(plan.file)}, ${planSources[plan.source]}.`,
    attemptSection(scenario, pictured2),
    ...attempts.map(
      (attempt) => paragraphs([
        `#### Attempt ${attempt.attempt}: ${attempt.verdict}`,
        attempt.blockedBy ? text(attempt.blockedBy.reason) : attemptSection(attempt, pictured2)
      ])
    )
  ]);
}
function attemptSection({ steps, browser, cuts }, pictured2) {
  const pages = browser?.pages.filter(({ views }) => views.length > 0) ?? [];
  const rows = pages.map(({ url, views }) => [
    code(pathOf(url)),
    views.map(({ device, picture }) => link(picture, device)).join(", ")
  ]);
  return paragraphs([
    stepList2(steps, pictured2),
    rows.length > 0 && table(["Page", "Pictures"], rows),
    browser && `Also: ${Object.values(browser.files).map((path2) => link(path2, path2.split("/").at(-1))).join(", ")}.`,
    cuts.length > 0 && `Limits of this evidence:

${cuts.map((cut) => `- ${text(cut)}`).join("\n")}`
  ]);
}
var indented = (lines) => lines.replace(/(?<![^\n])(?=[^\n])/g, "  ");
function stepList2(steps, pictured2) {
  const runs = runsOf(steps).map(({ prose, steps: steps2 }) => {
    const items = steps2.map((step2) => stepItem(step2, pictured2)).join("\n");
    return prose === void 0 ? items : `- Compiled from: ${text(prose)}
${indented(items)}`;
  });
  return runs.join("\n");
}
function stepItem(step2, pictured2) {
  const { status, phase, expectation, expected, actual, evidence, exhibits, steps } = step2;
  const isClaim = expected !== "" && (expectation || status === "failed" || step2.budget);
  const details = isClaim ? [`- Expected: ${code(expected)}`, `- Actual: ${code(actual)}`, `- Evidence: ${evidence.map(cite).join(", ")}`] : actual ? [`- ${code(actual)}`] : [];
  const inner = steps && status !== "passed" ? steps.map((child) => stepItem(child, pictured2)) : [];
  const shown = exhibits.map((exhibit2) => exhibitBlock(exhibit2, pictured2)).filter(Boolean).map((part) => `
${part}
`);
  const quote = step2.compiled?.quote ? [`- The spec says: \u201C${text(step2.compiled.quote)}\u201D ${text(bindingsOf(step2))}`.trimEnd()] : [];
  const body = indented([...quote, ...details, ...inner, ...shown].join("\n"));
  const head = `- ${status === "passed" ? status : `**${status}**`}${phase === "main" ? "" : ` (${phase})`}: ${code(step2.text)}`;
  return body ? `${head}
${body}` : head;
}
function exhibitBlock(exhibit2, pictured2) {
  switch (exhibit2.kind) {
    case "picture":
      return pictured2.has(exhibit2.path) || !pictured2.add(exhibit2.path) ? "" : `!${link(exhibit2.path, exhibit2.caption)}`;
    case "http": {
      const { curl = "", response } = exhibit2;
      const body = response?.binary ? `[binary body, ${count(response.bytes, "byte")}]` : response?.body;
      return paragraphs([
        block(curl, "sh"),
        block(response ? `HTTP ${response.status} in ${formatDuration(response.timeMs)}

${body}` : "No answer")
      ]);
    }
    case "mail":
      return block(
        `From: ${exhibit2.from}
To: ${exhibit2.to.join(", ")}
Subject: ${exhibit2.subject}

${exhibit2.text}`
      );
    default:
      return block(observationLines(exhibit2).join("\n"));
  }
}

// src/report/measurements.ts
function renderMeasurements({ path: path2, scenarios }) {
  const sections2 = scenarios.flatMap(
    ({ id, title, attempts }) => attempts.flatMap(
      ({ attempt, browser }) => browser ? [`## ${text(id)}: ${text(title)}${attempt > 1 ? ` (attempt ${attempt})` : ""}`, browserSection(browser)] : []
    )
  );
  return sections2.length ? `${paragraphs([`# Measurements for ${code(path2)}`, ...sections2])}
` : void 0;
}
function browserSection({ navigations, pages, console }) {
  const rows = navigations.map(({ url, vitals, slowNetwork }) => [
    code(pathOf(url)) + (slowNetwork ? " (throttled)" : ""),
    ...vitalNames.map(
      (name) => vitals[name] === void 0 ? "not measured" : formatQuantity(vitals[name], name === "CLS" ? "number" : "ms")
    )
  ]);
  return paragraphs([
    rows.length > 0 && table(["Navigation", ...vitalNames], rows),
    `Console errors: ${pageErrors(console).length}.`,
    ...pages.map(pageSection)
  ]);
}
function pageSection(page) {
  const { url, copy, sameAs, views } = page;
  const described = pageAudits.flatMap(
    ({ field, describe }) => page[field] === void 0 ? [] : describe(page[field], page)
  );
  const beside = (file) => file.split("/").slice(2).join("/");
  const facts2 = [
    ...views.map(
      (view) => `${link(beside(view.picture), view.device)}: ${Math.round(view.width)} x ${Math.round(view.height)} px, ${count(view.slices.length, "slice")}`
    ),
    ...described.flatMap((audit) => audit.facts.map(text)),
    copy && "Measured on a copy of the DOM, with scripts off",
    sameAs && `Measured once in this run: ${text(sameAs)} reached an identical page`
  ];
  const tables = described.flatMap((audit) => audit.table?.rows.length ? audit.table : []);
  return paragraphs([
    `### ${code(pathOf(url))}`,
    facts2.filter(Boolean).map((fact) => `- ${fact}`).join("\n"),
    ...tables.map(
      ({ head, rows }) => table(
        head,
        rows.map((row) => row.map(text))
      )
    )
  ]);
}

// src/flows/shared/proof.ts
function writeProof(raw, { redactor, proof, logs, signal }, out) {
  const cancelled = cancellation(signal);
  const sealed = seal(blockedFor({ ...raw, rules: judgingRules }, cancelled?.message), redactor, proof);
  proof.write(proofFiles.log, redactor.text(printable(logs.map((log) => log.since(0)).join("\n"))));
  if (cancelled && fs.existsSync(path.join(out, proofFiles.manifest)))
    return { ...writeReports(sealed, proof), folder: proof.keepAside() };
  return publishProof(sealed, proof, out);
}
function publishProof(sealed, proof, out) {
  const written = writeReports(sealed, proof);
  try {
    proof.publish(out);
    return { ...written, folder: out };
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    proof.reopen();
    return { ...writeReports(blockedFor(sealed, error.message), proof), folder: proof.keepAside() };
  }
}
function blockedFor(record, reason) {
  return reason ? { ...record, objections: [...record.objections ?? [], { verdict: "blocked", reason }] } : record;
}
function writeReports(sealed, proof) {
  const record = JSON.parse(JSON.stringify(blockedFor(sealed, proof.loss)));
  const result = judgeRun(record);
  for (const spec of record.specs) {
    const measurements = renderMeasurements(spec);
    if (measurements) proof.write(measurementsFile(spec.folder), measurements);
  }
  for (const change of result.changes) proof.write(diffFile(change.id), renderDiffFile(change));
  proof.write(proofFiles.junit, renderJunit(result));
  proof.write(proofFiles.markdown, renderMarkdown(result));
  proof.write(
    proofFiles.html,
    renderHtml(result, (file) => proof.read(file))
  );
  proof.write(proofFiles.record, `${JSON.stringify({ ...record, hashes: proof.hashes })}
`);
  proof.write(proofFiles.result, `${JSON.stringify(result, null, 2)}
`);
  return { record, result, files: proof.finish() };
}
function writeEvidence({ run, model }, startedAt, out, shown) {
  const isShown = typeof shown !== "string";
  if (!isShown) run.signal.throwIfAborted();
  const { record, folder, files } = writeProof(
    {
      format: 1,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      settings: { audits: [], ignore: [], partial: false },
      baseline: null,
      plans: [],
      repairs: [],
      usage: model.usage,
      hashes: {},
      specs: isShown ? [shown] : [],
      objections: isShown ? [] : [{ verdict: "blocked", reason: shown }]
    },
    run,
    out
  );
  if (folder === out && !run.signal.aborted) return { folder, files };
  const reasons = record.objections?.map(({ reason }) => reason) ?? [];
  throw new BlockedError(
    "proof",
    [...reasons, ...folder ? [`The evidence so far is in ${displayPath(folder)}.`] : []].join(" ")
  );
}

export {
  writeProof,
  publishProof,
  writeEvidence
};
