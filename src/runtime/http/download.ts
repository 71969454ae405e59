import { createHash } from 'node:crypto';
import { unescape as percentDecoded } from 'node:querystring';
import type { DownloadObservation } from '../../core/observation.ts';
import { headerValue } from '../../core/observation.ts';
import { count } from '../../core/text/wording.ts';
import type { StepContext } from '../step-context.ts';
import type { StepOutcome } from '../step-outcome.ts';
import { decodeBody } from './body.ts';
import { sendForStep } from './exchange.ts';

export interface DownloadedFile {
  url: string;
  name: string;
  content: Buffer;
  contentType?: string;
  /** Why `content` is only the start of the file. */
  incomplete?: string;
}

export async function fetchDownload(context: StepContext, address: string): Promise<StepOutcome> {
  const { outcome, received } = await sendForStep(context, { method: 'GET', url: address, headers: [] }, true);
  if (!received) return outcome;
  const { url, content, response } = received;
  const { actual, exhibits = [] } = keepDownload(context, {
    url,
    name: fileNameOf(url, headerValue(response.headers, 'content-disposition')),
    content,
    contentType: headerValue(response.headers, 'content-type'),
    incomplete: response.incomplete,
  });
  return { ...outcome, actual, exhibits: [...(outcome.exhibits ?? []), ...exhibits] };
}

function fileNameOf(url: string, disposition = ''): string {
  const encoded = /filename\*=[\w-]*'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename=(?:"([^"]*)"|([^;]+))/i.exec(disposition);
  if (encoded) return percentDecoded(encoded);
  return plain?.[1] ?? plain?.[2] ?? percentDecoded(new URL(url).pathname.split('/').at(-1) ?? '');
}

/** Makes the file the last download. */
export function keepDownload({ state }: StepContext, file: DownloadedFile): StepOutcome {
  const { url, name, content, contentType, incomplete } = file;
  const observation: DownloadObservation = {
    kind: 'download',
    url,
    name,
    bytes: content.length,
    sha256: createHash('sha256').update(content).digest('hex'),
    incomplete,
    ...decodeBody(content, contentType),
  };
  state.last.download = observation;
  return { actual: `${name}, ${count(content.length, 'byte')}`, exhibits: [observation] };
}
