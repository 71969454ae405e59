import {
  require_http
} from "./node-http.js";
import {
  lookupBothLoopbacks
} from "./core-system-loopback.js";
import {
  codeOf,
  messageOf
} from "./core-errors.js";
import {
  __toESM
} from "./bundler-helpers.js";

// src/app/ports.ts
import { randomInt } from "node:crypto";
import dgram from "node:dgram";
import net from "node:net";
var loopbacks = ["127.0.0.1", "::1"];
var offered = { from: 2e4, to: 3e4 };
var claimMs = 12e4;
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
    const port = 2 * randomInt(offered.from / 2, offered.to / 2);
    if (await claim(port) && await canListen(port) && !await isListening("::1", port)) return port;
  }
}
function claim(port) {
  return new Promise((resolve) => {
    const sign = dgram.createSocket("udp4").unref();
    sign.once("error", (error) => sign.close(() => resolve(error.code !== "EADDRINUSE")));
    sign.bind(port + 1, "127.0.0.1", () => {
      setTimeout(() => sign.close(), claimMs).unref();
      resolve(true);
    });
  });
}
function canListen(port) {
  return new Promise((resolve, reject) => {
    const server = net.createServer();
    server.once(
      "error",
      (error) => error.code === "EADDRINUSE" ? resolve(false) : reject(error)
    );
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
}

// src/runtime/http/proxy/tunnel.ts
var import_node_http = __toESM(require_http(), 1);
import { once } from "node:events";
import net2 from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import tls from "node:tls";
var Unreached = class extends Error {
  code = "ECONNREFUSED";
};
var defaultPorts = { "http:": 80, "https:": 443, "socks5:": 1080 };
function endpointOf({ hostname, port, protocol }) {
  return { host: hostname.replace(/^\[|\]$/g, ""), port: Number(port || defaultPorts[protocol]) };
}
function authorityOf({ host, port }) {
  return `${net2.isIPv6(host) ? `[${host}]` : host}:${port}`;
}
function loginOf({ username, password }) {
  return username || password ? [percentDecoded(username), percentDecoded(password)] : void 0;
}
function serverName(host) {
  return net2.isIP(host) ? void 0 : host;
}
function socketTo(proxy) {
  const endpoint = endpointOf(proxy);
  const options = { ...endpoint, lookup: lookupBothLoopbacks };
  const socket = proxy.protocol === "https:" ? tls.connect({ ...options, servername: serverName(endpoint.host) }) : net2.connect(options);
  return socket.setNoDelay().on("error", () => {
  });
}
async function tunnel(socket, proxy, target) {
  await once(socket, proxy.protocol === "https:" ? "secureConnect" : "connect").catch((error) => {
    throw new Error(`cannot be reached (${codeOf(error) ?? messageOf(error)})`);
  });
  await (proxy.protocol === "socks5:" ? bySocks : byConnect)(socket, proxy, target);
}
async function byConnect(socket, proxy, target) {
  const path = authorityOf(target);
  const login = loginOf(proxy)?.join(":");
  const headers = {
    host: path,
    ...login && { "proxy-authorization": `Basic ${Buffer.from(login).toString("base64")}` }
  };
  const request = import_node_http.default.request({ method: "CONNECT", path, headers, createConnection: () => socket }).end();
  const [{ statusCode: status }] = await once(request, "connect").catch((error) => {
    throw new Error(`did not answer as an HTTP proxy (${messageOf(error)})`);
  });
  if (status === 407 || status === 401) throw new Error(`refused the credentials (status ${status})`);
  if (status >= 300) throw new Unreached(`did not connect to ${path} (status ${status})`);
}
async function bySocks(socket, proxy, destination) {
  const { SocksClient } = await import("./vendor/socks.js");
  const [userId, password] = loginOf(proxy) ?? [];
  try {
    await SocksClient.createConnection({
      command: "connect",
      destination,
      existing_socket: socket,
      proxy: { ...endpointOf(proxy), type: 5, userId, password }
    });
  } catch (error) {
    const message = messageOf(error);
    const reply = /rejected connection - (\w+)/.exec(message)?.[1];
    if (reply) throw new Unreached(`did not connect to ${authorityOf(destination)} (${reply})`);
    throw new Error(
      /authentication/i.test(message) ? "refused the credentials" : `did not answer as a SOCKS5 proxy (${message})`
    );
  }
}

export {
  portOf,
  isListening,
  isTaken,
  freePort,
  Unreached,
  endpointOf,
  authorityOf,
  serverName,
  socketTo,
  tunnel
};
