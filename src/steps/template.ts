/** Fills `${variables}` in, so that a value stays a value wherever it lands. */

import type { Operand } from '../core/claim.ts';
import { asText, jsonText, parseJson } from '../core/json.ts';
import type { Json } from '../core/observation.ts';
import type { Text } from './step.ts';

export interface Value {
  json: Json;
  /** False for text off a page or a line, where "5" may well be a number. */
  typed: boolean;
}

export type Lookup = (name: string) => Value;

/** For a text that has no variables, or whose variables do not matter. */
export const noVariables: Lookup = () => ({ json: '', typed: false });

export interface Reference {
  name: string;
  raw: boolean;
  source: string;
}

export function templateParts(template: string): (string | Reference)[] {
  return template
    .split(/(\\\$\{|\$\{[^{}\n]*\})/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      if (part === '\\${') return '${';
      const name = part.slice(2, -1).trim();
      return { name: name.replace(/:raw$/, ''), raw: name.endsWith(':raw'), source: part };
    })
    .filter((part) => part !== '');
}

export function references(template: string): Reference[] {
  return templateParts(template).filter((part) => typeof part !== 'string');
}

/** Every value in an instruction, however deep. */
export function textsIn(value: unknown): Text[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'template' in value ? [value as Text] : Object.values(value).flatMap(textsIn);
}

export function mapLiterals(template: string, change: (literal: string) => string): string {
  return templateParts(template)
    .map((part) => (typeof part === 'string' ? change(part) : part.source))
    .join('');
}

function fill(template: string, lookup: Lookup, write: (text: string, reference: Reference, index: number) => string) {
  return templateParts(template)
    .map((part, index) => (typeof part === 'string' ? part : write(asText(lookup(part.name).json), part, index)))
    .join('');
}

const encode = (text: string) => encodeURIComponent(text.toWellFormed());

export function fillText(template: string, lookup: Lookup): string {
  return fill(template, lookup, (text) => text);
}

export function fillPath(template: string, lookup: Lookup): string {
  return fill(template, lookup, (text, { raw }, index) => (raw || index === 0 ? text : encode(text)));
}

export function fillForm(template: string, lookup: Lookup): string {
  const filled = fill(template, lookup, (text, { raw }) => (raw ? text : encode(text)));
  return filled.replace(/[^!-~]+/g, encode);
}

export function fillPattern(template: string, lookup: Lookup): string {
  return fill(template, lookup, (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('-', '\\x2d'));
}

/** A hexadecimal escape means the same inside and outside a CSS string. */
export function fillSelector(template: string, lookup: Lookup): string {
  return fill(template, lookup, (text) =>
    text.replace(/[^\w\u0080-\uffff-]/g, (char) => `\\${char.charCodeAt(0).toString(16).padStart(6, '0')} `),
  );
}

/** The quote that is still open after a piece of code. */
export function openQuote(code: string, open: string, escapesIn: string): string {
  for (let at = 0; at < code.length; at++) {
    const char = code.charAt(at);
    if (char === '\\' && escapesIn.includes(open)) at++;
    else if (char === open) open = '';
    else if (!open && (char === '"' || char === "'")) open = char;
  }
  return open;
}

/** JSON or a JSONPath: inside a string a value is escaped, and outside one it is a whole JSON value. */
export function fillJson(template: string, lookup: Lookup): string {
  let open = '';
  const write = (part: string | Reference): string => {
    if (typeof part === 'string') {
      open = openQuote(part, open, `"'`);
      return part;
    }
    const { json, typed } = lookup(part.name);
    if (!open) return jsonText(typed ? json : (scalarIn(asText(json))?.[0] ?? json));
    const escaped = JSON.stringify(asText(json)).slice(1, -1);
    return open === '"' ? escaped : escaped.replaceAll('\\"', '"').replaceAll("'", "\\'");
  };
  return templateParts(template).map(write).join('');
}

/** The number, boolean or null that a text spells, if it spells one exactly. */
function scalarIn(text: string): [Json] | undefined {
  if (!/^(-?(0|[1-9]\d*)(\.\d+)?|true|false|null)$/.test(text)) return undefined;
  const json = parseJson(text);
  return typeof json === 'number' && Math.abs(json) > Number.MAX_SAFE_INTEGER ? undefined : [json];
}

/** The value itself when the template is one variable, so that its type survives. */
export function fillValue(template: string, lookup: Lookup): Value {
  const [only, ...rest] = templateParts(template);
  if (typeof only === 'object' && rest.length === 0) return lookup(only.name);
  return { json: fillText(template, lookup), typed: false };
}

export function fillOperand({ template, style }: Text, lookup: Lookup): Operand {
  const { json, typed } = fillValue(template, lookup);
  const text = asText(json);
  if (typed) return { text, json: style === 'bare' || json === text ? [json] : [json, text] };
  if (style === 'quoted') return { text, json: [text] };
  if (style === 'code') return { text, json: [text, ...structureIn(fillJson(template, lookup))] };
  const scalar = scalarIn(text) ?? [];
  return { text, json: references(template).length || !scalar.length ? [...scalar, text] : scalar };
}

function structureIn(code: string): Json[] {
  try {
    return /^\s*[{["]/.test(code) ? [parseJson(code)] : [];
  } catch {
    return [];
  }
}
