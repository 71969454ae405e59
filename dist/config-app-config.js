// src/config/app-config.ts
var appConfigKeys = [
  "app",
  "services",
  "stubs",
  "database",
  "inbox",
  "inbox-starttls",
  "long-polls",
  "fixtures",
  "vars",
  "secrets",
  "commands",
  "origins",
  "regions",
  "allow",
  "external",
  "isolation",
  "browser",
  "mobile",
  "lighthouse",
  "step-timeout",
  "command-timeout",
  "quiet-period"
];
function serviceVariables(config) {
  return [...Object.keys(config.services), ...config.stubs].flatMap((name) => [`${name}.port`, `${name}.url`]);
}
function serviceUrlVariable(service) {
  return `QA_${service.toUpperCase().replaceAll("-", "_")}_URL`;
}
function parseProxy(address) {
  const url = URL.parse(address);
  const isProxy = url && /^(https?|socks5):$/.test(url.protocol) && url.hostname !== "";
  return isProxy && /^\/?$/.test(url.pathname + url.search + url.hash) ? url : void 0;
}
function hasVpn({ up, down }) {
  return up !== void 0 || down !== void 0;
}

export {
  appConfigKeys,
  serviceVariables,
  serviceUrlVariable,
  parseProxy,
  hasVpn
};
