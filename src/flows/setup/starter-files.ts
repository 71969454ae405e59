/** The config, and the files under qa/ that a project starts with. */

import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import type { Entrance, Stack } from '../../app/stacks/stack.ts';
import { packageRoot } from '../../core/package-files.ts';

export const specFolder = 'qa/specs';

export function template(name: string): string {
  return fs.readFileSync(path.join(packageRoot, 'templates', name), 'utf8').replaceAll('\r\n', '\n');
}

const entry = (key: string, value: unknown) =>
  stringify({ [key]: value }, { lineWidth: 0 })
    .trimEnd()
    .split('\n');

export const hasTestsAlone = ({ kind, tests }: Stack) => kind === 'unknown' && tests?.suite !== undefined;

function suiteLines({ tests }: Stack): string[] {
  return tests?.suite
    ? ["# The project's own tests, which are remembered one by one.", ...entry('suites', [tests.suite]), '']
    : [];
}

function testsAloneText(stack: Stack): string {
  const setup = stack.tests?.setup;
  return [
    '# What proofgate checks. Paths and commands are relative to this file.',
    '# To check a running app too, add "app.start" and "specs".',
    'version: 2',
    '',
    ...(setup ? [...entry('app', { setup }), ''] : []),
    ...suiteLines(stack),
  ].join('\n');
}

export function configText(stack: Stack): string {
  const { kind, app, services, database, testId, comments = {} } = stack;
  if (kind === 'unknown') return hasTestsAlone(stack) ? testsAloneText(stack) : template('init/unknown.yml');
  const settings = (['setup', 'start', 'url', 'timeout', 'env'] as const).flatMap((key) =>
    Object.keys(app[key] ?? '').length
      ? [...(comments[key] ? [`# ${comments[key]}`] : []), ...entry(key, app[key])]
      : [],
  );
  return [
    '# How proofgate starts the app and what it checks. Paths and commands are relative to this file.',
    '# Each start gets a free ${port}, an empty ${scratch} folder, and an inbox on ${smtp.port}.',
    'version: 2',
    'app:',
    ...settings.map((line) => `  ${line}`),
    '',
    ...(services ? ['# These start before the app.', ...entry('services', services), ''] : []),
    ...(testId
      ? ['# The attribute that the target testid reads.', ...entry('browser', { 'test-id': testId }), '']
      : []),
    ...(database
      ? ['# What Query steps read.', ...entry('database', database)]
      : [
          '# For Query steps: a throwaway database, which "app.env" also gives the app.',
          '# database: sqlite:${scratch}/app.db',
        ]),
    '',
    '# These run on every pull request.',
    `specs: ${specFolder}`,
    '',
    ...suiteLines(stack),
  ].join('\n');
}

export function firstSteps(what: 'spec' | 'journey', { kind, path: route }: Entrance): string {
  return template(`init/${kind === 'page' ? 'page' : 'endpoint'}.${what}.md`)
    .replace('STATUS', kind === 'any' ? 'is under 500' : 'is under 400')
    .replaceAll('PATH', () => route);
}

export function djangoSettings(module: string): string {
  return template('init/django_settings.py').replace('SETTINGS_MODULE', module);
}
