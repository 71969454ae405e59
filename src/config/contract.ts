import * as z from 'zod';
import { filledText } from './values.ts';

const paths = (meaning: string) => z.array(filledText).default([]).describe(meaning);

export const contract = z.strictObject({
  attempts: z.int().min(1).default(3).describe('How often `contract green` may fail before a person must look'),
  product: paths('Folders or globs that hooks treat as product; by default all but docs, tests and this file'),
  lock: paths('More files that `contract red` locks, such as helpers of the tests'),
  unlock: paths('Files that it must not lock, although a command names them'),
  'require-spec': paths('A pull request that touches one of these folders or globs must change or link a spec'),
});
