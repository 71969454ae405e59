import {
  parseDuration
} from "./core-duration.js";

// src/core/budgets.ts
import * as z from "./vendor/zod.js";
var notDuration = "must be a duration with its unit, such as 500ms";
var milliseconds = z.string({ error: notDuration }).refine((text) => parseDuration(text) !== void 0, notDuration).transform((text) => parseDuration(text) ?? 0).optional();
var budgetsSchema = z.strictObject({
  "response time": milliseconds,
  "load time": milliseconds,
  TTFB: milliseconds,
  FCP: milliseconds,
  LCP: milliseconds,
  INP: milliseconds,
  CLS: z.number().min(0).optional()
});

export {
  budgetsSchema
};
