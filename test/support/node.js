// scripts/test builds a start-up snapshot where this Node has none of its own.
const snapshot = process.env.TEST_NODE_SNAPSHOT;

/** For the programs that the tests start most often. */
export const nodeFlags = snapshot ? [`--snapshot-blob=${snapshot}`] : [];

/** The shell command that runs a script. */
export const nodeCommand = (script) => [process.execPath, ...nodeFlags, script].map((word) => `"${word}"`).join(' ');
