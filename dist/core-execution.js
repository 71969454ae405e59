// src/core/execution.ts
var formatRange = ({ file, from, to }) => `${file}:${from}${to > from ? `-${to}` : ""}`;

export {
  formatRange
};
