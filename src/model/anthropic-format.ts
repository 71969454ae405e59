/** Our messages as Anthropic's Messages API takes and gives them. */

import type Anthropic from '@anthropic-ai/sdk';
import type { Content, Message, ModelMessage, ModelRequest, ToolResult } from './messages.ts';
import type { Service } from './providers.ts';

/** Thinking counts towards it. */
const maxAnswerTokens = 16_000;
const cached = { type: 'ephemeral' } as const;

export function requestBody(service: Service, model: string, request: ModelRequest): Anthropic.MessageStreamParams {
  const { system, tools, answerSchema: schema } = request;
  // The API refuses a message with nothing in it.
  const messages = request.messages.map(messageParam).filter(({ content }) => content.length > 0);
  const caching = service.cachesByItself ? { cache_control: cached } : { messages: withLastBlockCached(messages) };
  return {
    model: service.idOf(model),
    max_tokens: maxAnswerTokens,
    tools: tools?.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: 'object' },
    })),
    messages,
    // Caching a conversation that has no next turn would only cost more.
    ...(schema ? { output_config: { format: { type: 'json_schema', schema } } } : caching),
    system: system.map((text) => ({ type: 'text', text, cache_control: cached })),
  };
}

function withLastBlockCached(messages: Anthropic.MessageParam[]): Anthropic.MessageParam[] {
  const last = messages.at(-1);
  // The model's own turn may end in thinking, which cannot be marked.
  if (last?.role !== 'user') return messages;
  const blocks = typeof last.content === 'string' ? [{ type: 'text' as const, text: last.content }] : last.content;
  const content = blocks.map((block) => (block === blocks.at(-1) ? { ...block, cache_control: cached } : block));
  return messages.with(-1, { ...last, content });
}

function messageParam(message: Message): Anthropic.MessageParam {
  if (message.role === 'model') return { role: 'assistant', content: message.original as Anthropic.ContentBlock[] };
  const { content } = message;
  return { role: 'user', content: typeof content === 'string' ? content : content.map(blockParam) };
}

function blockParam(block: Content | ToolResult): Anthropic.ContentBlockParam {
  if (block.type !== 'tool-result') return contentParam(block);
  return {
    type: 'tool_result',
    tool_use_id: block.call,
    content: block.content.map(contentParam),
    is_error: block.isError,
  };
}

function contentParam(content: Content): Anthropic.TextBlockParam | Anthropic.ImageBlockParam {
  if (content.type === 'text') return content;
  return { type: 'image', source: { type: 'base64', media_type: 'image/png', data: content.png.toString('base64') } };
}

export function modelMessage(blocks: Anthropic.ContentBlock[]): ModelMessage {
  return {
    role: 'model',
    text: blocks.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    calls: blocks.filter((block) => block.type === 'tool_use').map(({ id, name, input }) => ({ id, name, input })),
    original: blocks,
  };
}
