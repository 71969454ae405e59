create table people (
  id text primary key,
  name text not null,
  email text not null unique,
  role text not null check (role in ('admin', 'member', 'viewer')),
  password_hash text not null
);

create table sessions (
  token text primary key,
  person text not null references people
);

create table tasks (
  id integer primary key generated always as identity,
  title text not null,
  status text not null default 'todo' check (status in ('todo', 'doing', 'done')),
  due date,
  assignee text references people,
  author text not null references people
);
