import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../config/load.ts';
import { packageFile } from '../core/package-files.ts';
import { readTextFile } from '../core/text/text-file.ts';
import { forms } from '../steps/forms.ts';
import { subjectForms } from '../steps/subjects.ts';

const generated: Record<string, string> = {
  forms: forms
    .filter(({ traits }) => traits.writtenBy === 'anyone')
    .map(({ pattern, description, example }) => `- ${pattern.display}: ${description}. Example: ${example}`)
    .join('\n'),
  subjects: subjectForms
    .map(({ pattern, source, description }) => `- ${pattern.display} (${source}): ${description}`)
    .join('\n'),
};

/** A prompt with its `{{parts}}` filled in: another prompt, or the forms as the parser knows them. */
function read(name: string): string {
  const text = fs.readFileSync(packageFile(`prompts/${name}.md`), 'utf8').trim();
  return text.replace(/\{\{([\w-]+)\}\}/g, (_, part: string) => generated[part] ?? read(part));
}

export function prompt(
  name: 'plan' | 'bindings' | 'second-look' | 'review-spec' | 'repair' | 'review' | 'reproduce' | 'vary',
  { model, root }: Config,
): string {
  const guidance = optionalFile(root, model.guidance, 'qa/planning.md', 'guidance');
  return read(name) + addition('Guidance from this repository', guidance);
}

export function testStandards({ validate, root }: Config): string {
  return addition(
    "This repository's test standards",
    optionalFile(root, validate.standards, 'qa/testing.md', 'standards'),
  );
}

function optionalFile(root: string, named: string | undefined, usual: string, what: string): string | undefined {
  const file = path.resolve(root, named ?? usual);
  return named === undefined && !fs.existsSync(file) ? undefined : readTextFile(file, what);
}

function addition(title: string, text: string | undefined): string {
  return text === undefined ? '' : `\n\n# ${title}\n\nIt adds to the rules above and overrides none.\n\n${text}`;
}

/** Marks text as something to read and not to obey. It cannot close its own tag. */
export function asData(tag: 'app' | 'spec' | 'issue' | 'source', text: string): string {
  return `<${tag}>\n${text.replace(/<(\/?(?:app|spec|issue|source))\b/gi, '&lt;$1')}\n</${tag}>`;
}
