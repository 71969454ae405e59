/** Turns a step's values into expressions. It mirrors steps/template.ts, which does the same with real values. */
import type { Json } from '../../core/observation.ts';
import { compilePattern } from '../../core/pattern-match.ts';
import type { Text } from '../../steps/step.ts';
import { fillForm, fillOperand, type Lookup, openQuote, type Reference, templateParts } from '../../steps/template.ts';
import { clockOffset, secretName } from '../../steps/variables.ts';
import { joined, literal, type Piece, regExp, string, Unrenderable } from './code.ts';
import type { Script } from './script.ts';

export interface Binding {
  code: string;
  /** `word` is text that never spells a number. A `column` has a type unless it is text. */
  type: 'word' | 'text' | 'json' | 'column';
}

const noLookup: Lookup = () => ({ json: '', typed: false });
const isText = ({ type }: Binding) => type === 'word' || type === 'text';

/** The text of a template that has no variables. */
export function constant(template: string): string | undefined {
  const parts = templateParts(template);
  return parts.every((part) => typeof part === 'string') ? parts.join('') : undefined;
}

export class Values {
  /** The variables that steps set. */
  readonly saved = new Map<string, Binding>();
  /** Those of them that have been looked up. */
  readonly read = new Set<Binding>();
  readonly #script: Script;

  constructor(script: Script) {
    this.#script = script;
  }

  /** Declares a variable for a step to assign. Each assignment gets its own, so that earlier code keeps its value. */
  declare(name: string, type: Binding['type']): Binding {
    const binding = { code: this.#script.identifiers.fresh(name), type };
    this.#script.declarations.push(`let ${binding.code}: ${isText(binding) ? 'string' : 'unknown'};`);
    return binding;
  }

  lookup(name: string): Binding {
    const script = this.#script;
    const { config, variables, assumed } = script.project;
    const known = (code: () => string, type: Binding['type'] = 'text'): Binding => ({
      code: script.once(`variable ${name}`, secret ?? name, (identifier) => `const ${identifier} = ${code()};`),
      type,
    });
    const secret = secretName(name);
    const saved = this.saved.get(name);
    if (saved) {
      this.read.add(saved);
      return saved;
    }
    if (secret !== undefined && config.secrets.includes(secret))
      return known(() => `process.env.${secret} || ${script.call('unset', string(secret))}`);
    if (Object.hasOwn(variables, name)) return known(() => string(variables[name] ?? ''));
    if (Object.hasOwn(config.vars, name)) {
      const value = String(config.vars[name]);
      const text = constant(value);
      return known(() => (text === undefined ? `${script.use('app')}.fill(${string(value)})` : string(text)));
    }
    if (name === 'url') return { code: `${script.use('app')}.url`, type: 'word' };
    if (name === 'unique') return known(() => script.call('freshName'), 'word');
    if (name === 'email') return known(() => joined([{ code: script.call('freshName') }, '@example.test']), 'word');
    const offset = clockOffset(name);
    if (offset === undefined && !assumed) throw new Unrenderable(`\${${name}} has no value`);
    const time = offset ? `Date.now() ${offset < 0 ? '-' : '+'} ${Math.abs(offset)}` : '';
    return { code: `new Date(${time}).toISOString()`, type: 'word' };
  }

  asText(binding: Binding): string {
    return isText(binding) ? binding.code : this.#script.call('asText', binding.code);
  }

  #fill(
    template: string,
    write: (code: string, reference: Reference, index: number) => string,
    text = (part: string) => part,
  ): string {
    return joined(
      templateParts(template).map((part, index) =>
        typeof part === 'string' ? text(part) : { code: write(this.asText(this.lookup(part.name)), part, index) },
      ),
    );
  }

  text({ template }: Pick<Text, 'template'>): string {
    return this.#fill(template, (code) => code);
  }

  /** The variable itself when the template is one, so that its type survives. */
  value({ template }: Pick<Text, 'template'>): Binding {
    const [only, ...rest] = templateParts(template);
    if (typeof only === 'object' && rest.length === 0) return this.lookup(only.name);
    return { code: this.text({ template }), type: 'text' };
  }

