import { en } from './en.ts';
import type { Catalogue } from './message.ts';
import { speakerOf, type Say } from './speaker.ts';

export const LANGUAGES = {
  en: async () => en,
  'zh-CN': async () => (await import('./zh-CN.ts')).zhCN,
  ja: async () => (await import('./ja.ts')).ja,
} satisfies Record<string, () => Promise<Catalogue>>;

export type Language = keyof typeof LANGUAGES;

export const LANGUAGE_IDS = Object.keys(LANGUAGES) as [Language, ...Language[]];

export async function loadSpeaker(language: Language): Promise<Say> {
  return speakerOf(await LANGUAGES[language]());
}

/** The setting, or the first of the system's languages that Skillbar speaks. */
export function chooseLanguage(setting: Language | 'system', preferred: readonly string[]): Language {
  if (setting !== 'system') return setting;
  const baseOf = (tag: string): string | undefined => tag.toLowerCase().split(/[-_.]/)[0];
  return preferred.flatMap((tag) => LANGUAGE_IDS.filter((id) => baseOf(id) === baseOf(tag)))[0] ?? 'en';
}
