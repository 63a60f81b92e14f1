import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import type { Text } from '../../core/messages/message.ts';
import { decodeText } from '../../core/files/read-text.ts';
import { say } from './output.ts';

/** From a prompt that shows nothing, or else from stdin, of which no more is read once it is past `maxLength`. */
export async function askSecret(question: Text, maxLength: number): Promise<string> {
  if (!process.stdin.isTTY) {
    let bytes = Buffer.alloc(0);
    for await (const chunk of process.stdin) {
      bytes = Buffer.concat([bytes, chunk as Buffer]);
      if (bytes.length > 4 * maxLength) break;
    }
    return decodeText(bytes).text.replace(/[\r\n]+$/, '');
  }
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  process.stderr.write(`${say(question)} `);
  const answer = await new Promise<string>((resolve) => {
    lines.once('line', resolve).once('close', () => resolve(''));
  });
  lines.close();
  process.stderr.write('\n');
  return answer;
}
