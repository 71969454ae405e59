import { askTriage, maxBodyLength } from '../../agent/triage-question.ts';
import type { Config } from '../../config/load.ts';
import type { IssueText } from '../../core/issue.ts';
import type { Question, Rules, Sorting } from '../../core/triage.ts';
import { visibleIssue } from '../../github/issues/visible-issue.ts';
import { sortByAnswer, sortByConvention } from '../../judge/triage/sorting.ts';
import { ModelError } from '../../model/failure.ts';
import { Model, type ModelChoice } from '../../model/model.ts';

const maxWaitMs = 120_000;

/** Sorts an issue's text with the model, and by convention if there is no key or no usable answer. */
export class Sorter {
  readonly warnings: string[] = [];
  readonly model: Model;
  readonly #rules: Rules | undefined;
  readonly #impatience = new AbortController();

  constructor(config: Config, rules: Rules | undefined, choice: ModelChoice, signal: AbortSignal) {
    const name = choice.name || config.triage.model;
    this.model = new Model(config.model, { ...choice, name }, AbortSignal.any([signal, this.#impatience.signal]));
    this.#rules = rules;
  }

  async sort(
    written: IssueText,
    findOthers: () => Promise<Pick<Question, 'candidates' | 'examples'>>,
  ): Promise<Sorting> {
    const issue = visibleIssue(written);
    if (!this.model.hasKey) return sortByConvention(issue, 'no-key');
    const { candidates, examples } = await findOthers();
    const question = {
      issue,
      rules: this.#rules,
      candidates: candidates.map(visibleIssue),
      examples: examples.map(visibleIssue),
    };
    const late = new ModelError('The model did not answer in 2 minutes.', true);
    const timer = setTimeout(() => this.#impatience.abort(late), maxWaitMs);
    try {
      return sortByAnswer(await askTriage(this.model, question), question, issue.body.length <= maxBodyLength);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      this.warnings.push(error.message);
      return sortByConvention(issue, 'model-failed');
    } finally {
      clearTimeout(timer);
    }
  }
}
