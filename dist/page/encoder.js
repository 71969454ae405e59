"use strict";
(() => {
  // src/page/api.ts
  var videoFrame = { width: 712, height: 430, captionHeight: 29 };

  // src/page/encoder.entry.ts
  var { captionHeight, ...size } = videoFrame;
  var keyFrameEveryMs = 3e3;
  function bytesOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  }
  function draw(context, picture, caption) {
    const stage = size.height - captionHeight;
    context.fillStyle = "#20242b";
    context.fillRect(0, 0, size.width, size.height);
    if (picture) {
      const scale = Math.min(size.width / picture.width, stage / picture.height);
      context.drawImage(
        picture,
        (size.width - picture.width * scale) / 2,
        0,
        picture.width * scale,
        picture.height * scale
      );
    }
    Object.assign(context, { fillStyle: "#fff", font: "14px sans-serif", textBaseline: "middle" });
    context.fillText(caption, 12, stage + captionHeight / 2);
  }
  provide(async ({ frames, captions, endMs }) => {
    const target = new Mediabunny.BufferTarget();
    const output = new Mediabunny.Output({ format: new Mediabunny.WebMOutputFormat(), target });
    const track = new Mediabunny.EncodedVideoPacketSource("vp8");
    output.addVideoTrack(track, { frameRate: 500 });
    await output.start();
    let written = Promise.resolve();
    const encoder = new VideoEncoder({
      output: (chunk, metadata) => {
        written = written.then(() => track.add(Mediabunny.EncodedPacket.fromEncodedChunk(chunk), metadata));
      },
      // The flush below rejects with the same error.
      error: () => {
      }
    });
    encoder.configure({ codec: "vp8", ...size, bitrate: 15e5, framerate: 5 });
    const canvas = new OffscreenCanvas(size.width, size.height);
    const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (!context) throw new Error("There is no canvas");
    const times = [
      .../* @__PURE__ */ new Set([0, ...[...frames, ...captions].map(({ atMs }) => Math.round(atMs)), Math.round(endMs)])
    ].sort((a, b) => a - b);
    let shown;
    let keyFrameAt = -Infinity;
    for (const [index, at] of times.entries()) {
      const latest = ({ atMs }) => Math.round(atMs) <= at;
      const jpeg = frames.findLast(latest)?.jpeg;
      if (jpeg && jpeg !== shown?.jpeg) {
        shown?.picture.close();
        shown = {
          jpeg,
          picture: await createImageBitmap(new Blob([bytesOf(jpeg)]))
        };
      }
      draw(context, shown?.picture, `${(at / 1e3).toFixed(1)}s   ${captions.findLast(latest)?.text ?? ""}`);
      const frame = new VideoFrame(canvas, {
        timestamp: at * 1e3,
        duration: ((times[index + 1] ?? at + 500) - at) * 1e3
      });
      const keyFrame = at - keyFrameAt >= keyFrameEveryMs;
      if (keyFrame) keyFrameAt = at;
      encoder.encode(frame, { keyFrame });
      frame.close();
      if (encoder.encodeQueueSize > 8)
        await new Promise((resolve) => encoder.addEventListener("dequeue", resolve, { once: true }));
    }
    await encoder.flush();
    encoder.close();
    await written;
    await output.finalize();
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([target.buffer ?? new ArrayBuffer()]));
    await new Promise((resolve) => reader.addEventListener("loadend", resolve));
    return String(reader.result).replace(/^.*?,/, "");
  });
})();
