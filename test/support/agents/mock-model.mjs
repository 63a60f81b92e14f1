// A model that takes the steps that it is given, one a request, and then says "Stub reply.". It speaks four protocols.
const REPLY = 'Stub reply.';

// Each agent's shell tool, and its arguments.
const SHELLS = {
  Bash: (command) => ({ command }),
  exec: (command) => ({ command }),
  exec_command: (cmd) => ({ cmd }),
  bash: (command) => ({ command, description: 'Look around' }),
  run_shell_command: (command) => ({ command }),
};

// Each agent's tool for loading a skill. Codex has none, and reads the file with a command.
const LOADERS = {
  Skill: ({ skill }) => ({ skill }),
  skill: ({ skill }) => ({ skill }),
  activate_skill: ({ skill }) => ({ name: skill }),
  read: ({ file }) => ({ path: file }),
  exec_command: ({ file }) => ({ cmd: `cat ${file}` }),
};

const event = (data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

function chatCompletions(call) {
  const chunk = (delta, finish_reason) =>
    event({
      id: 'stub',
      object: 'chat.completion.chunk',
      model: 'stub',
      choices: [{ index: 0, delta, finish_reason }],
    });
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const said = call
    ? { tool_calls: [{ index: 0, id: call.id, type: 'function', function: called }] }
    : { content: REPLY };
  return [
    chunk({ role: 'assistant', ...said }, null),
    chunk({}, call ? 'tool_calls' : 'stop'),
    'data: [DONE]\n\n',
  ];
}

function messages(call) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: 'tool_use', id: call.id, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: REPLY },
      ];
  const id = call ? `asking-${call.id}` : 'replying';
  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'stub', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ].map(event);
}

function responses(call) {
  const item = call
    ? { type: 'function_call', call_id: call.id, name: call.name, arguments: JSON.stringify(call.input) }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: REPLY }] };
  return [
    { type: 'response.created', response: { id: 'stub' } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: 'stub' } },
  ].map(event);
}

function generateContent(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: REPLY };
  return [event({ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] })];
}

const PROTOCOLS = [
  [/\/chat\/completions$/, chatCompletions],
  [/\/messages(\?|$)/, messages],
  [/\/responses$/, responses],
  [/:streamGenerateContent/, generateContent],
];

/**
 * Gives the events that answer a request, or nothing for one that is no turn.
 * A step is a shell command, or `{skill, file}` to load a skill.
 */
export function mockModel(command = []) {
  const steps = [command].flat();
  return (url, body) => {
    const speak = PROTOCOLS.find(([path]) => path.test(url))?.[1];
    if (!speak) return undefined;
    const offered = (JSON.parse(body).tools ?? []).flatMap(
      (tool) => tool.functionDeclarations ?? tool.function ?? tool,
    );
    const tools = steps.length === 0 ? {} : typeof steps[0] === 'string' ? SHELLS : LOADERS;
    const name = Object.keys(tools).find((each) => offered.some((tool) => tool.name === each));
    return speak(name && { id: `call${steps.length}`, name, input: tools[name](steps.shift()) }).join('');
  };
}
