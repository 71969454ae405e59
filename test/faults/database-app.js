// An app whose every answer needs its PostgreSQL. /drop has the server end the connection, the first time.
import fs from 'node:fs';
import http from 'node:http';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL }).on('error', () => {});

http
  .createServer(async ({ url }, response) => {
    const drops = url === '/drop' && !fs.existsSync('dropped');
    if (drops) fs.writeFileSync('dropped', '');
    try {
      if (url !== '/') await pool.query(drops ? 'select pg_terminate_backend(pg_backend_pid())' : 'select 1');
      response.end('ok');
    } catch (error) {
      console.error(error.message);
      response.writeHead(500).end('error');
    }
  })
  .listen(process.env.PORT, '127.0.0.1');
