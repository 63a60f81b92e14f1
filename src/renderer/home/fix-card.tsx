import type { ReactNode } from 'react';
import { lossTitle, someOf } from '../../shared/words.ts';
import type { Fix } from '../../shared/views.ts';
import { namesOf, type Inventory } from '../state/inventory.ts';
import { useAgo } from '../parts/ago.ts';
import { FixAction } from '../parts/fix-action.tsx';
import { Mark } from '../parts/mark.tsx';
import { Row, stateText } from '../parts/rows.tsx';
import { useWords } from '../state/store.ts';

export function FixCard({ fix, inventory }: { fix: Fix; inventory: Inventory }): ReactNode {
  const t = useWords();
  const [need = ''] = fix.needs;
  const tool = inventory.toolByNeed.get(need);
  const loss = inventory.losses.find((each) => !each.restored && fix.needs.includes(each.need));
  const ago = useAgo(loss?.at);
  const names = (ids: string[]): string => t.say(someOf(namesOf(inventory, ids)));
  return (
    <div className="fix">
      <Row
        mark={<Mark of={tool?.state ?? 'missing'} />}
        title={loss ? t.say(lossTitle(loss)) : fix.tool}
        detail={
          fix.unblocks.length > 0
            ? t('window.unblocks', { names: names(fix.unblocks) })
            : t('window.neededBy', { names: names(fix.skills) })
        }
        aside={loss ? ago : tool ? stateText(t, tool) : ''}
        opens={{ page: 'tool', id: need }}
      />
      <FixAction fix={fix} />
    </div>
  );
}
