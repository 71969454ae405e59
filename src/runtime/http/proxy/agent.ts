import http from 'node:http';
import https from 'node:https';
import tls from 'node:tls';
import { loopbackOptions } from '../../../core/system/loopback.ts';
import { type Dial, endpointOf, serverName } from './tunnel.ts';

/** An agent for one origin, whose every connection is made by `dial`. */
export function agentThrough(dial: Dial, url: URL, keepAlive = false): http.Agent {
  const secure = url.protocol === 'https:';
  const target = endpointOf(url);
  const agent = new (secure ? https : http).Agent({ keepAlive });
  agent.createConnection = (_, done) => {
    dial(target).then(
      (socket) =>
        done?.(
          null,
          secure
            ? tls.connect({
                socket,
                host: target.host,
                servername: serverName(target.host),
                ...loopbackOptions(url.hostname),
              })
            : socket.resume(),
        ),
      (error) => done?.(error, undefined as never),
    );
    return undefined;
  };
  return agent;
}
