// src/github/marker.ts
function withMarker(stage, note, body) {
  const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `<!-- proofgate:${stage} ${JSON.stringify(note).replace(/[<>]|-(?=-)/g, escaped)} -->
${body}`;
}
function noteIn(stage, body) {
  const json = new RegExp(`^<!-- proofgate:${stage} (\\{.*?\\}) -->`).exec(body)?.[1];
  try {
    return json ? JSON.parse(json) : void 0;
  } catch {
    return void 0;
  }
}

export {
  withMarker,
  noteIn
};
