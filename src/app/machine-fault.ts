import { BlockedError, codeOf, messageOf } from '../core/errors.ts';

const outOfRoom = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS'];

/** A full disk, or a wait that a signal ended, can stop any line of ours and is no bug. Other errors stay as they are. */
export function unlessMachineFault(error: unknown): unknown {
  if (error instanceof Error && error.name === 'AbortError' && error.cause instanceof BlockedError) return error.cause;
  if (!outOfRoom.includes(codeOf(error) ?? '')) return error;
  return new BlockedError('disk-full', `The disk cannot be written: ${messageOf(error)}. Make room, and run again.`);
}

/** For work whose result can be done without. An error of any other kind is a bug, and goes on. */
export function unlessBlocked(thrown: unknown): undefined {
  if (unlessMachineFault(thrown) instanceof BlockedError) return undefined;
  throw thrown;
}
