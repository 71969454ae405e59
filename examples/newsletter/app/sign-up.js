import { fault } from './faults.js';
import { Refusal } from './http.js';
import { confirmationLetter } from './letters.js';
import { siteUrl } from './settings.js';
import { sendMail } from './smtp.js';
import { enrol } from './subscribers.js';

export function problemWith(email) {
  const valid = typeof email === 'string' && email.length <= 254 && /^[\w.+'-]+@[a-z\d-]+(\.[a-z\d-]+)+$/i.test(email);
  return valid ? undefined : 'Enter a full address, such as ada@example.com.';
}

/** When each link was last sent. A second press of the button is not a wish for a second mail. */
const sentAt = new Map();

/** Ends the same way for a known address as for a new one, so that the form does not reveal who subscribes. */
export async function signUp(email) {
  const { status, token } = enrol(email);
  if (status === 'confirmed' || fault('no-mail')) return;
  if (Date.now() - sentAt.get(token) < 60_000) return;
  sentAt.set(token, Date.now());
  const path = fault('broken-confirm-link') ? '/confirm-email' : '/confirm';
  try {
    await sendMail(email, confirmationLetter(`${siteUrl}${path}?token=${token}`));
  } catch (error) {
    sentAt.delete(token);
    console.error(`mail provider: ${error.message}`);
    throw new Refusal(503, 'We could not send your confirmation. Please try again later.');
  }
}
