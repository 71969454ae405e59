/** A limit by the minute has lifted by then. */
const longestWaitSeconds = 120;

/** Once a stream has begun with status 200, this is how the API says that it is overloaded. */
const outageInStream = /^event: error\r?\ndata: (.*"(?:overloaded|api)_error".*)/m;

/** The SDK retries no answer that breaks off, and would obey a retry-after of any length. */
export const steadyFetch: typeof fetch = async (address, request) => {
  const response = await throughProxy(address, request);
  const body = Buffer.from(await response.arrayBuffer());
  const headers = new Headers(response.headers);
  if (Number(headers.get('retry-after')) > longestWaitSeconds) headers.set('x-should-retry', 'false');
  const [, outage] = outageInStream.exec(body.toString()) ?? [];
  if (outage) return new Response(outage, { status: 529, headers });
  return new Response(body.length ? body : null, { status: response.status, headers });
};

/** Node's own fetch ignores HTTPS_PROXY. This reads it, and NO_PROXY, as the calls to GitHub do. */
const throughProxy: typeof fetch = async (address, request) => {
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return fetch(address, request);
  const [{ HttpClient }, undici] = await Promise.all([import('@actions/http-client'), import('undici')]);
  const dispatcher = new HttpClient().getAgentDispatcher(String(address));
  return (undici.fetch as unknown as typeof fetch)(address, { ...request, dispatcher } as unknown as RequestInit);
};
