// Checks of a whole page. Most give a list of what is wrong.
import type { Locator, Page } from '@playwright/test';
import { app, isApp } from './app.js';
import { visitOf, visits } from './browser.js';

const ownResponses = () =>
  [...visits.values()].flatMap(({ responses }) => responses.filter((response) => isApp(response.url())));

/** The requests to the app that got a 5xx or no answer. A page abandons requests whenever it moves on. */
export function failedRequests(): string[] {
  const errors = ownResponses().filter((response) => response.status() >= 500);
  const lost = [...visits.values()]
    .flatMap(({ failures }) => failures)
    .filter((request) => isApp(request.url()) && request.resourceType() !== 'eventsource')
    .filter((request) => !/ERR_ABORTED|ERR_BLOCKED_BY|RESPONSE_CODE_FAILURE/.test(request.failure()?.errorText ?? ''));
  return [
    ...errors.map((response) => `${response.request().method()} ${response.url()} got status ${response.status()}`),
    ...lost.map((request) => `${request.method()} ${request.url()} got ${request.failure()?.errorText}`),
  ];
}

/** What pages logged or threw, with the failed loads that no working app has. */
export function consoleErrors(): string[] {
  const missing = ownResponses().filter(
    (response) => response.status() >= 400 && /script|stylesheet/.test(response.request().resourceType()),
  );
  const logged = [...visits.values()].flatMap(({ errors }) => errors);
  return [...logged, ...failedRequests(), ...missing.map((response) => `${response.url()} did not load`)];
}

/** By how many pixels the page is wider than the device. */
export async function overflowOf(page: Page): Promise<number> {
  const width = await page.evaluate(() => {
    const { documentElement, body } = document;
    const { clientWidth, scrollWidth } = document.scrollingElement ?? documentElement;
    const isPinned = [documentElement, body].some(
      (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowX),
    );
    const widest = Math.max(innerWidth, isPinned ? 0 : scrollWidth);
    return widest > clientWidth + 1 ? widest : clientWidth;
  });
  return width - visitOf(page).device.width;
}

