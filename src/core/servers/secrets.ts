// Not the witness's, which would record a word that is a token for a scan that runs meanwhile.
import { existsSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { isSdkDefault } from '../agents/model/entry.ts';
import type { Env } from '../host/host.ts';
import { isLocationVariable } from '../host/variables.ts';
import { plainText } from '../text/plain-text.ts';

const GAP = '…';
// A shorter text would be found all over a server's output.
const MIN_OWN = 4;
const MIN_INHERITED = 8;

const SECRET_WORD = /(?:key|token|secret|pass(?:word|phrase|wd)?|pwd|credentials?|cookie|auth\w*):?$/i;
const FLAG = /^(?:--[a-z][a-z\d-]*|-[a-zA-Z]|-[a-z]{2})$/;
const PLAIN = /^(?:[a-z][a-z_-]{0,19}|[A-Z]+(?:_[A-Z]+)+|\d{1,5}|[|&;<>.]{1,2}|[A-Za-z-]+:)$/;
const FILE =
  /^(?:\.{0,2}\/|~\/|[A-Za-z]:\\)[\w./\\ @~-]*\.\w{1,4}$|^[\w./-]+\.(?:py|sh|[cm]?[jt]s|json|jar)$/;
const PACKAGE = /^(?:@?[a-z][\w.-]*\/)*[a-z][a-z\d._-]*(?:(?:@|==|:)(?:latest|[\^~v]?\d[\d.]*))?$/;
const FETCHER = /^(?:npx|bunx|uvx|pipx|pnpm|docker|podman|python[\d.]*)(?:\.\w+)?$/;
const ADDRESS = /^([a-z][\w+.-]*:\/\/)(?:(.*)@)?([^/?#@]*)([^?#]*)(.*)$/i;

export interface ShownCommand {
  argv: string[];
  /** The pieces that were left out. */
  hidden: string[];
}

/**
 * A server's command as it may be shown. Any argument may be a token, so only what is plainly none is kept: flags,
 * plain words, files, the package that is fetched, and an address's host.
 */
export function shownCommand([program = '', ...args]: readonly string[]): ShownCommand {
  const hidden: string[] = [];
  const hide = (piece: string): string => (hidden.push(piece), GAP);
  let wantsPackage = FETCHER.test(basename(program));

  const shownValue = (word: string): string => {
    const [, scheme, login, host = '', path = '', query = ''] = ADDRESS.exec(word) ?? [];
    if (scheme) {
      hidden.push(...(login?.split(':') ?? []), ...query.split(/[?&#]\w*=?/));
      const steps = path.replace(/[^/]+/g, (step) => (/^[a-z][a-z.-]{0,19}$/.test(step) ? step : hide(step)));
      return `${scheme}${login ? `${hide(login)}@` : ''}${host}${steps}${query && `?${GAP}`}`;
    }
    return word === '' || PLAIN.test(word) || FILE.test(word) || (/[\\/]/.test(word) && existsSync(word))
      ? word
      : hide(word);
  };
  const shownWord = (word: string, before = ''): string => {
    if (FLAG.test(word)) return word;
    if (announcesSecret(before) && !/^Bearer$|^Basic$/.test(word) && !word.includes(' ')) return hide(word);
    if (word.includes(' ') && !existsSync(word))
      return word
        .split(' ')
        .map((each, at, all) => shownWord(each, all[at - 1] ?? before))
        .join(' ');
    const [, key, value = ''] = /^(-{0,2}[A-Za-z_][\w-]*)=([^=][^]*)$/.exec(word) ?? [];
    if (key) {
      const shown = shownValue(value);
      return `${key}=${key.startsWith('-') && !SECRET_WORD.test(key) ? shown : hide(value)}`;
    }
    if (
      wantsPackage &&
      PACKAGE.test(word) &&
      !/^(?:run|dlx)$/.test(word) &&
      !/^--(?!from$|package$|yes$|rm$|init$)/.test(before)
    ) {
      wantsPackage = false;
      return word;
    }
    return shownValue(word);
  };
  return { argv: [program, ...args.map((word, at) => shownWord(word, args[at - 1]))], hidden };
}

/** `--token`, `-p`, `Authorization:` or `Bearer`, and not the `GITHUB_TOKEN` of `docker -e GITHUB_TOKEN`. */
function announcesSecret(word: string): boolean {
  return /^(?:-[paku]|bearer|basic)$/i.test(word) || (SECRET_WORD.test(word) && !/^[A-Z_]+$/.test(word));
}

/** Takes the secrets out of what a server printed: those of its command, of its own `env`, and of all its variables. */
export function withoutSecrets(output: string, argv: readonly string[], own: Env, all: Env): string {
  const valuesOf = (env: Env, least: number): string[] =>
    Object.entries(env)
      .filter(
        ([name, value]) =>
          !isLocationVariable(name) && !isSdkDefault(name) && !(isAbsolute(value) && existsSync(value)),
      )
      .flatMap(([, value]) => [value, ...value.split('\n'), ...shownCommand(['', value]).hidden])
      .filter((value) => value.length >= least && !/^(?:true|false)$/i.test(value));
  const secrets = [
    ...shownCommand(argv).hidden.filter((piece) => piece.length >= MIN_OWN),
    ...valuesOf(own, MIN_OWN),
    ...valuesOf(all, MIN_INHERITED),
  ].flatMap((secret) => [
    secret,
    encodeURIComponent(Buffer.from(secret).toString()),
    JSON.stringify(secret).slice(1, -1),
  ]);
  let text = plainText(output);
  for (const secret of [...new Set(secrets)].sort((a, b) => b.length - a.length))
    text = text.replaceAll(secret, GAP);
  // It may also print one that it read from a file of its own.
  return text
    .replace(/(:\/\/)[^\s/@]+(?=@)/g, `$1${GAP}`)
    .replace(
      /(\b(?:Bearer|Basic) +|(?:key|token|secret|password)["']? *[=:] *["']?)[\w+/=.~-]{8,}/gi,
      `$1${GAP}`,
    );
}
