/** Tries each thing that a run needs, the way a run would, and judges no scenario. */

import type { Environment } from '../../app/environment.ts';
import { defaultAudits } from '../../audits/audits.ts';
import { type Config, loadConfig } from '../../config/load.ts';
import { configSchema } from '../../config/schema.ts';
import { BlockedError, formatProblem, InputError, messageOf } from '../../core/errors.ts';
import type { ProgressListener } from '../../core/progress.ts';
import { count, listOf } from '../../core/text/wording.ts';
import { Model } from '../../model/model.ts';
import { driversFor } from '../../run/run-context.ts';
import { ScenarioMail } from '../../runtime/mail/scenario-mail.ts';
import { expanded } from '../../spec/journey.ts';
import { stepsOf } from '../../spec/spec.ts';
import { traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { type OpenRun, withRun } from '../shared/open-run.ts';
import { redactorFor } from '../shared/preflight.ts';
import { configuredSpecFiles } from '../shared/spec-files.ts';
import { loadRules } from '../triage/rules.ts';
import { type Check, type Diagnosis, notChecked, note, ok } from './diagnosis.ts';
import { failedCallsOfFirstPage } from './first-page.ts';

const checkNames = ['node', 'browser', 'config', 'app', 'database', 'inbox', 'key'] as const;

export interface DoctorOptions {
  config?: string;
  url?: string;
  vars?: Record<string, string>;
  signal: AbortSignal;
  onProgress: ProgressListener;
}

type Findings = Partial<Record<(typeof checkNames)[number], Diagnosis>>;

export async function doctor(options: DoctorOptions): Promise<Check[]> {
  const { url, signal } = options;
  let config = defaults();
  let found: Findings;
  try {
    config = loadConfig(options.config);
    if (!config.exists && url === undefined)
      throw InputError.at({}, `There is no ${config.file} here. Run "proofgate init", or name one with --config.`);
    loadRules(config);
    found = await withRun({ ...options, config, specFiles: configuredSpecFiles(config) }, examine);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    found = { config: problem(error, 'Correct it, and run doctor again.'), browser: await checkBrowser(config) };
  }
  signal.throwIfAborted();
  // On an older Node the command line has already stopped, and said so.
  found.node = ok(`Node ${process.versions.node}`);
  found.key = checkKey(new Model(config.model, {}, signal));
  const checks = checkNames.map((name) => ({
    name,
    ...(found[name] ?? notChecked('The config must be mended first.')),
  }));
  return redactorFor({ config, url, specFiles: [] }).data(checks);
}

function checkKey({ provider, hasKey }: Model): Diagnosis {
  if (provider !== 'anthropic') return ok(`The model's provider is ${provider}. Its credentials were not tried.`);
  if (hasKey) return ok('A model key is set. It was not tried.');
  return note(
    'There is no model key. Steps need none.',
    'For prose, triage and bug reproduction, set ANTHROPIC_API_KEY.',
  );
}

/** Stands in for a config that cannot be read. */
function defaults(): Config {
  const file = 'proofgate.yml';
  return { ...configSchema.parse({}), file, exists: false, root: process.cwd(), locate: () => ({ file }) };
}

async function examine(open: OpenRun): Promise<Findings> {
  const { run, build, prepared, project } = open;
  const { config } = run;
  const steps = expanded(
    prepared.specs.flatMap(({ scenarios, draft }) => (draft ? [] : scenarios.flatMap(stepsOf))),
    project.journeys,
  );
  const found: Findings = { config: checkFiles(open), browser: await checkBrowser(config, steps) };
  const environment = await build.shared().catch((error: unknown) => {
    found.app = problem(error, `Check "app" in ${config.file}.`);
  });
  if (environment) {
    found.app = checkApp(config, environment);
    const opensPages = steps.some(({ instruction }) => traitsOf(instruction).gives.includes('page'));
    if (found.app.status === 'ok' && found.browser?.status === 'ok' && opensPages)
      found.app = await checkFirstPage(open, environment, found.app);
    found.database = await checkDatabase(config, environment);
    found.inbox = await checkInbox(config, environment, steps);
  } else {
    found.database = found.inbox = notChecked('The app must start first.');
  }
  return run.redactor.data(found);
}

/** Specs with errors do not get this far. A run minds a broken journey only if it follows it. */
function checkFiles({ run: { config }, prepared: { specs, warnings }, project }: OpenRun): Diagnosis {
  const journeys = [...new Set(project.journeys.values())];
  const broken = journeys.flatMap((journey) => (journey instanceof InputError ? journey.problems : []));
  if (broken.length) throw new InputError(broken);
  if (specs.length === 0 && config.suites.length > 0)
    return ok(`${config.file} read, with ${count(config.suites.length, 'suite')} and no spec.`);
  if (specs.length === 0) return note(`${config.file} names no specs.`, 'Set "specs", or name them on each run.');
  const detail = `${config.file}, ${count(specs.length, 'spec')} and ${count(journeys.length, 'journey')} read.`;
  if (warnings.length === 0) return ok(`${detail}${whatVersionTwoAdds(config)}`);
  return {
    ...note(`${detail}${whatVersionTwoAdds(config)}`, 'Run "proofgate lint" for all the warnings.'),
    log: warnings.slice(0, 5).map(formatProblem),
  };
}

function whatVersionTwoAdds({ version, audits, compare, mobile }: Config): string {
  const newAudits = defaultAudits(2).filter((id) => !defaultAudits(1).includes(id) && !audits.includes(id));
  const added = [
    ...(newAudits.length > 0 ? [`the audits ${listOf(newAudits)}`] : []),
    ...(compare ? [] : ['the comparison of a change with its base']),
  ];
  return version === 1 && !mobile && added.length > 0 ? ` "version: 2" would add ${added.join(', and ')}.` : '';
}

async function checkBrowser(config: Config, steps: Step[] = []): Promise<Diagnosis> {
  if (config.mobile) return notChecked('Steps drive a native app, and no browser.');
  const { browser } = driversFor(config);
  try {
    await browser.driver();
    return ok('The browser starts.');
  } catch (error) {
    const found = problem(error, 'Install Chrome or Chromium, or set "browser.path".');
    const mayOpen = steps.some(({ instruction }) => !instruction || traitsOf(instruction).gives.includes('page'));
    if (mayOpen || steps.length === 0 || config.browser.path) return found;
    return { ...found, status: 'note', detail: `${found.detail} No spec opens a page yet.` };
  } finally {
    await browser.close();
  }
}

function checkApp({ secrets }: Config, { url, ours }: Environment): Diagnosis {
  const unset = secrets.filter((name) => !process.env[name]);
  if (unset.length) {
    const fix = 'Export each; in a workflow, pass it under "env".';
    return { status: 'problem', detail: `A declared secret is not set: ${listOf(unset)}.`, fix };
  }
  if (!url) return note('No app is configured.', 'For browser and HTTP steps, set "app.start" or "app.url".');
  return ok(`The app ${ours ? 'starts, and ' : ''}answers at ${url}.`);
}

async function checkFirstPage({ run }: OpenRun, environment: Environment, app: Diagnosis): Promise<Diagnosis> {
  try {
    const [first, ...others] = await failedCallsOfFirstPage(run, environment);
    if (!first) return ok(`${app.detail} Its first page opens, and none of its calls fails.`);
    return {
      status: 'problem',
      ...first,
      ...(others.length > 0 && { log: others.slice(0, 5).map(({ detail }) => detail) }),
    };
  } catch (error) {
    return note(`${app.detail} Its first page did not open: ${messageOf(error)}`, 'Check that "/" is a page.');
  }
}

async function checkDatabase(config: Config, environment: Environment): Promise<Diagnosis> {
  if (config.database === undefined) return note('No database is configured.', 'For Query steps, set "database".');
  try {
    const database = await environment.database();
    // SQLite answers "select 1" without reading the file.
    const sql = database.dialect === 'sqlite' ? 'select count(*) from sqlite_master' : 'select 1';
    await database.query({ sql, parameters: [] }, config['step-timeout']);
    return ok('The database answers a query.');
  } catch (error) {
    return problem(error, `Check "database" in ${config.file}.`);
  }
}

async function checkInbox(config: Config, environment: Environment, steps: Step[]): Promise<Diagnosis> {
  const traits = steps.map(({ instruction }) => traitsOf(instruction));
  const readsMail = traits.some(({ exercises }) => exercises === 'mail');
  try {
    const mail = await ScenarioMail.begin(environment.mail);
    await mail.unread(readsMail && traits.some(({ gives }) => gives.includes('command')));
    return ok('The inbox is ready for mail.');
  } catch (error) {
    const found = problem(error, `Check "inbox" in ${config.file}.`);
    if (readsMail || config.inbox !== 'builtin') return found;
    return note('The app is not connected to the inbox, and no spec reads mail.', `For mail steps: ${found.fix}`);
  }
}

/** Our errors end in a sentence that says what to do. `otherwise` serves for those that do not. */
function problem(error: unknown, otherwise: string): Diagnosis {
  const errors = error instanceof InputError ? error.problems.filter(({ severity }) => severity === 'error') : [];
  const [message = messageOf(error), ...others] = errors.map(formatProblem);
  const [, detail = message, fix = otherwise] = /^(.*\.) ([A-Z].*[.?])$/s.exec(message) ?? [];
  const log = error instanceof BlockedError ? error.log : others;
  return { status: 'problem', detail, fix, ...(log.length > 0 && { log }) };
}
