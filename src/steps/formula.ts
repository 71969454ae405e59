/** The arithmetic of `Calculate`, on fractions, so that nothing is rounded before the end. */

import { asText } from '../core/json.ts';
import { decimalOf, printDecimal } from '../core/text/decimal.ts';
import { shorten } from '../core/text/wording.ts';
import type { Slot } from './pattern.ts';
import type { Text } from './step.ts';
import { type Lookup, templateParts } from './template.ts';

/** Of a result that does not end, such as a third. */
const places = 20;
const mostParts = 200;

type Fraction = [over: bigint, under: bigint];

/** Its message says what is wrong with the sum, and how to mend it. */
export class FormulaError extends Error {}

/** The words to the end of the line, or one value in quotes. */
export const formula: Slot<Text> = {
  read: (cursor) => {
    const words: string[] = [];
    for (let token = cursor.next; token && /^[-+*/(\d)]|^\$\{/.test(token.value); token = cursor.next) {
      words.push(token.value);
      cursor.at++;
    }
    if (words.length === 0) cursor.want('a sum such as ${before} - 35');
    return words.length > 0 ? { template: words.join(' '), style: 'bare' } : undefined;
  },
  print: ({ template }) => template,
};

function fractionOf(text: string): Fraction | undefined {
  const decimal = decimalOf(text.trim());
  return decimal && [decimal.units, 10n ** BigInt(decimal.scale)];
}

function partsOf(template: string, lookup: Lookup): (Fraction | string)[] {
  return templateParts(template).flatMap((part) => {
    if (typeof part === 'string') return (part.match(/\d+(?:\.\d+)?|\S/g) ?? []).map((one) => fractionOf(one) ?? one);
    const value = asText(lookup(part.name).json);
    const fraction = fractionOf(value);
    if (fraction) return [fraction];
    throw new FormulaError(
      `${part.source} is "${shorten(value, 60)}", which is not a number. Keep just the number, with "Save number in …"`,
    );
  });
}

function combine([a, b]: Fraction, operator: string, [c, d]: Fraction): Fraction {
  if (operator === '+') return [a * d + c * b, b * d];
  if (operator === '-') return [a * d - c * b, b * d];
  if (operator === '*') return [a * c, b * d];
  if (c === 0n) throw new FormulaError('It divides by zero. Check the values that it is given');
  return [a * d, b * c];
}

export function calculate(template: string, lookup: Lookup): string {
  const parts = partsOf(template, lookup);
  const malformed = () =>
    new FormulaError(`"${shorten(template, 80)}" is not a sum. Use numbers, variables, + - * / and brackets`);
  const take = (...signs: string[]) => signs.find((sign) => sign === parts[0]) && (parts.shift() as string);
  const chain = (operand: () => Fraction, ...signs: string[]) => {
    let value = operand();
    for (let sign = take(...signs); sign; sign = take(...signs)) value = combine(value, sign, operand());
    return value;
  };
  const sum = (): Fraction => chain(() => chain(factor, '*', '/'), '+', '-');
  const factor = (): Fraction => {
    if (take('-')) return combine([0n, 1n], '-', factor());
    const isBracketed = take('(');
    const value = isBracketed ? sum() : parts.shift();
    if (typeof value !== 'object' || (isBracketed && !take(')'))) throw malformed();
    return value;
  };
  if (parts.length > mostParts) throw malformed();
  const [over, under] = sum();
  if (parts.length > 0) throw malformed();
  return printDecimal({ units: (over * 10n ** BigInt(places)) / under, scale: places });
}
