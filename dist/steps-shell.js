import {
  templateParts
} from "./steps-template.js";
import {
  asText
} from "./core-json.js";
import {
  ActionError
} from "./core-errors.js";

// src/steps/shell.ts
function shellQuote(text) {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
var closers = { '"': '"', "'": "'", "`": "`", "(": ")", "((": ")", "#": "\n" };
function follow(code, isStart, nesting) {
  for (let at = 0; at < code.length; at++) {
    const [char, open = ""] = [code.charAt(at), nesting.at(-1)];
    const startsWord = at === 0 ? isStart : /[ \t\n;]/.test(code.charAt(at - 1)) && code[at - 2] !== "\\";
    if (char === closers[open]) nesting.pop();
    else if (open === "'" || open === "#") continue;
    else if (char === "\\") at++;
    else if (code.startsWith("$((", at)) {
      nesting.push("(", "((");
      at += 2;
    } else if (char === "(" && open === "((") nesting.push("((");
    else if (char === "$" && code[at + 1] === "(") nesting.push(code.charAt(++at));
    else if (char === "`" || open !== '"' && (`"'(`.includes(char) || char === "#" && startsWord))
      nesting.push(char);
  }
}
function arithmeticOperand(variable, value) {
  if (!/^\s*[-+]?\d+\s*$/.test(value))
    throw new ActionError("bad-value", `${variable} is "${value}", and $(( )) takes only whole numbers`);
  const number = BigInt(value);
  return number < 0 ? `(${number})` : String(number);
}
function fillShell(template, lookup, isOurs = (_name) => true) {
  const command = { script: "", env: {}, display: "" };
  const nesting = [];
  for (const [index, part] of templateParts(template).entries()) {
    if (typeof part === "string" || !isOurs(part.name)) {
      const code = typeof part === "string" ? part : part.source;
      follow(code, command.script === "", nesting);
      command.script += code;
      command.display += code;
      continue;
    }
    const value = asText(lookup(part.name).json);
    if (nesting.at(-1) === "((") {
      const number = arithmeticOperand(part.source, value);
      command.script += number;
      command.display += number;
      continue;
    }
    const open = nesting.slice(-1).find((opener) => opener === '"' || opener === "'") ?? "";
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
