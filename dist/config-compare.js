import {
  duration
} from "./config-values.js";

// src/config/compare.ts
import * as z from "./vendor/zod.js";
var settings = z.strictObject({
  budget: duration.prefault("10m").describe("How long the comparison may take. What is left out is listed")
});
var defaultComparison = settings.parse({});
var compare = z.union([z.boolean(), settings], { error: 'must be true, false, or have a "budget" such as 5m' }).default(false).transform((value) => value === true ? defaultComparison : value).describe("Whether `--base` [compares](changes.md) the change with its base. True under `version: 2`");

export {
  defaultComparison,
  compare
};
