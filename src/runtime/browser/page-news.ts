import type { PageNote } from '../../page/api.ts';

const mostMessages = 2000;

export interface SocketMessage {
  url: string;
  text: string;
}

/** What has happened in one actor's pages that no later look could find out. */
export class PageNews {
  copied: string | undefined;
  /** What appeared, by the description of the target that was watched for. */
  readonly appeared = new Map<string, string>();
  /** Since the actor's last action, but for those that a step has taken. */
  messages: SocketMessage[] = [];

  note(note: PageNote): void {
    if ('copied' in note) this.copied = String(note.copied);
    else this.appeared.set(note.appeared, String(note.description));
  }

  noteMessage(url: string, text: string): void {
    if (this.messages.push({ url, text }) > mostMessages) this.messages.shift();
  }
}
