/** The setting to change when GitHub refuses something. */

/** Stands for the permission that reading a person's access takes, which no workflow can ask for by name. */
export const writeAccessCheck = 'collaborators';

const writeAccessAdvice =
  'This token may not see who has write access, so no approval or command counts. Set "github-token" to the token of an app with "Metadata: read", or of a person who can push. A pull request from a fork gets neither: push its commits to a branch of this repository.';

const rulesetAdvice =
  'A ruleset or a branch protection seems to forbid this. Under Settings → Rules, leave the branch out of its targets ("proofgate/*" matches those that proofgate makes), or put an app on its bypass list and set "github-token" to that app\'s token.';

/** A rule against new branches is answered with no more than "Reference update failed". */
const refusedByRule = /rule violations|protected branch|reference update failed/i;

/** Empty where no setting would help. */
export function adviceOn(status: number | undefined, cause: string, permission: string): string {
  if (refusedByRule.test(cause)) return rulesetAdvice;
  if (status !== 403 || /rate limit|not permitted to create/i.test(cause)) return '';
  return permission === writeAccessCheck ? writeAccessAdvice : `The token needs the permission "${permission}".`;
}
