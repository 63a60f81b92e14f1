import type { Evidence } from '../../skills/need.ts';
import type { Role } from '../notes/notes.ts';

/** What a part of the instructions is for. `platform` holds for one system only, `aside` for some users only. */
export type Stance = 'usage' | 'requirements' | 'setup' | 'platform' | 'aside';

export const ROLE_OF_STANCE: Record<Stance, Role> = {
  usage: 'shown',
  requirements: 'setup',
  setup: 'setup',
  platform: 'mention',
  aside: 'mention',
};

/** One line outside the code blocks. */
export interface Prose {
  at: Evidence;
  stance: Stance;
  /** The first row of the table that the line is in. */
  tableHead?: string;
}

const ASIDE =
  /\b(?:optional(?:ly)?|alternative(?:ly|s)?|fall-?backs?|troubleshoot\w*|debugging|faq|contribut\w+|for developers|uninstall\w*|related|see also|further reading|changelog|roadmap|future|advanced|from source|(?:option|method|approach) (?:[a-e]|\d)\b|ci\/cd|github actions|common (?:issues|errors|problems|mistakes)|known issues|anti-?patterns?|(?:running|unit) tests|publishing|legacy|deprecated|if available)|^\W*(?:or|development|testing|tests|bad|wrong|don't)\b|可选|故障|常见问题/i;
const PLATFORM =
  /^\W*(?:(?:on|for) +)?(?:mac ?os|mac|os ?x|linux|ubuntu|debian|fedora|arch|windows|wsl|powershell)\b|\((?:mac ?os|linux|windows)[^)]*\)/i;
const REQUIREMENTS =
  /^\W*(?:\d+\W+)?(?:[\w&/]+ +){0,2}(?:pre-?req\w*|dependencies)\W*$|^\W*(?:\d+\W+)?(?:(?:system|software|runtime|environment|tool|setup|technical) +)?(?:requirements?|requires|pre-?req\w*|dependencies|what you(?:'ll)? need|before you (?:start|begin))(?:\W*$| (?:and|&|\())|^\W*required(?: (?:tools|software|packages|env\w*(?: var\w*)?|binaries|setup|credentials))?\W*$|依赖|前置|环境要求|前提|必要条件|requisitos|voraussetzungen|prérequis/i;
const SETUP =
  /\b(?:install\w*|set ?-?up|configur\w+|config|authenticat\w+|auth|credentials|environment|env|api keys?|first (?:run|time)|getting started)\b|安装|配置/i;
const OUTPUT =
  /\b(?:output|response|returns|prints|result|you(?:'ll| will| should) see)s?\b[^.,]{0,20}:\W*$/i;
const OUTPUT_LABEL =
  /^\W*(?:(?:example|sample|expected|typical|the) )?(?:output|response|result)s?(?: (?:example|looks like(?: this)?|is))?\W*$/i;

/** Of a heading or a label, inside a section whose stance is `outer`. */
export function stanceOf(title: string, outer: Stance): Stance {
  if (outer === 'aside' || ASIDE.test(title)) return 'aside';
  if (outer === 'platform' || PLATFORM.test(title)) return 'platform';
  if (REQUIREMENTS.test(title)) return 'requirements';
  return outer === 'usage' && SETUP.test(title) ? 'setup' : outer;
}

/** Of a sentence or a comment that leads into some commands. It can weaken them, and no more. */
export function stanceAfter(leadIn: string, outer: Stance): Stance {
  if (outer === 'aside' || ASIDE.test(leadIn)) return 'aside';
  if (/^\W*if (?!(?:\S+ ){0,3}(?:not|missing|needed))/i.test(leadIn)) return 'aside';
  return PLATFORM.test(leadIn) ? 'platform' : outer;
}

/** "Parse the response:" may lead into commands, so a block that is marked as shell takes a plainer label. */
export function announcesOutput(leadIn: string, isMarkedAsShell: boolean): boolean {
  return (isMarkedAsShell ? OUTPUT_LABEL : OUTPUT).test(leadIn);
}
