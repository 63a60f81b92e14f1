import type { ReactNode } from 'react';
import type { ChangeOffer } from '../../shared/views.ts';
import { Prose } from './prose.tsx';

const TONES: Record<string, string> = { '+': 'good', '-': 'bad' };

export function Diffs({ files }: Pick<ChangeOffer, 'files'>): ReactNode {
  return files.map(({ path, diff, purpose }) => (
    <details key={path} open={purpose === 'settings' || files.length === 1}>
      <summary>
        <Prose text={path} />
      </summary>
      <pre className="command">
        {diff.split('\n').map((line, index) => (
          <span key={index} className={TONES[line.charAt(0)]}>{`${line}\n`}</span>
        ))}
      </pre>
    </details>
  ));
}
