/** An element with these properties. Text among its children stays text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function field(label, control) {
  return element('label', {}, element('span', {}, label), control);
}

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return element('form', { onsubmit }, ...children);
}

export function showProblem(error) {
  document.querySelector('#problem').textContent = error?.message ?? '';
}
