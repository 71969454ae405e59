/** Measures which of a change's lines the run executes. */

import fs from 'node:fs';
import path from 'node:path';
import { runCommand } from '../../app/command.ts';
import { messageOf } from '../../core/errors.ts';
import type { Execution, FileExecution } from '../../core/execution.ts';
import { inheritedEnvironment } from '../../core/system/environment-variables.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { addedLines } from '../../git/hunks.ts';
import { isJavaScript, LineCounts } from '../../run/coverage/line-counts.ts';
import { Meter } from '../../run/coverage/meter.ts';
import { withPlainLineEnds } from '../../run/coverage/places.ts';
import { readCoverageReport } from '../../run/coverage/report-formats.ts';
import type { RunContext } from '../../run/run-context.ts';
import { isTestCode, matchesPath } from '../../spec/change/contract.ts';
import type { Base } from './base/base.ts';

const otherCode = /\.(py|go|rb|php|java|kt|scala|cs|fs|rs|exs?|erl|clj|c|cc|cpp|swift|dart|lua|pl)$/;
const template = /\.(ejs|erb|hbs|handlebars|njk|pug|jinja2?|twig|liquid|tmpl|sql)$/;
/** It is measured only for the scripts in it. */
const isPage = (name: string) => /\.html?$/.test(name);
const notProduct =
  /(^|\/)(node_modules|vendor|dist)\/|(^|\/)\.[^./]|\.(d\.[cm]?ts|min\.js|config\.[cm]?[jt]s|stories\.\w+)$/;

export class ChangedCode {
  readonly #meter: Meter | undefined;
  readonly #run: RunContext;
  readonly #files: LineCounts[];
  readonly #sources: string[];

  constructor(run: RunContext, { tree, commit, changed }: Base) {
    const { root, coverage } = run.config;
    const isProduct = (name: string) =>
      (isJavaScript(name) || otherCode.test(name) || template.test(name) || isPage(name)) &&
      !notProduct.test(name) &&
      !isTestCode(name) &&
      !coverage.exclude.some((glob) => matchesPath(name, glob)) &&
      fs.lstatSync(path.resolve(root, name), { throwIfNoEntry: false })?.isFile();
    this.#run = run;
    this.#sources = tree.files();
    this.#files = [...addedLines(tree, commit, changed.filter(isProduct))]
      .filter(([, lines]) => lines.length > 0)
      .map(
        ([name, lines]) =>
          new LineCounts(name, withPlainLineEnds(fs.readFileSync(path.resolve(root, name), 'utf8')), lines),
      );
    const scripts = this.#files.filter(({ name }) => isJavaScript(name) || isPage(name));
    this.#meter = scripts.length > 0 ? new Meter(this.#files, this.#sources) : undefined;
  }

  /** Absent where there is nothing for it to measure, or it disturbs the app. */
  get meter(): Meter | undefined {
    return this.#meter?.hasGivenUp ? undefined : this.#meter;
  }

  [Symbol.dispose](): void {
    this.#meter?.remove();
  }

  /** Call once the app has stopped. */
  async finish(): Promise<Execution> {
    const { root, coverage } = this.#run.config;
    this.meter?.readNodeReports();
    const problems = this.#files.length > 0 ? [...(await this.#collect()), ...this.#readReports()] : [];
    if (this.#meter?.hasGivenUp)
      problems.push('The app behaved otherwise while it was measured, so that was given up.');
    const files = this.#files.flatMap((file): FileExecution[] => {
      const lines = file.lines();
      const isUnloaded = isJavaScript(file.name) && this.meter?.sawEverything;
      const state = file.isMeasured ? 'measured' : isUnloaded ? 'not-loaded' : 'not-measured';
      const hasNoCode = !file.isMeasured && (isPage(file.name) || lines.missed.length === 0);
      return hasNoCode
        ? []
        : [{ file: displayPath(path.resolve(root, file.name)), state, changed: file.changed, ...lines }];
    });
    return { required: coverage.required, files, problems };
  }

  async #collect(): Promise<string[]> {
    const { config, signal, logs } = this.#run;
    const script = config.coverage.collect;
    if (!script || signal.aborted) return [];
    const { observation, tree } = await runCommand(
      { script, display: script, env: {} },
      {
        cwd: config.root,
        env: inheritedEnvironment(config.secrets),
        onOutput: (text) => logs.at(-1)?.write(text),
        timeoutMs: config['command-timeout'],
        signal,
      },
    );
    await tree.stop();
    return observation.exitCode === 0 ? [] : ['"coverage.collect" failed. Its output is at the end of app.log.'];
  }

  /** Gives what was wrong with them. */
  #readReports(): string[] {
    const { root, coverage } = this.#run.config;
    return coverage.reports.flatMap((pattern) => {
      const names = fs.globSync(pattern, { cwd: root, exclude: ['**/node_modules'] });
      if (names.length === 0) return `There is no coverage report at ${pattern}.`;
      return names.flatMap((name) => this.#readReport(name) ?? []);
    });
  }

  #readReport(name: string): string | undefined {
    const { root } = this.#run.config;
    const timeOf = (one: string) => fs.statSync(path.resolve(root, one)).mtimeMs;
    let problem: string | undefined;
    try {
      for (const reported of readCoverageReport(fs.readFileSync(path.resolve(root, name), 'utf8'))) {
        const own = this.#sourceAt(reported.path);
        const file = this.#files.find((one) => one.name === own);
        if (!file) continue;
        if (timeOf(file.name) > timeOf(name)) problem = `${name} is older than ${file.name}, so it says nothing of it.`;
        else for (const [line, wasExecuted] of reported.lines) file.note(line, wasExecuted);
      }
    } catch (error) {
      return `${name} cannot be read: ${messageOf(error).split('\n')[0]}.`;
    }
    return problem;
  }

  /** A report's paths may start in a container, at a Go module's name, or in a folder of sources. */
  #sourceAt(written: string): string | undefined {
    const reported = `/${path.posix.normalize(written.replaceAll('\\', '/'))}`;
    const tail = (name: string) => `/${name.replace(/^(\.\.\/)+/, '')}`;
    const [longest] = this.#sources.filter((name) => reported.endsWith(tail(name))).sort((a, b) => b.length - a.length);
    const deeper = this.#sources.filter((name) => tail(name).endsWith(reported));
    return longest ?? (deeper.length === 1 ? deeper[0] : undefined);
  }
}
