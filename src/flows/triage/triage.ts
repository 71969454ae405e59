/** Sorts one issue: its text proposes, what people did to it overrules, and code labels, comments and closes. */
import { type LabelKey, labelFor } from '../../config/issue-loop.ts';
import type { Config } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import type { IssueText } from '../../core/issue.ts';
import type { LabelledIssue } from '../../core/triage.ts';
import { issuesOf } from '../../github/issues/issue-list.ts';
import type { Issue, IssueThread } from '../../github/issues/issue-thread.ts';
import { type TriageNote, triageNoteOf } from '../../github/issues/triage-note.ts';
import { noteIn } from '../../github/marker.ts';
import { candidatesFor } from '../../judge/triage/candidates.ts';
import {
  type Decision,
  decide,
  outcomeOfLabels,
  type Policy,
  type TriageOutcome,
} from '../../judge/triage/decision.ts';
import { examplesFor, isMaintainersLabel } from '../../judge/triage/examples.ts';
import { type History, noHistory } from '../../judge/triage/label-history.ts';
import { discovered } from '../../judge/triage/sorting.ts';
import type { ModelChoice } from '../../model/model.ts';
import { triageComment } from '../../report/triage-comment.ts';
import type { TriageResult } from '../../report/triage-result.ts';
import { loadRules } from './rules.ts';
import { Sorter } from './sorter.ts';

export interface TriageOptions {
  config: Config;
  issue: { thread: IssueThread } | { text: IssueText };
  /** For an issue in a file, which has no repository to take examples from. */
  labelled?: LabelledIssue[];
  model: ModelChoice;
  signal: AbortSignal;
}

type Conclusion = TriageOutcome & { said: string };

export async function triage({ config, issue, labelled = [], model, signal }: TriageOptions): Promise<TriageResult> {
  const sorter = new Sorter(config, loadRules(config), model, signal);
  const policy = { labels: config.labels, close: config.triage.close };
  const conclusion =
    'thread' in issue
      ? await triageThread(issue.thread, sorter, policy)
      : await triageText(issue.text, labelled, sorter, policy);
  return { ...conclusion, warnings: sorter.warnings, usage: sorter.model.usage };
}

async function triageText(
  text: IssueText,
  labelled: LabelledIssue[],
  sorter: Sorter,
  policy: Policy,
): Promise<Conclusion> {
  const sorting = await sorter.sort(text, async () => ({
    candidates: [],
    examples: examplesFor(text, labelled, policy),
  }));
  const decision = decide(sorting, noHistory, policy);
  return { ...decision, said: triageComment(decision) };
}

async function triageThread(thread: IssueThread, sorter: Sorter, policy: Policy): Promise<Conclusion> {
  const issue = await thread.read();
  if (issue.isPullRequest) throw InputError.at({}, `#${issue.number} is a pull request. Triage takes an issue.`);
  const sorting = issue.open ? await sortingOf(issue, thread, sorter, policy) : undefined;

  // Read last, since a person may have acted while the model was thinking.
  const note = await triageNoteOf(thread);
  const history = await historyOf(thread, note);
  const leave = (why: string) => ({
    ...outcomeOfLabels(history, policy, note?.duplicateOf ?? null),
    said: `${why}, so it is left as it is.`,
  });
  if (!sorting || !history.open) return leave('The issue is closed');
  if (note?.byModel && sorting.by !== 'model') return leave('A model sorted this issue before, and none answered now');

  const decision = decide(sorting, history, policy);
  const said = triageComment(decision);
  // The note goes first, so that a run that is cut short leaves no label that the next would take for a person's.
  if (decision.by !== 'discovery') await thread.say('triage', noteOf(decision, history, policy), said);
  await thread.addLabels(decision.add.map((key) => labelFor(policy.labels, key)));
  await thread.removeLabels(decision.remove.map((key) => policy.labels[key]));
  if (decision.closing === 'close') await thread.closeAsNotPlanned();
  return { ...decision, said };
}

async function sortingOf(issue: Issue, thread: IssueThread, sorter: Sorter, policy: Policy) {
  const { repository } = thread;
  if (noteIn('discovery', issue.body) && issue.author === (await repository.ownLogin())) return discovered;
  return sorter.sort(issue, async () => {
    const [open, closed] = await Promise.all([issuesOf(repository, 'open'), issuesOf(repository, 'closed')]);
    const alike = examplesFor(issue, [...closed, ...open], policy);
    // An issue that has gone since it was listed is one example fewer.
    const events = await Promise.all(
      alike.map(({ number }) =>
        thread
          .other(number)
          .events()
          .catch(() => undefined),
      ),
    );
    const examples = alike.filter((one, index) => events[index] && isMaintainersLabel(one, events[index]));
    return { candidates: candidatesFor(issue, open), examples };
  });
}

async function historyOf(thread: IssueThread, note: TriageNote | undefined): Promise<History> {
  const [{ author, open, labels }, events] = await Promise.all([thread.read(), thread.events()]);
  // Without a note no change is ours, whoever we are.
  const ownLogin = note ? await thread.repository.ownLogin() : '';
  return { author, open, labels, events, ownLogin, own: note ?? noHistory.own };
}

function noteOf({ by, duplicateOf, own, remove }: Decision, history: History, { labels }: Policy): TriageNote {
  const names = (keys: LabelKey[]) => keys.map((key) => labels[key]);
  const added = names(own);
  const stillOff = history.own.removed.filter((name) => ![...added, ...history.labels].includes(name));
  return { format: 1, byModel: by === 'model', duplicateOf, added, removed: [...stillOff, ...names(remove)] };
}
