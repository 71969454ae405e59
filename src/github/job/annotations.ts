import fs from 'node:fs';
import path from 'node:path';
import * as core from '@actions/core';
import { formatProblem, type Problem } from '../../core/errors.ts';
import { count, inert, oneLine, shorten } from '../../core/text/wording.ts';
import { log } from './workflow-log.ts';

export interface Annotation extends Problem {
  title?: string;
  endLine?: number;
}

// The runner drops the rest without a word.
const maxPerSeverity = 10;

/** Call once in a step, with the most important first. Those that do not fit are counted and go to the log. */
export function annotate(annotations: Annotation[], checkout: string): void {
  for (const severity of ['error', 'warning'] as const) {
    const emit = severity === 'error' ? core.error : core.warning;
    const all = annotations.filter((annotation) => annotation.severity === severity);
    const room = all.length > maxPerSeverity ? maxPerSeverity - 1 : maxPerSeverity;
    for (const { message, title = 'proofgate', file, line, endLine, column } of all.slice(0, room).map(placed)) {
      emit(shorten(inert(message), 4000), {
        title: shorten(inert(oneLine(title)), 255),
        file: file && path.relative(checkout, file).replaceAll(path.sep, '/'),
        startLine: line,
        endLine,
        startColumn: column,
      });
    }
    const rest = all.slice(room);
    if (!rest.length) continue;
    log(...rest.map(formatProblem));
    emit(`The log has ${count(rest.length, `more ${severity}`)}; GitHub shows only ${maxPerSeverity}.`);
  }
}

/** A spec from a body is no file, so its place goes in the message. */
function placed(annotation: Annotation): Annotation {
  const { severity, title, message, file } = annotation;
  if (!file || fs.existsSync(file)) return annotation;
  return { severity, title, message: message.startsWith(`${file}:`) ? message : formatProblem(annotation) };
}
