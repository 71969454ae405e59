import type { Problem } from '../../core/errors.ts';
import type { Draft, DraftRequirement, DraftScenario } from '../draft.ts';
import { type Entry, entriesOf } from '../import/entries.ts';
import { isGherkin, readFence } from '../import/fences.ts';
import { gridOf } from '../import/grid.ts';
import { readBody } from '../import/headed.ts';
import { claimsSuccess, isUserStory, normative } from '../import/keywords.ts';
import { isCaseTable, rowScenario } from '../import/listed-scenarios.ts';
import { isSuiteHeading, isTestCase, isWrittenScenario } from '../import/test-case.ts';
import { entryRequirements, isRequirementId, kindOf, type RequirementKind, rowRequirements } from '../requirements.ts';
import { scenariosIn } from '../scenarios.ts';
import { bareTitle, namesScenario, type Role, requirementHeading, roleOf, storyNumber } from './headings.ts';
import { splitId } from './identifier.ts';
import { isAside, withLabels } from './labels.ts';
import { isLabel, type Section, sectionsUnder } from './outline.ts';
import type { Document } from './step-list.ts';

/** What the headings above a section say of it. */
interface Context {
  kind?: RequirementKind;
  parent?: DraftRequirement;
  /** Under "Behaviours" or "Business rules", whatever has an id is a requirement. */
  anyId?: boolean;
  /** Numbers the criteria of "Requirement 3" 3.1, 3.2, as Kiro's tasks refer to them. */
  series?: { prefix: string; last: number };
  inSuite?: boolean;
}

export interface Findings extends Draft {
  /** Requirements by their id alone. One whose id is also declared under a heading is a mention. */
  strays: DraftRequirement[];
  /** Scenarios written as acceptance criteria. */
  criteria: DraftScenario[];
  /** Gherkin under no heading that announces it. */
  unannounced: DraftScenario[];
  /** Sections that have the shape of a scenario, under no heading that announces one. */
  unheaded: DraftScenario[];
  procedures: Section[];
  /** Sections that no heading explains. */
  unread: Section[];
}

const nextId = ({ series }: Context) => series && `${series.prefix}.${++series.last}`;
const kindOfRole = (role?: Role) =>
  role === 'requirement' || role === 'criterion' || role === 'edge-case' ? role : undefined;
const holdsScenario = (section: Section) => namesScenario(section.title) || roleOf(section.title) === 'scenarios';

