class Html extends String {}

/** A template that escapes its values, unless they came from this template too. */
export function html(parts, ...values) {
  return new Html(String.raw({ raw: parts }, ...values.map(markup)));
}

function markup(value) {
  if (Array.isArray(value)) return value.map(markup).join('\n');
  if (value instanceof Html) return value;
  return String(value || '').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
