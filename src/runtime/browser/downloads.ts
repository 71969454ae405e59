import fs from 'node:fs';
import type { BrowserContext, Download, Page } from 'playwright-core';
import { ActionError } from '../../core/errors.ts';
import { headerValue } from '../../core/observation.ts';
import { inTime } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { maxBodyBytes, overLimit } from '../http/body.ts';
import type { DownloadedFile } from '../http/download.ts';
import type { Recorder } from './traffic/recorder.ts';

/** The files that an actor's pages hand to the browser. */
export class Downloads {
  readonly #traffic: Recorder;
  #onDownload: ((download: Download) => void) | undefined;

  constructor(context: BrowserContext, traffic: Recorder) {
    this.#traffic = traffic;
    const watch = (page: Page) => page.on('download', (download) => this.#onDownload?.(download));
    // A page may have been opened ahead of need.
    for (const page of context.pages()) watch(page);
    context.on('page', watch);
  }

  /** `click` starts the download, and says which element it used. */
  async take(click: () => Promise<{ description: string }>, timeout: number): Promise<DownloadedFile> {
    const started = new Promise<Download>((resolve) => {
      this.#onDownload = resolve;
    });
    const { description } = await click();
    const late = (what: string) => () => {
      throw new ActionError('no-answer', `${description} was clicked, but ${what} within ${formatDuration(timeout)}`);
    };
    const download = await inTime(started, timeout, late('no download began'));
    const failure = await inTime(download.failure(), timeout, late('the download did not end'));
    if (failure) throw new ActionError('no-answer', `The download failed: ${failure}`);
    const file = await download.path();
    const content = Buffer.concat(await fs.createReadStream(file, { end: maxBodyBytes - 1 }).toArray());
    const incomplete = fs.statSync(file).size > maxBodyBytes ? overLimit : undefined;
    const url = download.url();
    const { responseHeaders = [] } = this.#traffic.network.findLast((entry) => entry.url === url) ?? {};
    const contentType = headerValue(responseHeaders, 'content-type');
    return { url, name: download.suggestedFilename(), content, contentType, incomplete };
  }
}
