import { needKey, type Need } from '../skills/need.ts';
import type { SkillSettings } from '../store/config.ts';

/** Inferred needs without those that the user dismissed, and with the confirmed ones as good as declared. */
export function withDecisions(needs: Need[], { confirmed, dismissed }: SkillSettings): Need[] {
  if (!confirmed && !dismissed) return needs;
  // A decision on python3 holds for Python under any name.
  const isIn = (keys: string[] | undefined, need: Need): boolean =>
    [needKey(need), needKey(need).replace(/^command:python[\d.]*$/, 'command:python3')].some((key) =>
      keys?.includes(key),
    );
  return needs
    .filter((need) => !isIn(dismissed, need))
    .map((need) => (isIn(confirmed, need) ? { ...need, origin: 'declared', required: true } : need));
}
