/** Compares what a person can see and reach on a page. */

import type { Control, ShownPicture, View } from '../../core/comparison.ts';
import type { Box } from '../../core/page.ts';
import { shorten } from '../../core/text/wording.ts';
import { type Difference, lacking, type Pair, paired, type Scene } from './difference.ts';

type Found = Omit<Difference, 'where' | 'views'> & { boxes?: Partial<Pair<Box>> };

export function pageDifferences(scene: Scene): Difference[] {
  const { base, head } = scene.moments;
  const { pairs } = paired(base.views, head.views, ({ device }) => device);
  const ofViews = pairs.flatMap((views) =>
    differencesIn(scene, views).map(({ boxes = {}, ...found }) => ({
      ...found,
      where: views.head.route,
      views: { ...views, boxes: { base: boxes.base ? [boxes.base] : [], head: boxes.head ? [boxes.head] : [] } },
    })),
  );
  return [...ofViews, ...uncaughtErrors(scene)];
}

function uncaughtErrors({ round, moments: { base, head } }: Scene): Difference[] {
  // A minifier names things anew in each build, so an error in the place of another is taken for that one.
  if (head.errors.length <= base.errors.length) return [];
  const known = round.base.flatMap(({ moments }) => moments.flatMap(({ errors }) => errors));
  const where = head.views[0]?.route ?? head.calls[0]?.name ?? 'a page';
  const about = {
    kind: 'error',
    check: 'uncaught',
    breaks: true,
    subject: 'A script',
    says: 'throws an uncaught error',
  } as const;
  return lacking(head.errors, known).map((error) => ({
    ...about,
    cause: error,
    where,
    before: 'no error',
    after: error,
  }));
}

const isBlank = ({ texts, controls, pictures }: View) =>
  texts.length + pictures.length === 0 && !controls.some(({ state }) => state === 'shown');

function differencesIn(scene: Scene, views: Pair<View>): Found[] {
  const { base, head } = views;
  const awaits = scene.moments.head.key;
  const ofPage = { breaks: true, cause: head.route, subject: 'The page' };
  const strays = head.placeholders
    .filter(({ text }) => !base.placeholders.some((old) => old.text === text))
    .map(({ text, box }): Found => {
      const sides = { before: 'a value', after: text, boxes: { head: box } };
      return {
        ...ofPage,
        ...sides,
        kind: 'error',
        check: 'placeholder',
        cause: text,
        says: `now shows "${text}"`,
        awaits,
      };
    });
  if (head.runsMarkup && !base.runsMarkup) {
    const sides = { before: 'shown as text, or refused', after: 'an element of the page' };
    return [{ ...ofPage, ...sides, kind: 'exposure', check: 'markup', says: 'now runs markup that a person entered' }];
  }
  if (scene.runs.head.kind === 'variation') return base.route === head.route ? strays : [];
  if (isBlank(head) && !isBlank(base))
    return [
      { ...ofPage, kind: 'error', check: 'blank', says: 'is now blank', before: 'a page', after: 'nothing', awaits },
    ];
  const sides = { before: base.route, after: head.route };
  if (head.asksPassword && !base.asksPassword && base.route !== head.route && scene.runs.head.kind === 'links')
    return [
      {
        ...ofPage,
        ...sides,
        cause: base.route,
        subject: base.route,
        kind: 'error',
        check: 'sign-in',
        says: 'now leads to a sign-in',
      },
    ];
  // Another page altogether has other controls, and lacks none.
  if (base.route !== head.route)
    return [...strays, { ...ofPage, ...sides, breaks: false, kind: 'ui', check: 'route', says: 'is another one' }];
  const found = [...strays, ...controlDifferences(scene, views), ...pictureDifferences(views, awaits)];
  // The words that went with a break are no second difference.
  return found.some(({ breaks }) => breaks) ? found : [...found, ...wordingDifferences(views)];
}

const titleOf = ({ noun, name }: Control) => (name ? `${noun} "${shorten(name, 60)}"` : noun);
const isOnShow = ({ state }: Control) => state === 'shown' || state === 'partly-cut';
const sortOf = ({ noun }: Control) =>
  /field|checkbox|radio|switch|combobox|option|textbox|slider/.test(noun) ? 'entry' : 'action';
const plainName = ({ name }: Control) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
const onScreen = ({ device }: View) => (device === 'phone' ? ' on a phone' : '');

