import type { Bridge, Channels, InputOf, OutputOf } from '../../shared/ipc.ts';
import { valueOf } from '../../shared/outcome.ts';

declare global {
  interface Window {
    skillbar: Bridge;
  }
}

/** Asks the main process. A failure is thrown as a SkillbarError. */
export async function request<Name extends keyof Channels>(
  channel: Name,
  input: InputOf<Channels[Name]>,
): Promise<OutputOf<Channels[Name]>> {
  return valueOf(await window.skillbar.request(channel, input));
}
