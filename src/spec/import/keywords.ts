/** Given, When and Then as markdown specs write them. Files and fences that parse use Gherkin's own dictionary. */
const words = {
  given:
    'given|dad[oa]s?|[ée]tant donn[ée]e?s?|soit|angenommen|gegeben|dato|gegeven|дано|допустим|假如|假设|假設|假定|给定|給定|前提|주어진|조건',
  when: 'when|cuando|quando|quand|lorsque|wenn|wanneer|когда|当|當|もし|만약|만일',
  outcome: 'then|entonces|ent[ãa]o|alors|dann|allora|тогда|那么|那麼|则|則|ならば|그러면',
  more: 'and|but|y|e|et|und|aber|pero|mas|mais|и|но|而且|并且|但是|かつ',
};

export type Keyword = keyof typeof words;

const leads = Object.entries(words).map(
  ([keyword, list]) =>
    [keyword, new RegExp(`^[*_]*(?:${list})(?:(?<=[\\u3040-\\u9fff])|(?=[\\s*_:：,]))`, 'i')] as const,
);
const inlineOutcome = new RegExp(`[\\s,，*_](?:${words.outcome}|shall)(?![a-z])`, 'i');

/** A keyword in lower case is more likely the middle of a wrapped sentence. */
export function keywordOf(line: string): Keyword | undefined {
  if (/^[*_]*\p{Ll}/u.test(line)) return undefined;
  return leads.find(([, lead]) => lead.test(line))?.[0] as Keyword | undefined;
}

export function statesOutcome(line: string): boolean {
  return inlineOutcome.test(line);
}

const field = /^(?:(\*\*|__)([^*_:：\n]{1,40})(?:[:：]\1|\1[:：]|\1$)|([^*_:：\n"`]{1,40})[:：](?=\s|$))\s*/;

/** Splits "**Expected:** 200" into its name and value. */
export function fieldOf(line: string): { name: string; value: string; bold: boolean } | undefined {
  const [lead, mark, bold, plain] = field.exec(line) ?? [];
  if (lead === undefined) return undefined;
  return { name: (bold ?? plain ?? '').trim(), value: line.slice(lead.length), bold: mark !== undefined };
}

export const actionField = /^(actions?|(test|verification) steps|procedure|trigger|inputs?|request|commands?)$/i;
export const outcomeField = /^(expect(ed|ations?)?( \w+)?|verify|assert(ions?)?|pass (criteria|conditions?))$/i;
export const setupField = /^(pre-?conditions?|pre-?requisites?|background|(common|shared|test) set-?up|test data)$/i;
/** Facts about a scenario, and what its author says came of it. */
export const remarkField =
  /^(file|seed|priority|type|level|severity|owner|author|tags?|status|verdict|actual( results?)?|evidence|notes?|comments?|why this priority|rationale|source|pass ?\/ ?fail)$/i;
export const linkField =
  /^(covers|verifies|validates|proves|satisfies|maps to|traces?( to)?|derived from|refs?|(related |linked )?(requirements?|reqs?|acs?)( ?(ids?|refs?|covered|\(s\)))?)$/i;

export const normative = /\b(shall|must|should)\b/i;

const userStory =
  /^(user story|story|description|historia|história|用户故事|ユーザーストーリー)[^:：]{0,20}[:：] ?(as |como |作为)|^as an? /i;
const placeholder =
  /^[([]?(none|n\/a|tbd|todo|to be (defined|determined|added)|no (acceptance )?(criteria|requirements|scenarios)\b.*|)[.)\]]*$|^none\s*[-–—.:(]/i;
const allMet =
  /^[^\p{L}]*(?:all (?:\d+ |the )?(?:acceptance criteria|criteria|acs|requirements|scenarios|tests) (?:are |were |have been )?(?:verified|met|satisfied|pass(?:ed|ing)|complete|implemented)|status: ?[^\p{L}]*(?:done|complete|met|verified|implemented)|verified (?:by|on|in)\b)/iu;
const verdict = /^[^\p{L}]*(?:[Ss]tatus|[Rr]esult|[Vv]erdict)[*_]*:[\s*_]*(?:✅.{0,30}|PASS(?:ED)?[\s*_.✅]*)$/u;

/** "WHEN a link has expired, THE system SHALL say so", and the other shapes of EARS. */
export function isEarsSentence(text: string): boolean {
  const start = text.slice(0, 2000);
  return /^(when|if|while|where)\b.*\bshall\b/i.test(start) || /^(THE|The)\b.*\bSHALL\b/.test(start);
}

export function isUserStory(text: string): boolean {
  return userStory.test(text);
}

export function isPlaceholder(text: string): boolean {
  return placeholder.test(text.slice(0, 300));
}

/** "Result: PASS", written by whoever ran it before. */
export function isVerdict(text: string): boolean {
  return text.length < 100 && verdict.test(text);
}

/** Only a paragraph is taken for a claim. As a list item, "All tests passing" is what is asked for. */
export function claimsSuccess(text: string): boolean {
  return isVerdict(text) || allMet.test(text.slice(0, 300));
}

/** "Preconditions:" starts a setup, and "Action:" and "Expected:" end one as "Steps:" does. */
export function phaseOfField(line: string): 'setup' | 'main' | undefined {
  const { name = '', value } = fieldOf(line) ?? {};
  if (value === '' && setupField.test(name)) return 'setup';
  return actionField.test(name) || outcomeField.test(name) ? 'main' : undefined;
}

/** A line such as "Verifies: REQ-001, REQ-002". With other words in it, it could be part of the check. */
export function linkIn(line: string): boolean {
  const field = fieldOf(line.slice(0, 2000).replace(/\*|\b_|_\b/g, ''));
  if (!field || !linkField.test(field.name) || !/\d/.test(field.value)) return false;
  const words = field.value.replace(/\([^()]*\)/g, '').split(/[\s,;/&`–….]+/);
  return words.every((word) => /\d|^(|and|to|through|requirements?|AC)$/i.test(word));
}
