import * as z from 'zod';
import { filledText } from './values.ts';

export const discovery = z.strictObject({
  seed: z
    .union([filledText, z.int()])
    .transform(String)
    .prefault('1')
    .describe('Chooses the variations, where not all fit'),
  variations: z.int().min(0).default(40).describe('The most variations of one journey'),
  'model-variations': z.int().min(0).default(5).describe('How many more a model may add to each, given a key'),
  'max-issues': z.int().min(0).default(5).describe('The most issues that one run files'),
});
