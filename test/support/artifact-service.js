import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { inflateRawSync } from 'node:zlib';

/**
 * GitHub's artifact and cache services, which share an address, and the blob store behind them, on loopback.
 * `artifacts` lists the finished ones as `{ id, name, files }`, `unzipped` the single files, and `caches` the entries.
 * Setting `full` exhausts the storage quota.
 */
export async function startArtifactService() {
  const uploads = [];
  const service = { artifacts: [], unzipped: [], caches: [], full: false };

  const calls = {
    CreateArtifact({ name, mime_type: type }) {
      if (service.full) return [403, { msg: 'insufficient usage to create artifact' }];
      if (uploads.some((upload) => upload.name === name)) {
        return [409, { msg: 'an artifact with this name already exists on the workflow run' }];
      }
      const id = uploads.push({ name, type, blocks: new Map() });
      return [200, { ok: true, signed_upload_url: `${url}/account/container/${id}` }];
    },
    FinalizeArtifact({ name }) {
      const id = uploads.findIndex((upload) => upload.name === name) + 1;
      const { content, type } = uploads[id - 1];
      if (type === 'application/zip') service.artifacts.push({ id, name, files: unzip(content) });
      else service.unzipped.push({ id, name, type, content });
      return [200, { ok: true, artifact_id: String(id) }];
    },
    ListArtifacts({ id_filter: wanted }) {
      const listed = service.artifacts.filter(({ id }) => !wanted || String(id) === wanted);
      return [200, { artifacts: listed.map(({ id, name }) => ({ database_id: String(id), name, size: '1' })) }];
    },
    GetSignedArtifactURL({ name }) {
      const { id } = service.artifacts.find((artifact) => artifact.name === name);
      return [200, { signed_url: `${url}/account/container/${id}` }];
    },
    CreateCacheEntry({ key, version }) {
      if (service.full) return [200, { ok: false, message: 'cache write denied: the cache is read-only' }];
      if (entryOf(key, version)) return [409, { msg: 'a cache entry with this key already exists' }];
      const id = uploads.push({ key, version, blocks: new Map() });
      return [200, { ok: true, signed_upload_url: `${url}/account/container/${id}` }];
    },
    FinalizeCacheEntryUpload({ key, version }) {
      return [200, { ok: true, entry_id: String(service.caches.push(entryOf(key, version))) }];
    },
    GetCacheEntryDownloadURL({ key, restore_keys: prefixes = [], version }) {
      const matches = (entry) => entry.key === key || prefixes.some((prefix) => entry.key.startsWith(prefix));
      const entry = service.caches.findLast((entry) => entry.version === version && matches(entry));
      if (!entry) return [200, { ok: false }];
      const address = `${url}/account/container/${uploads.indexOf(entry) + 1}`;
      return [200, { ok: true, matched_key: entry.key, signed_download_url: address }];
    },
  };
  const entryOf = (key, version) => uploads.find((upload) => upload.key === key && upload.version === version);

  function storeBlock(upload, query, body) {
    if (query.get('comp') === 'block') {
      upload.blocks.set(query.get('blockid'), body);
    } else if (!query.has('comp')) {
      upload.content = body;
    } else {
      const order = [...String(body).matchAll(/<Latest>(.*?)<\/Latest>/g)];
      upload.content = Buffer.concat(order.map(([, id]) => upload.blocks.get(id)));
    }
  }

  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    const last = pathname.split('/').at(-1);
    const body = await buffer(request);
    if (request.method === 'PUT') {
      storeBlock(uploads[last - 1], searchParams, body);
      response.writeHead(201).end();
    } else if (request.method === 'GET') {
      response.end(uploads[last - 1].content);
    } else {
      const [status, answer] = calls[last]?.(JSON.parse(body)) ?? [404, { msg: 'no such call' }];
      response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(answer));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  // The client reads the run and the job out of its token, and checks no signature.
  const claims = [{ alg: 'none' }, { scp: 'Actions.Results:run:job' }];
  const token = `${claims.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
  return Object.assign(service, {
    env: { ACTIONS_RESULTS_URL: url, ACTIONS_RUNTIME_TOKEN: token, ACTIONS_CACHE_SERVICE_V2: 'true' },
    stop: () => server.close().closeAllConnections(),
  });
}

/** A map from path to content, read through the zip's central directory. */
function unzip(zip) {
  const files = new Map();
  const end = zip.lastIndexOf('PK\x05\x06');
  let entry = zip.readUInt32LE(end + 16);
  for (let left = zip.readUInt16LE(end + 10); left > 0; left--) {
    const nameEnd = entry + 46 + zip.readUInt16LE(entry + 28);
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
    const deflated = zip.readUInt16LE(entry + 10) === 8;
    files.set(zip.toString('utf8', entry + 46, nameEnd), deflated ? inflateRawSync(data) : data);
    entry = nameEnd + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
  }
  return files;
}
