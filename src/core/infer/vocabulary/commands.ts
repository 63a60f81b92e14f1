import type { Catalog } from '../../catalog/catalog.ts';
import { pairs, words } from './words.ts';

/** Builtins, POSIX, coreutils, and what comes with every system. Never a need. */
export const STANDARD_COMMANDS = words(`
  . : [ [[ alias bg bind break builtin caller cd command compgen complete continue declare dirs disown do done echo
  elif else enable esac eval exec exit export false fc fg fi for function getopts hash help history if in jobs kill
  let local logout mapfile popd printf pushd pwd read readarray readonly return select set shift shopt source test
  then time times trap true type typeset ulimit umask unalias unset until wait while
  autoload bindkey compdef compinit emulate setopt unsetopt whence zmodload zparseopts zstyle
  ar arch at awk b2sum base32 base64 basename bash cal cat chgrp chmod chown chroot cksum clear cmp column comm cp
  crontab csplit cut dash date dd df diff dir dirname du ed egrep env expand expr factor fgrep file find fmt fold
  getconf getent getopt grep groups gunzip gzip head hexdump hostname iconv id install join killall less link ln
  locale logger logname ls man md5 md5sum mkdir mkfifo mktemp more mount mv nano nice nl nohup nproc numfmt od paste
  patch pgrep pkill pr printenv ps readlink realpath rev rm rmdir sed seq setsid sh sha1sum sha256sum sha512sum
  shasum shred shuf sleep sort split stat stdbuf strings stty su sudo sum sync tac tail tar tee timeout top touch
  tput tr truncate tty umount uname unexpand uniq unlink uptime users vi wc whereis which who whoami xargs yes zcat
  flock free ifconfig netstat ping ss sysctl uuidgen useradd usermod chsh reboot shutdown dmesg lsblk lscpu`);

/** They install things or belong to one system's desktop or services, so that their absence tells nothing. */
const INCIDENTAL_COMMANDS = words(`
  add-apt-repository apk apt apt-cache apt-get apt-key brew choco conda corepack dnf dpkg emerge flatpak ldconfig
  lsb_release mamba nix-env nvm pacman paru pip pip3 pipx pkg port pyenv rpm rustup scoop snap virtualenv winget
  xcode-select yay yum zypper activate deactivate clawdhub clawhub molthub skillbar
  clip cmd code defaults gdate gsed gtimeout journalctl launchctl notify-send nvim open pbcopy pbpaste powershell
  service start sw_vers systemctl vim wl-copy wl-paste wslpath cygpath xattr xclip xdg-open xsel`);

/** Standard commands that macOS or a small Linux may lack, each with what a portable script tries besides. */
export const GNU_COMMANDS = pairs(`
  timeout=gtimeout sha1sum=shasum sha256sum=shasum sha512sum=shasum md5sum=md5 nproc=sysctl free=sysctl lscpu=sysctl
  ss=netstat b2sum= base32= flock= getent= lsblk= numfmt= realpath= setsid= shred= shuf= stdbuf= tac=`);

/** Commands of one system, or that a container lacks, in the same form. They mostly serve a side feature. */
export const SYSTEM_COMMANDS = pairs(`
  crontab= file= patch= pgrep= ping= pkill= ps= uuidgen= ifconfig= netstat=ss shasum=sha256sum
  column= hexdump= killall= strings= uptime=
  defaults= gdate= gsed= gtimeout=timeout md5=md5sum sw_vers= launchctl=systemctl systemctl=launchctl journalctl=
  pbcopy=xclip pbpaste=xclip xclip=pbcopy powershell= pipx=`);

/** What is taken for granted, and reported only where it is absent. */
export const UNEVEN_COMMANDS: ReadonlyMap<string, string> = new Map([...GNU_COMMANDS, ...SYSTEM_COMMANDS]);

/** Incidental commands, with the name of a skill whose whole job they are. */
export const SUBJECT_OF_COMMAND = pairs(
  'systemctl=systemd launchctl=launchd brew=homebrew conda=conda nvim=neovim code=vscode',
);

/** Tools that are taken on sight, besides the catalog's. */
const COMMON_COMMANDS = words(`
  adb afplay ansible ansible-playbook aws az azd bc bun bundle bunx cargo cast claude clang clawdbot cloudflared cmake
  codex composer convert curl dart deno dig docker docker-compose dotnet espeak espeak-ng exiftool ffmpeg ffplay
  ffprobe flutter forge g++ gcc gcloud gemini gh git glab go gpg gradle gs gsutil helm hugo java javac jq kubectl
  libreoffice lsof lua magick make mcporter moltbot mvn mysql nc ngrok nmap node npm npx openclaw openssl osascript
  pandoc pdfimages pdflatex pdftoppm pdftotext perl php pnpm poetry psql pwsh python3 qpdf redis-cli rg rsync ruby
  rustc scp screencapture sips soffice sox sqlite3 ssh swift tailscale terraform tesseract tmux ts-node tsx unzip uv
  uvx wget whisper whois xcodebuild xcrun xelatex xmllint yarn yq yt-dlp zip`);

