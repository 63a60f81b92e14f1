import { abbreviateHome } from '../../core/text/abbreviate-home.ts';
import type { Grant, RunPreview } from '../../core/run/run.ts';
import { visibleText } from '../../core/run/visible-text.ts';
import { oneLine } from '../../core/text/plain-text.ts';

const LABELS: Record<Grant['kind'], string> = {
  network: 'network',
  read: 'read',
  write: 'write',
  env: 'variable',
};

/** The command and all that it may reach: what `--dry-run` prints, and what an approval is asked for. */
export function previewLines(preview: RunPreview, home: string): string[] {
  const { command, sandbox, kind, grants, verifications } = preview;
  const reach =
    sandbox !== 'none'
      ? [`Permissions (sandbox: ${sandbox}):`, ...grantLines(grants, home)]
      : [`Permissions: all of yours (${kind === 'command' ? 'your own command runs with ' : ''}no sandbox)`];
  return ['Command:', ...indented(command), ...reach, ...verificationLines(verifications)];
}

export function grantLines(grants: readonly Grant[], home: string): string[] {
  const row = (label: string, text: string): string => `  ${label.padEnd(8)}  ${text}`;
  const lines = (kind: Grant['kind']): string[] =>
    grants
      .filter((grant) => grant.kind === kind)
      .map((grant) => row(LABELS[kind], visibleText(describe(grant, home)).replaceAll('\n', '\\n')));
  return [
    ...(lines('network').length > 0 ? lines('network') : [row('network', 'no')]),
    row('read', 'the system, its tools and its own files'),
    ...lines('read'),
    row('write', 'a scratch folder'),
    ...lines('write'),
    ...lines('env'),
  ];
}

export function verificationLines(commands: readonly string[]): string[] {
  if (commands.length === 0) return [];
  return [
    'Verifications (while the skill is trusted, every scan runs them outside the sandbox):',
    ...commands.flatMap(indented),
  ];
}

function describe({ kind, target, relative, from, by }: Grant, home: string): string {
  const place = target === home ? '~ (all of your home folder)' : abbreviateHome(target, home);
  const what =
    kind === 'network'
      ? 'yes'
      : relative === undefined
        ? place
        : `${relative} in the working folder, now ${place}`;
  return from === 'skill' ? what : `${what} (for ${from === 'parameter' ? '--' : ''}${oneLine(by)})`;
}

export function indented(text: string): string[] {
  return text.split('\n').map((line) => `  ${line}`);
}
