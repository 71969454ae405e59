/** A conversation with a model, in no provider's format. */

export type Content = { type: 'text'; text: string } | { type: 'picture'; png: Buffer };

export interface ToolDeclaration {
  name: string;
  description: string;
  /** A JSON Schema of an object. */
  inputSchema: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolResult {
  type: 'tool-result';
  /** The id of the call that it answers. */
  call: string;
  content: Content[];
  isError?: boolean;
}

export interface UserMessage {
  role: 'user';
  content: string | (Content | ToolResult)[];
}

export interface ModelMessage {
  role: 'model';
  text: string;
  calls: ToolCall[];
  /** As the provider sent it, which binds its thinking to it. It is only ever sent back. */
  original: unknown[];
}

export type Message = UserMessage | ModelMessage;

export interface ModelRequest {
  /** The parts that calls share, most widely shared first. Each is cached. */
  system: string[];
  tools?: ToolDeclaration[];
  messages: Message[];
  /** A JSON Schema for the text of the answer, which ends the conversation. The caller must still check it. */
  answerSchema?: Record<string, unknown>;
}
