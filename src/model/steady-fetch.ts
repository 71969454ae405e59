/** A limit by the minute has lifted by then. */
const longestWaitSeconds = 120;

/** The SDK retries no answer that breaks off, and would obey a retry-after of any length. */
export const steadyFetch: typeof fetch = async (address, request) => {
  const response = await fetch(address, request);
  const body = await response.arrayBuffer();
  const headers = new Headers(response.headers);
  if (Number(headers.get('retry-after')) > longestWaitSeconds) headers.set('x-should-retry', 'false');
  return new Response(body.byteLength ? body : null, { status: response.status, headers });
};
