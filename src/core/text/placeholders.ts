/** What a program shows where a value or a translation should be. */

export interface Placeholder {
  kind: 'value' | 'template' | 'translation';
  text: string;
  index: number;
}

/** Words that make it a sentence about programming. */
const spokenOf =
  /^ (behaviou?r|variables?|references?|methods?|symbols?|index|terms?|propert(y|ies)|values?|functions?|means)\b/;
const keyWords =
  /^(title|label|heading|button|btn|message|msg|errors?|description|placeholder|subject|body|text|cta|submit|cancel|save|hint|success|common|actions?|nav|form)$/i;
const fileOrHost =
  /\.(com|org|net|io|dev|app|test|co|de|uk|local|internal|md|txt|json|ya?ml|[cm]?[jt]sx?|html?|css|png|jpe?g|svg|gif|pdf|csv|zip|gz|py|rb|go|sh|log|lock|toml|ini|xml|sql|db|docx?|xlsx?)$/i;

const patterns: [Placeholder['kind'], RegExp][] = [
  [
    'value',
    /(?<![\w"'`“])(undefined|NaN)(?![\w"'`”])|\bNaN(?=(px|ms|km|kg|[dhms])\b)|\[object [A-Z]\w+\]|\bInvalid Date(Time)?\b/g,
  ],
  // These two are words as well, so they count only where a value would stand.
  ['value', /(?<=^\s?|[,:] |\p{Sc} ?)-?(null|Infinity)(?=[!.%]?\s?$)/gu],
  [
    'template',
    /\{\{\s*[.\w][\w.|() -]{0,60}\}\}|[$%#]\{[a-z_][\w.]{0,60}\}|<%=?\s[^%\n]{1,60}%>|(?<![\w{/:$%#=])\{(?:[a-z][\w.]{2,30}|\d)\}(?![}/])|%\(\w+\)[sd]|(?<!\S)%[sd](?![\w%])/g,
  ],
  ['translation', /\btranslation missing: ?[\w.-]+|\[missing "[\w.-]+" translation\]|\bMISSING_MESSAGE\b/gi],
];

/** A whole text such as `checkout.summary.title`. A file, a host and a user's name have dots too. */
function isTranslationKey(text: string): boolean {
  if (!/^[a-z]\w*([.:][a-zA-Z]\w*){1,5}$/.test(text) || fileOrHost.test(text)) return false;
  const parts = text.split(/[.:]/);
  const hasKeyWord = parts.flatMap((part) => part.split(/_|(?=[A-Z])/)).some((word) => keyWords.test(word));
  return hasKeyWord || (parts.length > 2 && /_|[a-z][A-Z]/.test(text));
}

function isSpokenOf(before: string, after: string): boolean {
  return (
    spokenOf.test(after) || (/\b(is|be|why|that|because) $/i.test(before) && /^ (when|if|unless|is|has) /.test(after))
  );
}

export function placeholdersIn(text: string): Placeholder[] {
  if (isTranslationKey(text.trim())) return [{ kind: 'translation', text: text.trim(), index: 0 }];
  return patterns.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)]
      .filter(
        ({ 0: found, index }) =>
          kind !== 'value' ||
          !isSpokenOf(text.slice(Math.max(0, index - 20), index), text.slice(index + found.length, index + 40)),
      )
      .map(({ 0: found, index }) => ({ kind, text: found, index })),
  );
}