/** What stands where a command would in examples: an agent's own tools, stand-ins, and plain words. */
export const NOT_COMMANDS = words(`
  a add all an and app args are as await bar browser build by call canvas check claude-code click cli config const copy create
  cron dashboard def default delete deploy each edit end error etc example false fetch foo from gateway get go-to import info
  input is it list log login main memory message mycommand my-app my-cli my-tool myapp name new no nodes none not note
  null of on option options or output path placeholder post print process program project py query remove response
  result run save script search see send server setup show skill skills status step stop the this to tool try
  update usage use user value var version web when with write you your your-command`);

/** Commands that are everyday words too. */
export const VERBS = words('go make just task convert say play act code look watch forge cast bundle zip');

/** What an example searches or looks with. An agent that lacks one uses its own tools, or grep and ls. */
export const CONVENIENCES = words('rg fd tree bat eza exa htop fzf lsof');

/** A project installs these for itself, and its own scripts start them. */
export const PROJECT_TOOLS = words(
  'vite next nuxt astro turbo nx tsc tsdown prettier eslint biome jest vitest webpack storybook prisma expo',
);

export const AGENT_COMMANDS = words('claude codex gemini opencode copilot hermes qwen');

/** What a description calls the service or platform that a command is the way to. */
export const TOPICS_OF_COMMAND = pairs(`
  gh=github|prs?|pull.requests? glab=gitlab az=azure gcloud=google.cloud|gcp|gke|cloud.run bq=bigquery
  kubectl=kubernetes|k8s|gke|eks|aks dotnet=net|msbuild|nuget xcodebuild=xcode xcrun=xcode|simulators?
  psql=postgres(?:ql)? sqlite3=sqlite wrangler=cloudflare`);

/** How prose names a command, in lower case with `-` for a space. */
export const PRODUCT_COMMANDS = pairs(`
  node.js=node nodejs=node python=python3 python-3=python3 github-cli=gh gitlab-cli=glab aws-cli=aws awscli=aws
  azure-cli=az azure-developer-cli=azd google-cloud-cli=gcloud google-cloud-sdk=gcloud 1password-cli=op
  imagemagick=magick ripgrep=rg ghostscript=gs libreoffice=soffice golang=go rust=cargo .net-sdk=dotnet .net=dotnet
  jdk=java maven=mvn tesseract-ocr=tesseract docker-desktop=docker docker-engine=docker`);

/** One tool under several names: to declare one of a family is to declare it. */
const FAMILIES = pairs(
  'python=python3 pip=pip3 npm=node npx=node nodejs=node uvx=uv bunx=bun convert=magick',
);

export function familyOf(command: string): string {
  return FAMILIES.get(command) ?? command;
}

export function isKnownCommand(name: string, catalog: Catalog): boolean {
  return COMMON_COMMANDS.has(name) || name === 'python' || catalog.byCommand(name) !== undefined;
}

export function isIgnoredCommand(name: string): boolean {
  return STANDARD_COMMANDS.has(name) || INCIDENTAL_COMMANDS.has(name);
}

/** Whether it tells anything that a script looks for this command. */
export function mayBeAbsent(name: string): boolean {
  return !isIgnoredCommand(name) || UNEVEN_COMMANDS.has(name);
}

/** What a package and its command have in common: `@scope/todo-cli`, `example.com/todo/v2` and `todo`. */
export function commandStem(name: string): string {
  const parts = name
    .toLowerCase()
    .replace(/\/(?:v\d+|cli|\.\.\.)$/, '')
    .split('/');
  return (parts.at(-1) ?? '').replace(/^@|@.*|[-_]?cli$/g, '').replaceAll('_', '-');
}

export const TOOLCHAINS = words('go cargo mvn gradle dotnet composer pytest');

/** Where the examples show two of a kind alike, the user picks one. */
export const RIVALS = [
  'aws az gcloud doctl oci',
  'npm pnpm yarn bun',
  'docker podman',
  'gh glab',
  'mpv ffplay afplay',
  'psql mysql sqlite3 mongosh',
  'claude codex gemini opencode',
]
  .map(words)
  .concat(TOOLCHAINS);
