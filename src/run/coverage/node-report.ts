import type { FunctionCoverage } from '../../core/execution.ts';

/** What one Node process leaves in the meter's folder. */
export interface NodeReport {
  /** `script` names a file beside the report, which holds a `Script`. */
  scripts: { script: string; functions: FunctionCoverage[] }[];
  /** The addresses of its scripts that have no source map. */
  unmapped: string[];
  /** It ran something that is not a package. */
  sawOwnCode: boolean;
}

/** As a runtime executed it. */
export interface Script {
  url: string;
  source: string;
  /** The JSON of its source map, and where that is from if it is not inline. */
  map?: string;
  mapUrl?: string;
}
