import {
  __commonJS
} from "./bundler-helpers.js";

// node:http
var require_http = __commonJS({
  "node:http"(exports, module) {
    module.exports = process.getBuiltinModule("node:http");
  }
});

export {
  require_http
};
