// src/core/system/loopback.ts
import dns from "node:dns";
function isLoopback(hostname) {
  return /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}
var lookupBothLoopbacks = (hostname, options, callback) => {
  if (!isLoopback(hostname) || !options.all) return dns.lookup(hostname, options, callback);
  process.nextTick(callback, null, [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 }
  ]);
};
function loopbackOptions(hostname) {
  return { lookup: lookupBothLoopbacks, ...isLoopback(hostname) && { rejectUnauthorized: false } };
}

export {
  isLoopback,
  lookupBothLoopbacks,
  loopbackOptions
};
