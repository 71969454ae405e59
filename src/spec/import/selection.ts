import type { Problem } from '../../core/errors.ts';
import type { Draft, DraftRequirement, DraftScenario } from '../draft.ts';
import { hasExpectation } from '../draft.ts';
import { bareTitle } from '../read/headings.ts';
import { fieldSections } from '../read/labels.ts';
import type { Findings } from '../read/markdown.ts';
import type { Section } from '../read/outline.ts';
import { type Document, readListedSteps } from '../read/step-list.ts';
import { entryRequirements } from '../requirements.ts';
import { scenariosIn } from '../scenarios.ts';
import { type Entry, entriesOf, textOf } from './entries.ts';
import { isPlaceholder } from './keywords.ts';

const byLine = (a: { line: number }, b: { line: number }) => a.line - b.line;

/** Elsewhere in a spec, a known id is a mention and not a second requirement. */
export function declaredRequirements({ requirements, strays }: Findings): DraftRequirement[] {
  const ids = new Set(requirements.map(({ id }) => id));
  return [...requirements, ...strays.filter(({ id }) => !ids.has(id) && ids.add(id))].sort(byLine);
}

/** Takes the most explicit checks that a spec has, and falls back on looser ones only when it has none. */
export function selectFindings(found: Findings, document: Document, problems: Problem[]): Draft {
  let requirements = declaredRequirements(found);
  // Steps that can run do so, wherever they stand.
  const elsewhere = [...found.unannounced, ...found.unheaded].filter(({ main }) => hasExpectation(main));
  if (found.scenarios.length) {
    const written = [...found.scenarios, ...found.criteria, ...elsewhere];
    return { requirements, scenarios: [...written, ...derive(requirements, written, false)].sort(byLine) };
  }
  let scenarios = [...found.criteria, ...found.unannounced];
  if (scenarios.length === 0 && !requirements.some(({ check }) => check)) {
    scenarios = found.procedures.flatMap((section) => scenariosIn(section, document, problems));
    if (scenarios.length === 0 && requirements.length === 0)
      scenarios = found.unheaded.filter(({ main }) => !hasExpectation(main));
    if (requirements.length === 0 && !found.unheaded.length) {
      const unheaded = unheadedCriteria(found.unread, document);
      // An issue's checkboxes are its template's, where it says what it expects.
      const reported = unheaded.some(({ id }) => id) ? [] : reportedBehaviour(found.unread, document);
      requirements = reported.length ? reported : unheaded;
    }
  }
  const taken = new Set(scenarios.flatMap(({ main }) => main.map(({ line }) => line)));
  scenarios.push(...elsewhere.filter(({ main }) => !main.some(({ line }) => taken.has(line))));
  return { requirements, scenarios: [...scenarios, ...derive(requirements, scenarios, true)].sort(byLine) };
}

function derive(requirements: DraftRequirement[], written: DraftScenario[], fromProse: boolean): DraftScenario[] {
  const checkedBelow = new Set([...written, ...requirements.filter(({ check }) => check)].map(({ parent }) => parent));
  return requirements.flatMap((parent) => {
    const steps = parent.steps?.();
    const checks = steps ? [steps] : fromProse && !checkedBelow.has(parent) ? (parent.check?.() ?? []) : [];
    return checks.map((check) => ({ ...check, id: undefined, parent, derived: true }));
  });
}

/** A bug report: what it expects is the criterion, and its steps lead there. */
function reportedBehaviour(unread: Section[], document: Document): DraftRequirement[] {
  const sections = unread.flatMap((section) => fieldSections(section, document.source));
  const titled = (pattern: RegExp) => sections.filter(({ title }) => pattern.test(bareTitle(title)));
  const steps = titled(/^((steps|how) )?to reproduce$|^repro(duction)?( steps)?$/i).flatMap(({ blocks }) => blocks);
  return titled(/^(expected|desired)( (behaviou?r|results?|outcome))?$|^what (should happen|did you expect)/i).flatMap(
    ({ blocks, line }): DraftRequirement[] => {
      const text = textOf(blocks);
      if (isPlaceholder(text) || text === 'No response') return [];
      const items = steps.length ? [] : entriesOf(blocks, document.source).filter(({ form }) => form !== 'paragraph');
      if (items.length) return items.flatMap((item) => entryRequirements(item, 'criterion', document));
      const check = () => {
        const expected = readListedSteps(blocks, document).main.map((step) =>
          step.instruction ? step : { ...step, text: `Expected: ${step.text}` },
        );
        const lists = readListedSteps(steps, document);
        return [{ ...lists, main: [...lists.main, ...expected], title: text, line }];
      };
      return [{ kind: 'criterion', text, line, check }];
    },
  );
}

function unheadedCriteria(unread: Section[], document: Document): DraftRequirement[] {
  const isCriterion = ({ checkbox, form, text }: Entry) =>
    checkbox || form === 'clauses' || /\bSHALL\b|\bthe \w+ shall\b|^Given\b.*\bthen\b/i.test(text.slice(0, 2000));
  return unread
    .flatMap(({ blocks }) => entriesOf(blocks, document.source))
    .filter(isCriterion)
    .flatMap((entry) => entryRequirements(entry, 'criterion', document));
}
