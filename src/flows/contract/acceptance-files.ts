/** The files that a spec's commands stand on. To edit one is to change what the spec checks. */

import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import type { WorkTree } from '../../git/work-tree.ts';
import { isTestFile, isTestSupport, matchesPath } from '../../spec/change/contract.ts';
import type { Journeys } from '../../spec/journey.ts';
import { expanded } from '../../spec/journey.ts';
import { type Spec, stepsOf } from '../../spec/spec.ts';
import { isExpectation } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';

export interface AcceptanceFiles {
  /** Relative to the config. `package.json#test` is that one script. */
  named: string[];
  /** A command runs a whole suite, and names no test. */
  runsSuite: boolean;
}

const isProduct = /^(src|lib|app|bin|cmd|pkg)\//;

/** `files` are all that the project has, relative to the config. */
export function acceptanceFiles(config: Config, spec: Spec, journeys: Journeys, files: string[]): AcceptanceFiles {
  const named = new Set<string>();
  let runsSuite = false;
  for (const scenario of spec.scenarios) {
    const steps = expanded(stepsOf(scenario), journeys);
    // Where only its success is read, the command is the judge. Otherwise it may be the product.
    const isJudge = steps.filter(({ instruction }) => isExpectation(instruction)).every(readsSuccess);
    for (const { instruction } of steps) {
      if (instruction?.kind !== 'run' && instruction?.kind !== 'shell') continue;
      const command =
        instruction.kind === 'run' ? config.commands[instruction.name.template] : instruction.command.template;
      const { scripts, words } = unfolded(config.root, command ?? '');
      const mentioned = words.flatMap((word) =>
        files.filter((file) => matchesPath(file, word)).map((file) => ({ file, word })),
      );
      const own = mentioned.filter(
        ({ file, word }) => isTestFile(file) || (isJudge && file === word && !isProduct.test(file)),
      );
      const usesMake = words.includes('make') && files.includes('Makefile');
      for (const name of [
        ...own.map(({ file }) => file),
        ...(isJudge ? scripts : []),
        ...(isJudge && usesMake ? ['Makefile'] : []),
      ])
        named.add(name);
      const isTestRunner = words.some((word) =>
        /^(--)?test|test$|^(jest|mocha|rspec|phpunit|tox|check)$|:test/i.test(word),
      );
      runsSuite ||= isJudge && isTestRunner && !own.some(({ file }) => isTestFile(file) && !/\.(sh|bash)$/.test(file));
    }
  }
  return { named: [...named], runsSuite };
}

/** Of these edited files, the tests and what they read: snapshots, fixtures, and any data that a test of that commit names. */
export function testSupportAmong(edited: string[], tree: WorkTree, commit: string): string[] {
  const isData = (name: string) =>
    /\.(jsonl?|ya?ml|csv|tsv|txt|xml|html|sql|out|png)$/.test(name) && !/(^|\/)package/.test(name);
  const isNamed = (name: string) => tree.mentioning(path.basename(name), commit).some(isTestSupport);
  return edited.filter((name) => isTestSupport(name) || (isData(name) && isNamed(name)));
}

function readsSuccess({ instruction }: Step): boolean {
  if (instruction?.kind !== 'expect') return false;
  const { subject, comparison } = instruction;
  const value = comparison.value?.template ?? '';
  return subject.kind === 'exit-code'
    ? value === '0'
    : subject.kind === 'output' && /pass|\bok\b|success|fail/i.test(value);
}

/** The words of a command, and of the package scripts that it calls. */
function unfolded(root: string, command: string, seen: string[] = []): { scripts: string[]; words: string[] } {
  const words = command
    .split(/[\s'"=;&|<>()]+/)
    .map((word) => word.replace(/^\.\/|\/$|::.*/g, ''))
    .filter((word) => /\w/.test(word));
  const called = [...command.matchAll(/\b(?:npm|pnpm|yarn|bun)(?: +(?:run(?:-script)?|-[\w-]+))* +([\w:.-]+)/g)]
    .flatMap(([, name]) => [`pre${name}`, `${name}`, `post${name}`])
    .filter((name) => !seen.includes(name));
  const inner = called.map((name) =>
    unfolded(root, contentOf(root, `package.json#${name}`) ?? '', [...seen, ...called]),
  );
  return {
    scripts: [...called.map((name) => `package.json#${name}`), ...inner.flatMap(({ scripts }) => scripts)],
    words: [...words, ...inner.flatMap((one) => one.words)],
  };
}

/** Undefined for a file or a script that is not there. */
export function contentOf(root: string, name: string): string | undefined {
  const script = /^package\.json#(.*)/.exec(name)?.[1];
  try {
    const bytes = fs.readFileSync(path.resolve(root, script === undefined ? name : 'package.json'));
    if (script !== undefined) return JSON.parse(String(bytes)).scripts[script];
    return bytes.includes(0) ? bytes.toString('base64') : String(bytes).replaceAll('\r\n', '\n');
  } catch {
    return undefined;
  }
}
