import { createHash } from 'node:crypto';
import { attemptAudits, isAuditOn, pageDefects, trafficAudits } from '../../audits/audits.ts';
import { type Defect, type Group, grouped } from '../../audits/defect.ts';
import { leakDefect } from '../../audits/secret.ts';
import { type PageElement, type PageRecord, pathOf, routeOf } from '../../core/page.ts';
import type { AttemptRecord, IgnoreRule, RunRecord } from '../../core/record.ts';
import { allSteps } from '../../core/record.ts';
import { type Finding, type Result, type Severity, severities } from '../../core/result.ts';
import { fitsWildcards } from '../../core/text/pattern-match.ts';
import { sharedIds } from './merged-findings.ts';
import { patternFor } from './routes.ts';

/** A defect, and where in the run it was met. */
interface Sighting {
  defect: Defect;
  /** Absent for what is in a file of the project. */
  scenario?: { spec: string; id: string };
  page?: PageRecord;
  files: string[];
  /** Its id where nothing is known of routes, which crops are kept under and `ignore` may name. */
  plainId: string;
  route: string;
}

export function findingId({ rule, cause }: Defect): string {
  return `${rule}-${createHash('sha256').update(`${rule} ${cause}`).digest('hex').slice(0, 8)}`;
}

function sightingsIn(
  { browser, inspections = {}, steps }: AttemptRecord,
  scenario: Sighting['scenario'],
  measurements: string,
  routes?: string[],
): Sighting[] {
  const seen = (defects: Defect[], files: string[], page?: PageRecord) =>
    defects.map((defect) => {
      const [plain, route] = [routeOf(defect.url), patternFor(routeOf(defect.url), routes)];
      const general = (text: string) => (route === plain ? text : text.replace(plain, () => route));
      const { cause, message, subject } = defect;
      const onRoute = {
        ...defect,
        cause: general(cause),
        message: general(message),
        subject: subject && general(subject),
      };
      return { defect: onRoute, scenario, page, files, plainId: findingId(defect), route };
    });
  const transcripts = [...new Set(allSteps(steps).flatMap(({ evidence }) => evidence.slice(0, 1)))];
  const ofContent = attemptAudits.flatMap(({ field, judge }) =>
    field in inspections ? seen(judge(inspections[field]), transcripts) : [],
  );
  if (!browser) return ofContent;
  const files = { ...browser.files, measurements };
  return [
    ...browser.pages.flatMap((page) => seen(pageDefects(page), [measurements], page)),
    ...trafficAudits.flatMap(({ judge, evidence }) => seen(judge(browser), [files[evidence]])),
    ...ofContent,
  ];
}

export function measurementsFile(specFolder: string): string {
  return `${specFolder}/ui/observations.md`;
}

/** `leaveOut` are attempts whose pages are not held against the app. */
export function judgeFindings(
  { specs, settings, routes, leaks = [] }: RunRecord,
  leaveOut: ReadonlySet<AttemptRecord>,
): Pick<Result, 'findings' | 'ignored'> {
  const sightings = specs
    .flatMap(({ path, folder, scenarios }) =>
      scenarios.flatMap(({ id, attempts }) =>
        attempts
          .filter((attempt) => !leaveOut.has(attempt))
          .flatMap((attempt) => sightingsIn(attempt, { spec: path, id }, measurementsFile(folder), routes)),
      ),
    )
    .concat(leaks.map(leakDefect).map((defect) => ({ defect, files: [], plainId: findingId(defect), route: '' })))
    .filter(({ defect }) => isAuditOn(defect.rule, settings.audits));
  const shared = sharedIds(sightings.map(({ defect }) => [findingId(defect), defect]));
  const ruleFor = (sighting: Sighting) =>
    settings.ignore.find((rule) => ignores(rule, sighting, shared.get(findingId(sighting.defect)) ?? []));
  const told = (group: Group<Sighting>): Finding => {
    const finding = toFinding(group);
    return { ...finding, group: shared.get(finding.id)?.[0] };
  };
  const byCause = (list: Sighting[]) => grouped(list, ({ defect }) => findingId(defect)).map(([, group]) => group);
  const worstFirst = (a: Finding, b: Finding) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1);
  return {
    findings: byCause(sightings.filter((sighting) => !ruleFor(sighting)))
      .map(told)
      .sort(worstFirst),
    ignored: byCause(sightings.filter(ruleFor))
      .map((group) => ({ ...told(group), reason: ruleFor(group[0])?.reason ?? '' }))
      .sort(worstFirst),
  };
}

const rank = ({ severity }: { severity: Severity }) => severities.indexOf(severity);

function ignores(
  { rule, id, route, element }: IgnoreRule,
  { defect, plainId, route: own }: Sighting,
  shared: string[],
): boolean {
  const selectors = defect.subject
    ? [defect.subject]
    : defect.elements.map(({ region, selector, name }) => `${region} ${selector} ${name}`);
  return (
    (rule === undefined || [defect.rule, defect.check, `${defect.rule}/${defect.check}`].includes(rule)) &&
    (id === undefined || [findingId(defect), plainId, ...shared].includes(id)) &&
    (!route ||
      [own, routeOf(defect.url), pathOf(defect.url).split('?')[0] ?? ''].some((path) => fitsWildcards(route, path))) &&
    (element === undefined || selectors.every((selector) => selector.includes(element)))
  );
}

function selectorOf({ region = '', selector = '' }: Partial<PageElement> = {}): string {
  return region === '' || selector.split(/[ .]/)[0] === region ? selector : `${region} ${selector}`;
}

function toFinding(group: Group<Sighting>): Finding {
  const worse = (a: Sighting, b: Sighting) =>
    rank(a.defect) - rank(b.defect) || b.defect.elements.length - a.defect.elements.length;
  const { defect, page, files, plainId, route } = group.toSorted(worse)[0] ?? group[0];
  const { rule, check, severity, message, measured, required, subject, elements } = defect;
  const id = findingId(defect);
  const picture = page?.crops[plainId] ?? group.map((sighting) => sighting.page?.crops[sighting.plainId]).find(Boolean);
  const outlines = group.flatMap(({ defect: { device, elements: found }, page: where }) => {
    const view = where?.views.find((candidate) => candidate.device === device);
    return view && found.length
      ? [{ picture: view.picture, device: view.device, boxes: found.slice(0, 50).map(({ box }) => box) }]
      : [];
  });
  const pictured = page?.views.find(({ device }) => device === defect.device)?.picture;
  return {
    id,
    rule,
    check,
    severity,
    message,
    measured,
    required,
    element: subject ?? selectorOf(elements[0]),
    routes: [...new Set([route, ...group.map((sighting) => sighting.route)])].filter(Boolean),
    scenarios: [
      ...new Map(group.flatMap(({ scenario }) => scenario ?? []).map((one) => [`${one.spec} ${one.id}`, one])).values(),
    ],
    ...(picture && { picture }),
    ...(defect.mayBeNoise && { mayBeNoise: true }),
    outlines,
    delta: null,
    ageDays: null,
    evidence: [picture, pictured, ...files].filter((file) => file !== undefined),
  };
}
