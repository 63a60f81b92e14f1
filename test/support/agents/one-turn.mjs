// Runs inside a network namespace: a stub model server on loopback, then one turn of an agent against it.
// Takes {port, turn, command?, service?: {argv, ready}} as JSON, and prints {requests, output}.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { mockModel } from './mock-model.mjs';

const { port, turn, command, service } = JSON.parse(process.argv[2]);
const model = mockModel(command);
const requests = [];
let output = '';

async function answer(request, response) {
  const body = await text(request);
  requests.push(body);
  const events = model(request.url, body);
  response.writeHead(events ? 200 : 400, {
    'content-type': events ? 'text/event-stream' : 'application/json',
  });
  response.end(events ?? '{"error":{"type":"invalid_request_error","message":"This is a stub."}}');
}

function start([file, ...args]) {
  const child = spawn(file, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 240_000,
    killSignal: 'SIGKILL',
  });
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  return child;
}

await once(
  createServer((request, response) => void answer(request, response)).listen(port, '127.0.0.1'),
  'listening',
);
if (service) {
  const child = start(service.argv);
  while (child.exitCode === null && child.signalCode === null && !output.includes(service.ready))
    await sleep(250);
}
await once(start(turn), 'exit');
process.stdout.write(JSON.stringify({ requests, output }), () => process.exit());
