import * as core from '@actions/core';
import { oneLine, printable } from '../core/wording.ts';

/** The runner obeys `::command` after any indentation and `##[command` anywhere in a line, whoever wrote the text. */
export function inert(text: string): string {
  return printable(text)
    .replace(/^([^\S\n]*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}

export function log(...lines: string[]): void {
  for (const line of lines) core.info(inert(line));
}

export function startGroup(title: string): void {
  core.startGroup(inert(oneLine(title)));
}

export function endGroup(): void {
  core.endGroup();
}
