// The README's workflow runs in action/root.test.js, and the rendered tests that the docs show in render/ and mobile/.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { startGitHub } from '../support/github.js';
import { commitAll } from '../support/memory.js';
import { config, project, repository, spec } from '../support/project.js';

const read = (name) => fs.readFileSync(path.join(repository, name), 'utf8');
const pages = ['README.md', ...fs.globSync('docs/*.md', { cwd: repository }).sort()];
const examples = (language, among = pages) =>
  among.flatMap((page) =>
    [...read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)].flatMap(([, own, text]) =>
      own === language ? { page, text } : [],
    ),
  );
const isWorkflow = ({ text }) => text.includes('uses: ');
const example = path.join(repository, 'examples/newsletter');

test('every config in the docs is valid', async () => {
  for (const { page, text } of examples('yaml').filter((one) => !isWorkflow(one))) {
    const isFrontMatter = text.startsWith('---');
    const folder = project({
      'proofgate.yml': isFrontMatter ? '' : text,
      'spec.md': (isFrontMatter ? text : '') + spec({ Echo: ['Run `echo a`', 'Expect output is "a"'] }),
    });
    for (const journeys of ['journeys', 'qa/journeys'])
      fs.cpSync(`${example}/journeys`, folder.at(journeys), { recursive: true });
    const { code, stdout, stderr } = await folder.run(['lint', 'spec.md']);
    assert.equal(code, 0, `${page}: ${stdout}${stderr}`);
  }
});

test('every step of a workflow in the docs gives inputs that its action has', () => {
  for (const { page, text } of examples('yaml').filter(isWorkflow)) {
    const document = parse(text);
    const steps = document.jobs ? Object.values(document.jobs).flatMap((job) => job.steps) : document;
    for (const { uses, with: given = {} } of steps.filter((step) => step.uses?.startsWith('OWNER/'))) {
      const { inputs } = parse(read(uses.replace('OWNER/proofgate', '.').replace('@REF', '/action.yml')));
      for (const name of Object.keys(given)) assert.ok(name in inputs, `${page}: ${name}`);
    }
  }
});

test('the specs and steps in the docs pass on the example, started by the config in setup.md', async () => {
  const folder = project();
  fs.cpSync(example, folder.root, { recursive: true });
  const [{ text: own }] = examples('yaml', ['docs/setup.md']).filter((one) => !isWorkflow(one));
  const { browser, evidence, audits } = parse(config());
  folder.write('proofgate.yml', JSON.stringify({ ...parse(own), browser, evidence, audits }));
  const runnable = examples('markdown', ['docs/setup.md', 'docs/specs.md', 'docs/steps.md', 'docs/validate.md']).filter(
    // The example has no journey of that name, and no outside service.
    ({ text }) => !text.startsWith('---') && !text.includes('Stub "'),
  );
  for (const [index, { text }] of runnable.entries())
    folder.write(
      `docs/${index}.md`,
      text.startsWith('1.')
        ? `## Verification Scenarios\n\n### VS-1: Shown\n\n${text}`
        : text.replace(/^###/, '## Verification Scenarios\n\n###'),
    );
  const { json, stderr } = await folder.run(['verify', 'docs', '--json']);
  assert.deepEqual(
    [json.verdict, json.scenarios?.length],
    ['pass', runnable.length + runnable.filter(({ text }) => text.includes('Examples:')).length],
    stderr,
  );
});

test('every command in the docs is understood, in the order given', async (t) => {
  const github = await startGitHub({ intercept: () => ({ status: 403, body: { message: 'Refused' } }) });
  t.after(() => github.stop());
  const steps = ['Send GET /', 'Expect status is 200'];
  const folder = project({
    '.gitignore': '.proofgate\n',
    'proofgate.yml': config({ specs: 'spec.md' }),
    'spec.md': spec({ Home: steps }),
    'contract/SPEC.md': spec({ Done: ['Run `ls`', 'Expect output contains "done"'] }),
    'qa/journeys/home.md': `---\nname: home\ndescription: Look.\n---\n\n${steps.map((step) => `1. ${step}\n`).join('')}`,
    'labelled.json': '[]',
    'issue.md': 'Bug: the home page is gone\n\nIt was there.\n',
  });
  const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'none', GITHUB_REPOSITORY: 'acme/shop' };
  const inOrder = pages.filter((page) => page !== 'docs/proof.md').concat('docs/proof.md');
  for (const { page, text } of examples('sh', inOrder)) {
    for (const [, line] of text.matchAll(/^(?:proofgate|node \S+\/cli\.js) ([^#\n]*)/gm)) {
      commitAll(folder);
      const { code, stderr } = await folder.run(line.trim().replace('SPEC.md', 'contract/SPEC.md').split(/ +/), env);
      assert.ok(code !== 2 && code !== 70, `${page}: ${line} exits ${code}: ${stderr}`);
    }
  }
});

test('every link between the pages leads somewhere', () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  for (const page of pages) {
    for (const [link, file, part] of read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(fs.existsSync(path.join(repository, target)), `${page}: ${link}`);
      const headings = part ? [...read(target).matchAll(/^#+ (.*)/gm)].map(([, text]) => anchor(text)) : [part];
      assert.ok(headings.includes(part), `${page}: ${link}`);
    }
  }
});

test('the README lists every page', () => {
  const listed = [...read('README.md').matchAll(/^\| \[.*?\]\((docs\/.*?)\)/gm)].map(([, page]) => page);
  assert.deepEqual(listed.sort(), pages.slice(1));
});
