import type { Session } from '../../core/host/session.ts';
import { pastJobs, readJobLog } from '../../core/install/history.ts';
import { undoPathFix } from '../../core/install/journal/undo-path.ts';
import { msg } from '../../core/messages/message.ts';
import { recover } from '../../core/migration/recover.ts';
import { plainText } from '../../core/text/plain-text.ts';
import { colour, print, printJson, sayLine } from '../terminal/output.ts';
import { titleOf } from './plan-text.ts';

export async function showHistory({ places }: Session, json: boolean): Promise<void> {
  const jobs = await pastJobs(places);
  if (json) return printJson({ jobs });
  const lines = jobs.flatMap((job) => [
    `${job.id}  ${new Date(job.endedAt ?? job.queuedAt).toLocaleString('sv')}  ${job.state.padEnd(9)}  ${titleOf(job)}`,
    colour.dim(`          $ ${sayLine(job.command, 200)}`),
    colour.dim(`          ${sayLine(job.message)}`),
  ]);
  print(...(jobs.length > 0 ? lines : [msg('install.noHistory')]));
}

export function showLog({ places }: Session, id: string, json: boolean): void {
  const log = readJobLog(places, id);
  if (json) printJson({ id, log });
  else print(plainText(log).trimEnd() || msg('install.emptyLog'));
}

export async function undoPath(session: Session, folder: string | undefined, json: boolean): Promise<void> {
  const undone = await undoPathFix(await recover(session), folder);
  if (json) return printJson({ undone });
  const lines = undone.map((fix) =>
    sayLine(msg('install.tookOut', { folder: fix.folder, file: fix.profile ?? msg('install.yourPath') })),
  );
  print(...(lines.length > 0 ? lines : [msg('install.noPathFixes')]));
}
