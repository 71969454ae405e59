/** What a workflow's runner gives a step, and reads from it. */

/** The environment, less any model key and that of any real workflow that these tests run in. */
export function hostEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(GITHUB|ACTIONS|RUNNER|INPUT|ANTHROPIC|PROOFGATE_MODEL)_/.test(name),
    ),
  );
}

/** The annotations among log lines, as `{ severity, message, file, line, title }`. */
export function annotationsIn(log) {
  return [...log.matchAll(/^\s*::(error|warning) ?(.*?)::(.*)$/gm)].map(([, severity, properties, message]) => ({
    severity,
    message: decodeURIComponent(message),
    ...Object.fromEntries(
      [...properties.matchAll(/(\w+)=([^,]*)/g)].map(([, key, value]) => [key, decodeURIComponent(value)]),
    ),
  }));
}
