// scripts/test builds a start-up snapshot where this Node has none of its own.
const { TEST_NODE_SNAPSHOT: snapshot, TEST_NODE_FLAG: builtWith } = process.env;

/** For the programs that the tests start most often. */
export const nodeFlags = snapshot ? [builtWith, `--snapshot-blob=${snapshot}`] : [];

/** The shell command that runs a script. */
export const nodeCommand = (script) => [process.execPath, ...nodeFlags, script].map((word) => `"${word}"`).join(' ');