/** Walks a document's headings, and sorts what is under each by what the heading says. */
export function readMarkdown(root: Section, document: Document, problems: Problem[]): Findings {
  const found: Findings = {
    requirements: [],
    scenarios: [],
    strays: [],
    criteria: [],
    unannounced: [],
    unheaded: [],
    procedures: [],
    unread: [],
  };

  const addScenarios = (scenarios: DraftScenario[], context: Context, list: DraftScenario[]) => {
    const isStory = context.series?.prefix.startsWith('US');
    for (const scenario of scenarios) {
      const id = scenario.id ?? (isStory && (scenario.row ?? 1) === 1 ? nextId(context) : undefined);
      list.push({ ...scenario, id, parent: scenario.parent ?? context.parent });
    }
  };

  /** Gherkin and tables of test cases are scenarios wherever they stand. */
  const withoutScenarios = (section: Section, context: Context): Section => {
    const blocks = section.blocks.filter((block) => {
      if (isGherkin(block)) {
        const { requirements, scenarios } = readFence(block, document);
        const isAnnounced = context.kind || context.parent;
        if (isAnnounced) for (const requirement of requirements) found.requirements.push(requirement);
        addScenarios(scenarios, context, isAnnounced ? found.criteria : found.unannounced);
        return false;
      }
      const grid = context.kind ? undefined : gridOf(block, document.source);
      if (!grid || !isCaseTable(grid)) return true;
      addScenarios(
        grid.rows.map((row) => rowScenario(grid, row, document)),
        context,
        found.scenarios,
      );
      return false;
    });
    return { ...section, blocks };
  };

  const readItems = (section: Section, context: Context) => {
    const { kind, parent } = context;
    const rest = withoutScenarios(section, context);
    const entries = entriesOf(rest.blocks, document.source);
    const grids = rest.blocks.flatMap((block) => gridOf(block, document.source) ?? []);
    // Beside a list, a table or a subsection, a paragraph only introduces it.
    const isAlone = section.sections.length + grids.length === 0 && rest.blocks.length === section.blocks.length;
    const isProse = isAlone && entries.every(({ form }) => form === 'paragraph');
    const counts = ({ form, id, text }: Entry) => {
      if (form !== 'paragraph' || id !== undefined) return true;
      return isProse && (kind !== 'requirement' || normative.test(text)) && !isUserStory(text) && !claimsSuccess(text);
    };
    const items = [
      ...entries.filter(counts).flatMap((entry) => entryRequirements(entry, kind, document, parent)),
      ...grids.flatMap((grid) => rowRequirements(grid, kind, document)).map((row) => ({ ...row, parent })),
    ];
    for (const item of items.sort((a, b) => a.line - b.line)) {
      if (kind === 'criterion') item.id ??= nextId(context);
      if (kind) found.requirements.push(item);
      else if (isRequirementId(item.id) || (context.anyId && /^\D/.test(item.id ?? ''))) found.strays.push(item);
    }
    return rest;
  };

  const readHeaded = (section: Section, { id, text }: { id?: string; text: string }, context: Context): Context => {
    const parent: DraftRequirement = {
      id,
      kind: kindOf(id, context.kind),
      text,
      line: section.line,
      parent: context.parent,
    };
    const inner = { ...context, parent };
    (context.kind ? found.requirements : found.strays).push(parent);
    for (const part of readBody(parent, withoutScenarios(section, inner), document)) found.strays.push(part);
    return inner;
  };

  /** "Dependencies" and "Tasks" are also things that an app has, so an id there still counts under "Requirements". */
  const passOver = (section: Section, outer: Context, role: Role | undefined): void => {
    if (outer.kind && role !== 'unwanted') readItems(section, {});
    for (const child of section.sections) {
      // A heading of the wrong depth must not hide what it plainly is.
      const isMisplaced =
        role === 'aside' && requirementHeading(child.title)?.number && child.sections.length + child.blocks.length > 1;
      if (isMisplaced || /^(verification scenarios|VS-\d)/i.test(child.title)) walk(child, {});
      else passOver(child, outer, role);
    }
  };

  const walk = (written: Section, outer: Context) => {
    const { title } = written;
    // A document's title names the feature, whatever words it has.
    const isOnly = written.depth === 1 && root.sections.length === 1;
    const isTitle = isOnly && written.sections.length > 0;
    const named = splitId(title);
    const hasId = /^(?!P\d|v\d|\d)./i.test(named.id ?? '') && !isTitle;
    const role = hasId && (outer.kind || outer.anyId || isRequirementId(named.id)) ? undefined : roleOf(named.text);
    const isOwnMethod = role === 'procedure' && isLabel(written) && (outer.parent || outer.kind);
    if (!isOnly && (isAside(written, role) || isOwnMethod)) return passOver(written, outer, role);

    const isWhole =
      isTitle &&
      written.sections.some((child) => kindOfRole(roleOf(child.title)) || roleOf(child.title) === 'scenarios');
    if (!isWhole && (role === 'scenarios' || namesScenario(title))) {
      const list = outer.kind === 'criterion' ? found.criteria : found.scenarios;
      return addScenarios(scenariosIn(written, document, problems), outer, list);
    }
    const isRequirement =
      requirementHeading(title) || (hasId && (isRequirementId(named.id) || outer.kind || outer.anyId));
    if (written.depth > (isOnly ? 1 : 0) && !isRequirement && !kindOfRole(role) && outer.kind !== 'criterion') {
      const isCase = !outer.kind && !isLabel(written) && isTestCase(written, document);
      if (isCase || isWrittenScenario(written, document, outer.kind !== undefined)) {
        const list = isCase && outer.inSuite ? found.scenarios : found.unheaded;
        if (role === 'procedure') found.procedures.push(written);
        return addScenarios(scenariosIn(written, document, problems), outer, list);
      }
    }

    const section = withLabels(written, document.source);
    if (role === 'procedure' && !isWhole && !outer.kind && !sectionsUnder(section).some(holdsScenario)) {
      found.procedures.push(written);
    }

    const heading = requirementHeading(title);
    const story = storyNumber(title);
    const prefix = heading?.number ?? (story && !isOnly ? `US${story}` : undefined);
    let context: Context = {
      ...outer,
      kind: outer.kind === 'criterion' ? outer.kind : (kindOfRole(role) ?? outer.kind ?? (heading && 'requirement')),
      series: prefix ? { prefix, last: 0 } : outer.series,
      inSuite: outer.inSuite || isSuiteHeading(title),
      anyId: outer.anyId || /(behaviou?rs?|stories|rules|use cases)$/i.test(bareTitle(title)),
    };
    const hasCriteria = section.sections.some((child) => roleOf(child.title) === 'criterion');
    const isListed = section.blocks.some(({ type }) => type === 'list');
    const name = heading && splitId(heading.text);
    if (name && (name.id || !prefix || !(hasCriteria || isListed))) {
      context = readHeaded(section, name, context);
    } else if (hasId && !role && (isRequirementId(named.id) || outer.kind || outer.anyId || hasCriteria)) {
      context = readHeaded(section, named, context);
    } else if (!role && outer.kind && outer.kind !== 'requirement' && isOneStatement(section, document)) {
      context = readHeaded(section, named, context);
    } else {
      const rest = readItems(section, heading && !hasCriteria ? { ...context, kind: 'criterion' } : context);
      if (!context.kind && role !== 'procedure') found.unread.push(rest);
    }
    for (const child of section.sections) walk(child, isTitle && (isWhole || role !== 'criterion') ? {} : context);
  };
  walk(root, {});
  return found;
}

/** A titled criterion, such as "### Refund" over a paragraph or one Given, When and Then. */
function isOneStatement({ blocks, sections }: Section, { source }: Document): boolean {
  const [entry, ...others] = entriesOf(blocks, source);
  if (sections.length > 0 || others.length > 0) return false;
  return entry ? entry.form !== 'item' && entry.id === undefined : blocks.length === 0;
}
