import {
  mishapBehind,
  serviceLoss
} from "./run-mishaps.js";
import {
  StepSequence,
  expanded
} from "./run-step-sequence.js";
import {
  Attempt,
  areAtRest,
  awaitQuiet,
  blankRecord,
  cookiesSetFor,
  learnFromBrowser,
  maxPageHeight,
  maxVisits,
  noteHungPages,
  noteVisit,
  tooLate,
  typeOf,
  wantsPages
} from "./run-step-runner.js";
import {
  findingId,
  pageDefects
} from "./judge-audits-vitals.js";
import {
  allSteps
} from "./core-record.js";
import {
  overflowDefects,
  tapTargetDefects
} from "./evidence-limits.js";
import {
  AttemptFiles,
  pageName
} from "./evidence-manifest.js";
import {
  judgeClaim
} from "./judge-claim.js";
import {
  formatQuantity
} from "./core-quantity.js";
import {
  isListening,
  isTaken,
  portOf
} from "./app-ports.js";
import {
  isLoopback
} from "./core-loopback.js";
import {
  cancellation
} from "./run-cancellation.js";
import {
  isStream,
  pathOf,
  vitalNames
} from "./core-page.js";
import {
  devices
} from "./core-device.js";
import {
  inTime,
  sleep,
  unlessAborted
} from "./core-waiting.js";
import {
  messageOf
} from "./core-errors.js";

// src/run/scenario-runner.ts
import { setImmediate } from "node:timers/promises";

// src/judge/budgets.ts
function budgetClaims(budgets, calls, navigations) {
  return ["response time", ...vitalNames].flatMap((name) => {
    const limit = budgets[name];
    if (limit === void 0) return [];
    const ofPage = ({ url, vitals, ageMs }) => {
      const unfinished = name === "load time" && ageMs > limit ? ageMs : void 0;
      const value = name === "response time" ? void 0 : vitals[name] ?? unfinished;
      return value === void 0 ? [] : [{ what: pathOf(url), value }];
    };
    const timings = name === "response time" ? calls : navigations.flatMap(ofPage);
    const [slowest] = timings.toSorted((a, b) => b.value - a.value);
    if (!slowest) return [];
    const type = name === "CLS" ? "number" : "ms";
    const text = type === "ms" ? `${limit}ms` : formatQuantity(limit, type);
    const note = timings.length > 1 ? `${slowest.what}, the worst of ${timings.length}` : slowest.what;
    return [
      {
        kind: "comparison",
        subject: name,
        operator: "is at most",
        operand: { text, json: [text] },
        reading: { type, values: [slowest.value], note }
      }
    ];
  });
}

// src/run/blockers.ts
var shortestAbsenceMs = 100;
function blockerFrom(error) {
  return { kind: "environment", reason: error.message, log: error.log };
}
async function outsideCause(attempt, failed, logPosition) {
  const { environment, run, cuts, name } = attempt;
  if (failed || name.attempt > 1) await sleep(150);
  const lines = () => environment.log.lines(logPosition);
  for (const { name: service, log } of failed ? run.config.external : []) {
    const shown = lines().filter((line) => line.includes(log));
    if (shown.length)
      return {
        kind: "external",
        reason: `The external service "${service}" failed: the app logged "${log}".`,
        log: shown.slice(0, 5)
      };
  }
  const { app } = environment;
  if (failed || name.attempt > 1 || attempt.elapsedMs >= shortestAbsenceMs) await app.look();
  const mishap = failed || app.ending ? await mishapBehind(run, environment, lines(), hasErred(attempt)) : null;
  if (mishap) return mishap;
  if (app.ending) {
    const reason = `${app.ending} during the scenario.`;
    environment.casualties.push(name);
    if (!failed) return { kind: "environment", reason, log: lines().slice(-20) };
    cuts.add(`${reason} Its last lines are in app.log.`);
  }
  if (failed && !environment.ours && environment.url && !await isUp(new URL(environment.url))) {
    return { kind: "environment", reason: `The app at ${environment.url} is no longer up.`, log: [] };
  }
  return null;
}
function hasErred({ last, sessions }) {
  const sent = last.response && "kind" in last.response ? last.response.response : void 0;
  const seen = sessions.flatMap(({ traffic }) => traffic.network).filter(({ toApp }) => toApp);
  return (sent?.status ?? 0) >= 500 || seen.some(({ status = 0, failure = "" }) => status >= 500 || /INSUFFICIENT_RESOURCES|NO_SPACE/.test(failure));
}
async function lostService({ environment }, blocked) {
  if (blocked && environment.placeholders.services.size > 0) await sleep(150);
  return serviceLoss(environment);
}
async function lostInbox({ environment, inboxFault }) {
  const fault = inboxFault ?? await environment.mail.look();
  return fault ? blockerFrom(fault) : null;
}
function isUp(url) {
  const [hostname, number] = [url.hostname, portOf(url)];
  return isLoopback(hostname) ? isTaken(number) : isListening(hostname.replace(/^\[|\]$/g, ""), number);
}

