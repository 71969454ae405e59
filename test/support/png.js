import { PNG } from 'pngjs';

export function pngSize(content) {
  return { width: content.readUInt32BE(16), height: content.readUInt32BE(20) };
}

/** How many pixels have a `[red, green, blue]` that passes the test. */
export function countPixels(content, test) {
  const { data } = PNG.sync.read(content);
  let total = 0;
  for (let at = 0; at < data.length; at += 4) if (test(data.subarray(at, at + 3))) total++;
  return total;
}
