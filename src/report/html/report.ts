import type { Box, PageView } from '../../core/page.ts';
import { allSteps } from '../../core/record.ts';
import type { AttemptResult, Finding, Result, ScenarioResult, ScenarioVerdict } from '../../core/result.ts';
import { unmerged } from '../../judge/findings/merged-findings.ts';
import { html, type Markup } from './markup.ts';
import { Media } from './media.ts';

/** The result, with what the parts of the page look up in it. */
export interface Report {
  result: Result;
  media: Media;
  /** The scenarios that failed, are flaky or were blocked, in that order. */
  failures: ScenarioResult[];
  others: ScenarioResult[];
  /** By the path of its picture. */
  views: Map<string, PageView>;
  /** Where open findings are, by the path of a page's picture. */
  outlines: Map<string, { finding: Finding; boxes: Box[] }[]>;
}

const failing: ScenarioVerdict[] = ['fail', 'flaky', 'blocked'];
const remaining: ScenarioVerdict[] = ['not-verified', 'partial', 'skipped', 'pass'];

export function prepareReport(result: Result, readFile: (path: string) => Buffer | undefined): Report {
  const having = (verdict: ScenarioVerdict) => result.scenarios.filter((scenario) => scenario.verdict === verdict);
  const [failures, others] = [failing.flatMap(having), remaining.flatMap(having)];
  const outlined = result.findings.flatMap((finding) => finding.outlines.map((outline) => ({ finding, ...outline })));
  const retries = (scenarios: ScenarioResult[]) => scenarios.flatMap(({ attempts }) => attempts);
  const crops = (findings: Finding[]) => findings.flatMap(({ picture }) => picture ?? []);
  const byImportance = [
    ...mediaOf(failures),
    ...result.changes.flatMap(({ pictures }) => (pictures ? [pictures.before.picture, pictures.after.picture] : [])),
    ...crops(result.findings),
    ...result.findings.flatMap((finding) => mainOutline(finding)?.picture ?? []),
    ...mediaOf(retries(failures)),
    ...outlined.map(({ picture }) => picture),
    ...mediaOf([...others, ...retries(others)]),
    ...crops([...unmerged(result.findings), ...unmerged(result.ignored)]),
  ];
  const outlines = Map.groupBy(outlined, ({ picture }) => picture);
  const views = new Map(
    viewsOf([...result.scenarios, ...retries(result.scenarios)]).map((view) => [view.picture, view]),
  );
  return { result, media: new Media(byImportance, readFile), failures, others, views, outlines };
}

/** Every attempt gets the pictures of its steps before any gets a video, which costs many of them. */
function mediaOf(attempts: AttemptResult[]): string[] {
  const exhibits = attempts.flatMap(({ steps }) => allSteps(steps)).flatMap((step) => step.exhibits);
  return [
    ...exhibits.flatMap((exhibit) => (exhibit.kind === 'picture' ? exhibit.path : [])),
    ...attempts.flatMap(({ browser }) => browser?.files.video ?? []),
    ...viewsOf(attempts).map(({ picture }) => picture),
  ];
}

function viewsOf(attempts: AttemptResult[]): PageView[] {
  return attempts.flatMap(({ browser }) => browser?.pages ?? []).flatMap(({ views }) => views);
}

/** That of the page which the finding's message describes. */
export function mainOutline({ outlines, evidence }: Finding): Finding['outlines'][number] | undefined {
  return outlines.find(({ picture }) => evidence.includes(picture)) ?? outlines[0];
}

/** Readable, so that it can be shared, and different for different names. */
export function anchor(kind: 'scenario' | 'finding' | 'view', ...names: string[]): string {
  const safe = (name: string) => name.replace(/[^a-z0-9./-]/gi, (character) => `_${character.charCodeAt(0)}_`);
  return [kind, ...names.map(safe)].join(':');
}

export function scenarioLink({ spec, id }: { spec: string; id: string }, label = id): Markup {
  return html`<a href="#${anchor('scenario', spec, id)}">${label}</a>`;
}
