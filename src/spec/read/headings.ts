import { splitId } from './identifier.ts';

/**
 * What a heading says of the text under it. A `procedure` ("Test plan", "Verification") is as often a list of build
 * commands as of checks, so it is read only when a spec has nothing better. What is `unwanted` is not to be built,
 * and an `aside` is about the work and not the product.
 */
export type Role = 'scenarios' | 'procedure' | 'requirement' | 'criterion' | 'edge-case' | 'unwanted' | 'aside';

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'iu');

const unwanted = anyOf(
  /^(removed|renamed|deprecated|deferred|dropped|future) requirements?\b|^(won'?t have|not included)/,
  /non[- ]?(goals?|requirements?)|out[- ]of[- ]scope|not in scope|^(current|actual) behaviou?r$/,
  /^(future|later)( (work|enhancements?|considerations))?$/,
  /fuera del? alcance|fora d[eo] escopo|hors (du )?p[ée]rim[èe]tre|nicht-?ziele|n[ãa]o[- ]objetivos|no objetivos/,
  /вне рамок|非目标|非目標|范围外|不在范围|対象外|スコープ外|범위 외/,
);

const aside = anyOf(
  /glossary|matrix|traceability|open questions|^alternatives considered/,
  /^((implementation|technical|development|dev|remaining) )?(sub-?)?tasks?( ?[/&] ?sub-?tasks| list| breakdown)?$/,
  /^task [\d.]+\b|\bfollow-?ups?( tasks| work)?$|^to-?do$/,
  /^(dev|developer|technical|implementation|design|completion|testing) notes\b|^dev agent record|^qa (results|notes)/,
  /^implementation( (plan|phases?|steps|order|details|checklist|status|summary))?$|^senior developer review/,
  /^(code review|review (notes|findings|checklist))$|^review & acceptance checklist|^execution (status|flow)/,
  /^(key )?entities\b|^(definitions|terminology|assumptions|dependencies|references|risks|clarifications)$/,
  /^definition of (done|ready)|^change ?log$|^file list$|^(test|verification|validation) (results?|evidence|report)$/,
  /^(requirements?|criteria|acceptance criteria|ac) (coverage|mapping|completeness|status|validation|verification)$/,
  /^(quick guidelines|section requirements|for ai generation|checklist|pr checklist)$/,
  /^entidades( (clave|chave|principales|principais))?$|^entidades-chave$|^entit[éeà]s? (cl[ée]s?|chiave|principal\S+)$/,
  /^(schlüssel|kern|wichtige |zentrale )entitäten$|^(ключевые|основные) сущности$/,
  /^(关键|關鍵|主要|核心)(实体|實體)$|^(主要|キー)な?エンティティ$|^(핵심|주요) ?(엔티티|개체)$/,
  /glos+[aá]rio|glossaire|glossar$|глоссарий|^(tareas|tarefas|tâches|aufgaben|задачи)$/,
  /术语|術語|词汇表|用語|용어|^(任务|任務|タスク|작업)(列表|一覧)?$/,
);

const scenarios = anyOf(
  /^((functional|manual|live|runtime|additional|key|core|e2e|end-to-end|ui|api|integration|user) )*(verification|validation|test(ing)?|acceptance( test)?|qa|e2e|bdd|gherkin)[- ]scenarios?\b/,
  /^scenarios$|^verification plan\b|^((manual|functional|e2e|detailed|acceptance) )?test[- ]?cases$|^acceptance tests$/,
  /^(verification|acceptance|testing) ?(&|and|\/|:|[-–—]) ?(\w+ )?scenarios$/,
  /^(escenarios|cen[áa]rios|sc[ée]narios|scenari|casos|cas)( de (prueba|testes?|tests?|acepta\S+|aceit\S+|accepta\S+|verifica\S+)|s? d['’]acceptation)?$/,
  /^(test|akzeptanz|abnahme)?szenarien$|^testfälle$|^((тестовые|приемочные) )?сценарии$|^тест-кейсы$/,
  /^(验收|驗收|测试|測試|验证|驗證)(场景|場景|情境|情景|用例)$|^(受け?入れ?|テスト|検証)(シナリオ|ケース)$|^(인수|수용|테스트|검증) ?(시나리오|케이스)$/,
);

const procedure =
  /^((manual )?(verification|test(ing)?|qa) (steps|plan|procedure)|(manual )?verification|manual (tests?|testing|qa)|how to (test|verify))$/i;

const edgeCases = anyOf(
  /\b(edge|corner)[- ]?cases?\b|^(alternat(iv)?e|error|exception) (scenarios?|flows?)$/,
  /casos? (l[íi]mite|(de )?bord[ea]|extremos)|cas limites|randfälle|grenzfälle|граничные случаи/,
  /边界(情况|条件)|边缘(情况|案例)|邊界(情況|案例)|エッジケース|엣지 ?케이스/,
);

const criteria = anyOf(
  /\b(acceptance|success) criteri|^(acceptance|acs?|done when|criteria|conditions of satisfaction)$/,
  /crit[eéè]r\S* (de |di |d['’])(acep|acei|acce|éxito|sucesso|succès)|(akzeptanz|abnahme|erfolgs)kriteri/,
  /accepta(tie|ns)(criteri|kriteri)|kryteria akceptacji|kabul kriter|kriteria penerimaan|tiêu chí (chấp nhận|nghiệm thu)/,
  /критері?и?[иї] (при[её]мки|приймання|прийняття|успеха)/,
  /(验收|驗收|接受|成功)(标准|標準|条件|條件|准则)|(受け?入れ?|成功|完了)(基準|条件)|(인수|수용|수락|승인|성공|완료) ?(기준|조건)/,
);

const requirements = anyOf(
  /\brequirements?\b|\b(requisit[oi]s?|requerimientos?|exigences?|anforderung(en)?|vereisten|wymagani[ae])\b/,
  /требовани[ея]|вимог[аи]|yêu cầu|需求|要件|要求|요구 ?사항/,
);

const numbered =
  /^(?:requirement|requisito|requerimiento|exigence|anforderung|wymaganie|требование|yêu cầu|需求|要件|要求|요구 ?사항)\s*(?:#?(\d+(?:\.\d+)*)\s*[:：.\-–—]?|[:：])\s*/iu;
const story =
  /^(?:user story|story|historia de usuario|[he]i?stória d[eo] (?:usuário|utilizador)|(?:histoire|récit) (?:d['’])?utilisateur|storia utente|benutzergeschichte|пользовательская история|用[户戶]故事|使用者故事|ユーザーストーリー|(?:사용자|유저) ?스토리)\s*(\d+(?:\.\d+)*)/iu;
const scenarioWord =
  /^(?:(?:test |verification |acceptance )?scenario(?: outline)?|test case|escenario|cen[áa]rio|sc[ée]nario|szenario|сценарий|场景|場景|シナリオ|시나리오)(?: ?#?\d+(?:\.\d+)*[a-z]?(?:\s*[:：.\-–—]|\s|$)| [A-Z](?:\s*[:：.\-–—]|$)|\s*(?:[:：]|[-–—]\s))\s*/iu;

/** A title without its numbering, emoji, final colon and remarks in brackets. */
export function bareTitle(title: string): string {
  return title
    .slice(0, 200)
    .replace(/[(（][^()（）]*[)）]/g, '')
    .replace(/^[^\p{L}]*(?:(?:[A-Z]|[IVX]+|[一二三四五六七八九十]+)[.)、]\s*)?/u, '')
    .replace(/[^\p{L}\d]+$/u, '');
}

export function roleOf(title: string): Role | undefined {
  // "Requirement 2: Manage tasks" is one item, whatever words it has.
  if (numbered.test(title) || story.test(title) || scenarioWord.test(title)) return undefined;
  const bare = bareTitle(title);
  if (unwanted.test(bare) || /\(out of scope\)/i.test(title)) return 'unwanted';
  if (scenarios.test(bare) && !/matrix/i.test(bare)) return 'scenarios';
  if (aside.test(bare)) return 'aside';
  if (procedure.test(bare)) return 'procedure';
  if (edgeCases.test(bare)) return 'edge-case';
  if (criteria.test(bare)) return 'criterion';
  return requirements.test(bare) ? 'requirement' : undefined;
}

/** "Requirement 3: Search" as Kiro writes it, or "Requirement: Search" as OpenSpec does. */
export function requirementHeading(title: string): { number?: string; text: string } | undefined {
  const [lead, number] = numbered.exec(title) ?? [];
  return lead === undefined ? undefined : { number, text: title.slice(lead.length) };
}

export function storyNumber(title: string): string | undefined {
  return story.exec(title)?.[1];
}

export function isScenarioId(id: string | undefined): boolean {
  return /^(VS|VP|TC|TS)[-_]?(\d|[A-Z]+\d*[-_]\d)/.test(id ?? '');
}

/** "Scenario 2: Refund" or "VS-2: Refund". */
export function namesScenario(title: string): boolean {
  return scenarioWord.test(title) || isScenarioId(splitId(title).id);
}

export function scenarioName(written: string): { id?: string; title: string } {
  const outer = splitId(written.replace(/^(?:scenario|test case) (?=[A-Z]+-?\d)/i, ''));
  const inner = splitId((outer.id ? outer.text : written).replace(scenarioWord, ''));
  const title = outer.id ? outer.text.replace(scenarioWord, '') : inner.text;
  return { id: outer.id ?? inner.id, title: title || written };
}
