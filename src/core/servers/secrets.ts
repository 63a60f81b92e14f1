// Not the witness's, which would record a word that is a token for a scan that runs meanwhile.
import { existsSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { unescape } from 'node:querystring';
import { isSdkDefault } from '../agents/model/entry.ts';
import type { Env } from '../host/host.ts';
import { isLocationVariable } from '../host/variables.ts';
import { plainText } from '../text/plain-text.ts';

const GAP = '…';
// A shorter text would be found all over a server's output.
const MIN_INSIDE_WORD = 4;
const MIN_INHERITED = 8;

const SECRET_WORD = /(?:key|token|secret|pass(?:word|phrase|wd)?|pwd|credentials?|cookie|auth\w*):?$/i;
const FLAG = /^(?:--[a-z][a-z\d-]*|-[a-zA-Z]|-[a-z]{2})$/;
// Any other word may be a password.
const PLAIN = /^(?:run|exec|dlx|serve|server|start|stdio|mcp|sse|http|[|&;<>.]{1,2}|[A-Z][A-Za-z-]+:)$/;
const FILE =
  /^(?:\.{0,2}\/|~\/|[A-Za-z]:\\)[\w./\\ @~-]*\.\w{1,4}$|^[\w./-]+\.(?:py|sh|[cm]?[jt]s|json|jar)$/;
const PACKAGE = /^(?:@?[a-z][\w.-]*\/)*[a-z][a-z\d._-]*(?:(?:@|==|:)(?:latest|[\^~v]?\d[\d.]*))?$/;
const FETCHER = /^(?:npx|bunx|uvx|pipx|pnpm|docker|podman)(?:\.\w+)?$/;
// What a fetcher's package may follow, and the options whose values come before it.
const BEFORE_PACKAGE = /^(?:-[yqit]|-it|--(?:yes|quiet|rm|init)|[^-].*|)$/;
const FETCHER_OPTION = /^(?:-[evp]|--(?:env|env-file|volume|mount|name|network|from|with|python|package))$/;
const ADDRESS = /^([a-z][\w+.-]*:\/\/)(?:(.*)@)?([^/?#@]*)([^?#]*)(.*)$/i;

export interface ShownCommand {
  argv: string[];
  /** The pieces that were left out. */
  hidden: string[];
}

/**
 * A server's command as it may be shown. Any argument may be a password, so only what is plainly none is kept: flags,
 * files, the package that is fetched, the programs of a shell line, and an address's host.
 */
export function shownCommand([program = '', ...args]: readonly string[]): ShownCommand {
  const hidden: string[] = [];
  const hide = (piece: string): string => (hidden.push(piece), GAP);
  let wantsPackage = FETCHER.test(basename(program));

  const shownValue = (word: string): string => {
    const [, scheme, login, host = '', path = '', query = ''] = ADDRESS.exec(word) ?? [];
    if (scheme) {
      hidden.push(...query.split(/[?&#](?:\w*=)?/));
      const isPublic = (step: string): boolean => PLAIN.test(step) || scheme.startsWith('git+');
      const steps = path.replace(/[^/]+/g, (step) => (isPublic(step) ? step : hide(step)));
      return `${scheme}${login ? `${hide(login)}@` : ''}${host}${steps}${query && `?${GAP}`}`;
    }
    return word === '' || PLAIN.test(word) || FILE.test(word) || (/[\\/]/.test(word) && existsSync(word))
      ? word
      : hide(word);
  };
  const isName = (word: string, before: string): boolean => {
    if (wantsPackage && !FETCHER_OPTION.test(before) && !/^(?:run|exec|dlx)$/.test(word)) {
      wantsPackage = false;
      return BEFORE_PACKAGE.test(before) && PACKAGE.test(word);
    }
    if (wantsPackage && /^(?:-e|--env)$/.test(before)) return /^[A-Z]+(?:_[A-Z\d]+)+$/.test(word);
    const takesName = wantsPackage
      ? /^--(?:from|with|package)$/.test(before)
      : before === '-m' && basename(program).startsWith('python');
    return takesName && PACKAGE.test(word);
  };
  const shownLine = (line: string, before: string): string =>
    line
      .split(' ')
      .map((word, at, all) => {
        const isProgram =
          /^-[a-z]*c$/.test(before) && (at === 0 || /^(?:[|&;]+|exec)$/.test(all[at - 1] ?? ''));
        return isProgram && /^[\w.-]+$/.test(word) ? word : shownWord(word, all[at - 1] ?? before);
      })
      .join(' ');
  const shownWord = (word: string, before = ''): string => {
    if (FLAG.test(word)) return word;
    if (word.includes(' ') && !existsSync(word)) return shownLine(word, before);
    if (announcesSecret(before) && !/^Bearer$|^Basic$/.test(word)) return hide(word);
    const [, key, value = ''] = /^(-{0,2}[A-Za-z_][\w-]*)=([^=][^]*)$/.exec(word) ?? [];
    if (key)
      return `${key}=${key.startsWith('-') && !SECRET_WORD.test(key) ? shownValue(value) : hide(value)}`;
    return isName(word, before) ? word : shownValue(word);
  };
  return { argv: [program, ...args.map((word, at) => shownWord(word, args[at - 1]))], hidden };
}

/** `--token`, `-p`, `Authorization:` or `Bearer`, and not the `GITHUB_TOKEN` of `docker -e GITHUB_TOKEN`. */
function announcesSecret(word: string): boolean {
  return /^(?:-[paku]|bearer|basic)$/i.test(word) || (SECRET_WORD.test(word) && !/^[A-Z_]+$/.test(word));
}

/** Takes the secrets out of what a server printed: those of its command, of its own `env`, and of all its variables. */
export function withoutSecrets(output: string, argv: readonly string[], own: Env, all: Env): string {
  const valuesOf = (env: Env): string[] =>
    Object.entries(env)
      .filter(
        ([name, value]) =>
          !isLocationVariable(name) && !isSdkDefault(name) && !(isAbsolute(value) && existsSync(value)),
      )
      .flatMap(([, value]) => [value, ...value.split('\n'), ...shownCommand(['', value]).hidden]);
  const secrets = [
    // It may print one part of `me:word`, `-pword` or a piece of JSON.
    ...[...shownCommand(argv).hidden, ...valuesOf(own)]
      .flatMap((value) => [
        value,
        unescape(value),
        ...value.split(/^-\w|[\s:;,=&"'{}[\]]/).map((part) => unescape(part)),
      ])
      .filter((value) => value.length > 1),
    ...valuesOf(all).filter((value) => value.length >= MIN_INHERITED),
  ]
    .filter((value) => !/^(?:true|false)$/i.test(value))
    .flatMap((secret) => [
      secret,
      encodeURIComponent(Buffer.from(secret).toString()),
      JSON.stringify(secret).slice(1, -1),
    ]);
  let text = plainText(output);
  for (const secret of [...new Set(secrets)].sort((a, b) => b.length - a.length))
    text =
      secret.length >= MIN_INSIDE_WORD
        ? text.replaceAll(secret, GAP)
        : text.replace(new RegExp(`(?<!\\w)${secret.replace(/\W/g, '\\$&')}(?!\\w)`, 'g'), GAP);
  // It may also print one that it read from a file of its own.
  return text
    .replace(/(:\/\/)[^\s/@]+(?=@)/g, `$1${GAP}`)
    .replace(
      /(\b(?:Bearer|Basic) +|(?:key|token|secret|password)["']? *[=:] *["']?)[\w+/=.~-]{8,}/gi,
      `$1${GAP}`,
    );
}
