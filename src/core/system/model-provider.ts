/** Who serves the model. The environment says, and never the config, which a pull request can edit. */
import fs from 'node:fs';
import { InputError } from '../errors.ts';

export const providerVariable = 'PROOFGATE_MODEL_PROVIDER';

const providers = ['anthropic', 'bedrock', 'vertex'] as const;

export type Provider = (typeof providers)[number];

export function chosenProvider(): Provider {
  const name = process.env[providerVariable] || 'anthropic';
  const provider = providers.find((known) => known === name);
  if (provider) return provider;
  throw InputError.at(
    {},
    `The model's provider is "${name}". Set ${providerVariable}, or the "model-provider" input, to anthropic, bedrock or vertex.`,
  );
}

/** The variables that hold a cloud's credentials, or say where they are. */
const cloudVariables = new Map([
  [
    'bedrock',
    /^AWS_(ACCESS_KEY_ID|SECRET_ACCESS_KEY|\w*TOKEN\w*|CONTAINER_\w+|ROLE_\w+|(DEFAULT_)?PROFILE|(CONFIG|SHARED_CREDENTIALS)_FILE)$/i,
  ],
  ['vertex', /^(GOOGLE_(APPLICATION_CREDENTIALS|GHA_CREDS_PATH)|CLOUDSDK_(AUTH_\w+|CONFIG))$/i],
]);

/** Where that cloud does not serve the model, these are the app's own. */
export function isCloudVariable(name: string): boolean {
  return cloudVariables.get(process.env[providerVariable] ?? '')?.test(name) ?? false;
}

/** The secrets of the cloud that serves the model. */
export function cloudCredentials(): [name: string, value: string][] {
  return Object.entries(process.env).flatMap(([name, value]): [string, string][] => {
    if (!value || !isCloudVariable(name)) return [];
    if (name === 'GOOGLE_APPLICATION_CREDENTIALS') return secretsInFile(value).map((secret) => [name, secret]);
    return /(KEY|KEY_ID|TOKEN|BEDROCK)$/i.test(name) ? [[name, value]] : [];
  });
}

/** Google's file can hold a key, a refresh token, or the header that gets an identity token from the runner. */
function secretsInFile(file: string): string[] {
  const secrets: string[] = [];
  try {
    JSON.parse(fs.readFileSync(file, 'utf8'), (key, value) => {
      if (typeof value === 'string' && /^(private_key|client_secret|refresh_token|authorization)$/i.test(key))
        secrets.push(value.replace(/^Bearer /, '').trim());
      return value;
    });
  } catch {
    // Google's library reports a file that cannot be read.
  }
  return secrets;
}