export async function brokenImages(page: Page): Promise<string[]> {
  // Scrolling brings in what loads lazily.
  const { top, height, screen } = await page.evaluate(() => ({
    top: scrollY,
    height: document.documentElement.scrollHeight,
    screen: innerHeight,
  }));
  for (let y = screen; y < Math.min(height, 12_000); y += screen) {
    await page.evaluate((to) => scrollTo({ top: to, behavior: 'instant' }), y);
    await page.waitForTimeout(40);
  }
  await page.evaluate((to) => scrollTo({ top: to, behavior: 'instant' }), top);
  const read = async (elements: Element[]) => {
    const outcomes = elements.map(async (element) => {
      const isImage = element instanceof HTMLImageElement;
      const url = isImage
        ? element.currentSrc || (element.getAttribute('src') && element.src)
        : /^url\("(?!data:)(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];
      if (!url || !element.checkVisibility()) return [];
      const image = isImage && element.complete ? element : Object.assign(new Image(), { src: url });
      const loads =
        image.naturalWidth > 0 ||
        (await image.decode().then(
          () => true,
          () => image.naturalWidth > 0,
        ));
      return loads ? [] : [url.slice(0, 200)];
    });
    return (await Promise.all(outcomes)).flat();
  };
  const late = new Promise<string[]>((resolve) =>
    setTimeout(resolve, app.timeouts.step, ['An image is still loading']).unref(),
  );
  return Promise.race([page.locator('*').evaluateAll(read), late]);
}

/** Links that sign out are left alone. */
export function linksOn(page: Page): Promise<string[]> {
  return page.locator('a[href]:not([href^="#"])').evaluateAll((links) =>
    links
      .filter((link) => link instanceof HTMLAnchorElement)
      .filter(
        ({ pathname, search, textContent, ariaLabel, title }) =>
          !/(?<![a-z])(log|sign)[\s_-]?(out|off)(?![a-z])/i.test(
            `${pathname}${search} ${textContent} ${ariaLabel} ${title}`,
          ),
      )
      .map(({ href }) => href),
  );
}

/** A link inside a sentence is exempt. Finding no target at all is wrong too. */
export async function smallTapTargets(scope: Locator, pixels: number): Promise<string[]> {
  const roles = 'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox'.split(
    ' ',
  );
  const controls = `a[href], button, input:not([type=hidden]), select, textarea, summary, ${roles.map((role) => `[role=${role}]`)}`;
  const targets = await scope.locator(`:scope:is(${controls}), ${controls}`).evaluateAll(measureTapTargets);
  if (targets.length === 0) return ['There is no tap target to measure'];
  return targets
    .filter(({ width, height }) => Math.min(width, height) < pixels)
    .map(({ name, width, height }) => `"${name}" is ${width} x ${height} px`);
}

/** Runs in the page. */
function measureTapTargets(elements: Element[]) {
  const isSeen = (element: Element) => __sight.handleOf(element) === element;
  const displayOf = (element: Element) => getComputedStyle(element).display;
  const union = (rects: DOMRect[]) => {
    const edge = (side: 'left' | 'top' | 'right' | 'bottom') => rects.map((rect) => rect[side]);
    const [left, top] = [Math.min(...edge('left')), Math.min(...edge('top'))];
    return rects.length
      ? new DOMRect(left, top, Math.max(...edge('right')) - left, Math.max(...edge('bottom')) - top)
      : new DOMRect();
  };
  // An inline link's own box is one line high, even around a large picture.
  const extentOf = (element: Element) => {
    const inner = /^(inline|contents)$/.test(displayOf(element)) ? [...element.children].filter(isSeen) : [];
    return union(
      [element, ...inner].map((part) => part.getBoundingClientRect()).filter(({ width, height }) => width && height),
    );
  };
  const isInSentence = (link: Element) => {
    if (!link.matches('a:not([role]), [role=link]') || !displayOf(link).startsWith('inline')) return false;
    let block = link.parentElement;
    while (block && displayOf(block) === 'inline') block = block.parentElement;
    const leadsIn = (span: Element) =>
      block?.matches('p') ||
      (span.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_FOLLOWING &&
        /\?\s*$|(\S\s+\S+){3}/.test(span.textContent?.slice(0, 200) ?? ''));
    const textIn = (node: Node): string => {
      if (node instanceof Text) return node.data;
      if (!(node instanceof Element) || node === link) return node === link ? '\0' : '';
      if (node !== block && (node.localName === 'br' || !displayOf(node).startsWith('inline'))) return '\f';
      const isProse =
        node.matches('em, strong, b, i, code, mark, abbr, q, cite') || (node.matches('span') && leadsIn(node));
      return node.contains(link) || (isProse && isSeen(node)) ? [...node.childNodes].map(textIn).join('') : ' ';
    };
    return /\p{L}/u.test(
      (block &&
        textIn(block)
          .split('\f')
          .find((line) => line.includes('\0'))) ??
        '',
    );
  };
  const modal = document.querySelector('dialog:modal');
  const onScreen = (length: number) => Math.round(length * (visualViewport?.scale ?? 1) * 10) / 10;
  return elements
    .filter(
      (element) =>
        !element.matches(':disabled, [aria-disabled=true], [inert], [inert] *') && (!modal || modal.contains(element)),
    )
    .filter(
      (element) =>
        getComputedStyle(element).pointerEvents !== 'none' && __sight.handleOf(element) && !isInSentence(element),
    )
    .map((element) => {
      const own = extentOf(element);
      const ticks = element.matches('[type=checkbox], [type=radio], [type=file]');
      const withLabels = [...((element as HTMLInputElement).labels ?? [])]
        .filter((label) => (ticks || label.contains(element)) && isSeen(label))
        .map(extentOf)
        .map((rect) => {
          const gap = Math.max(
            rect.left - own.right,
            own.left - rect.right,
            rect.top - own.bottom,
            own.top - rect.bottom,
          );
          return gap <= 12 && isSeen(element) ? union([own, rect]) : rect;
        });
      // A card's link often stretches over the card through a pseudo-element.
      const stretched = ['::before', '::after']
        .map((pseudo) => getComputedStyle(element, pseudo))
        .filter(
          ({ content, position, pointerEvents }) =>
            content !== 'none' && position === 'absolute' && pointerEvents !== 'none',
        )
        .map(({ width, height }) => new DOMRect(0, 0, Number.parseFloat(width) || 0, Number.parseFloat(height) || 0));
      const best = [own, ...withLabels, ...stretched].reduce((a, b) =>
        Math.min(b.width, b.height) > Math.min(a.width, a.height) ? b : a,
      );
      const name = element.getAttribute('aria-label') || __sight.textOf(element).slice(0, 60) || element.localName;
      return { name, width: onScreen(best.width), height: onScreen(best.height) };
    });
}
