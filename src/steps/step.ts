import type { Operator } from '../core/claim.ts';
import type { StepResult } from '../core/result.ts';
import type { Instruction } from './forms.ts';

/** A value as written, with its `${variables}` still in it. */
export interface Text {
  template: string;
  style: 'quoted' | 'code' | 'bare';
}

export type Target = (
  | { by: 'role'; role: string; value?: Text }
  | { by: 'field' | 'text' | 'testid' | 'css' | 'name'; value: Text }
  /** One of Playwright's own locators, in a rendered test. `value` describes it. */
  | { by: 'playwright'; value: Text; locator(): unknown }
) & {
  /** Counted from 1. */
  ordinal?: number | 'last';
  containing?: Text;
  near?: Target;
  inside?: Target;
  frame?: Text;
};

export type Clause =
  { kind: 'json' | 'form' | 'body' | 'header' | 'login'; value: Text } | { kind: 'file'; value: Text; field: Text };

/** In pixels from an element's top left corner. */
export type Point = { x: number; y: number };

export const edges = ['bottom', 'top'] as const;
export type Edge = (typeof edges)[number];

/** What a stub answers with. */
export interface StubAnswer {
  status?: number;
  json?: Text;
  body?: Text;
  headers: Text[];
  delay?: number;
}

export interface Request {
  method: string;
  path: Text;
  clauses: Clause[];
}

export type ResponseSubject =
  | { kind: 'status' | 'body' | 'response-time' }
  | { kind: 'header'; name: Text }
  | { kind: 'json' | 'json-count'; path: Text };

export type PageSubject =
  | { kind: 'url' | 'title' | 'clipboard' }
  | { kind: 'cookie' | 'cookie-expiry' | 'storage'; name: Text }
  | { kind: 'text' | 'value' | 'count' | 'height' | 'width'; target: Target }
  | { kind: 'attribute' | 'style'; name: Text; target: Target };

export interface LoadSubject {
  kind: 'p50' | 'p95' | 'p99' | 'throughput' | 'error-rate';
}

export type Subject =
  | ResponseSubject
  | PageSubject
  | { kind: 'row-count' }
  | { kind: 'column'; name: Text }
  | { kind: 'load-time' | 'TTFB' | 'FCP' | 'LCP' | 'CLS' | 'INP' }
  | { kind: 'lighthouse'; category: string }
  | { kind: 'email-subject' | 'email-sender' | 'email-text' | 'email-attachments' }
  | { kind: 'attachment-text'; name: Text }
  | { kind: 'request-body' }
  | { kind: 'request-json'; path: Text }
  | { kind: 'request-header'; name: Text }
  | { kind: 'number-in'; subject: Subject }
  | { kind: 'exit-code' | 'output' }
  | { kind: 'download-name' | 'download-text' }
  | LoadSubject
  | { kind: 'totp'; secret: Text };

export interface Comparison {
  operator: Operator;
  value?: Text;
}

/** Who wrote a step decides what it may do. */
export type Origin = 'repository' | 'model' | 'issue' | 'pull-request';

export interface StepSource {
  text: string;
  /** The fenced block under the line. */
  block?: string;
  file: string;
  line: number;
  column: number;
  origin: Origin;
  /** Set when a model compiled it from a line of prose. */
  compiled?: StepResult['compiled'];
}

export interface RunnableStep extends StepSource {
  instruction: Instruction;
  /** Milliseconds from `within 30s`. */
  within?: number;
  /** Milliseconds from `for 2s`. */
  throughout?: number;
  proves: string[];
}

export interface ProseStep extends StepSource {
  instruction?: undefined;
  /** Set when the line starts as a form does. `mended` is the line with the one change that makes it a step. */
  hint?: { column: number; message: string; mended?: string };
  /** Why no plan has steps for it. */
  unplanned?: string;
}

export type Step = RunnableStep | ProseStep;
