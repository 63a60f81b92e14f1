import type { Evidence } from '../../skills/need.ts';
import type { Role } from '../notes/notes.ts';

/**
 * What a part of the instructions is for. `about` describes the skill, `example` tells of one case, `platform` holds for one system only, and
 * `aside` is for some users only or is text that the agent writes or quotes.
 */
export type Stance = 'usage' | 'about' | 'example' | 'requirements' | 'setup' | 'platform' | 'aside';

export const ROLE_OF_STANCE: Record<Stance, Role> = {
  usage: 'shown',
  about: 'shown',
  example: 'illustrated',
  requirements: 'setup',
  setup: 'setup',
  platform: 'mention',
  aside: 'mention',
};

/** One line outside the code blocks. */
export interface Prose {
  at: Evidence;
  stance: Stance;
  /** The lines of its paragraph before it. */
  above?: string;
  /** The first row of the table that the line is in. */
  tableHead?: string;
}

const ASIDE =
  /\b(?:optional(?:ly)?|alternative(?:ly|s)?|fall-?backs?|troubleshoot\w*|debugging|faq|contribut\w+|for developers|maintain(?:er|ing this)\w*|uninstall\w*|related|see also|further reading|changelog|roadmap|future|advanced|from source|(?:option|method|approach) (?:[a-e]|\d)\b|ci\/cd|headless\/ci|github actions|common (?:issues|errors|problems|mistakes)|known issues|anti-?patterns?|(?:running|unit) tests|publishing|legacy|deprecated|if available)|\btemplate:\W*$|\bworks with any\b|\bwith either\b|\(only (?:if|when)\b|^\W*(?:or|development|testing|tests|bad|wrong|don't|when (?:not|an?)|if (?!(?:\S+ ){0,3}(?:not|missing|needed)))\b|❌|可选|故障|常见问题/i;
const PLATFORM =
  /^\W*(?:(?:on|for) +)?(?:mac ?os|mac|os ?x|linux|ubuntu|debian|fedora|arch|windows|wsl|powershell)\b|\((?:mac ?os|linux|windows)[^)]*\)/i;
// One of several kinds of project, of which a run meets one.
export const ECOSYSTEM =
  /^\W*(?:for +)?(?:python|go|golang|rust|java|kotlin|ruby|php|node(?:\.?js)?|javascript|typescript|solidity|swift|c\+\+|c#|\.net)(?: *\/ *[\w.+#]+)*(?: (?:projects?|repo\w*|codebases?|stacks?)\W*$|\W*:\W*$|(?<=^# .*)$)/i;
const ONE_CASE =
  /^\W*(?:\d+\W+)?(?:(?:an? |for )?(?:worked |real(?:-world)? |concrete )?example\b(?! (?:usage|commands?|calls?|requests?|invocations?))|case stud|scenario\b|real-world)|\bexample (?:session|conversation|dialog\w*|interaction)/i;
const ABOUT = /^\W*(?:when to (?:use|activate|apply)|notes?\W*$)/i;
const DIALOGUE = /^\W*(?:user|human|assistant|claude|agent|you|ai)\W{0,2}:[*\s]+\S/im;
// "Set the `setup` field to:", "Add this to `ci.yml`:".
const TO_WRITE =
  /^(?!.*\b(?:run|running|execute|with|using|via|by)\b).*\b(?:set|add|put|write|append|paste|insert|include|update|create)\b.*(?:\b(?:field|property|Dockerfile|Makefile|crontab|README)\b|\.(?:json|ya?ml|toml|md)\b|`[\w./-]*(?:pre-commit|pre-push)`)[^.]{0,20}:\W*$/i;
const IF_THERE = /^\W*(?:when|where|once|with)\b[^,]*\b(?:is|are) (?:available|present|connected|enabled)\b/i;
const REQUIREMENTS =
  /^\W*(?:\d+\W+)?(?:[\w&/]+ +){0,2}(?:pre-?req\w*|dependencies)\W*$|^\W*(?:\d+\W+)?(?:(?:system|software|runtime|environment|tool|setup|technical) +)?(?:requirements?|requires|pre-?req\w*|dependencies|what you(?:'ll)? need|before you (?:start|begin))(?:\W*$| (?:and|&|\())|^\W*required(?: (?:tools|software|packages|env\w*(?: var\w*)?|binaries|setup|credentials))?\W*$|依赖|前置|环境要求|前提|必要条件|requisitos|voraussetzungen|prérequis/i;
const SETUP =
  /\b(?:install\w*|set ?-?up|configur\w+|config|authenticat\w+|auth|credentials|environment|env|api keys?|first (?:run|time)|getting started)\b|安装|配置/i;
const SENTENCE_END = /^[^]*(?<!e\.g|i\.e|^\s*\d+)[.!?]\** +(?=[A-Z*]|$)/;
const OUTPUT =
  /\b(?:output|response|returns|prints|result|you(?:'ll| will| should) see)s?\b[^.,]{0,20}:\W*$/i;
const OUTPUT_LABEL =
  /^\W*(?:(?:example|sample|expected|typical|the) )?(?:output|response|result)s?(?: (?:example|looks like(?: this)?|is))?\W*$/i;

/** The words of a sentence up to an offset in one of its lines. */
export function sentenceBefore({ at, above }: Prose, offset: number): string {
  const before = (above ? `${above} ` : '') + at.text.slice(0, offset);
  return before.includes('. ') ? before.replace(SENTENCE_END, '') : before;
}

/** Of a heading or a label, inside a section whose stance is `outer`. */
export function stanceOf(title: string, outer: Stance): Stance {
  if (outer === 'aside' || ASIDE.test(title) || ECOSYSTEM.test(title)) return 'aside';
  if (outer === 'platform' || PLATFORM.test(title)) return 'platform';
  if (outer === 'example' || (outer === 'usage' && ONE_CASE.test(title))) return 'example';
  if (REQUIREMENTS.test(title)) return 'requirements';
  if (outer === 'usage' && ABOUT.test(title)) return 'about';
  return outer === 'usage' && SETUP.test(title) ? 'setup' : outer;
}

/** Of a sentence or a comment that leads into some commands. It can weaken them, and no more. */
export function stanceAfter(leadIn: string, outer: Stance): Stance {
  if (outer === 'aside' || [ASIDE, ECOSYSTEM, TO_WRITE].some((pattern) => pattern.test(leadIn)))
    return 'aside';
  if (isCondition(leadIn)) return 'aside';
  if (PLATFORM.test(leadIn)) return 'platform';
  return outer === 'usage' && ONE_CASE.test(leadIn) ? 'example' : outer;
}

/** Whether a paragraph's last sentence holds for some runs only. "If it is not installed" is a step of the set-up. */
export function isCondition(paragraph: string): boolean {
  const sentence = paragraph.split(/(?<!e\.g|i\.e)[.!?]\** (?=[A-Z*])/).at(-1) ?? '';
  return [paragraph, sentence].some(
    (text) =>
      /^[\W\d]*(?:only )?if (?!(?:\S+ ){0,3}(?:not|missing|needed))/i.test(text) || IF_THERE.test(text),
  );
}

/** A made-up exchange shows how to behave, with whatever tools its story has. */
export function isDialogue(text: string): boolean {
  return DIALOGUE.test(text);
}

/** "Parse the response:" may lead into commands, so a block that is marked as shell takes a plainer label. */
export function announcesOutput(leadIn: string, isMarkedAsShell: boolean): boolean {
  return (isMarkedAsShell ? OUTPUT_LABEL : OUTPUT).test(leadIn);
}
