import type { Model } from '../model/model.ts';
import type { Build } from '../run/build.ts';
import type { RunContext } from '../run/run-context.ts';
import type { Project } from '../spec/lint/lint.ts';

export interface AgentContext {
  run: RunContext;
  build: Build;
  model: Model;
  project: Project;
}
