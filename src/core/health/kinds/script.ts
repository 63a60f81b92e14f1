import { basename } from 'node:path';
import { isExecutable } from '../../host/find-executable.ts';
import { msg } from '../../messages/message.ts';
import { interpreterOf, shebangOf } from '../../process/shebang.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { Inspection } from '../inspection.ts';
import { executableFault, headOf, unsplitFault } from '../programs/executable-faults.ts';
import type { Finding } from '../report.ts';

const SHELL = /^(?:ba|da|z|k)?sh$/;

/** Whether one of a skill's own files can be started as the skill says. It is only read. */
export function checkScript(
  at: Inspection,
  path: string,
  start: 'directly' | 'shell' | 'interpreter',
): Finding {
  const ok = { state: 'ok', path } as const;
  // Git Bash needs no execute bit, and passes over a CR.
  if (start === 'interpreter' || at.host.os === 'win32') return ok;
  const broken = (fault: Omit<Finding, 'state'>): Finding => ({ state: 'broken', path, ...fault });
  const head = headOf(at, path).toString();
  const shebang = shebangOf(head);
  const interpreter = oneLine(basename(interpreterOf(path, head)?.[0] ?? 'sh'), 100);
  const isShell = start === 'shell' || SHELL.test(interpreter);
  const [file, isDirect] = [oneLine(path), start === 'directly'];

  const lacksBit = isDirect && !isExecutable(path, at.host);
  // Perl alone drops a CR from the options on its #! line.
  const hasCr = isDirect && /^#!.*\r/.test(head) && (shebang?.endsInCr === true || interpreter !== 'perl');
  if (hasCr || (isShell && !head.includes('\0') && isMostlyCrlf(head))) {
    const remedy = { kind: 'line-ends', file: path, executable: lacksBit } as const;
    return broken({ reason: msg('skills.scriptLineEnds', { file }), remedy });
  }
  if (lacksBit)
    return broken({
      reason: msg('skills.scriptNotExecutable', { file }),
      remedy: { kind: 'executable', file: path },
    });
  if (!isDirect || head === '') return ok;
  if (!isShell && !head.startsWith('#!')) {
    const advice = msg('skills.scriptNoShebangNext', { interpreter });
    return broken({ reason: msg('skills.scriptNoShebang', { file, interpreter }), advice });
  }
  // An interpreter that `env` looks for is a need of its own.
  const fault = shebang?.searched ? unsplitFault(at, path, shebang) : executableFault(at, path);
  return fault
    ? broken({ advice: shebang && msg('skills.scriptInterpreterNext', { interpreter }), ...fault })
    : ok;
}

// A few may be data, in a here-document.
function isMostlyCrlf(text: string): boolean {
  return 2 * (text.split('\r\n').length - 1) > text.split('\n').length - 1;
}
