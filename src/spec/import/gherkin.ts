import { AstBuilder, dialects, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type * as ast from '@cucumber/messages';
import { InputError, messageOf, type Problem } from '../../core/errors.ts';
import { count, oneLine } from '../../core/text/wording.ts';
import { parseStep } from '../../steps/parse.ts';
import type { Step } from '../../steps/step.ts';
import { type Draft, type DraftRequirement, type DraftScenario, emptyLists } from '../draft.ts';
import { checkSize, specLimits } from '../limits.ts';
import { isScenarioId, scenarioName } from '../read/headings.ts';
import { splitId } from '../read/identifier.ts';
import type { Document } from '../read/step-list.ts';
import { keywordOf } from './keywords.ts';

const header = /^[ \t]*([^\s:#@|][^:\n]{0,40}):/gm;

/** The language of the first line that opens a feature or a scenario. Many files leave `# language:` to their config. */
export function dialectOf(text: string): { language: string; opensFeature: boolean } | undefined {
  const words = [...new Set([...text.slice(0, 5000).matchAll(header)].map(([, word = '']) => word))];
  const scored = Object.entries(dialects).map(([language, dialect]) => {
    const headers = [...dialect.feature, ...dialect.scenario, ...dialect.scenarioOutline];
    const steps = [...dialect.given, ...dialect.when, ...dialect.then].filter((word) => word !== '* ');
    const opened = words.filter((word) => headers.includes(word)).length;
    const starts = opened
      ? text
          .slice(0, 5000)
          .split('\n')
          .map((line) => line.trimStart())
      : [];
    const score = opened + starts.filter((line) => steps.some((word) => line.startsWith(word))).length;
    return {
      language,
      opensFeature: dialect.feature.includes(words[0] ?? ''),
      score: score + (score && language === 'en' ? 0.5 : 0),
    };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0];
}

/** Refuses what takes the parser the square of its length: the lines that it queues after a tag, and a gap in a cell. */
function checkLines(text: string, file: string, shift: number): void {
  let first: number | undefined;
  for (const [down, line] of text.split('\n').entries()) {
    const mark = line.trimStart().charAt(0);
    if (mark === '|' && /[^\s|]\s{1000,}[^\s|]/.test(line))
      throw InputError.at({ file, line: down + 1 + shift }, 'A cell has 1,000 or more spaces in a row. Remove some.');
    if (mark === '@') first ??= down;
    else if (mark !== '#' && mark !== '') first = undefined;
    if (first === undefined || down - first < specLimits.blockLines) continue;
    const message = `More than ${count(specLimits.blockLines, 'line')} of tags and comments start here. Remove some.`;
    throw InputError.at({ file, line: first + 1 + shift }, message);
  }
}

function parse(text: string, language: string): ast.Feature | undefined {
  let nodes = 0;
  return new Parser(new AstBuilder(() => String(nodes++)), new GherkinClassicTokenMatcher(language)).parse(text)
    .feature;
}

export function readFeatureFile(document: Document, problems: Problem[]): Draft {
  checkLines(document.source, document.file, 0);
  try {
    const feature = parse(document.source, dialectOf(document.source)?.language ?? 'en');
    if (feature) return readFeature(feature, document, 0);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [first = error] = (error as { errors?: unknown[] }).errors ?? [];
    const [, line = '1', found] = /^\((\d+):\d+\): (?:expected: .*, got (.*))?/.exec(messageOf(first)) ?? [];
    const cause = found ? `${found} cannot stand here` : messageOf(first).replace(/^\(\d+:\d+\): /, '');
    const message = `This is not valid Gherkin: ${cause}. Start each line with a keyword such as Feature:, Scenario: or Given.`;
    problems.push({ file: document.file, line: Number(line), severity: 'error', message });
  }
  return { requirements: [], scenarios: [] };
}

/** Gherkin that starts on `line` of another file, with or without its Feature line. Undefined when it does not parse. */
export function readFeatureFragment(text: string, line: number, document: Document): Draft | undefined {
  const dialect = dialectOf(text);
  if (!dialect) return undefined;
  checkLines(text, document.file, line - 1);
  const opening = dialect.opensFeature ? '' : `${dialects[dialect.language]?.feature[0]}:\n`;
  try {
    const feature = parse(opening + text, dialect.language);
    // Steps before the first scenario would be taken for a description.
    if (!feature || feature.description.split('\n').some((words) => keywordOf(words.trim()) === 'given'))
      return undefined;
    const draft = readFeature(feature, document, line - (opening ? 2 : 1));
    return draft.scenarios.length ? draft : undefined;
  } catch (error) {
    if (error instanceof InputError) throw error;
    return undefined;
  }
}

/** With no row to fill it in, a step that has a placeholder would check something that nobody meant. */
function unlessUnfilled(step: Step): Step {
  const { text, block, file, origin, line, column } = step;
  if (!step.instruction || !/<[^<>]+>/.test(`${text} ${block ?? ''}`)) return step;
  const hint = { column, message: 'Its outline has no rows of examples. Write them under "Examples:".' };
  return { text, block, file, origin, line, column, hint };
}

function readFeature(feature: ast.Feature, document: Document, shift: number): Draft {
  const draft: Draft = { title: feature.name, requirements: [], scenarios: [] };
  const { file, origin } = document;
  // An outline and a background multiply what is written.
  const size = { steps: 0, characters: 0 };
  const grow = (what: keyof typeof size, amount: number) => {
    size[what] += amount;
    checkSize(what, size[what], { file, line: feature.location.line + Math.max(shift, 0) });
  };
  const same = (text: string) => {
    grow('characters', text.length);
    return text;
  };

  const stepsOf = ({ steps, description, location }: ast.Background, fill: (text: string) => string): Step[] => {
    grow('steps', steps.length + description.split('\n').length - 1);
    // Gherkin takes a misspelt first step, such as "GIVEN", for a description.
    const described = description.split('\n').flatMap((words, down) => {
      const text = fill(words.trim());
      const isStep = text !== '' && (steps.length === 0 || keywordOf(text.toUpperCase()) !== undefined);
      return isStep ? [parseStep({ text, file, origin, line: location.line + shift + down + 1, column: 1 })] : [];
    });
    const written = steps.map(({ keyword, text, docString, dataTable, location: { line, column = 1 } }) => {
      const table = dataTable?.rows.map(({ cells }) => `| ${cells.map(({ value }) => value).join(' | ')} |`).join('\n');
      const block = docString?.content ?? table;
      const source = { text: fill(keyword.replace('* ', '') + text), file, origin, line: line + shift, column };
      if (block === undefined) return parseStep(source);
      return table ? { ...source, block: fill(table) } : parseStep({ ...source, block: fill(block) });
    });
    return [...described, ...written];
  };

  const expand = (scenario: ast.Scenario, backgrounds: ast.Background[], parent?: DraftRequirement) => {
    const tags = scenario.tags.map(({ name }) => name.slice(1));
    const line = scenario.location.line + shift;
    const made = (fill: (text: string) => string): DraftScenario => {
      const { id = tags.find(isScenarioId), title } = scenarioName(fill(scenario.name) || scenario.keyword);
      const mentions = [{ value: same([scenario.name, ...tags].join(' ')), line }];
      const setup = backgrounds.flatMap((background) => stepsOf(background, same));
      return { ...emptyLists(), id, title, line, parent, mentions, setup, main: stepsOf(scenario, fill) };
    };
    const rows = scenario.examples.flatMap(({ tableHeader, tableBody }) =>
      tableBody.map(({ cells }) => new Map(cells.map(({ value }, at) => [tableHeader?.cells[at]?.value, value]))),
    );
    checkSize('scenarios', draft.scenarios.length + rows.length, { file, line });
    if (rows.length === 0) {
      const plain = made(same);
      const isOutline =
        scenario.examples.length > 0 || dialects[feature.language]?.scenarioOutline.includes(scenario.keyword);
      draft.scenarios.push(isOutline ? { ...plain, main: plain.main.map(unlessUnfilled) } : plain);
    }
    for (const [index, values] of rows.entries()) {
      const example = made((text) => same(text).replace(/<([^<>]*)>/g, (all, name) => same(values.get(name) ?? all)));
      const title = /<[^<>]+>/.test(scenario.name)
        ? example.title
        : `${example.title} (${[...values.values()].join(', ')})`;
      draft.scenarios.push({ ...example, title, row: index + 1 });
    }
  };

  const walk = (children: readonly ast.FeatureChild[], inherited: ast.Background[], parent?: DraftRequirement) => {
    const backgrounds = [...inherited, ...children.flatMap(({ background }) => background ?? [])];
    for (const { scenario, rule } of children) {
      if (scenario) expand(scenario, backgrounds, parent);
      if (!rule) continue;
      const { id, text } = splitId(rule.name);
      const whole = [text, oneLine(rule.description)].filter(Boolean).join(': ');
      const requirement: DraftRequirement = { id, kind: 'requirement', text: whole, line: rule.location.line + shift };
      draft.requirements.push(requirement);
      walk(rule.children, backgrounds, requirement);
    }
  };
  walk(feature.children, []);
  return draft;
}
