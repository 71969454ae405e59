import {
  Unreached,
  authorityOf,
  endpointOf,
  isListening,
  isTaken,
  socketTo,
  tunnel
} from "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import {
  isLoopback
} from "./core-system-loopback.js";
import {
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/runtime/http/proxy/relay.ts
import { once } from "node:events";
import net from "node:net";
var reply = (code) => Buffer.from([5, code, 0, 1, 0, 0, 0, 0, 0, 0]);
var [succeeded, refused] = [reply(0), reply(5)];
var Relay = class _Relay {
  #server;
  #clients = /* @__PURE__ */ new Set();
  constructor(dial) {
    this.#server = net.createServer({ noDelay: true }, (client) => {
      this.#clients.add(client);
      client.on("error", () => {
      }).on("close", () => this.#clients.delete(client));
      serve(client, dial).catch(() => client.end(refused));
    });
  }
  static async start(dial) {
    const relay = new _Relay(dial);
    await once(relay.#server.listen(0, "127.0.0.1").unref(), "listening");
    return relay;
  }
  get url() {
    return `socks5://127.0.0.1:${this.#server.address().port}`;
  }
  close() {
    this.#server.close();
    for (const client of this.#clients) client.destroy();
  }
};
async function serve(client, dial) {
  const upstream = await dial(await readTarget(client));
  if (client.destroyed) return void upstream.destroy();
  client.write(succeeded);
  client.on("close", () => upstream.destroy()).pipe(upstream);
  upstream.on("error", () => client.destroy()).pipe(client);
}
async function readTarget(client) {
  await once(client, "data");
  client.write(Buffer.from([5, 0]));
  const request = (await once(client, "data"))[0];
  client.pause();
  if (request.readUInt32BE() !== 83951619 || request.length !== request.readUInt8(4) + 7)
    throw new Error("Not a CONNECT to a name");
  return { host: request.subarray(5, -2).toString(), port: request.readUInt16BE(request.length - 2) };
}

// src/app/regions/region-proxy.ts
var RegionProxy = class {
  /** The first thing that the proxy did wrong. */
  fault;
  #proxy;
  #environment;
  #timeoutMs;
  #sockets = /* @__PURE__ */ new Set();
  #pending = /* @__PURE__ */ new Set();
  #relay;
  constructor(proxy, environment, timeoutMs) {
    this.#proxy = proxy;
    this.#environment = environment;
    this.#timeoutMs = timeoutMs;
  }
  dial = (target) => {
    const dialling = this.#connect(target);
    const forget = () => this.#pending.delete(dialling);
    this.#pending.add(dialling);
    dialling.then(forget, forget);
    return dialling;
  };
  /** The address to give a browser as its proxy. */
  async relay() {
    this.#relay ??= Relay.start(this.dial);
    return (await this.#relay).url;
  }
  /** Tries a connection to the app and waits for those under way, so that `fault` is up to date. */
  async examine() {
    if (this.fault) return;
    const app = URL.parse(this.#environment.url);
    await Promise.allSettled([...this.#pending, app && this.dial(endpointOf(app)).then((socket) => socket.destroy())]);
  }
  async close() {
    for (const socket of this.#sockets) socket.destroy();
    (await this.#relay?.catch(() => void 0))?.close();
  }
  async #connect(target) {
    const socket = socketTo(this.#proxy);
    this.#sockets.add(socket);
    socket.on("close", () => this.#sockets.delete(socket));
    try {
      await inTime(tunnel(socket, this.#proxy, target), this.#timeoutMs, () => {
        const within = `within ${formatDuration(this.#timeoutMs)}`;
        throw socket.connecting ? new Error(`cannot be reached ${within}`) : new Unreached(`did not connect to ${authorityOf(target)} ${within}`);
      });
      return socket;
    } catch (error) {
      socket.destroy();
      const problem = `proxy at ${authorityOf(endpointOf(this.#proxy))} ${messageOf(error)}`;
      if (!(error instanceof Unreached)) this.fault ??= problem;
      else if (await this.#answersHere(target)) this.fault ??= `${problem}, which answers from this machine`;
      throw Object.assign(error, { message: `the ${problem}` });
    }
  }
  /** A proxy says the same of an app that is down and of one that it has no way to. Other hosts are not ours to try. */
  async #answersHere(target) {
    const addresses = ["http", "https"].map((scheme) => `${scheme}://${authorityOf(target)}`);
    if (!addresses.some((address) => this.#environment.isAllowed(address))) return false;
    return isLoopback(target.host) ? isTaken(target.port) : isListening(target.host, target.port);
  }
};
export {
  RegionProxy
};
