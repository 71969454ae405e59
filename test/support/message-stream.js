/** A whole message, as the events in which the Messages API streams it. */
export function eventsOf({ content, stop_reason: stop, usage, ...rest }) {
  const blockEvents = (block, index) => {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  };
  return [
    {
      type: 'message_start',
      message: { role: 'assistant', ...rest, content: [], usage: { ...usage, output_tokens: 1 } },
    },
    ...content.flatMap(blockEvents),
    { type: 'message_delta', delta: { stop_reason: stop }, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
}

export function sendEvents(response, events) {
  const text = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(text);
}
