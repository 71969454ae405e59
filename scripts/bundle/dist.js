import { noticesFile, renderNotices } from './notices.js';
import { buildNodeCode, buildPageScripts } from './own-code.js';
import { buildProcessScripts, buildTestRuntime } from './test-runtime.js';
import { buildNodeLibraries, buildPageLibraries } from './vendor.js';

/** Everything that belongs in dist/, as a map from path to text. Nothing is written. */
export async function buildDist(root) {
  const nodeCode = await buildNodeCode(root);
  const pageLibraries = await buildPageLibraries(root);
  const parts = [
    nodeCode,
    await buildPageScripts(root),
    await buildNodeLibraries(root, nodeCode.specifiers),
    pageLibraries,
    await buildProcessScripts(root),
    await buildTestRuntime(root, pageLibraries.inputs),
  ];
  const inputs = parts.flatMap((part) => part.inputs);
  return new Map([...parts.flatMap((part) => part.files), [noticesFile, renderNotices(root, inputs)]]);
}
