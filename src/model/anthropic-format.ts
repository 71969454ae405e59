/** Our messages as Anthropic's Messages API takes and gives them. */

import type Anthropic from '@anthropic-ai/sdk';
import type { Content, Message, ModelMessage, ModelRequest, ToolResult } from './messages.ts';

/** Thinking counts towards it. Above 21,333 the SDK would insist on streaming. */
const maxAnswerTokens = 16_000;
const cached = { type: 'ephemeral' } as const;

export function requestBody(model: string, request: ModelRequest): Anthropic.MessageCreateParamsNonStreaming {
  const { system, tools, messages, answerSchema: schema } = request;
  return {
    model,
    max_tokens: maxAnswerTokens,
    tools: tools?.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: 'object' },
    })),
    // The API refuses a message with nothing in it.
    messages: messages.map(messageParam).filter(({ content }) => content.length > 0),
    // Caching a conversation that has no next turn would only cost more.
    ...(schema ? { output_config: { format: { type: 'json_schema', schema } } } : { cache_control: cached }),
    system: system.map((text) => ({ type: 'text', text, cache_control: cached })),
  };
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
