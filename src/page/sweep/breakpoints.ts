/** The widths at which a page's styles change. */

const usualBreakpoints = [576, 768, 992, 1200];
const condition =
  /\((?:(min|max)-(?:device-)?width:|width\s*([<>]=?))\s*([\d.]+)(px|r?em)|\(([\d.]+)(px|r?em)\s*(<=?)\s*width/g;

function mediaTexts(rules: CSSRuleList): string[] {
  return [...rules].flatMap((rule) => {
    const own = rule instanceof CSSMediaRule || rule instanceof CSSImportRule ? [rule.media.mediaText] : [];
    if (rule instanceof CSSImportRule && rule.styleSheet) return [...own, ...textsOfSheet(rule.styleSheet)];
    return rule instanceof CSSGroupingRule ? [...own, ...mediaTexts(rule.cssRules)] : own;
  });
}

function textsOfSheet(sheet: CSSStyleSheet): string[] {
  try {
    return [sheet.media.mediaText, ...mediaTexts(sheet.cssRules)];
  } catch {
    // A sheet of another origin cannot be read, and is most often a framework.
    return usualBreakpoints.map((width) => `(min-width: ${width}px)`);
  }
}

/** The first width of each new range, those that most rules use first. */
export function breakpoints(): number[] {
  const uses = new Map<number, number>();
  for (const text of [...document.styleSheets, ...document.adoptedStyleSheets].flatMap(textsOfSheet)) {
    for (const [, bound, sign, amount, unit, lower, lowerUnit, lowerSign] of text.matchAll(condition)) {
      const px = Number(amount ?? lower) * ((unit ?? lowerUnit) === 'px' ? 1 : 16);
      const startsThere = bound === 'min' || sign === '>=' || sign === '<' || lowerSign === '<=';
      const first = startsThere ? Math.ceil(px) : Math.floor(px) + 1;
      uses.set(first, (uses.get(first) ?? 0) + 1);
    }
  }
  return [...uses].sort(([, a], [, b]) => b - a).map(([width]) => width);
}
