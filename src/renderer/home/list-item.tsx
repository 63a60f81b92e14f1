import { Bell, BellOff, ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { isBroken } from '../../core/health/report.ts';
import type { SkillRow } from '../../shared/views.ts';
import { IconButton } from '../parts/buttons.tsx';
import { FixButton } from '../parts/fix-button.tsx';
import { SkillLine, ToolLine } from '../parts/rows.tsx';
import { dropNeed, mute } from '../state/actions.ts';
import { targetOf } from '../state/fixes.ts';
import { agentName, nameOfNeed, type Inventory } from '../state/inventory.ts';
import type { ListItem } from '../state/listing.ts';
import { act, go, toggleGroup, toggleSelected, useStore, useWords } from '../state/store.ts';

/** A row's main button is its last, and never mutes: the keys that fix one row must not silence the next. */
export function Item({ item, inventory }: { item: ListItem; inventory: Inventory }): ReactNode {
  const t = useWords();
  const isSelected = useStore((state) => state.selected.has(item.key));
  const isPlanned = useStore(({ pulse }) => pulse?.checkedAt !== undefined);
  if (item.kind === 'group') return <GroupLine item={item} inventory={inventory} />;

  const [name, need] = item.kind === 'tool' ? [item.tool.name, item.tool.need] : [item.skill.name];
  const broken = item.skills.filter((skill) => isBroken(skill) && (!need || skill.lacks.includes(need)));
  const lacking = need ? [need] : broken.flatMap(({ lacks }) => lacks);
  const [only, second] = lacking.filter((each) => broken.every(({ inferred }) => inferred?.includes(each)));
  const isGuess = only && !second && broken.length > 0;
  const mutable = (need ? broken : item.skills).filter(
    (skill) => !skill.example && (skill.muted || isBroken(skill)),
  );
  return (
    <div className="line">
      <input
        type="checkbox"
        className="select"
        aria-label={t('window.select', { what: name })}
        checked={isSelected}
        onChange={() => toggleSelected(item.key)}
      />
      {item.kind === 'tool' ? (
        <ToolLine tool={item.tool} skills={item.skills} />
      ) : (
        <SkillLine skill={item.skill} inventory={inventory} />
      )}
      {isGuess && (
        <button
          type="button"
          className="link on-demand"
          aria-label={`${t('window.notNeeded')} ${nameOfNeed(only)}`}
          onClick={() => act(() => dropNeed(broken, only))}
        >
          {t('window.notNeeded')}
          {lacking.length > 1 && ` (${nameOfNeed(only)})`}
        </button>
      )}
      {mutable.length > 0 && <MuteButton skills={mutable} name={name} />}
      {broken.length > 0 && isPlanned && (
        <FixButton target={targetOf(broken, need)} name={name} tip>
          <button
            type="button"
            className="plain"
            aria-label={`${t('window.details')} ${name}`}
            onClick={() => go({ page: item.kind, id: item.key })}
          >
            {t('window.details')}
          </button>
        </FixButton>
      )}
    </div>
  );
}

function GroupLine({
  item: { group, isOpen, skills },
  inventory,
}: {
  item: ListItem & { kind: 'group' };
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const count = skills.length;
  const agent = group === 'unchecked' || group === 'unused' || group === 'examples' ? undefined : group;
  const title = agent
    ? t('window.notSetUp', { count, agent: agentName(inventory, agent) })
    : group === 'examples'
      ? t('window.ownExamples')
      : t(group === 'unused' ? 'window.unused' : 'window.unchecked', { count });
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div className="line">
      <button type="button" className="row" aria-expanded={isOpen} onClick={() => toggleGroup(group)}>
        <Chevron size={16} className="quiet" />
        <span className="grow group-title">{title}</span>
      </button>
      {agent && (
        <button
          type="button"
          className="plain"
          onClick={() => go({ page: 'choose', agent, ids: targetOf(skills).skills })}
        >
          {t('window.choose')}…
        </button>
      )}
    </div>
  );
}

function MuteButton({ skills, name }: { skills: SkillRow[]; name: string }): ReactNode {
  const t = useWords();
  const isMuted = skills.every(({ muted }) => muted);
  return (
    <IconButton
      icon={isMuted ? Bell : BellOff}
      label={`${t(isMuted ? 'window.unmute' : 'window.mute')} ${name}`}
      onClick={() => act(() => mute(skills, !isMuted))}
    />
  );
}
