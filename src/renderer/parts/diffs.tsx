import type { ReactNode } from 'react';
import type { ChangeOffer } from '../../shared/views.ts';
import { withTilde } from '../../shared/words.ts';
import { useStore } from '../state/store.ts';
import { Prose } from './prose.tsx';

const TONES: Record<string, string> = { '+': 'good', '-': 'bad' };

export function Diffs({ files }: Pick<ChangeOffer, 'files'>): ReactNode {
  const home = useStore((state) => state.frame?.home);
  return files.map(({ path, diff, purpose }) => (
    <details key={path} open={purpose === 'settings' || files.length === 1}>
      <summary>
        <Prose text={path} />
      </summary>
      <pre className="command">
        {withTilde(diff, home)
          .split('\n')
          .map((line, index) => (
            <span key={index} className={TONES[line.charAt(0)]}>{`${line}\n`}</span>
          ))}
      </pre>
    </details>
  ));
}
