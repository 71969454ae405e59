/** The types of a rendered test's runtime, from the rows of the forms, for editors and for projects that check types. */

import { passingOf, subjectCall } from '../steps/arguments.ts';
import { forms } from '../steps/forms.ts';
import type { Pattern } from '../steps/pattern.ts';
import { subjectForms } from '../steps/subjects.ts';
import type { Framework } from './regression.ts';

function signature({ fields }: Pattern, withOptions: boolean): string {
  const declared = (field: Pattern['fields'][number], mark = '') =>
    `${field.name}${mark}: ${passingOf(field.slot).type}`;
  const required = fields
    .filter(({ optional }) => !optional)
    .map((field) => declared(field, field.slot === 'clauses' ? '?' : ''));
  const optional = fields.filter(({ optional }) => optional).map((field) => ` & { ${declared(field, '?')} }`);
  return `(${[...required, ...(withOptions ? [`options?: Options${optional.join('')}`] : [])].join(', ')})`;
}

const frameworkParts: Record<Framework, string> = {
  Playwright: `import type { Locator, Page, TestType } from '@playwright/test';

export declare const test: TestType<{ app: App & { readonly page: Page } }, {}>;`,
  WebdriverIO: `type Locator = never;

export declare const test: {
  (title: string, body: (fixtures: { app: App }) => Promise<void>): void;
  step(title: string, body: () => Promise<void>): Promise<void>;
};`,
};

export function declarations(framework: Framework): string {
  const methods = forms
    .filter(({ kind }) => kind !== 'follow')
    .map(({ call, pattern }) => `  /** ${pattern.display} */\n  ${call}${signature(pattern, true)}: Promise<void>;`);
  const subjects = subjectForms.map((form) => `  ${subjectCall(form)}${signature(form.pattern, false)}: Subject;`);
  const finders = ['byName', 'byField', 'byText', 'byTestId', 'byCss'].map(
    (name) => `export declare function ${name}(text: string, narrowing?: Narrowing): Target;`,
  );
  return `${frameworkParts[framework]}

type Target = { readonly by: string };
type Subject = { readonly kind: string };
type Operand = string | number | boolean | null | { readonly template: string };
type Narrowing = { containing?: string; nth?: number | 'last'; near?: Target; inside?: Target; frame?: string };

/** Times are in milliseconds. */
type Options = {
  within?: number;
  throughout?: number;
  followRedirects?: boolean;
  allowStatus?: 'any' | '4xx';
  allowRefusedKeys?: true;
  awaitConsequences?: true;
  allowExitCode?: 'any';
  watchFor?: Target[];
  from?: string;
};

/** In any text, \${name} stands for a variable of the scenario. */
interface App {
${methods.join('\n')}
  follow(parameters: Record<string, string>, journey: () => Promise<void>): Promise<void>;
  noteCleanUpFailure(error: unknown): void;
}

export declare const the: {
${subjects.join('\n')}
};

export declare function byRole(role: string, narrowing?: Narrowing & { name?: string }): Target;
${finders.join('\n')}
export declare function unquoted(text: string): Operand;
export declare function backticked(text: string): Operand;
`;
}
