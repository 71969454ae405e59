import type { IssueText } from './issue.ts';

export const kinds = ['bug', 'feature', 'chore', 'docs', 'question'] as const;
export type Kind = (typeof kinds)[number];

/** A passage of the repository's rules that can put an issue out of scope. */
export interface Rule {
  text: string;
  file: string;
  line: number;
}

export interface Rules {
  /** The whole file, which may qualify a rule. */
  markdown: string;
  citable: Rule[];
}

export type OpenIssue = Required<IssueText>;

export interface LabelledIssue extends IssueText {
  labels: string[];
}

/** An issue as this repository's maintainers sorted it. */
export interface Example extends IssueText {
  kind: Kind;
}

/** What the model is shown. */
export interface Question {
  issue: IssueText;
  rules?: Rules;
  candidates: OpenIssue[];
  /** The most alike first. */
  examples: Example[];
}

/** What the model says, of the right shape and not yet believed. `rule` counts from 1. */
export interface TriageAnswer {
  kind: Kind;
  needsInfo: boolean;
  duplicateOf: number | null;
  rule: number | null;
}

/** How an issue sorts by its text, before anything that people did to it. */
export interface Sorting {
  by: 'model' | 'no-key' | 'model-failed' | 'discovery';
  kind: Kind | null;
  needsInfo: boolean;
  duplicateOf: number | null;
  rule?: Rule;
  /** The model saw only part of the issue, or named something that it was not offered. */
  doubtful: boolean;
}
