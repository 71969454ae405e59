// Runs a test's steps, and says which one stopped it and whether the app is to blame.
import fs from 'node:fs';
import { test as nodeTest } from 'node:test';
import { App } from './app.mts';
import { Unmet } from './device.mts';

type Step = (title: string, work: () => unknown) => Promise<void>;

/** Where proofgate asks for each step's outcome, one a line. */
function note(outcome: 'passed' | 'failed' | 'unchecked', message = ''): void {
  const file = process.env.QA_STEP_LOG;
  if (file) fs.appendFileSync(file, `${JSON.stringify({ outcome, message })}\n`);
}

export function test(title: string, body: (tools: { app: App; step: Step; cleanUp: Step }) => Promise<void>): void {
  nodeTest(title, async (context) => {
    const app = new App();
    // A session that is left open keeps the device from the next test.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => app.close().then(() => process.exit(1)));
    const step: Step = async (name, work) => {
      context.diagnostic(name);
      try {
        await work();
      } catch (error) {
        const message = error instanceof Error ? error.message : String(error);
        note(error instanceof Unmet ? 'failed' : 'unchecked', message);
        throw new Error(`${error instanceof Unmet ? '' : 'Could not check: '}${name}: ${message}`);
      }
      note('passed');
    };
    const untidy: unknown[] = [];
    try {
      await body({ app, step, cleanUp: (name, work) => step(name, work).catch((error) => void untidy.push(error)) });
    } finally {
      await app.close();
    }
    if (untidy.length) throw untidy[0];
  });
}
