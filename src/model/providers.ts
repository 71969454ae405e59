/** What differs between the services that serve Claude. Each SDK is loaded only when its service is called. */
import type Anthropic from '@anthropic-ai/sdk';
import type { ClientOptions as VertexOptions } from '@anthropic-ai/vertex-sdk';
import type { Provider } from '../core/system/model-provider.ts';
import { steadyFetch } from './steady-fetch.ts';

export interface Client {
  messages: Pick<Anthropic['messages'], 'stream'>;
}

export interface Credentials {
  apiKey: string | null;
  authToken: string | null;
}

export interface Service {
  /** Addresses come from the environment alone. In the config, a pull request could send the credentials elsewhere. */
  connect(credentials: Credentials): Promise<Client>;
  /** The service's name for a model. */
  idOf(model: string): string;
  /** Whether it finds the end of a conversation to cache, unasked. */
  cachesByItself: boolean;
  addressVariable: string;
  /** What to check when the credentials are refused, and when the model is not found. */
  credentialsToCheck: string;
  placeToCheck: string;
}

const common = { fetch: steadyFetch, logLevel: 'off' } as const;

export const services: Record<Provider, Service> = {
  anthropic: {
    async connect(credentials) {
      const { default: Anthropic } = await import('@anthropic-ai/sdk');
      const baseURL = process.env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com';
      return new Anthropic({ ...common, ...credentials, baseURL });
    },
    idOf: (model) => model,
    cachesByItself: true,
    addressVariable: 'ANTHROPIC_BASE_URL',
    credentialsToCheck: 'ANTHROPIC_API_KEY',
    placeToCheck: 'ANTHROPIC_BASE_URL',
  },
  bedrock: {
    async connect() {
      const { AnthropicBedrock } = await import('@anthropic-ai/bedrock-sdk');
      return new AnthropicBedrock(common);
    },
    idOf: (model) => (model.startsWith('claude-') ? `global.anthropic.${model}` : model),
    cachesByItself: false,
    addressVariable: 'ANTHROPIC_BEDROCK_BASE_URL',
    credentialsToCheck: 'the AWS credentials, which need "bedrock:InvokeModelWithResponseStream" on this model',
    placeToCheck: 'AWS_REGION',
  },
  vertex: {
    async connect() {
      const { AnthropicVertex } = await import('@anthropic-ai/vertex-sdk');
      const { CLOUD_ML_REGION: region, CLOUDSDK_AUTH_ACCESS_TOKEN: token } = process.env;
      return new AnthropicVertex({ ...common, region: region || 'global', authClient: token ? bearer(token) : null });
    },
    idOf: (model) => model,
    cachesByItself: false,
    addressVariable: 'ANTHROPIC_VERTEX_BASE_URL',
    credentialsToCheck: 'the Google credentials, which need the role "Vertex AI User"',
    placeToCheck: 'CLOUD_ML_REGION and ANTHROPIC_VERTEX_PROJECT_ID',
  },
};

/** The SDK takes an `accessToken` and never sends it. Of a client, it asks only for headers. */
function bearer(token: string): VertexOptions['authClient'] {
  const getRequestHeaders = async () => new Headers({ authorization: `Bearer ${token}` });
  return { getRequestHeaders } as VertexOptions['authClient'];
}
