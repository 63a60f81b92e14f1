import {
  Ban,
  BellOff,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  LoaderCircle,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { DependencyState, Status } from '../../core/health/report.ts';
import type { JobState } from '../../core/install/install-job.ts';

type Condition = Status | DependencyState | JobState | 'muted';

// Each has a shape of its own, so that none is told by colour alone.
const MARKS: Record<Condition, [LucideIcon, tone: string]> = {
  ready: [CircleCheck, 'good'],
  ok: [CircleCheck, 'good'],
  succeeded: [CircleCheck, 'good'],
  unavailable: [CircleX, 'bad'],
  invalid: [CircleX, 'bad'],
  missing: [CircleX, 'bad'],
  broken: [CircleX, 'bad'],
  failed: [CircleX, 'bad'],
  'at-risk': [TriangleAlert, 'warn'],
  'wrong-version': [TriangleAlert, 'warn'],
  'off-path': [TriangleAlert, 'warn'],
  unknown: [CircleHelp, 'quiet'],
  unsupported: [Ban, 'quiet'],
  disabled: [Ban, 'quiet'],
  shadowed: [Ban, 'quiet'],
  cancelled: [Ban, 'quiet'],
  muted: [BellOff, 'quiet'],
  queued: [CircleDashed, 'quiet'],
  running: [LoaderCircle, 'quiet spinning'],
  checking: [LoaderCircle, 'quiet spinning'],
};

export function Mark({ of, tone }: { of: Condition; tone?: 'quiet' | 'warn' | 'bad' }): ReactNode {
  const [Icon, usual] = MARKS[of];
  return <Icon size={16} className={`mark ${tone ?? usual}`} />;
}
