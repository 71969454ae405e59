/** What the base and the change each did with the same inputs. It is plain data, and knows no verdict. */

import type { Device } from './device.ts';
import type { Header } from './observation.ts';
import type { Box } from './page.ts';

export interface Comparison {
  /** Each is a fresh start of both builds. The later ones repeat only what differed. */
  rounds: Round[];
  /** `isRisk` is for what was due and did not happen, as when the budget ran out. */
  leftOut: { what: string; why: string; isRisk?: true }[];
  /** Present if a break needed a maintainer. */
  approval?: { by?: string; how: string };
}

export interface Round {
  base: InputRun[];
  head: InputRun[];
}

/** One input, as one build took it. */
export interface InputRun {
  /** The same on both builds, and in every round. */
  key: string;
  kind: 'scenario' | 'links' | 'impostors' | 'variation';
  title: string;
  /** The key of the input whose steps it follows on. */
  follows?: string;
  scenario?: { spec: string; id: string };
  /** The change adds it, or adds to it. */
  isNew?: true;
  /** Of a variation. */
  family?: string;
  steps: string[];
  moments: Moment[];
  /** The step that could not be done, and why. */
  stoppedAt?: string;
  /** The expectations that did not hold, each after the query that it reads. */
  unmet: string[];
  /** The tables that the database has, where it could be read. */
  tables?: { name: string; columns: string[] }[];
}

/** The moment after an input's last step, when what it set off has come in. */
export const closingMoment = 'end';

/** What one action led to. */
export interface Moment {
  key: string;
  /** How many of the input's steps lead here, and the step or the curl command that then follows. */
  afterSteps: number;
  followedBy?: string;
  /** The words of the link that was followed. */
  link?: string;
  /** It was given ample time, so what is missing is not merely late. */
  lingered?: true;
  calls: Call[];
  /** Absent where the database was not read. */
  writes?: Write[];
  mails: SentMail[];
  /** The first line of each uncaught error. */
  errors: string[];
  views: View[];
}

export type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';

export interface Call {
  /** Such as `GET /tasks/:id`. */
  name: string;
  type: 'page' | 'data' | 'asset';
  /** Who sent it. */
  sender: string;
  /** 0 for no answer. */
  status: number;
  /** The route that it redirects to. */
  location?: string;
  timeMs: number;
  securityHeaders: Header[];
  cookies: { name: string; attributes: string[] }[];
  /** Each path of a JSON answer, with `[*]` for the items of a list. */
  shape?: [path: string, types: JsonType[]][];
  /** The first values of a JSON answer, with ids, times and tokens masked. */
  fields?: [path: string, value: string][];
  /** What no answer should hold, such as "a password's hash". */
  exposes: string[];
  placeholders: string[];
  /** What others entered, and this answer holds. */
  ofOthers: string[];
  /** A page with a field for a password. */
  asksPassword?: true;
  /** It has no body, or JSON with no value in it. */
  isEmpty?: true;
  curl?: string;
}

export interface Write {
  table: string;
  action: 'insert' | 'update' | 'delete';
  /** What a new or deleted row holds, or what changed in an old one. `by` is how far a number moved. */
  cells: { column: string; value: string; was?: string; by?: number }[];
  /** The columns that hold a password as it was typed. */
  passwordsIn?: string[];
}

export interface SentMail {
  to: string;
  subject: string;
  lines: string[];
  placeholders: string[];
}

/** A page at one width. */
export interface View extends Sight {
  route: string;
  device: Device;
  picture?: { picture: string; width: number; height: number };
}

export interface Sight {
  controls: Control[];
  pictures: ShownPicture[];
  texts: { text: string; box: Box }[];
  /** The colours and type of each kind of element. */
  styles: { selector: string; style: string; box: Box }[];
  placeholders: { text: string; box: Box }[];
  /** Markup that a variation entered is an element of the page. */
  runsMarkup: boolean;
  asksPassword: boolean;
}

export interface Control {
  /** Such as `link` or `field`. */
  noun: string;
  name: string;
  /** A link's address, or a field's name. */
  target: string;
  selector: string;
  region: string;
  box: Box;
  /** `folded` is out of sight until something is opened, hovered over or scrolled to. */
  state: 'shown' | 'partly-cut' | 'cut' | 'covered' | 'folded' | 'hidden';
  /** It opens a menu, or leads to more of a list. */
  unfolds?: true;
  submits?: true;
  mouseOnly?: true;
  disabled?: true;
}

export interface ShownPicture {
  /** Empty for a decoration. */
  name: string;
  source: string;
  box: Box;
  broken?: true;
}
