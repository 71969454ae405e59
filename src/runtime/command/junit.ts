/** Reads the tests out of JUnit XML, which each runner writes in a dialect of its own. */

import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { TestState } from '../../core/suite.ts';
import { printable, shorten } from '../../core/text/wording.ts';

export interface JunitCase {
  title: string;
  /** The suites around it and its class, the outermost first. */
  groups: string[];
  file?: string;
  line?: number;
  state: TestState;
  message?: string;
}

const longestMessage = 2000;
/** What runners write where they have no name to give. */
const sayNothing = /^(|test|pytest|undefined|Root Suite|Mocha Tests)$/;

const childrenOf = ({ children }: XmlElement) => children.filter((child) => child instanceof XmlElement);

/** Throws for what is not XML, or not a report of tests. */
export function readJunit(xml: string): JunitCase[] {
  // Runners copy a terminal's colours into their reports, raw or as references, and XML allows neither.
  const clean = printable(xml.replace(/&#(x0*1b|0*27);/gi, '\x1b').replace(/&#(x0*[0-8bcef]|x0*1[\da-f]);/gi, ''));
  const { root } = parseXml(clean);
  if (!root || !/^testsuites?$/.test(root.name))
    throw new Error(`it starts with <${root?.name}>, and not <testsuites>`);
  return casesIn(root, []);
}

function casesIn(element: XmlElement, around: string[], fileAround?: string): JunitCase[] {
  const { name = '', classname = '', file = fileAround, line } = element.attributes;
  if (element.name !== 'testcase') {
    const groups = element.name === 'testsuite' ? [...around, name] : around;
    const inner = childrenOf(element).filter((child) => /^test(suite|case)$/.test(child.name));
    const cases = inner.flatMap((child) => casesIn(child, groups, file));
    // A suite that fails before any test, as in a hook, may say so on itself alone.
    const own = outcomeOf(element);
    const isUntold = own.state === 'failed' && !cases.some(({ state }) => state === 'failed');
    return isUntold ? [...cases, { title: name, groups: around, file, ...own }] : cases;
  }
  const groups = [...around, classname].filter((group) => !sayNothing.test(group));
  return [{ title: name, groups, file, line: Number(line) || undefined, ...outcomeOf(element) }];
}

function outcomeOf(element: XmlElement): Pick<JunitCase, 'state' | 'message'> {
  const children = childrenOf(element);
  const skip = children.find(({ name }) => name === 'skipped');
  const failure = children.find(({ name }) => name === 'failure' || name === 'error');
  // node:test gives both for a test that is marked as yet to do, and fails as it may.
  const told = skip?.attributes.type === 'todo' ? skip : (failure ?? skip);
  if (!told) {
    const isDisabled = /^(skipped|disabled|notrun)$/i.test(element.attributes.status ?? '');
    return { state: isDisabled ? 'skipped' : 'passed' };
  }
  const [summary, detail] = [told.attributes.message?.trim() ?? '', told.text.trim()];
  // Playwright Test keeps the reason for a skip among the properties.
  const properties = children.filter(({ name }) => name === 'properties').flatMap(childrenOf);
  const reason = properties.find(({ attributes }) => /^(skip|fixme)$/.test(attributes.name ?? ''))?.attributes.value;
  const lines = told === skip ? [reason || summary || detail] : [summary, detail];
  return { state: told === skip ? 'skipped' : 'failed', message: shorten(lines.join('\n').trim(), longestMessage) };
}
