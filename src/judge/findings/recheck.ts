/** Whether a run made the very check that once gave a finding. If it did and met nothing, the finding is resolved. */

import { attemptAudits, isAuditOn, pageAudits } from '../../audits/audits.ts';
import { findScenario, type KnownFinding, type ScenarioKey } from '../../core/memory.ts';
import { routeOf } from '../../core/page.ts';
import { type AttemptRecord, allSteps, type RunRecord } from '../../core/record.ts';
import { isFailure } from '../../core/result.ts';
import { stepKey } from '../failures.ts';
import { held, type RunScenario, specKeysOf } from '../run-scenarios.ts';
import { blockerOf } from '../scenario.ts';
import { patternFor } from './routes.ts';
import { wasSeen } from './seen.ts';

export function wasRechecked(known: KnownFinding, record: RunRecord, scenarios: RunScenario[]): boolean {
  const { rule } = known;
  if (isFailure(known) || rule === 'skip')
    return known.places.every((place) =>
      scenarioHeld(known, findScenario(scenarios, place), isGone(place, record, scenarios)),
    );
  if (!isAuditOn(rule, record.settings.audits)) return false;

  // The files of open findings are searched again in each run.
  if (rule === 'secret' && known.places.length === 0) return record.leaks !== undefined;
  const standing = known.places.filter((place) => !isGone(place, record, scenarios));
  const current = standing.map((place) => findScenario(scenarios, place));
  if (!current.every((scenario) => scenario && completed(scenario).length > 0)) return false;
  const content = attemptAudits.find(({ id }) => id === rule);
  if (content && (rule === 'exposure' || rule === 'secret' || known.element === 'mail'))
    return (
      current.length > 0 &&
      current.every(
        (one, at) =>
          one &&
          one.fingerprint === standing[at]?.fingerprint &&
          completed(one).some(({ inspections = {} }) => content.field in inspections),
      )
    );
  // The same steps reach the same places. After an edit, only a visit to the finding's own routes will do.
  const isSameWalk = current.some((scenario, index) => scenario?.fingerprint === standing[index]?.fingerprint);
  const looked = new Set(scenarios.flatMap(completed).flatMap((attempt) => routesLookedAt(attempt, rule)));
  const general = new Set([...looked].map((route) => patternFor(route, record.routes)));
  const isOnRoutes = known.routes.every((route) => general.has(patternFor(route, record.routes)));
  return isOnRoutes || (isSameWalk && standing.length === known.places.length && rule !== 'visual' && looked.size > 0);
}

/** Its absence could be chance: it is a timing or an event, or its element was not on show to be measured. */
export function needsSecondLook(
  { rule, element, routes }: KnownFinding,
  record: RunRecord,
  scenarios: RunScenario[],
): boolean {
  if (/^(vitals|console|requests)$/.test(rule)) return true;
  if (!pageAudits.some(({ id }) => id === rule) || /^(html|mail|meta\[.*)$/.test(element)) return false;
  const pages = scenarios.flatMap(completed).flatMap(({ browser }) => browser?.pages ?? []);
  const general = (route: string) => patternFor(route, record.routes);
  return !pages.some(({ url, seen }) => routes.map(general).includes(general(routeOf(url))) && wasSeen(element, seen));
}

export function isGone(place: ScenarioKey, record: RunRecord, scenarios: RunScenario[]): boolean {
  const isKnown = record.baseline?.goneSpecs.includes(place.spec) || specKeysOf(record).includes(place.spec);
  return isKnown && !findScenario(scenarios, place);
}

/** The attempts that passed with every page audited. One that failed may have been looking at an error page. */
function completed({ record, result }: RunScenario): AttemptRecord[] {
  return (result ? record.attempts : []).filter((attempt) => {
    const { steps, browser } = attempt;
    const isWhole = allSteps(steps).every(({ status }) => status === 'passed' || status === 'manual');
    return (
      !blockerOf(attempt) &&
      isWhole &&
      (browser?.unaudited.length === 0 || (!browser && attempt.inspections !== undefined))
    );
  });
}

function routesLookedAt({ browser }: AttemptRecord, rule: KnownFinding['rule']): string[] {
  const measurement = pageAudits.find(({ id }) => id === rule)?.field;
  const places = measurement
    ? browser?.pages.filter((page) => page[measurement] !== undefined)
    : [...(browser?.network ?? []), ...(browser?.navigations ?? [])];
  return (places ?? []).map(({ url }) => routeOf(url));
}

function scenarioHeld({ rule, check, element }: KnownFinding, scenario: RunScenario | undefined, gone: boolean) {
  const { result } = scenario ?? {};
  if (rule === 'skip') return gone || result !== undefined;
  if (!result) return false;
  if (check === 'flaky') return held(result.verdict) && !result.quarantinedUntil;
  return [result, ...result.attempts].some(({ verdict, steps }) => {
    const all = allSteps(steps);
    const step = all.find((candidate) => stepKey(candidate, steps) === element);
    // A step that is no longer there was a stale expectation, if the scenario now passes as it is written.
    if (!step) return held(verdict) && all.every(({ status }) => status === 'passed' || status === 'manual');
    return verdict !== 'blocked' && step.status === 'passed';
  });
}
