/** Which changed lines were executed. */

export interface LineRange {
  /** Relative to the working directory. */
  file: string;
  from: number;
  to: number;
}

export interface FileExecution {
  file: string;
  /** `not-loaded` means that its runtime was measured, and never came to the file. */
  state: 'measured' | 'not-loaded' | 'not-measured';
  changed: [from: number, to: number][];
  /** Changed lines. One that is in neither list holds no code. */
  executed: number[];
  missed: number[];
}

export interface Execution {
  /** `coverage.required`. */
  required: boolean;
  files: FileExecution[];
  /** Why a report of `coverage.reports` gave nothing. */
  problems: string[];
}

/** What V8 tells of one script. A later or an inner range overrules the one around it. */
export interface FunctionCoverage {
  ranges: { startOffset: number; endOffset: number; count: number }[];
}

export const formatRange = ({ file, from, to }: LineRange) => `${file}:${from}${to > from ? `-${to}` : ''}`;