// src/run/known-pages.ts
import { hash } from "node:crypto";
var knownIn = /* @__PURE__ */ new WeakMap();
async function keysOf({ gathering, regions, name }, visit, live) {
  const { url, tree, quirks, controls, hasScripts, isWhole } = visit.copy;
  const assets = await visit.assets;
  if (!isWhole || tree === void 0 || assets === void 0 || name.attempt > 1 || regions.used) return [];
  const page = [url, visit.device, quirks, controls, assets, gathering.audits, gathering.evidence.viewports];
  const key = hash("sha256", JSON.stringify(page) + tree);
  if (!hasScripts) return [key];
  return live ? [`${key} live`] : [key, `${key} live`];
}
async function measureOnce(attempt, { visit, live, stem }, measure) {
  const pages = knownIn.get(attempt.environment) ?? /* @__PURE__ */ new Map();
  knownIn.set(attempt.environment, pages);
  const keys = await keysOf(attempt, visit, live);
  for (const key of keys) {
    const known = pages.has(key) ? await pages.get(key) : void 0;
    if (known) return adopt(attempt, known, stem);
  }
  const earlierCuts = new Set(attempt.cuts);
  const measuring = measure();
  const remember = (record) => ({
    ...{ record: structuredClone(record), stem, cuts: [...attempt.cuts.difference(earlierCuts)] },
    scenario: `${attempt.name.id} of ${attempt.name.spec}`
  });
  if (keys[0])
    pages.set(
      keys[0],
      measuring.then(remember).catch(() => void 0)
    );
  return measuring;
}
function adopt({ run: { proof }, cuts }, known, stem) {
  const copied = (path) => {
    const [own, content] = [stem + path.slice(known.stem.length), proof.read(path)];
    if (!content) throw new Error(`${path} could not be read`);
    proof.write(own, content);
    return own;
  };
  const { views, crops, ...measurements } = structuredClone(known.record);
  for (const cut of known.cuts) cuts.add(cut);
  return {
    ...measurements,
    views: views.map((view) => ({ ...view, picture: copied(view.picture), slices: view.slices.map(copied) })),
    crops: Object.fromEntries(Object.entries(crops).map(([id, path]) => [id, copied(path)])),
    sameAs: known.scenario
  };
}