function controlDifferences(scene: Scene, views: Pair<View>): Found[] {
  const identities = [
    (one: Control) => `${one.noun} ${one.name} ${one.target} ${one.region}`,
    (one: Control) => plainName(one) && `${sortOf(one)} ${plainName(one)}`,
    (one: Control) => one.target && `${sortOf(one)} ${one.target}`,
  ];
  const shown = paired(views.base.controls.filter(isOnShow), views.head.controls.filter(isOnShow), ...identities);
  const unseen = views.head.controls.filter((one) => !isOnShow(one));
  const wasUnseen = paired(
    views.base.controls.filter((one) => !isOnShow(one)),
    unseen,
    ...identities,
  );
  const outOfSight = paired(shown.gone, wasUnseen.added, ...identities);
  const renamed = paired(
    outOfSight.gone,
    shown.added,
    (one) => `${sortOf(one)} ${one.selector}`,
    (one) => `${sortOf(one)} ${one.region}`,
    // A button in some other place does not send a form.
    (one) => `${one.noun} ${one.submits}`,
  );
  // What has left the screen may be behind a new menu or a link to more.
  const hasNewFold = shown.added.some(({ unfolds }) => unfolds);
  const found = (control: Control, check: string, breaks: boolean, says: string, now?: Control): Found => ({
    kind: 'ui',
    check,
    breaks,
    cause: `${check} ${titleOf(control)}`,
    subject: titleOf(control),
    says: breaks ? says + onScreen(views.head) : says,
    before: titleOf(control),
    after: now ? `${titleOf(now)} (${says.replace(/^is /, '')})` : '',
    boxes: { base: control.box, head: now?.state === 'hidden' ? undefined : now?.box },
    awaits: breaks ? scene.moments.head.key : undefined,
  });
  const isStillOffered = (control: Control) =>
    views.head.controls.some(
      (other) => isOnShow(other) && control.noun === 'link' && other.noun === 'link' && other.target === control.target,
    );
  const isInList = (control: Control) =>
    views.head.controls.filter((other) => isOnShow(other) && other.selector === control.selector).length > 2;
  const hasPager = views.head.controls.some(
    (one) => isOnShow(one) && one.unfolds && /^(next|older|.*\bmore\b|\d+$)/i.test(one.name),
  );
  const isExcused = (control: Control) =>
    hasNewFold ||
    control.state !== 'shown' ||
    isStillOffered(control) ||
    (hasPager && isInList(control)) ||
    hasMoved(scene, control, views);
  return [
    ...outOfSight.pairs.map(({ base, head }) => {
      if (head.state === 'folded' || isExcused(base)) return found(base, 'moved', false, 'has moved', head);
      return head.state === 'cut'
        ? found(base, 'cut-off', true, 'is cut off', head)
        : found(base, 'gone', true, `is ${head.state}`, head);
    }),
    ...renamed.gone.map((control) =>
      isExcused(control) ? found(control, 'moved', false, 'has moved') : found(control, 'gone', true, 'is gone'),
    ),
    ...[...shown.pairs, ...renamed.pairs].flatMap(({ base, head }) => {
      if (head.mouseOnly && !base.mouseOnly && !base.disabled)
        return found(base, 'mouse-only', true, "is out of the keyboard's reach", head);
      return head.disabled === base.disabled
        ? []
        : found(base, 'state', false, head.disabled ? 'is disabled' : 'is enabled', head);
    }),
  ];
}

/** It is on another page, where the base does not have it. */
function hasMoved({ round }: Scene, control: Control, { head }: Pair<View>): boolean {
  const routesWithIt = (side: 'base' | 'head') =>
    round[side]
      .flatMap(({ moments }) => moments.flatMap(({ views }) => views))
      .filter(
        ({ device, controls }) =>
          device === head.device && controls.some((one) => isOnShow(one) && plainName(one) === plainName(control)),
      )
      .map(({ route }) => route);
  return plainName(control) !== '' && lacking(routesWithIt('head'), [...routesWithIt('base'), head.route]).length > 0;
}

function pictureDifferences(views: Pair<View>, awaits: string): Found[] {
  const isLarge = ({ box }: ShownPicture) => Math.min(box.width, box.height) >= 48;
  const { pairs, gone } = paired(
    views.base.pictures.filter(({ broken }) => !broken),
    views.head.pictures,
    ({ source }) => source,
    ({ name }) => name,
    (picture) => String(isLarge(picture)),
  );
  const found = (base: ShownPicture, check: string, says: string, head?: ShownPicture): Found => {
    const subject = base.name ? `picture "${shorten(base.name, 60)}"` : 'A picture';
    const sides = { before: base.source, after: head?.source ?? '', boxes: { base: base.box, head: head?.box } };
    return { ...sides, kind: 'ui', check, breaks: true, cause: `${check} ${base.source}`, subject, says, awaits };
  };
  const wasBroken = ({ source }: ShownPicture) =>
    views.base.pictures.some((old) => old.broken && old.source === source);
  // An icon, a background or a drawing may go with a restyling.
  const matters = (picture: ShownPicture) =>
    picture.source !== '' && (isLarge(picture) || (picture.name !== '' && picture.box.width > 32));
  return [
    ...pairs
      .filter(({ head }) => head.broken && !wasBroken(head))
      .map(({ base, head }) => found(base, 'picture-broken', 'no longer loads', head)),
    ...gone.filter(matters).map((picture) => found(picture, 'picture-gone', `is gone${onScreen(views.head)}`)),
  ];
}

function wordingDifferences({ base, head }: Pair<View>): Found[] {
  const about = { kind: 'ui', breaks: false, subject: 'The page' } as const;
  const texts = paired(base.texts, head.texts, ({ text }) => text);
  const words = { ...about, check: 'wording', says: 'has different text' };
  const styles = paired(base.styles, head.styles, ({ selector }) => selector).pairs.filter(
    (pair) => pair.base.style !== pair.head.style,
  );
  return [
    ...texts.gone.map(({ text, box }) => ({
      ...words,
      cause: `- ${text}`,
      before: text,
      after: '',
      boxes: { base: box },
    })),
    ...texts.added.map(({ text, box }) => ({
      ...words,
      cause: `+ ${text}`,
      before: '',
      after: text,
      boxes: { head: box },
    })),
    ...styles.map((pair) => ({
      ...about,
      check: 'style',
      says: 'looks otherwise',
      cause: pair.head.selector,
      before: `${pair.base.selector}: ${pair.base.style}`,
      after: `${pair.head.selector}: ${pair.head.style}`,
      boxes: { base: pair.base.box, head: pair.head.box },
    })),
  ];
}
