import type { StubAnswer, Text } from '../step.ts';
import { type Rows, type Traits, touchesNothing } from './traits.ts';

interface Route {
  method: string;
  path: Text;
  /** Text in the request's body. */
  containing?: Text;
}

export type StubStep =
  | ({ kind: 'stub'; answer: StubAnswer } & Route)
  | ({ kind: 'stub-service'; service: Text; answer: StubAnswer } & Route)
  | ({ kind: 'wait-request'; service: Text } & Route);

const stubbing: Traits = { ...touchesNothing, pretends: true };

export const stubForms: Rows<StubStep> = {
  stub: {
    pattern: 'Stub <method> <path:text> [containing <containing:text>] <answer>',
    example: 'Stub GET /api/feed with status 500',
    description: "Answers the page's requests in the app's place, for the rest of the scenario",
    call: 'stub',
    traits: { ...stubbing, onDevice: { obstacle: 'its requests cannot be answered from outside' } },
  },
  'stub-service': {
    pattern: 'Stub <service:quoted> <method> <path:text> [containing <containing:text>] <answer>',
    example: 'Stub "payments" POST /charges with json `{"paid": true}`',
    description: "Answers the app's own requests to one of the `stubs` of the config",
    call: 'stubService',
    traits: { ...stubbing, alone: true },
  },
  'wait-request': {
    pattern: 'Wait for request to <service:quoted> <method> <path:text> [containing <containing:text>]',
    example: 'Wait for request to "payments" POST /charges',
    description: 'Takes the oldest such request that the app has made in this scenario',
    call: 'waitForRequest',
    traits: { ...touchesNothing, exercises: 'api', gives: ['request'], waits: true, alone: true },
  },
};
