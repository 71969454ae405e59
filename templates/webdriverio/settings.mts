// Stands in for the file that is written for each project, so that the others can be type-checked.
import type { Settings } from './values.mts';

export declare const settings: Settings;
