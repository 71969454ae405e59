/** Code branches on these, and never on the words of a message. They are in `result.json`, so none is renamed. */

/** Why a check could not be made. */
export type BlockerCode =
  // The run
  | 'cancelled'
  | 'own-error'
  | 'disk-full'
  | 'limit'
  | 'install'
  // What the user wrote
  | 'config'
  | 'secret-unset'
  | 'step-mistake'
  | 'step-refused'
  | 'no-test-ran'
  // The app
  | 'app-not-started'
  | 'app-down'
  | 'app-killed'
  | 'app-crashed'
  | 'precondition'
  | 'setup-failed'
  | 'undecided'
  // What is around it
  | 'service-lost'
  | 'database'
  | 'database-lost'
  | 'inbox'
  | 'mail-refused'
  | 'runner-busy'
  | 'browser'
  | 'browser-lost'
  | 'device'
  | 'region'
  | 'external'
  | 'evidence'
  // Our own outside world
  | 'model'
  | 'github'
  | 'git'
  | 'state'
  | 'proof';

/** Why a step failed, or why a reading has no value. */
export type FailureCode =
  /** What was read is not what was expected. */
  | 'mismatch'
  /** Nothing is there by the name that the step gives: an element, a header, a cookie, a JSONPath, a mail's subject. */
  | 'no-match'
  | 'several-matches'
  | 'covered'
  /** The element is there, and does not take the action. */
  | 'unusable'
  /** The action is not one for that kind of element. */
  | 'wrong-element'
  | 'keys-refused'
  /** It held while a request was open, and no longer did once that had failed. */
  | 'rolled-back'
  | 'no-column'
  /** The subject has no value now, such as a column of a query that gave no row. */
  | 'no-value'
  /** It is not text, or not JSON. */
  | 'unreadable'
  /** No earlier step left what this one needs. */
  | 'out-of-order'
  | 'variable-unset'
  /** A value that the app gave cannot be used as an address, a header or a secret. */
  | 'bad-value'
  | 'other-origin'
  | 'no-answer'
  | 'error-status'
  | 'error-exit'
  | 'no-such-command'
  | 'query-rejected'
  | 'no-mail'
  | 'command-timeout'
  | 'page-hung';

/** Why a body was not read to its end. */
export type CutOffCode = 'broke-off' | 'too-large' | 'timed-out' | 'not-read';

/** Those that a caller of the linter treats apart. A `step-like` line starts as a form does; one edit mends a `near-miss`. */
export type ProblemCode = 'prose' | 'step-like' | 'near-miss' | 'uncovered' | 'unknown-name' | 'bad-value';
