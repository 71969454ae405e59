// src/cli/output.ts
function print(stream, lines) {
  if (lines.length > 0) stream.write(`${lines.join("\n")}
`);
}
function printJson(document) {
  process.stdout.write(`${JSON.stringify(document, null, 2)}
`);
}

export {
  print,
  printJson
};