// src/run/page-evidence.ts
var slice = { height: 1200, overlap: 150 };
var cropMargin = 24;
var maxCrops = 30;
async function recordPage(attempt, shown, visit, name) {
  const { evidence, audits } = attempt.gathering;
  const { copy, device: seenOn, session } = visit;
  const record = {
    url: copy.url,
    title: copy.title,
    copy: shown !== session.page,
    device: seenOn,
    views: [],
    crops: {}
  };
  const needsPhone = audits.includes("tap-targets") || audits.includes("overflow") || evidence.viewports.includes("phone");
  const others = evidence.viewports.filter((device) => device !== "phone");
  for (const device of /* @__PURE__ */ new Set([seenOn, ...others, ...needsPhone ? ["phone"] : []])) {
    await shown.emulate(device);
    const page = device === "phone" && seenOn !== "phone" ? await asOnPhone(shown, visit) : shown;
    const extent = await page.reveal(maxPageHeight, { still: true });
    if (device === "phone" && audits.includes("tap-targets")) record.tapTargets = await page.tapTargets();
    if (device === "phone" && audits.includes("overflow")) record.width = await page.width();
    if (device === seenOn && audits.includes("accessibility")) record.violations = (await page.violations()).violations;
    if (device === seenOn && audits.includes("images")) {
      const settled = (await page.images(1500)).filter(({ pending }) => !pending);
      record.images = settled.map((image) => ({
        ...image,
        loaded: image.loaded || copy.loadedImages.includes(image.url)
      }));
    }
    if (evidence.viewports.includes(device)) {
      const stem = attempt.files.ui(`${name}-${device}`);
      record.views.push(await picture(attempt, page, device, extent, stem, pathOf(copy.url)));
    }
    if (evidence.viewports.length > 0) await cropDefects(attempt, page, record, device, extent, name);
  }
  if (record.tapTargets && seenOn !== "phone")
    record.tapTargets = await withoutDesktopControls(record.tapTargets, visit);
  record.views.sort((a, b) => devices[a.device].width - devices[b.device].width);
  return record;
}
async function asOnPhone(narrowed, { copy, device, session }) {
  const overflow = async (page) => overflowDefects(await page.width(), copy.url).find(({ check }) => check === "width");
  const selector = copy.source === void 0 ? void 0 : (await overflow(narrowed))?.elements[0]?.selector;
  if (selector === void 0) return narrowed;
  const offender = { description: selector, queries: [{ by: "css", value: selector }], includeHidden: true };
  if ((await (await session.exhibit({ rerun: copy }, device)).find(offender)).length > 0) {
    const rerun = await session.exhibit({ rerun: copy }, "phone");
    if (!await overflow(rerun)) return rerun;
  }
  return narrowed === session.page ? narrowed : session.exhibit({ copy }, "phone");
}
async function withoutDesktopControls(targets, { copy, device, session }) {
  const small = tapTargetDefects(targets, copy.url).flatMap(({ elements }) => elements);
  if (!copy.readsWidth || copy.source === void 0 || small.length === 0) return targets;
  const controlsOn = async (screen) => new Set((await (await session.exhibit({ rerun: copy }, screen)).tapTargets()).map(({ selector }) => selector));
  const onPhone = await controlsOn("phone");
  if (small.every(({ selector }) => onPhone.has(selector))) return targets;
  const onDesktop = await controlsOn(device);
  return targets.filter(({ selector }) => onPhone.has(selector) || !onDesktop.has(selector));
}
async function inspectPage(attempt, { session, copy }, record, suspicions) {
  const name = attempt.files.unique(`${pageName(attempt.run.redactor.text(copy.url))}-review`);
  for (const [device, group] of Map.groupBy(suspicions, (suspicion) => suspicion.device)) {
    const page = await session.exhibit({ copy }, device);
    const extent = await page.reveal(maxPageHeight, { still: true });
    for (const { kind, target, other } of group) {
      const measured = await page.inspect(kind, target, other).catch(() => void 0);
      if (measured) record.inspections = [...record.inspections ?? [], { kind, device, ...measured }];
    }
    await cropDefects(attempt, page, record, device, extent, name);
  }
}
async function picture(attempt, page, device, extent, stem, what) {
  const { width } = extent;
  const height = Math.min(extent.height, maxPageHeight);
  const scale = devices[device].width / width;
  const take = async (path, y, partHeight) => {
    attempt.run.proof.write(path, await page.screenshot({ x: 0, y, width, height: partHeight, scale }));
    return path;
  };
  if (extent.height > height)
    attempt.cuts.add(`The pictures of ${what} stop at ${maxPageHeight} px; the page is longer.`);
  const view = { device, picture: await take(`${stem}.png`, 0, height), slices: [], width, height };
  const [tall, step] = [slice.height / scale, (slice.height - slice.overlap) / scale];
  const slices = height > tall * 1.25 ? Math.ceil((height - tall) / step) + 1 : 0;
  for (let index = 0; index < slices; index++) {
    view.slices.push(
      await take(
        `${stem}-slice-${String(index + 1).padStart(2, "0")}.png`,
        Math.min(index * step, height - tall),
        tall
      )
    );
  }
  return view;
}
async function cropDefects(attempt, page, record, device, extent, name) {
  for (const defect of pageDefects(record).filter((found) => found.device === device && !record.crops[findingId(found)]).slice(0, maxCrops)) {
    const id = findingId(defect);
    const boxes = defect.elements.map(({ box }) => box).filter(({ width, height }) => width > 0 && height > 0);
    const part = boxes.length ? around(boxes, extent) : { x: 0, y: 0, width: extent.width, height: extent.screenHeight };
    const path = attempt.files.ui(`${name}-${id}.png`);
    attempt.run.proof.write(path, await page.screenshot({ ...part, scale: Math.min(1, 1280 / part.width) }));
    record.crops[id] = path;
  }
}
function around(boxes, extent) {
  const top = Math.min(...boxes.map(({ y: y2 }) => y2));
  const near = boxes.filter(({ y: y2 }) => y2 < top + 500);
  const [x, y] = [Math.min(...near.map((box) => box.x)), top].map(
    (edge) => Math.max(0, Math.floor(edge - cropMargin))
  );
  const right = Math.max(...near.map((box) => box.x + box.width));
  const bottom = Math.max(...near.map((box) => box.y + box.height));
  const width = Math.min(right + cropMargin, Math.max(extent.width, right)) - x;
  const height = Math.min(bottom + cropMargin, Math.max(extent.height, bottom)) - y;
  return {
    x,
    y,
    width: Math.ceil(Math.min(Math.max(width, 16), 4e3)),
    height: Math.ceil(Math.min(Math.max(height, 16), 700))
  };
}

