/** Reads what a page shows where locators do not reach. */

import { inTime } from '../../../core/system/waiting.ts';
import { asRead } from '../../../core/text/wording.ts';
import type { Locator } from '../../../steps/locator.ts';
import type { Tab } from '../tab.ts';
import { frameNamed, locate, soughtBy, visibleFrames } from '../targets/locate.ts';

interface ProtocolNode {
  backendNodeId: number;
  shadowRootType?: string;
  children?: ProtocolNode[];
  shadowRoots?: ProtocolNode[];
}

function closedRootsIn(node: ProtocolNode): ProtocolNode[] {
  const inside = [...(node.children ?? []), ...(node.shadowRoots ?? [])].flatMap(closedRootsIn);
  return node.shadowRootType === 'closed' ? [node, ...inside] : inside;
}

/** No script can find a closed root that the HTML declares, so the browser is asked, and the probe is handed each. */
async function handOverClosedRoots({ cdp }: Tab): Promise<boolean> {
  try {
    const { root } = await cdp.send('DOM.getDocument', { depth: -1, pierce: true });
    const roots = closedRootsIn(root);
    for (const { backendNodeId } of roots) {
      const { object } = await cdp.send('DOM.resolveNode', { backendNodeId });
      const functionDeclaration = 'function () { __proofgate.adoptClosedRoot(this); }';
      await cdp.send('Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration });
    }
    await cdp.send('DOM.disable');
    return roots.length > 0;
  } catch {
    // The page moved on, or is nested deeper than the protocol allows.
    return false;
  }
}

/** Why it means nothing that a locator found nothing, if that is so. */
export async function whyUnsearched(
  tab: Tab,
  locator: Locator,
  { needsFrame = false } = {},
): Promise<string | undefined> {
  for (let scope: Locator | undefined = locator; scope && needsFrame; scope = scope.inside ?? scope.near) {
    if (scope.frame !== undefined && !(await frameNamed(tab.page, scope.frame)))
      return `the page shows no frame whose title or name is "${scope.frame}"`;
  }
  const isThere = (await handOverClosedRoots(tab)) && (await tab.call('isInClosedRoot', soughtBy(tab.page, locator)));
  return isThere ? `${locator.description} may be in a closed shadow root, which steps cannot look into` : undefined;
}

/** The text that frames and closed shadow roots show inside what a locator finds. */
export async function textOutOfReach(tab: Tab, locator: Locator): Promise<string> {
  const match = await locate(tab.page, locator);
  if (!match) return '';
  const frames = tab.page.frames().length > 1 ? await visibleFrames(match.handle) : [];
  const framed = frames.map((frame) =>
    inTime(
      frame
        .locator('body')
        .innerText()
        .catch(() => ''),
      1000,
      () => '',
    ),
  );
  const closed = (await handOverClosedRoots(tab)) ? await tab.read(match.handle, 'textInClosedRoots') : '';
  return asRead([closed, ...(await Promise.all(framed))].join(' '));
}
