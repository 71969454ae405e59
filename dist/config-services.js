import {
  duration,
  filledText,
  variables
} from "./config-values.js";

// src/config/services.ts
import * as z from "./vendor/zod.js";
var service = z.strictObject({
  start: filledText.describe("Starts the service and keeps running"),
  ready: z.union([filledText.regex(/^(\/|https?:\/\/|\$\{)/), z.strictObject({ log: filledText })], {
    error: 'must be a path such as /health, or "log:" with text that the service prints'
  }).optional().describe("A path that answers below 400, or `log:` with text that it prints. Without it, its port must be open"),
  timeout: duration.prefault("60s").describe("How long it may take to become ready"),
  env: variables.describe("Variables for it, on top of `app.env`")
});
var services = z.record(z.string(), service).superRefine((all, context) => {
  for (const name of Object.keys(all)) {
    const message = /^(smtp|secrets)$/.test(name) ? `is taken, since \${${name}.\u2026} has a meaning already. Choose another name` : !/^[a-z][a-z\d_-]*$/.test(name) && 'must be named in lower case, such as "api" or "mail-2"';
    if (message) context.addIssue({ code: "custom", path: [name], message });
  }
}).default({}).describe("What starts before the app, by name. See [Services](#services)");
function serviceVariables(config) {
  return Object.keys(config.services).flatMap((name) => [`${name}.port`, `${name}.url`]);
}

export {
  services,
  serviceVariables
};
