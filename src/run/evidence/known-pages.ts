/** A page that several scenarios reach in the same state is pictured and audited once for each start of the app. */
import { hash } from 'node:crypto';
import type { Environment } from '../../app/environment.ts';
import type { PageRecord } from '../../core/page.ts';
import type { Attempt } from '../attempt.ts';
import type { Visit } from './visits.ts';

interface Known {
  record: PageRecord;
  /** What the paths of its pictures start with. */
  stem: string;
  gaps: string[];
  scenario: string;
}

const knownIn = new WeakMap<Environment, Map<string, Promise<Known | undefined>>>();

/** The keys under which a page may be known, its own first. None for one that cannot be told from a lookalike. */
async function keysOf({ evidence, state, name }: Attempt, visit: Visit, live: boolean): Promise<string[]> {
  const { url, tree, quirks, controls, hasScripts, isWhole } = visit.copy;
  const assets = await visit.assets;
  // A later attempt is there to measure again, and a region changes how the same page is drawn.
  if (!isWhole || tree === undefined || assets === undefined || name.attempt > 1 || state.surroundings.regions.used)
    return [];
  const page = [url, visit.device, quirks, controls, assets, evidence.audits, evidence.viewports];
  const key = hash('sha256', JSON.stringify(page) + tree);
  if (!hasScripts) return [key];
  // Scripts answer to a resize or a scroll in the live page alone, so a copy's measurements do not serve for it.
  return live ? [`${key} live`] : [key, `${key} live`];
}

/** Gives the record of an identical page, with its pictures copied to `stem`, or else what `measure` finds. */
export async function measureOnce(
  attempt: Attempt,
  { visit, live, stem }: { visit: Visit; live: boolean; stem: string },
  measure: (gaps: Set<string>) => Promise<PageRecord>,
): Promise<PageRecord> {
  const pages = knownIn.get(attempt.environment) ?? new Map<string, Promise<Known | undefined>>();
  knownIn.set(attempt.environment, pages);
  const keys = await keysOf(attempt, visit, live);
  for (const key of keys) {
    const known = pages.has(key) ? await pages.get(key) : undefined;
    if (known) return adopt(attempt, known, stem);
  }
  // Other pages of the attempt are measured meanwhile, so this one's gaps are kept apart.
  const gaps = new Set<string>();
  const measuring = measure(gaps).finally(() => {
    for (const gap of gaps) attempt.gaps.add(gap);
  });
  const remember = (record: PageRecord): Known => ({
    record: structuredClone(record),
    stem,
    gaps: [...gaps],
    scenario: `${attempt.name.id} of ${attempt.name.spec}`,
  });
  if (keys[0])
    pages.set(
      keys[0],
      measuring.then(remember).catch(() => undefined),
    );
  return measuring;
}

function adopt({ run: { proof }, gaps }: Attempt, known: Known, stem: string): PageRecord {
  const copied = (path: string) => {
    const [own, content] = [stem + path.slice(known.stem.length), proof.read(path)];
    if (!content) throw new Error(`${path} could not be read`);
    proof.write(own, content);
    return own;
  };
  const { views, crops, ...measurements } = structuredClone(known.record);
  for (const gap of known.gaps) gaps.add(gap);
  return {
    ...measurements,
    views: views.map((view) => ({ ...view, picture: copied(view.picture), slices: view.slices.map(copied) })),
    crops: Object.fromEntries(Object.entries(crops).map(([id, path]) => [id, copied(path)])),
    sameAs: known.scenario,
  };
}
