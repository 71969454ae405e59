// src/core/observation.ts
function headerValue(headers, name) {
  const values = headers.filter(([key]) => key.toLowerCase() === name.toLowerCase()).map(([, value]) => value);
  return values.length ? values.join(", ") : void 0;
}
var isRead = ({ method }) => /^(GET|HEAD|OPTIONS)$/.test(method);

export {
  headerValue,
  isRead
};
