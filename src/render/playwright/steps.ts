import { InputError } from '../../core/errors.ts';
import type { StepRecord } from '../../core/record.ts';
import type { BrowserAction } from '../../run/browser-actions.ts';
import type { Journeys } from '../../spec/journey.ts';
import { isRead } from '../../steps/error-signal.ts';
import type { Expectation } from '../../steps/forms/expectation.ts';
import type { Instruction } from '../../steps/forms.ts';
import { isExpectation } from '../../steps/forms.ts';
import { originRefusal } from '../../steps/origin.ts';
import { fillShell } from '../../steps/shell.ts';
import { bindQuery, queryRefusal } from '../../steps/sql.ts';
import type { Step } from '../../steps/step.ts';
import { references } from '../../steps/template.ts';
import { secretName } from '../../steps/variables.ts';
import { browserAction } from './browser-actions.ts';
import { block, call, joined, object, string, Unrenderable } from './code.ts';
import { expectation, save } from './expectations.ts';
import { useRegion } from './region.ts';
import { addressOf, fixedText, headerOf, headersCode, send, standingHeaders, statusCheck } from './requests.ts';
import { type Script, type Turn, timeoutOf } from './script.ts';
import { unfilled } from './values.ts';

/** A step's body stays open until the end, since a later step may add to it. */
export interface RenderedStep {
  title: string;
  lines: string[];
  inner: RenderedStep[];
}

/** An Unrenderable that names its step. */
export class Refusal extends Error {}

const maxDepth = 20;

function journeyOf(step: Step, journeys: Journeys): Step[] | undefined {
  const journey = step.instruction?.kind === 'follow' ? journeys.get(step.instruction.journey.template) : undefined;
  return journey instanceof InputError ? undefined : journey?.steps;
}

export function flattened(steps: Step[], journeys: Journeys, depth = 0): Step[] {
  return steps.flatMap((step) => {
    const inner = depth < maxDepth ? journeyOf(step, journeys) : undefined;
    return inner ? flattened(inner, journeys, depth + 1) : [step];
  });
}

export function titleOf({ text, block: code }: Step): string {
  return text || (code ?? '');
}

export function printStep({ title, lines, inner }: RenderedStep, ending = ';'): string[] {
  const body = [...lines, ...inner.flatMap((step) => printStep(step))];
  return block(`await test.step(${string(title)}, async () => {`, body, `})${ending}`);
}

export interface StepList {
  steps: Step[];
  /** The rehearsal's, in the same order. */
  records: StepRecord[];
  /** What runs after the list. */
  later: Step[];
}

export function renderSteps(
  script: Script,
  journeys: Journeys,
  { steps, records, later }: StepList,
  depth = 0,
): RenderedStep[] {
  return steps.map((step, index) => {
    const title = titleOf(step);
    const record = records[index];
    try {
      if (!step.instruction) throw new Unrenderable('it is prose, and not a step');
      checkOrigin(script, step);
      const rest = [...flattened(steps.slice(index + 1), journeys), ...later];
      const { instruction } = step;
      if (instruction.kind !== 'follow') {
        script.stepsBegun++;
        const passed = record?.status === 'passed' && record.line === step.line ? record : undefined;
        return { title, lines: render({ script, step, passed, later: rest }, instruction), inner: [] };
      }
      const followed = journeyOf(step, journeys);
      if (!followed) throw new Unrenderable('there is no such journey, or it cannot be read');
      if (depth === maxDepth) throw new Unrenderable('the journey follows itself');
      const { values } = script;
      const given = (instruction.parameters ?? []).map(({ name, value }) => {
        const source = values.value(value);
        return { name, source, before: values.saved.get(name), binding: values.declare(name, source.type) };
      });
      for (const { name, binding } of given) values.saved.set(name, binding);
      const inner = renderSteps(
        script,
        journeys,
        { steps: followed, records: record?.steps ?? [], later: rest },
        depth + 1,
      );
      for (const { name, before } of given) {
        if (before) values.saved.set(name, before);
        else values.saved.delete(name);
      }
      return { title, lines: given.map(({ binding, source }) => `${binding.code} = ${source.code};`), inner };
    } catch (error) {
      if (!(error instanceof Unrenderable)) throw error;
      throw new Refusal(`The step "${title}" cannot be written as a Playwright test: ${error.message}.`);
    }
  });
}

function checkOrigin({ project: { config } }: Script, step: Turn['step']): void {
  const holdsSecret = (name: string) =>
    references(String(config.vars[name] ?? '')).some((inner) => secretName(inner.name));
  const refusal = originRefusal(step, (name) => secretName(name) !== undefined || holdsSecret(name));
  if (refusal) throw new Unrenderable(refusal.replace(/^A/, 'a'));
}

