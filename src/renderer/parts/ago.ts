import { useEffect, useState } from 'react';
import { useStore, useWords } from '../state/store.ts';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** "2 minutes ago", kept current while the window shows. */
export function useAgo(time: string | undefined): string {
  const t = useWords();
  const language = useStore((state) => state.frame?.language ?? 'en');
  const visible = useStore((state) => state.frame?.visible);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!visible || !time) return undefined;
    const tick = (): void => setNow(Date.now());
    const [soon, often] = [setTimeout(tick), setInterval(tick, 30_000)];
    return () => [soon, often].forEach(clearTimeout);
  }, [visible, time]);

  const age = now - Date.parse(time ?? '');
  const [unit, length] = UNITS.find(([, milliseconds]) => age >= milliseconds) ?? [];
  return unit && length
    ? new Intl.RelativeTimeFormat(language).format(-Math.floor(age / length), unit)
    : t('window.justNow');
}
