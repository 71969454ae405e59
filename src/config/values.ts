import * as z from 'zod';
import { parseDuration } from '../core/text/duration.ts';

export const duration = z
  .string({ error: 'must be a duration with its unit, such as 500ms, 30s or 2m' })
  .refine((text) => (parseDuration(text) ?? 0) > 0, 'must be a duration with its unit, such as 500ms, 30s or 2m')
  .refine((text) => (parseDuration(text) ?? 0) <= 86_400_000, 'must be at most a day')
  .transform((text) => parseDuration(text) ?? 0);

export const filledText = z.string().trim().min(1, 'must not be empty');

export const oneOrMany = z
  .union([filledText, z.array(filledText)], { error: 'must be a path or a list of paths' })
  .transform((value) => [value].flat());

export const scalar = z.union([z.string(), z.number(), z.boolean()], {
  error: 'must be text, a number, true or false',
});

export const variables = z.record(z.string(), scalar.transform(String)).default({});
