import { abbreviateHome } from '../../core/files/home-path.ts';
import type { Grant, RunPreview } from '../../core/run/run.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { visibleText } from '../../core/text/visible-text.ts';
import { table } from '../terminal/layout.ts';
import { said } from '../terminal/output.ts';

/** The command and all that it may reach: what `--dry-run` prints, and what an approval is asked for. */
export function previewLines(preview: RunPreview, home: string): string[] {
  const { command, sandbox, kind, grants, verifications } = preview;
  const reach =
    sandbox === 'none'
      ? [said(kind === 'command' ? 'cli.ownCommandUnconfined' : 'cli.unconfined')]
      : [said('cli.confined', { sandbox }), ...grantLines(grants, home)];
  return [said('cli.command'), ...indented(command), ...reach, ...verificationLines(verifications)];
}

export function grantLines(grants: readonly Grant[], home: string): string[] {
  const given = (kind: Grant['kind']): string[] =>
    grants
      .filter((grant) => grant.kind === kind)
      .map((grant) => visibleText(describe(grant, home)).replaceAll('\n', '\\n'));
  const rows = (label: string, texts: string[]): string[][] =>
    texts.map((text) => [`  ${label.padEnd(8)}`, text]);
  return table([
    ...rows(said('cli.grant.network'), given('network').length > 0 ? given('network') : [said('cli.no')]),
    ...rows(said('cli.grant.read'), [said('cli.alwaysRead'), ...given('read')]),
    ...rows(said('cli.grant.write'), [said('cli.alwaysWritten'), ...given('write')]),
    ...rows(said('cli.grant.variable'), given('env')),
  ]);
}

export function verificationLines(commands: readonly string[]): string[] {
  return commands.length === 0 ? [] : [said('cli.verifications'), ...commands.flatMap(indented)];
}

function describe({ kind, target, relative, from, by }: Grant, home: string): string {
  const place = target === home ? said('cli.wholeHome') : abbreviateHome(target, home);
  const path = relative === undefined ? place : said('cli.inWorkingFolder', { relative, place });
  const what = kind === 'network' ? said('cli.yes') : path;
  return from === 'skill'
    ? what
    : said('cli.grantedFor', { what, by: (from === 'parameter' ? '--' : '') + oneLine(by) });
}

export function indented(text: string): string[] {
  return text.split('\n').map((line) => `  ${line}`);
}