function query({ script }: Turn, template: string): string[] {
  if (script.project.config.database?.startsWith('mysql:'))
    throw new Unrenderable('a test queries SQLite and PostgreSQL, and not MySQL');
  const refusal = queryRefusal(template);
  if (refusal) throw new Unrenderable(refusal);
  // SQLite takes $1 as well. No step holds a NUL, so one can mark the variables in a bound string.
  if (template.includes('\0')) throw new Unrenderable('its query holds a NUL');
  const { sql, parameters } = bindQuery(template, (name) => ({ json: `\0${name}\0`, typed: false }), 'postgres');
  const { values } = script;
  const bound = parameters.map((parameter) => {
    const parts = String(parameter).split('\0');
    const [before, name = '', after, more] = parts;
    if (before === '' && after === '' && more === undefined) return values.lookup(name).code;
    return joined(parts.map((part, index) => (index % 2 ? { code: values.asText(values.lookup(part)) } : part)));
  });
  const rows = script.call('query', string(sql), bound.length ? `[${bound.join(', ')}]` : undefined);
  return [`${script.keep('query')} = await ${rows};`];
}

function command({ script, later }: Turn, code: string): string[] {
  const finished = script.keep('command');
  const check = `expect(${finished}.exitCode, ${finished}.output).toBe(0);`;
  return [`${finished} = await ${code};`, ...(isRead({ subject: 'exit-code' }, later) ? [] : [check])];
}

function useHeader(script: Script, [name, code]: [string, string]): string[] {
  const { headers } = script.actor;
  headers.set(name, code);
  if (!script.usesBrowser) return ['// The requests below carry it.'];
  return [`await ${script.call('useHeaders', script.page, headersCode(headers))};`];
}

function render(turn: Turn, instruction: Exclude<Instruction, { kind: 'follow' }>): string[] {
  const { script } = turn;
  const { values, project } = script;
  const timeout = timeoutOf(turn);
  switch (instruction.kind) {
    case 'send':
      return send(turn, instruction, instruction.followRedirects === true);
    case 'download-path': {
      const options = object([
        ['headers', headersCode(standingHeaders(script, instruction.path))],
        ['timeout', timeout],
      ]);
      const fetched = script.call('follow', script.request, addressOf(script, instruction.path), options);
      const response = script.keep('response');
      const file = `${script.keep('download')} = await ${script.call('fileIn', response)};`;
      return [`${response} = await ${fetched};`, ...statusCheck(turn, response), file];
    }
    case 'query':
      return query(turn, instruction.sql.template);
    case 'wait-email': {
      const options = object([
        ['subject', instruction.subject && values.text(instruction.subject)],
        ['timeout', timeout],
      ]);
      const mail = call(`${script.inbox}.waitFor`, values.text(instruction.address), options);
      return [`${script.keep('email')} = await ${mail};`];
    }
    case 'run': {
      const name = instruction.name.template;
      if (!project.assumed && !Object.hasOwn(project.config.commands, name))
        throw new Unrenderable('the config has no such command');
      return command(turn, script.call('run', string(name), timeout));
    }
    case 'shell': {
      const { script: text, env } = fillShell(instruction.command.template, unfilled);
      const given = object(Object.entries(env).map(([name, template]) => [name, values.text({ template })]));
      return command(turn, script.call('shell', string(text), given, timeout));
    }
    case 'act-as':
      script.actAs(fixedText(instruction.name, "the actor's name"));
      return [`// The steps below use ${script.page}.`];
    case 'use-device':
      if (!script.usesBrowser) return ['// No step opens a page.'];
      return [`await ${script.call('useDevice', script.page, string(instruction.device))};`];
    case 'use-header':
      return useHeader(script, headerOf(script, instruction.value));
    case 'use-login':
      return useHeader(script, ['authorization', script.call('basic', values.text(instruction.value))]);
    case 'set': {
      const { code, type } = values.value(instruction.value);
      const binding = values.declare(instruction.variable, type);
      values.saved.set(instruction.variable, binding);
      return [`${binding.code} = ${code};`];
    }
    case 'save':
      return save(turn, instruction.subject, instruction.variable, instruction.pattern);
    case 'use-slow-network':
      if (!script.usesBrowser) return ['// No step opens a page.'];
      return [`await ${script.call('useSlowNetwork', script.page)};`];
    case 'load':
      throw new Unrenderable('a test does not measure speed, which depends on the machine that it runs on');
    case 'use-region':
      return useRegion(script, instruction.value);
    case 'manual':
      throw new Unrenderable('only a person can check it');
    default:
      return isExpectation(instruction)
        ? expectation(turn, instruction as Expectation)
        : browserAction(turn, instruction as BrowserAction);
  }
}
