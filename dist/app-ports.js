// src/app/ports.ts
import net from "node:net";
var loopbacks = ["127.0.0.1", "::1"];
var promised = /* @__PURE__ */ new Set();
var portOf = ({ port, protocol }) => Number(port || (protocol === "https:" ? 443 : 80));
function isListening(host, port) {
  return new Promise((resolve) => {
    const socket = net.connect({ host, port, timeout: 1e3 });
    const end = (listening) => () => {
      socket.destroy();
      resolve(listening);
    };
    socket.once("connect", end(true)).once("error", end(false)).once("timeout", end(false));
  });
}
async function isTaken(port) {
  return (await Promise.all(loopbacks.map((host) => isListening(host, port)))).includes(true);
}
async function freePort() {
  for (; ; ) {
    const server = net.createServer();
    await new Promise((resolve, reject) => server.once("error", reject).listen(0, "127.0.0.1", resolve));
    const { port } = server.address();
    await new Promise((resolve) => server.close(resolve));
    if (promised.has(port) || await isListening("::1", port)) continue;
    if (promised.size > 1e3) promised.clear();
    promised.add(port);
    return port;
  }
}

export {
  portOf,
  isListening,
  isTaken,
  freePort
};
