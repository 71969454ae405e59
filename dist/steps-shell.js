import {
  asText,
  openQuote,
  templateParts
} from "./core-pattern-match.js";

// src/steps/shell.ts
function shellQuote(text) {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
function fillShell(template, lookup, isOurs = (_name) => true) {
  const command = { script: "", env: {}, display: "" };
  let open = "";
  for (const [index, part] of templateParts(template).entries()) {
    if (typeof part === "string" || !isOurs(part.name)) {
      const code = typeof part === "string" ? part : part.source;
      open = openQuote(code, open, '"');
      command.script += code;
      command.display += code;
      continue;
    }
    const value = asText(lookup(part.name).json);
    const name = `PROOFGATE_VALUE_${index}`;
    command.env[name] = value;
    command.script += `${open}"\${${name}}"${open}`;
    command.display += open + shellQuote(value) + open;
  }
  return command;
}

export {
  shellQuote,
  fillShell
};
