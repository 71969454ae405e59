import {
  credentialsIn
} from "./run-evidence-credentials.js";
import "./bundler-helpers.js";
export {
  credentialsIn
};
