import type { Device } from '../core/device.ts';
import type { PageElement } from '../core/page.ts';
import { pathOf, routeOf } from '../core/page.ts';
import { count, shorten } from '../core/text/wording.ts';
import { pageElement } from '../page/description.ts';
import { elementsIn } from '../page/flat-tree.ts';
import { isRendered } from '../page/visibility.ts';
import { pause } from '../page/watchers/activity.ts';
import type { PageAudit } from './audit.ts';
import type { Defect } from './defect.ts';
import { grouped, inRegion } from './defect.ts';

export interface PageImage extends PageElement {
  url: string;
  loaded: boolean;
}

declare module '../core/page.ts' {
  interface PageRecord {
    images?: PageImage[];
  }
}

export const imagesAudit: PageAudit<PageImage[], typeof imagesOnPage> = {
  id: 'images',
  field: 'images',
  device: 'as-seen',
  inPage: imagesOnPage,
  collect: async (page, { copy }) => {
    const settled = (await page.measure(imagesAudit, 1500)).filter(({ pending }) => !pending);
    return settled.map((image) => ({ ...image, loaded: image.loaded || copy.loadedImages.includes(image.url) }));
  },
  judge: (images, { url, device }) => imageDefects(images, url, device),
  describe: (images) => ({
    facts: [`Images: ${images.length}, of which loaded: ${images.filter(({ loaded }) => loaded).length}`],
  }),
};

function imageDefects(images: PageImage[], url: string, device: Device): Defect[] {
  const folderOf = (image: PageImage) => routeOf(image.url).replace(/[^/]*$/, '');
  const broken = images.filter(({ loaded }) => !loaded);
  return grouped(broken, (image) => `${image.region} ${image.selector} ${folderOf(image)}`).map(([cause, group]) => {
    const [first] = group;
    const address = shorten(pathOf(first.url), 120);
    const message = `${count(group.length, 'image')}${inRegion(first)} did not load: ${address}${group.length > 1 ? ' and others' : ''}`;
    const measured = `${group.length} not loaded`;
    return {
      rule: 'images',
      check: 'broken',
      cause,
      sharedWith: group.map(({ url: address }) => pathOf(address)),
      severity: 'major',
      message,
      measured,
      required: 'every image loads',
      url,
      elements: group,
      device,
    };
  });
}

/** Runs in the page. Images that are still loading when the time is up are `pending`. */
async function imagesOnPage(waitMs: number): Promise<(PageImage & { pending: boolean })[]> {
  const sources = elementsIn(document).flatMap((element): [Element, string][] => {
    if (element instanceof HTMLImageElement) {
      const url = element.currentSrc || (element.getAttribute('src') ? element.src : '');
      return url && isRendered(element) ? [[element, url]] : [];
    }
    const url = /^url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];
    return url && !url.startsWith('data:') && isRendered(element) ? [[element, url]] : [];
  });
  const timeUp = pause(waitMs);
  const outcomes = sources.slice(0, 1000).map(async ([element, url]) => {
    const settled = element instanceof HTMLImageElement && element.complete;
    // A second image loads the address without the wait for scrolling, and leaves the page's own alone.
    const image = settled ? element : Object.assign(new Image(), { src: url });
    const decoded =
      image.naturalWidth > 0
        ? true
        : image.decode().then(
            () => true,
            () => image.naturalWidth > 0,
          );
    const loaded = await Promise.race([decoded, timeUp]);
    return {
      ...pageElement(element),
      url: url.startsWith('data:') ? url.slice(0, 40) : url,
      loaded: loaded === true,
      pending: loaded === undefined,
    };
  });
  return Promise.all(outcomes);
}
