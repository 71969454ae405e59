import { exitCode } from '../core/exit-code.ts';

// Checked before anything else is loaded, since the rest may not even parse on an older Node.
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(`proofgate needs Node 24 or newer, and this is Node ${process.versions.node}. Get it from nodejs.org.`);
  process.exit(exitCode.blocked);
}

// A reader that has gone, as `head` does, must not stop us before the app is stopped.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const { main } = await import('./program.ts');
const code = await main(process.argv.slice(2));
// Output to a pipe is asynchronous, and would be cut short by the exit.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))),
);
process.exit(code);
