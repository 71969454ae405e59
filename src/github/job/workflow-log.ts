import * as core from '@actions/core';
import { inert, oneLine } from '../../core/text/wording.ts';

export function log(...lines: string[]): void {
  for (const line of lines) core.info(inert(line));
}

export function startGroup(title: string): void {
  core.startGroup(inert(oneLine(title)));
}

export function endGroup(): void {
  core.endGroup();
}
