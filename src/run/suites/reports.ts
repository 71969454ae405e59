/** The tests in the reports that one run of a suite has written. */

import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import type { SuiteSettings } from '../../config/suites.ts';
import { BlockedError, messageOf } from '../../core/errors.ts';
import type { TestPlace, TestState } from '../../core/suite.ts';
import { isInside } from '../../core/text/text-file.ts';
import { oneLine } from '../../core/text/wording.ts';
import { type JunitCase, readJunit } from '../../runtime/command/junit.ts';

export interface ReportedTest extends TestPlace {
  /** With its groups and without its file, which changes when it is moved. */
  title: string;
  state: TestState;
  message?: string;
}

const statOf = (file: string) => fs.statSync(file, { bigint: true, throwIfNoEntry: false });

/** Made before the run, so that it knows what was there already. */
export class Reports {
  readonly #root: string;
  readonly #suite: SuiteSettings;
  readonly #before: Map<string, bigint | undefined>;

  constructor({ root }: Config, suite: SuiteSettings) {
    this.#root = root;
    this.#suite = suite;
    // Not every runner makes the folder of its report.
    if (!/[*?[{]/.test(suite.report)) fs.mkdirSync(path.dirname(path.resolve(root, suite.report)), { recursive: true });
    this.#before = new Map(this.#files().map((file) => [file, statOf(file)?.ctimeNs]));
  }

  /** `ending` says how the command ended. The files of the tests are relative to the config. */
  read(ending: string, log: string[]): ReportedTest[] {
    const { report } = this.#suite;
    const all = this.#files();
    const fresh = all.filter((file) => statOf(file)?.ctimeNs !== this.#before.get(file));
    if (fresh.length === 0) {
      const what = all.length > 0 ? `left ${report} as it was before the run` : `wrote no ${report}`;
      const advice = 'Check that its "run" writes JUnit XML where its "report" says.';
      throw new BlockedError('no-test-ran', `Its command ${ending}, and ${what}. ${advice}`, { log });
    }
    const tests = fresh.flatMap((file) => this.#casesIn(file, log)).flatMap((one) => this.#testOf(one) ?? []);
    return [...Map.groupBy(tests, ({ name }) => name).values()].flatMap((namesakes) =>
      // With their number, so that none takes the place of another that is deleted.
      namesakes.length === 1
        ? namesakes
        : namesakes.map((test, index) => ({ ...test, name: `${test.name} (${index + 1} of ${namesakes.length})` })),
    );
  }

  #files(): string[] {
    const named = path.resolve(this.#root, this.#suite.report);
    if (statOf(named)?.isFile()) return [named];
    const [pattern, cwd] = statOf(named) ? ['**/*.xml', named] : [this.#suite.report, this.#root];
    return fs
      .globSync(pattern, { cwd, exclude: ['**/node_modules'] })
      .map((name) => path.resolve(cwd, name))
      .sort();
  }

  #casesIn(file: string, log: string[]): JunitCase[] {
    try {
      return readJunit(fs.readFileSync(file, 'utf8'));
    } catch (error) {
      const why = messageOf(error).split('\n')[0];
      const reason = `${path.relative(this.#root, file)} is not JUnit XML: ${why}. Check the reporter that its "run" names.`;
      throw new BlockedError('no-test-ran', reason, { log });
    }
  }

  #testOf({ title: written, groups, file: named, ...rest }: JunitCase): ReportedTest | undefined {
    // Another checkout must give the same names.
    const portable = (text: string) => oneLine(text.replaceAll(`${this.#root}/`, ''));
    const isFile = (name: string) => {
      const file = path.resolve(this.#root, name);
      return /^[^\0]{1,200}\.\w+$/.test(name) && isInside(this.#root, file) && fs.existsSync(file);
    };
    const title = portable(written);
    // node:test counts a file with no test in it as one test that passed.
    if (rest.state === 'passed' && groups.length === 0 && isFile(title)) return undefined;
    const parts = [...new Set([named ?? '', ...groups].map(portable).filter(Boolean))];
    const name = [...parts.filter((part) => part !== title), title].join(' › ');
    // pytest names a class by its module, and Playwright a file from its folder of tests.
    const inFile = parts
      .filter((part) => !isFile(part) && !/\.[cm]?[jt]sx?$/.test(part))
      .map((part) => part.replace(/^([a-z_]\w*\.)*(test_\w+|\w+_test)\b\.?/, ''));
    return { ...rest, name, title: [...inFile, title].filter(Boolean).join(' › '), file: parts.find(isFile) };
  }
}
