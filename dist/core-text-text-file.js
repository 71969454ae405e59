import {
  count
} from "./core-text-wording.js";
import {
  InputError,
  codeOf,
  messageOf
} from "./core-errors.js";

// src/core/text/text-file.ts
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
var maxBytes = 8 * 1024 * 1024;
var maxLineLength = 2 * 1024 * 1024;
function displayPath(file) {
  const relative = path.relative(process.cwd(), file);
  return (isInside(process.cwd(), file) ? relative || "." : path.resolve(file)).split(path.sep).join("/");
}
function isInside(folder, file) {
  const relative = path.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}
function readTextFile(file, what) {
  const place = { file: displayPath(file) };
  let bytes;
  try {
    if (fs.statSync(file).size > maxBytes) throw new Error("it is over 8 MiB; split it");
    bytes = fs.readFileSync(file);
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw InputError.at(place, `There is no such ${what} file. Check the path.`);
    if (codeOf(error) === "EISDIR") throw InputError.at(place, `This is a folder. Name the ${what} file in it.`);
    throw InputError.at(place, `The ${what} cannot be read: ${messageOf(error)}.`);
  }
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, "\n");
  const garbled = isUtf8OrMarked(bytes) ? text.indexOf("\0") : text.indexOf("\uFFFD");
  if (garbled >= 0) {
    const line = text.slice(0, garbled).split("\n").length;
    throw InputError.at({ ...place, line }, `The ${what} is not UTF-8 text. Save it as UTF-8.`);
  }
  const long = text.length > maxLineLength ? text.split("\n").findIndex(({ length }) => length > maxLineLength) : -1;
  if (long >= 0) {
    const message = `This line has more than ${count(maxLineLength, "character")}. Divide it, or keep the data in a file of its own.`;
    throw InputError.at({ ...place, line: long + 1 }, message);
  }
  return text;
}
function encodingOf(bytes) {
  if (bytes[0] === 255 && bytes[1] === 254) return "utf-16le";
  return bytes[0] === 254 && bytes[1] === 255 ? "utf-16be" : "utf-8";
}
function isUtf8OrMarked(bytes) {
  return encodingOf(bytes) !== "utf-8" || isUtf8(bytes);
}

export {
  displayPath,
  isInside,
  readTextFile
};