// src/run/browser-evidence.ts
var pageLimitMs = 9e4;
var maxEmails = 10;
var causeOf = (error) => messageOf(error).replace(/\.?(\n.*)?$/s, "");
function gather(attempt, work) {
  return unlessAborted(inTime(work, pageLimitMs, tooLate), attempt.run.signal);
}
async function recordBrowsers(attempt) {
  const { sessions, files } = attempt;
  if (sessions.length === 0 || attempt.run.config.mobile) return void 0;
  for (const session of sessions) {
    await noteVisit(attempt, session);
    await session.stopRecording();
    for (const cut of session.traffic.cuts) attempt.cuts.add(cut);
  }
  learnFromBrowser(attempt);
  const { redactor } = attempt.run;
  for (const { cookies } of sessions)
    for (const { name, value } of await cookies.all().catch(() => [])) redactor.learnCookie(name, value);
  const kept = (entry) => ({
    ...entry,
    requestBody: entry.requestBody && redactor.excerpt(withoutPasswords(entry.requestBody), 8192)
  });
  const network = sessions.flatMap(({ traffic }) => traffic.network).map(kept);
  for (const { url } of network.filter(({ open, type }) => open && type === "eventsource")) {
    attempt.cuts.add(`The response to ${pathOf(url)} was still open when the scenario ended.`);
  }
  return {
    pages: [],
    navigations: sessions.flatMap(({ traffic }) => traffic.navigations),
    console: sessions.flatMap(({ traffic }) => traffic.console).map((entry) => ({ ...entry, text: redactor.excerpt(entry.text, 2e3) })),
    network: network.sort((a, b) => a.startedAt.localeCompare(b.startedAt)),
    cookies: (await Promise.all([...attempt.actors.values()].map(cookiesSetFor))).flat(),
    unaudited: [],
    files: { console: files.ui("console.txt"), network: files.ui("network.har") }
  };
}
function withoutPasswords(body) {
  return body.replace(/((?:^|&)[\w%[\].-]{0,40}pass(?:word|wd)[\w%[\].-]{0,40}=)[^&]+/gi, "$1[redacted:PASSWORD]").replace(/("\w{0,40}pass(?:word|wd)\w{0,40}"\s*:\s*")(?:[^"\\]|\\.)+/gi, "$1[redacted:PASSWORD]");
}
async function recordPages(attempt, record, stepsFollow) {
  const { visits, gathering, files, run } = attempt;
  const skip = (url, why) => {
    attempt.cuts.add(`${pathOf(url)} was not pictured or audited: ${why}.`);
    if (gathering.audits.length > 0)
      record.unaudited.push({ url, why: `${why.charAt(0).toUpperCase()}${why.slice(1)}.` });
  };
  const isLive = (visit) => visits.current(visit.session) === visit;
  const pages = /* @__PURE__ */ new Map();
  const take = async (visit) => {
    const { session, copy } = visit;
    const live = isLive(visit) ? session.page : void 0;
    const name = files.unique(pageName(run.redactor.text(copy.url)));
    const measure = async () => {
      const page = live ?? await gather(attempt, session.exhibit({ copy }, visit.device));
      await gather(attempt, session.maskSecrets());
      return gather(attempt, recordPage(attempt, page, visit, name));
    };
    try {
      if (session.dead || attempt.hung.has(session)) throw new Error(session.dead ?? "the page stopped responding");
      if (!isLive(visit) && copy.tree === void 0) throw new Error("it has too many elements to be copied");
      pages.set(visit, await measureOnce(attempt, { visit, live: live !== void 0, stem: files.ui(name) }, measure));
    } catch (error) {
      skip(copy.url, causeOf(error));
    }
  };
  for (const visit of visits.list.filter(isLive)) await take(visit);
  for (const session of stepsFollow ? [] : attempt.sessions) {
    const last = visits.current(session);
    if (!last || pages.has(last)) session.retirePage?.();
  }
  for (const visit of visits.list.filter((visit2) => !isLive(visit2))) await take(visit);
  for (const url of visits.beyondLimit) skip(url, `a scenario's evidence holds ${maxVisits} pages`);
  record.pages = visits.list.flatMap((visit) => pages.get(visit) ?? []);
  try {
    for (const [visit, page] of gathering.review && attempt.name.attempt === 1 ? pages : []) {
      await gather(attempt, inspectPage(attempt, visit, page, await gathering.review?.(page) ?? []));
    }
  } catch (error) {
    record.unreviewed = messageOf(error);
  }
}
async function recordEmails(attempt, steps) {
  const widths = attempt.gathering.evidence.viewports.filter((device) => device !== "tablet");
  const takers = allSteps(steps).filter(({ status, exhibits }) => status === "passed" && exhibits[0]?.kind === "mail");
  if (widths.length === 0 || takers.length === 0 || attempt.run.config.mobile) return;
  if (takers.length > maxEmails) attempt.cuts.add(`Only the first ${maxEmails} emails are pictured.`);
  let own;
  try {
    const usable = attempt.sessions.find((session) => !session.dead && !attempt.hung.has(session));
    own = usable ? void 0 : await gather(attempt, attempt.openSession());
    await own?.stopRecording();
    const mails = await Promise.all([...attempt.readMail].slice(0, maxEmails).map((delivery) => delivery.open()));
    for (const [index, { page: email }] of mails.entries()) {
      let page;
      for (const device of widths) {
        const take = async (session) => {
          page ??= await session.exhibit({ email }, device);
          await page.emulate(device);
          return picture(
            attempt,
            page,
            device,
            await page.reveal(maxPageHeight),
            attempt.files.mail(`email-${index + 1}-${device}`),
            "the email"
          );
        };
        const { picture: path } = await gather(attempt, take(usable ?? own));
        takers[index]?.exhibits.push({ kind: "picture", path, caption: `The email on a ${device}` });
        takers[index]?.evidence.push(path);
      }
    }
  } catch (error) {
    attempt.cuts.add(`The emails could not be pictured: ${causeOf(error)}.`);
  } finally {
    await own?.close();
  }
}
async function recordVideo(attempt, { browser, durationMs: endMs, cuts }) {
  const { film, run, files } = attempt;
  if (!browser || !attempt.gathering.evidence.video || run.signal.aborted) return;
  try {
    if (film.frames.length === 0) throw new Error("the browser drew nothing");
    const driver = await gather(attempt, run.drivers.browser());
    const captions = film.captions.filter(({ atMs }) => atMs <= endMs).map(({ atMs, text }) => ({ atMs, text: run.redactor.text(text) }));
    run.proof.write(
      files.ui("session.webm"),
      await gather(attempt, driver.encodeVideo({ frames: film.frames, captions, endMs }))
    );
    browser.files.video = files.ui("session.webm");
    if (film.thinned) cuts.push("The video has fewer frames a second than usual, because it is long.");
  } catch (error) {
    cuts.push(`There is no video: ${causeOf(error)}.`);
  }
}

