import type { Language } from '../notes/notes.ts';
import { javascript } from './javascript.ts';
import { python } from './python.ts';
import { shell } from './shell.ts';

const ALL: Language[] = [
  shell,
  python,
  javascript,
  // Of these only the interpreter is known.
  { interpreters: ['ruby'], extensions: ['.rb'] },
  { interpreters: ['perl'], extensions: ['.pl'] },
  { interpreters: ['php'], extensions: ['.php'] },
  { interpreters: ['Rscript'], extensions: ['.R'] },
  { interpreters: ['swift'], extensions: ['.swift'] },
  { interpreters: ['osascript'], extensions: ['.applescript', '.scpt'] },
  { interpreters: ['pwsh'], extensions: ['.ps1'] },
];

/** By interpreter and by extension. */
export const LANGUAGES: ReadonlyMap<string, Language> = new Map(
  ALL.flatMap((language) => [...language.interpreters, ...language.extensions].map((key) => [key, language])),
);
