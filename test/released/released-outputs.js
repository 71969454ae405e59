import assert from 'node:assert/strict';
import { assertNoneGone, surface } from './released-surface.js';

const outputs = surface('outputs.json');

/** Each path, as `steps[].line`, and for a plain value also with its type, as `steps[].line: number`. */
export function fieldsOf(value, path = '') {
  if (value === null) return [path];
  if (Array.isArray(value)) return [path, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  return [path, ...Object.entries(value).flatMap(([key, item]) => fieldsOf(item, path ? `${path}.${key}` : key))];
}

export function assertOutputKept(name, { code, json, stderr }) {
  const { exitCode, fields } = outputs[name];
  assert.equal(code, exitCode, `The exit code of "${name}" was ${exitCode}, and is ${code}.\n${stderr}`);
  assertNoneGone(fields, fieldsOf(json), `the JSON of "${name}"`);
}
