import { InputError } from '../../core/errors.ts';
import { isExpectation } from '../../steps/forms.ts';
import { isRunnableCheck } from '../draft.ts';
import { bareTitle } from '../read/headings.ts';
import { readMarkdown } from '../read/markdown.ts';
import { readOutline, sectionsUnder, withPlainEndings } from '../read/outline.ts';
import { isRequirementId } from '../requirements.ts';
import { takeAcceptance } from './acceptance.ts';
import { dialectOf } from './gherkin.ts';
import { declaredRequirements, selectFindings } from './selection.ts';

const reportTitle =
  /\b(proof|verification|validation|test|qa|review|audit|execution|completion) (report|results?|summary)\b/i;
const otherTitle =
  /^(change ?log|release notes|contributing|readme|task list|to-?do$|tasks( ?[:–—-]|$)|implementation plan)|(licen[cs]e[\d. ]*|quality checklist.*)$/i;
const specTitle = /\b(spec(ification)?|requirements?|prd|story|feature)\b|需求|要件|요구/i;
const specHeading = /^((non-?)?goals?|out of scope|edge cases|problem( statement)?|user stor(y|ies)|constraints)$/i;
const manualHeading =
  /^(install(ation|ing)?|usage|getting started|quick ?start|licen[cs]e|contributing|system requirements|安装|インストール)$/i;
/** What a program needs in order to run. */
const prerequisite = /\d\.\d|\d\+|[>≥]=? ?\d|or (later|newer|higher)|install/i;

/** Whether a file that nobody named is a spec. A README has "Requirements" too, and a report has scenarios. */
export function holdsScenarios(written: string): boolean {
  const text = withPlainEndings(written);
  try {
    return readsAsSpec(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Beyond a limit, a spec must be refused and not passed over, and any other file must not stop the run.
    return /^#{1,6} .{0,40}(scenario|requirement|acceptance)/im.test(text);
  }
}

function readsAsSpec(text: string): boolean {
  const opening = /^[ \t]*[^\s#@].*/m.exec(text)?.[0] ?? '';
  if (dialectOf(opening)?.opensFeature && !/^#{2,6} +(requirements|acceptance)/im.test(text)) return true;

  const { source, frontMatter = '', root } = readOutline(text);
  const title = root.sections.find(({ depth }) => depth === 1)?.title ?? '';
  if (/^proofgate-plan:/m.test(frontMatter) || /^proof report\b/i.test(title)) return false;
  const document = { file: '', source, origin: 'repository' } as const;
  if (takeAcceptance(root, document)?.scenarios.length) return true;
  const found = readMarkdown(root, document, []);
  const scenarios = [...found.scenarios, ...found.criteria];
  if (scenarios.some(({ main }) => main.some(({ instruction }) => isExpectation(instruction)))) return true;

  const saysSpec = /^(feature )?spec/i.test(title);
  const hasVerdict = /^[*_# ]*(overall )?verdict\W{1,12}(pass|fail|blocked)/im.test(source);
  const headings = sectionsUnder(root).map((section) => bareTitle(section.title));
  const has = (pattern: RegExp) => headings.some((heading) => pattern.test(heading));
  // An app may itself have an audit report or release notes. A report on a run says how it went.
  const hasResults = /\b(PASS(ED)?|FAIL(ED)?)\b|[✅❌]/.test(source);
  const hasIds = found.requirements.some(({ id }) => isRequirementId(id));
  const isCalledReport = /\b(report|results?|summary)\s*($|[:–—-])/i.test(title);
  const hasChecks = scenarios.length > 0 || has(/^acceptance criteria$/i);
  const isShapedAsSpec = hasIds ? hasChecks : has(/^verification scenarios$/i) && !isCalledReport;
  const isOverruled = saysSpec || (isShapedAsSpec && !hasResults && !/^implementation plan/i.test(title));
  if (!saysSpec && hasVerdict) return false;
  if (!isOverruled && (reportTitle.test(title) || otherTitle.test(bareTitle(title)))) return false;
  if (!has(manualHeading) && found.unheaded.some(isRunnableCheck)) return true;
  if (has(/^(verification scenarios|(added|modified|removed) requirements$)/i)) return true;

  const requirements = declaredRequirements(found);
  const isFormal =
    found.criteria.length > 0 || requirements.some(({ id = '', kind }) => /^[A-Z]/.test(id) || kind === 'criterion');
  if (has(manualHeading)) return saysSpec || (specTitle.test(title) && isFormal);
  // A manual's "Scenarios" section that only shows an example reads as one scenario of that name.
  if (isFormal || scenarios.some((scenario) => !/^scenarios$/i.test(bareTitle(scenario.title)))) return true;
  if (specTitle.test(title)) return Object.values(selectFindings(found, document, [])).some((list) => list.length > 0);

  const sentences = requirements.filter(
    ({ kind, text }) => kind === 'requirement' && text.length > 15 && !prerequisite.test(text),
  );
  if (sentences.length * 2 <= requirements.filter(({ kind }) => kind === 'requirement').length) return false;
  return (
    has(specHeading) || headings.length <= 3 || sentences.some((requirement) => /\bshall\b/i.test(requirement.text))
  );
}