// src/run/scenario-runner.ts
function attemptName({ spec, scenario: { id, title } }, attempt) {
  return { spec, id, title, attempt };
}
function unrunAttempt({ spec, scenario }, attempt, blockedBy) {
  const steps = ["setup", "main", "cleanup"].flatMap(
    (phase) => scenario[phase].map((step) => blankRecord(step, phase, spec))
  );
  return { attempt, blockedBy, steps, durationMs: 0, cuts: [] };
}
async function runAttempt(run, environment, job, number, overlap) {
  const files = new AttemptFiles(job.specFolder, job.fileName, number);
  const attempt = await Attempt.begin(run, environment, attemptName(job, number), files, job.gathering);
  const record = await carryOut(attempt, job, overlap?.release);
  const encoding = recordVideo(attempt, record);
  if (overlap) overlap.defer(encoding);
  else await encoding;
  return record;
}
async function carryOut(attempt, job, release) {
  const { run, environment } = attempt;
  const [{ scenario }, number] = [job, attempt.name.attempt];
  const sequence = new StepSequence(attempt);
  await setImmediate();
  const logPosition = environment.log.position;
  environment.log.mark(`${job.spec} ${scenario.id}, attempt ${number}`);
  try {
    const steps = await sequence.run(scenario.setup, "setup", expanded(scenario.main, run.journeys));
    steps.push(...await sequence.run(scenario.main, "main"));
    const wasStopped = sequence.stopped;
    const finishing = run.signal.aborted ? Promise.resolve() : letPagesFinish(attempt, job, wasStopped);
    const needsApp = wasStopped || scenario.cleanup.length > 0 || attempt.regions.used;
    const released = release && !needsApp && await comesToRest(attempt, finishing);
    if (released) release();
    await finishing;
    const endMs = attempt.elapsedMs;
    const browser = await recordBrowsers(attempt);
    if (!wasStopped) steps.push(...budgetSteps(attempt, job));
    const failed = () => allSteps(steps).some(({ status }) => status === "failed");
    const readsMail = expanded([...scenario.setup, ...scenario.main], run.journeys).some(
      ({ instruction }) => instruction && typeOf(instruction) === "mail"
    );
    const outside = sequence.blocked ? null : await outsideCause(attempt, failed(), logPosition);
    const lost = await lostService(attempt, sequence.blocked) ?? (readsMail && failed() ? await lostInbox(attempt) : null);
    if (browser && !run.signal.aborted) await recordPages(attempt, browser, scenario.cleanup.length > 0);
    if (released) await environment.app.look();
    const unmeasured = released && browser && environment.ending ? forgetPages(browser, environment) : null;
    if (scenario.cleanup.length) await resume(attempt);
    steps.push(...await sequence.run(scenario.cleanup, "cleanup"));
    if (!run.signal.aborted) await recordEmails(attempt, steps);
    const cancelled = failed() ? void 0 : cancellation(run.signal);
    const lateFault = failed() ? void 0 : attempt.regions.fault;
    const stuck = await attempt.regions.leave();
    if (stuck) attempt.cuts.add(stuck.message);
    const stopper = sequence.blocked ?? cancelled ?? lateFault ?? (failed() ? void 0 : stuck);
    return {
      attempt: number,
      blockedBy: lost ?? (stopper ? blockerFrom(stopper) : outside ?? unmeasured),
      steps,
      durationMs: endMs,
      cuts: [...attempt.cuts],
      browser
    };
  } finally {
    await Promise.all([...attempt.sessions.map((session) => session.close()), attempt.regions.leave()]);
  }
}
async function letPagesFinish(attempt, { budgets, gathering }, stopped) {
  await noteHungPages(attempt);
  const hasBudgets = Object.keys(budgets).length > 0;
  if (stopped || attempt.sessions.length === 0 || attempt.hung.size > 0 || !(hasBudgets || gathering.audits.length > 0))
    return;
  const patienceMs = hasBudgets ? Math.max(attempt.run.config["step-timeout"], (budgets["response time"] ?? 0) + 500) : 2e3;
  const quiet = awaitQuiet(attempt, patienceMs, performance.now() + patienceMs);
  await inTime(quiet, patienceMs + 2e3, () => false).catch(() => {
  });
}
async function comesToRest(attempt, finishing) {
  if (attempt.sessions.length === 0 || !wantsPages(attempt.gathering)) return false;
  const finished = finishing.then(() => true);
  for (let isLast = false; attempt.hung.size === 0; isLast = await inTime(finished, 25, () => false)) {
    const rests = await inTime(areAtRest(attempt, 2e3), 1e3, () => void 0).catch(() => void 0);
    if (rests !== false || isLast) return rests === true;
  }
  return false;
}
function forgetPages(browser, { ending, log }) {
  browser.pages = [];
  return { kind: "environment", reason: `${ending} before its pages were measured.`, log: log.lines(0).slice(-10) };
}
async function resume({ sessions, hung }) {
  await Promise.allSettled(sessions.filter((session) => !hung.has(session)).map((session) => session.resume()));
}
function budgetSteps(attempt, { budgets, scenario }) {
  const traffic = attempt.sessions.map((session) => session.traffic);
  const browserCalls = traffic.flatMap(({ network }) => network).filter(
    ({ toApp, type, status, slowNetwork, failure }) => toApp && /document|fetch|xhr/.test(type) && !slowNetwork && (status !== void 0 || !failure)
  ).map((entry) => ({
    what: `${entry.method} ${pathOf(entry.url)}`,
    value: isStream(entry) ? entry.waitMs ?? entry.timeMs : entry.timeMs
  }));
  const navigations = traffic.flatMap((browser) => browser.navigations);
  return budgetClaims(budgets, [...attempt.calls, ...browserCalls], navigations).map((claim) => {
    const { outcome, expected, actual } = judgeClaim(claim);
    const type = traffic.length ? "ui" : "api";
    const record = {
      ...{
        text: `Budget: ${expected}`,
        line: scenario.line,
        phase: "main",
        expectation: false,
        proves: [],
        type,
        claim,
        expected,
        actual
      },
      status: outcome === "held" ? "passed" : "failed",
      ...{ evidence: [attempt.files.transcript(type)], exhibits: [], startMs: attempt.elapsedMs, durationMs: 0 }
    };
    attempt.run.onProgress({
      type: "step-end",
      name: attempt.name,
      text: record.text,
      status: record.status,
      expected,
      actual
    });
    return record;
  });
}

export {
  blockerFrom,
  attemptName,
  unrunAttempt,
  runAttempt
};
