import { loadSpeaker, type Language } from '../core/messages/languages.ts';
import { allOf, msg, type Message, type MessageId, type ParamsOf } from '../core/messages/message.ts';
import { english, type Say } from '../core/messages/speaker.ts';
import type { LossView, Pulse } from './views.ts';

/** One language, as the window, the tray and the notifications speak it. */
export interface Words {
  <Id extends MessageId>(id: Id, ...params: ParamsOf<Id>): string;
  say: Say;
}

export const ENGLISH = wordsOf(english);

const loaded: Partial<Record<Language, Promise<Words>>> = {};

export function loadWords(language: Language): Promise<Words> {
  return (loaded[language] ??= loadSpeaker(language).then(wordsOf));
}

function wordsOf(say: Say): Words {
  const words = <Id extends MessageId>(id: Id, ...params: ParamsOf<Id>): string => say(msg(id, ...params));
  return Object.assign(words, { say });
}

/** The one line that the tray and the window both lead with. */
export function headline(pulse: Pulse | undefined): Message {
  if (pulse?.failure) return msg('window.failed');
  return pulse?.heading ?? msg('window.checking');
}

export function lossTitle({ tool, state, agentNames, observed }: LossView): Message {
  if (observed) return msg('failures.failedOn', { tool });
  const what = msg(`window.lost.${state === 'ok' || state === 'unknown' ? 'missing' : state}`, { tool });
  return agentNames ? msg('window.lostFor', { what, agents: allOf(agentNames) }) : what;
}

/** Writes the home folder as `~` wherever a path in the text starts with it. */
export function withTilde(text: string, home: string | undefined): string {
  if (!home || home.length < 2) return text;
  const pattern = home.replace(/[^\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  return text.replace(new RegExp(`(?<![\\w./-])${pattern}(?![\\w-]|\\.\\w)`, 'gu'), '~');
}
