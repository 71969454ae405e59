/** Compares the mail that an input set off. Mail may come late, so the whole input is counted. */

import { closingMoment, type SentMail } from '../../core/comparison.ts';
import { lacking, paired, placeOf, type Scene } from './difference.ts';
import type { Located } from './writes.ts';

type Sent = SentMail & { scene: Scene };

const mailLine = ({ to, subject }: SentMail) => `To ${to}: ${subject}`;

export function mailDifferences(scenes: Scene[]): Located[] {
  const sentBy = (side: 'base' | 'head') =>
    scenes.flatMap((scene) => scene.moments[side].mails.map((mail): Sent => ({ ...mail, scene })));
  const [base, head] = [sentBy('base'), sentBy('head')];
  // Another subject is a rewording, unless it is that of a mail which the base sent too.
  const isCopy = (mail: Sent) =>
    head.includes(mail) &&
    base.some((other) => mailLine(other) === mailLine(mail) && other.lines.join() === mail.lines.join());
  const { pairs, gone, added } = paired(base, head, mailLine, (mail) => !isCopy(mail) && mail.to);
  const found = (mail: Sent, check: string, says: string, sides?: { before: string; after: string }): Located => {
    const scene = causeOf(scenes, mail.scene);
    const where = placeOf(scene.runs.base, scene.moments.base);
    const breaks = check !== 'wording' && check !== 'added';
    return {
      kind: check === 'placeholder' ? 'error' : 'mail',
      check,
      breaks,
      cause: where,
      subject: `The mail of ${where}`,
      says,
      where,
      ...(sides ?? { before: base.map(mailLine).join('\n'), after: head.map(mailLine).join('\n') }),
      awaits: breaks && !sides ? closingMoment : undefined,
      scene,
    };
  };
  const contents = pairs.flatMap((mails) => {
    const [was, is] = [mails.base, mails.head].map(({ subject, lines }) => [`Subject: ${subject}`, ...lines]) as [
      string[],
      string[],
    ];
    const sides = { before: lacking(was, is).join('\n'), after: lacking(is, was).join('\n') };
    const [stray] = lacking(mails.head.placeholders, mails.base.placeholders);
    if (stray) return [found(mails.head, 'placeholder', `now shows "${stray}"`, sides)];
    return sides.before || sides.after ? [found(mails.head, 'wording', 'has different text', sides)] : [];
  });
  const isLike = (mail: Sent) => (other: Sent) => other.subject === mail.subject;
  const extras = added.map((mail) => {
    if (!base.some(isLike(mail))) return found(mail, 'added', 'is new');
    const isTwice = head.filter((other) => mailLine(other) === mailLine(mail)).length > 1;
    return isTwice
      ? found(mail, 'sent-twice', 'is sent twice')
      : found(mail, 'other-recipient', 'goes to someone else');
  });
  const missing = gone.filter((mail) => !added.some(isLike(mail)));
  return [...missing.map((mail) => found(mail, 'not-sent', 'is no longer sent')), ...extras, ...contents];
}

/** The last step before a mail came that wrote to the app, or ran a command. */
function causeOf(scenes: Scene[], arrival: Scene): Scene {
  const acts = ({ runs, moments: { base } }: Scene) =>
    base.key !== closingMoment &&
    (base.calls.some(({ name }) => !name.startsWith('GET')) || /^Run/.test(runs.base.steps[base.afterSteps - 1] ?? ''));
  return scenes.slice(0, scenes.indexOf(arrival) + 1).findLast(acts) ?? arrival;
}
