#!/usr/bin/env node
import {
  exitCode
} from "./core-exit-code.js";
import "./bundler-helpers.js";

// src/cli/cli.ts
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(`proofgate needs Node 24 or newer, and this is Node ${process.versions.node}. Get it from nodejs.org.`);
  process.exit(exitCode.blocked);
}
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {
});
var { main } = await import("./cli-program.js");
var code = await main(process.argv.slice(2));
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write("", resolve)))
);
process.exit(code);
