/** What else changed: one entry for each cause, from the observations of both builds. */

import { hash } from 'node:crypto';
import { type Change, changeKinds, diffFile } from '../../core/change.ts';
import type { Comparison, View } from '../../core/comparison.ts';
import type { Box } from '../../core/page.ts';
import type { IgnoreRule } from '../../core/record.ts';
import { fitsWildcards } from '../../core/text/pattern-match.ts';
import { listOf } from '../../core/text/wording.ts';
import { scenarioThatMeans } from './meant.ts';
import { causeKey, type Sighting, sightingsOf } from './sightings.ts';

/** More entries than this of one check are taken for one cause, such as a layout that crashes every page. */
const mostAlike = 3;
const mostLines = 30;

const distinct = <T>(items: T[]) => [...new Set(items)];
const placesOf = (sightings: Sighting[]) => distinct(sightings.map(({ where }) => where)).sort();

/** The sightings of each entry. Causes of one check that show in the same places are one. */
export function entriesOf(sightings: Sighting[], standingOf: (sighting: Sighting) => unknown = () => ''): Sighting[][] {
  const causes = [...Map.groupBy(sightings, (one) => causeKey(one) + standingOf(one)).values()] as [
    Sighting,
    ...Sighting[],
  ][];
  const checks = Map.groupBy(causes, ([first]) =>
    JSON.stringify([first.kind, first.check, first.breaks, standingOf(first)]),
  );
  return [...checks.values()].flatMap((alike) => {
    const entries = [...Map.groupBy(alike, (own) => placesOf(own).join()).values()].map((group) => group.flat());
    const isOneCause = entries.length > mostAlike && (alike[0]?.[0].breaks || alike[0]?.[0].check === 'style');
    return isOneCause ? [entries.flat()] : entries;
  });
}

export function judgeChanges(comparisons: Comparison[], ignore: IgnoreRule[]): Change[] {
  const approvers = new Map(
    comparisons.flatMap((comparison) =>
      sightingsOf(comparison).confirmed.map((one) => [one, comparison.approval?.by] as const),
    ),
  );
  const sightings = [...approvers.keys()];
  const standings = new Map(
    sightings
      .filter(({ breaks }) => breaks)
      .map((sighting) => {
        const scenario = scenarioThatMeans(sighting, sightings)?.scenario?.id;
        const approver = approvers.get(sighting);
        return [sighting, scenario ? `${scenario} expects it.` : approver && `Approved by ${approver}.`];
      }),
  );
  const changes = entriesOf(sightings, (sighting) => standings.get(sighting)).map((entry) => {
    const change = changeOf(entry, standings.get(entry[0] as Sighting));
    const rule = change.breaking ? ignore.find((one) => ignores(one, change)) : undefined;
    return rule ? { ...change, breaking: false, meant: `Ignored: ${rule.reason}` } : change;
  });
  const rank = ({ breaking, meant, kind }: Change) => (breaking ? 0 : meant ? 100 : 200) + changeKinds.indexOf(kind);
  return changes.sort((a, b) => rank(a) - rank(b) || a.where.localeCompare(b.where));
}

function ignores({ id, rule, route, element }: IgnoreRule, change: Change): boolean {
  const own = ['change', `change/${change.kind}`, `change/${change.kind}/${change.check}`];
  return (
    (id === undefined || id === change.id) &&
    (rule === undefined || own.includes(rule)) &&
    (route === undefined || change.places.every((place) => fitsWildcards(route, place.replace(/^[A-Z]+ /, '')))) &&
    (element === undefined || change.message.includes(element))
  );
}

function changeOf(entry: Sighting[], meant: string | undefined): Change {
  const isPictured = ({ views }: Sighting) => Boolean(views?.base.picture && views.head.picture);
  const shown = entry.find(isPictured) ?? (entry[0] as Sighting);
  const { kind, check, breaks, scene } = shown;
  const places = placesOf(entry);
  const causes = distinct(entry.map(({ cause }) => cause)).sort();
  const id = `change-${hash('sha256', JSON.stringify([kind, check, breaks, meant !== undefined, causes])).slice(0, 8)}`;
  const examples = [...Map.groupBy([shown, ...entry], ({ cause }) => cause).values()].flatMap(([first]) => first ?? []);
  const lines = (side: 'before' | 'after') =>
    distinct(examples.map((one) => one[side]).filter(Boolean))
      .slice(0, mostLines)
      .join('\n');
  const pictures = picturesOf(shown, entry);
  const scenarios = entry.flatMap((one) => one.scene.runs.head.scenario ?? []);
  const { afterSteps, followedBy } = scene.moments.head;
  const { steps } = scene.runs.head;
  const last = followedBy ?? (shown.curl?.includes('-X ') || kind === 'api' ? shown.curl : undefined);
  return {
    id,
    kind,
    check,
    breaking: breaks && meant === undefined,
    meant,
    message: messageOf(entry, places),
    where: listOf(places, 3),
    places,
    before: lines('before'),
    after: lines('after'),
    scenarios: [...new Map(scenarios.map((one) => [`${one.spec} ${one.id}`, one])).values()],
    replay: [...steps.slice(0, afterSteps), ...(last ? [last] : [])],
    pictures,
    evidence: [diffFile(id), ...(pictures ? [pictures.before.picture, pictures.after.picture] : [])],
  };
}

function messageOf(entry: Sighting[], places: string[]): string {
  const subjects = distinct(entry.map(({ subject }) => subject));
  // What holds at both widths is not said of the phone.
  const says = entry.map((one) => one.says).find((words) => !words.endsWith('on a phone')) ?? entry[0]?.says;
  const elsewhere = places.filter((place) => !subjects.some((subject) => subject.endsWith(place)));
  const [first = '', ...others] = subjects;
  const lead = entry[0]?.check.startsWith('field-') ? `The field "${first}"` : first;
  const likewise = others.length ? `. The same goes for ${listOf(others, 3)}` : '';
  return `${lead} ${says}${elsewhere.length ? `, on ${listOf(elsewhere, 3)}` : ''}${likewise}`;
}

function picturesOf({ views }: Sighting, entry: Sighting[]): Change['pictures'] {
  if (!views?.base.picture || !views.head.picture) return undefined;
  const boxesOn = (side: 'base' | 'head', view: View): Box[] =>
    entry.flatMap((one) => (one.views?.[side] === view ? one.views.boxes[side] : []));
  return {
    device: views.head.device,
    before: { ...views.base.picture, boxes: boxesOn('base', views.base) },
    after: { ...views.head.picture, boxes: boxesOn('head', views.head) },
  };
}