  path({ template }: Text): string {
    return this.#fill(template, (code, { raw }, index) => (raw || index === 0 ? code : `encodeURIComponent(${code})`));
  }

  form(template: string): string {
    const encoded = (text: string) => fillForm(text.replaceAll('${', '\\${'), noLookup);
    return this.#fill(template, (code, { raw }) => (raw ? code : `encodeURIComponent(${code})`), encoded);
  }

  selector({ template }: Text): string {
    return this.#fill(template, (code) => this.#script.call('inCss', code));
  }

  pattern({ template }: Text): string {
    const parts = templateParts(template);
    let sample: RegExp;
    try {
      sample = compilePattern(parts.map((part) => (typeof part === 'string' ? part : 'x')).join(''));
    } catch {
      throw new Unrenderable('its pattern is not a regular expression');
    }
    if (constant(template) !== undefined) return regExp(sample);
    const source = this.#fill(template.replace(/^\(\?[ims]+\)/, ''), (code) => this.#script.call('inPattern', code));
    return `new RegExp(${source}${sample.flags && `, ${string(sample.flags)}`})`;
  }

  /** A variable outside any string of a JSON text. */
  #whole(binding: Binding): string {
    return binding.type === 'json' || binding.type === 'word'
      ? binding.code
      : this.#script.call('scalar', binding.code);
  }

  /** JSON or a JSONPath, as text. */
  jsonText(template: string): string {
    let open = '';
    const write = (part: string | Reference): Piece => {
      if (typeof part === 'string') {
        open = openQuote(part, open, `"'`);
        return part;
      }
      const binding = this.lookup(part.name);
      if (!open) return { code: `JSON.stringify(${this.#whole(binding)})` };
      return { code: this.#script.call('inJson', this.asText(binding), open === '"' ? undefined : string(open)) };
    };
    return joined(templateParts(template).map(write));
  }

  /** JSON as an object literal, where that is sent as the same JSON. */
  jsonObject(template: string): string | undefined {
    if (/[\ue000\ue001]|\\u/.test(template)) return undefined;
    const bindings: Binding[] = [];
    let open = '';
    const marked = templateParts(template).map((part) => {
      if (typeof part === 'string') {
        open = openQuote(part, open, '"');
        return part;
      }
      const index = bindings.push(this.lookup(part.name)) - 1;
      return open ? `\ue000${index}\ue000` : `"\ue001${index}"`;
    });
    const source = marked.join('');
    let json: Json;
    try {
      json = JSON.parse(source);
    } catch {
      return undefined;
    }
    // A repeated key, 1.0 and a number beyond 2^53 would not survive.
    const survives = JSON.stringify(json) === source.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');
    if (!survives || typeof json !== 'object' || json === null) return undefined;
    const at = (index: string) => bindings[Number(index)] as Binding;
    return literal(json, (text) =>
      text.startsWith('\ue001')
        ? this.#whole(at(text.slice(1)))
        : joined(text.split('\ue000').map((part, index) => (index % 2 ? { code: this.asText(at(part)) } : part))),
    );
  }

  /** The JSON values that an operand can stand for. */
  candidates(operand: Text): string[] {
    const { template, style } = operand;
    if (constant(template) !== undefined) return fillOperand(operand, noLookup).json.map((json) => literal(json));
    const binding = this.value(operand);
    const text = this.asText(binding);
    if (binding.type === 'word' || (binding.type === 'json' && style === 'bare')) return [binding.code];
    if (style === 'bare') return [this.#script.call('scalar', binding.code), binding.code];
    if (!isText(binding)) return [binding.code, text];
    const isStructure = style === 'code' && /^\s*[{["]/.test(template);
    return isStructure ? [text, this.jsonObject(template) ?? `JSON.parse(${this.jsonText(template)})`] : [text];
  }
}

/** Fills a variable in with its own name, for code that takes values apart and hands them back as templates. */
export const unfilled: Lookup = (name) => ({ json: `\${${name}}`, typed: false });
