import {
  parseDuration
} from "./core-text-duration.js";

// src/config/values.ts
import * as z from "./vendor/zod.js";
var duration = z.string({ error: "must be a duration with its unit, such as 500ms, 30s or 2m" }).refine((text) => (parseDuration(text) ?? 0) > 0, "must be a duration with its unit, such as 500ms, 30s or 2m").refine((text) => (parseDuration(text) ?? 0) <= 864e5, "must be at most a day").transform((text) => parseDuration(text) ?? 0);
var filledText = z.string().trim().min(1, "must not be empty");
var oneOrMany = z.union([filledText, z.array(filledText)], { error: "must be a path or a list of paths" }).transform((value) => [value].flat());
var scalar = z.union([z.string(), z.number(), z.boolean()], {
  error: "must be text, a number, true or false"
});
var variables = z.record(z.string(), scalar.transform(String)).default({});

export {
  duration,
  filledText,
  oneOrMany,
  scalar,
  variables
};
