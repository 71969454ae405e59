/** Advice on specs, from lint and from a model. It starts no app, and gives no verdict. */

import path from 'node:path';
import { mostReviewed, reviewSpec, type SpecText } from '../../agent/spec-reviewer.ts';
import type { Config } from '../../config/load.ts';
import type { Problem } from '../../core/errors.ts';
import type { Usage } from '../../core/result.ts';
import type { ReviewPoint } from '../../core/spec-review.ts';
import { displayPath, readTextFile } from '../../core/text/text-file.ts';
import { listOf } from '../../core/text/wording.ts';
import { mostAlikeFirst } from '../../judge/triage/likeness.ts';
import { ModelError } from '../../model/failure.ts';
import { Model } from '../../model/model.ts';
import { withoutComments } from '../../spec/spec.ts';
import { lint } from '../setup/lint.ts';
import { redactorFor } from '../shared/preflight.ts';
import { configuredSpecNames } from '../shared/spec-files.ts';

export interface SpecReview {
  path: string;
  /** Whether a model read it. */
  reviewed: boolean;
  points: ReviewPoint[];
  /** What lint knows. */
  problems: Problem[];
  /** What was left out, and why. */
  notes: string[];
}

interface ReviewOptions {
  config: Config;
  specFiles: string[];
  modelName?: string;
  signal: AbortSignal;
}

const textOf = (file: string): SpecText => ({
  file: displayPath(file),
  text: withoutComments(readTextFile(file, 'spec')),
});

/** The most alike, as far as there is room. */
function othersFor(own: SpecText, all: SpecText[]): { others: SpecText[]; unread: string[] } {
  const asIssue = (spec: SpecText) => ({ ...spec, title: spec.text, body: '' });
  const ranked = mostAlikeFirst(asIssue(own), all.filter(({ file }) => file !== own.file).map(asIssue));
  let room = mostReviewed.ofOthers;
  const others = ranked.filter(({ text }) => {
    room -= text.length;
    return room >= 0;
  });
  return { others, unread: ranked.slice(others.length).map(({ file }) => file) };
}

export async function review({
  config,
  specFiles,
  modelName,
  signal,
}: ReviewOptions): Promise<{ specs: SpecReview[]; hasModelFailed: boolean; usage: Usage }> {
  const linted = lint(config, specFiles, []);
  const redactor = redactorFor({ config, specFiles });
  const model = new Model(config.model, { name: modelName }, signal);
  const configured = configuredSpecNames(config).map((name) => path.resolve(config.root, name));
  const all = [...new Set([...specFiles, ...configured])].map(textOf);
  const specs: SpecReview[] = [];
  let hasModelFailed = false;
  for (const [index, own] of all.slice(0, specFiles.length).entries()) {
    const known = { path: own.file, reviewed: false, points: [], problems: linted.specs[index]?.problems ?? [] };
    if (!model.hasKey) {
      specs.push({
        ...known,
        notes: ['This is only what lint knows. Set ANTHROPIC_API_KEY to have a model read the spec.'],
      });
      continue;
    }
    const { others, unread } = othersFor(own, all);
    try {
      const { points, dropped } = await reviewSpec({ model, redactor, config }, own, others);
      const notes = [
        dropped > 0 && `Points left out because their quotes are not in the specs: ${dropped}.`,
        own.text.length > mostReviewed.characters && 'The spec is long, and only its start was read.',
        unread.length > 0 && `There was no room to compare it with ${listOf(unread)}.`,
      ];
      specs.push({ ...known, reviewed: true, points, notes: notes.filter((note) => note !== false) });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      hasModelFailed = true;
      specs.push({ ...known, notes: [`This is only what lint knows. ${error.message}`] });
    }
  }
  return { specs: redactor.data(specs), hasModelFailed, usage: model.usage };
}
