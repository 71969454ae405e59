// Writes the parts of the docs that come from the source: steps, config keys, action inputs and the JSON Schema.
// With --check it writes nothing, and fails if they are out of date.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { jsonSchema } from '../src/config/schema.ts';
import { code, table } from '../src/report/markdown-text.ts';
import { forms } from '../src/steps/forms.ts';
import { subjectForms } from '../src/steps/subjects.ts';

const root = path.dirname(import.meta.dirname);
const schema = jsonSchema();

function formTable(...groups) {
  const rows = forms
    .filter(({ group }) => groups.includes(group))
    .map(({ pattern, description, example }) => [code(pattern.display), description, code(example)]);
  return table(['Form', 'Meaning', 'Example'], rows);
}

function keyRows({ properties }, prefix = '') {
  return Object.entries(properties).flatMap(([name, key]) => {
    if (key.properties && !key.description) return keyRows(key, `${prefix}${name}.`);
    if (key.items?.properties) return keyRows(key.items, `${prefix}${name}[].`);
    const isEmpty = key.default === undefined || /^(\[\]|\{\})$/.test(JSON.stringify(key.default));
    const shown = Array.isArray(key.default) ? `[${key.default.join(', ')}]` : String(key.default);
    return [[code(prefix + name), isEmpty ? '' : code(shown), key.description]];
  });
}

function actionTables(folder) {
  const { inputs, outputs } = parse(fs.readFileSync(path.join(root, folder, 'action.yml'), 'utf8'));
  const rows = Object.entries(inputs).map(([name, input]) => [
    code(name),
    input.default ? code(input.default) : '',
    input.description,
  ]);
  const given = Object.entries(outputs).map(([name, { description }]) => [code(name), description]);
  return `${table(['Input', 'Default', 'Meaning'], rows)}\n\n${table(['Output', 'Value'], given)}`;
}

const read = (name) => (fs.existsSync(path.join(root, name)) ? fs.readFileSync(path.join(root, name), 'utf8') : '');

/** A part of a page of the docs, for the skill, where its links would lead nowhere. */
function excerpt(page, pattern) {
  const [, part] = pattern.exec(read(`docs/${page}`));
  return part.trim().replace(/\[([^\]]+)\]\([\w#.-]+\)/g, '$1');
}

const sections = {
  reading: excerpt('steps.md', /^## Reading a line\n(.*?)^## /ms),
  variables: excerpt('steps.md', /^## Variables\n\n(.*?)\n\n/ms),
  targets: excerpt('steps.md', /^## Targets\n\n(.*?)\n\n/ms),
  contract: excerpt('contract.md', /^# Red before green\n(.*?)^## red/ms),
  forms: formTable(...forms.map(({ group }) => group)).replace(/\[([^\]]+)\]\([\w#.-]+\)/g, '$1'),
  ...Object.fromEntries(['verify', 'triage', 'validate'].map((name) => [name, actionTables(name)])),
  browser: formTable('Browser'),
  stubs: formTable('Stub'),
  services: formTable('HTTP', 'Database', 'Mail', 'Command'),
  settings: formTable('Setting', 'Reuse'),
  expectations: formTable('Expectation'),
  subjects: table(
    ['Subject', 'Of', 'Meaning'],
    subjectForms.map(({ pattern, source, description }) => [code(pattern.display), source, description]),
  ),
  keys: table(['Key', 'Default', 'Meaning'], keyRows(schema)),
};

const filledIn = (name) =>
  read(name).replace(
    /(<!-- generated: (\w+) -->\n).*?(<!-- end -->)/gs,
    (_, start, section, end) => `${start}${sections[section]}\n${end}`,
  );
const wanted = {
  'docs/steps.md': filledIn('docs/steps.md'),
  'plugin/skills/proofgate/SKILL.md': filledIn('plugin/skills/proofgate/SKILL.md'),
  'docs/config.md': filledIn('docs/config.md'),
  'docs/inputs.md': filledIn('docs/inputs.md'),
  'docs/proofgate.schema.json': `${JSON.stringify(schema, null, 2)}\n`,
};

for (const [name, content] of Object.entries(wanted)) {
  if (content === read(name)) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date. Run: npm run reference`);
    process.exitCode = 1;
  } else {
    fs.writeFileSync(path.join(root, name), content);
  }
}
