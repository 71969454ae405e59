import type { Device } from '../core/device.ts';
import { type PageImage, pathOf, routeOf } from '../core/page.ts';
import { count, shorten } from '../core/wording.ts';
import { type Defect, grouped, inRegion } from './defect.ts';

export function imageDefects(images: PageImage[], url: string, device: Device): Defect[] {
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
