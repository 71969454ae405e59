import { digestLetter } from './app/letters.js';
import { siteUrl } from './app/settings.js';
import { sendMail } from './app/smtp.js';
import { allSubscribers } from './app/subscribers.js';

// The job reads the published archive, as a feed reader would.
const archive = await fetch(`${siteUrl}/archive`);
if (!archive.ok) throw new Error(`The archive answered ${archive.status}.`);
const links = (await archive.text()).matchAll(/<a href="(http[^"]+\/stories\/[^"]+)">([^<]+)<\/a>/g);
const stories = [...links].map(([, url, title]) => ({ url, title }));

const readers = allSubscribers().filter(({ status }) => status === 'confirmed');
for (const { email } of readers) await sendMail(email, digestLetter(stories));
console.log(`Digest sent. Readers: ${readers.length}.`);
