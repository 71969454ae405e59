import { randomBytes } from 'node:crypto';
import { isPassword } from './passwords.js';
import { Refusal } from './refusal.js';
import { query } from './store.js';

const ranks = ['viewer', 'member', 'admin'];

const tokenOf = (request) => /(?:^|; )session=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? '';

/** Who sent the request, if they have this role or a higher one. */
export async function authorise(request, role) {
  const [person] = await query(
    'select id, name, role from people join sessions on person = id where token = $1',
    tokenOf(request),
  );
  if (!person) throw new Refusal(401, 'Sign in first.');
  if (ranks.indexOf(person.role) < ranks.indexOf(role)) throw new Refusal(403, `That is for ${role}s.`);
  return person;
}

export async function signIn({ body: { email, password }, response }) {
  const [person] = await query('select * from people where email = lower($1)', String(email));
  if (!person || !isPassword(String(password), person.password_hash))
    throw new Refusal(401, 'That address and password do not match.');
  const token = randomBytes(24).toString('hex');
  await query('insert into sessions values ($1, $2)', token, person.id);
  response.setHeader('Set-Cookie', `session=${token}; Path=/; HttpOnly; SameSite=Lax`);
  return { id: person.id, name: person.name, role: person.role };
}

export async function signOut({ request, response }) {
  await query('delete from sessions where token = $1', tokenOf(request));
  response.setHeader('Set-Cookie', 'session=; Path=/; Max-Age=0');
}

export async function showSession({ person }) {
  return { me: person, people: await query('select id, name from people order by name') };
}
