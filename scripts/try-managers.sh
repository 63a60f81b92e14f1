#!/usr/bin/env bash
# Installs and removes a tool through each package manager that Debian, npm or conda-forge has, with the built CLI.
# It rewrites /etc/os-release and the managers' settings, so it is only for a Debian 12 that you will throw away.
# Usage: scripts/try-managers.sh --throw-away [MANAGER...]   (as a user with sudo; with micromamba on the PATH)
set -u
[[ ${1:-} == --throw-away ]] || { echo 'It changes this system for good. Pass --throw-away to go on.' >&2; exit 2; }
shift
cli=$(dirname "$(readlink -f "$0")")/../out/cli/skillbar.cjs
repo=/tmp/repo
export PNPM_HOME=~/.local/share/pnpm
export PATH=~/.local/bin:$PNPM_HOME/bin:~/.yarn/bin:~/.bun/bin:~/.pixi/bin:$PATH:~/conda/bin

get_managers() {
  sudo apt-get install -y --no-install-recommends dnf zypper rpm createrepo-c pacman-package-manager makepkg \
    libarchive-tools zstd pipx ruby &&
    sudo npm install -g yarn pnpm bun && micromamba create -y -p ~/conda -c conda-forge pixi uv
}

# In each format, made-up needs made-up-base and recommends made-up-extra.
make_packages() {
  mkdir -p $repo && cd $repo || return
  for name in made-up made-up-base made-up-extra made-up-system; do
    mkdir -p $name/usr/bin && printf '#!/bin/sh\necho 1.0\n' >$name/usr/bin/$name && chmod +x $name/usr/bin/$name
    {
      printf 'Name: %s\nVersion: 1.0\nRelease: 1\nSummary: A test\nLicense: MIT\nBuildArch: noarch\nAutoReqProv: no\n' $name
      [[ $name != made-up ]] || printf 'Requires: made-up-base\nRecommends: made-up-extra\n'
      printf '%%description\nA test\n%%install\ncp -r %s/usr %%{buildroot}\n%%files\n/usr/bin/%s\n' $repo/$name $name
    } >$name.spec
    rpmbuild -bb --define "_rpmdir $repo" --define '__os_install_post %nil' $name.spec
    printf 'pkgname = %s\npkgver = 1.0-1\narch = any\nsize = 20\n' $name >$name/.PKGINFO
    [[ $name != made-up ]] || echo 'depend = made-up-base' >>$name/.PKGINFO
    bsdtar -czf $name-1.0-1-any.pkg.tar.gz -C $name .PKGINFO usr
  done
  createrepo_c . && repo-add here.db.tar.gz ./*.pkg.tar.gz
  printf '[here]\nname=here\nbaseurl=file://%s\ngpgcheck=0\n' $repo >here.repo
  sudo install -D here.repo /etc/yum.repos.d/here.repo && sudo install -D here.repo /etc/zypp/repos.d/here.repo
  echo '%_dbpath /var/lib/rpm' | sudo install -D /dev/stdin /etc/rpm/macros
  printf '[options]\nArchitecture = auto\n[here]\nSigLevel = Never\nServer = file://%s\n' $repo | sudo tee /etc/pacman.conf
  # zypper fails on a system that has no rpm at all.
  sudo pacman -Sy && sudo rpm -i noarch/made-up-system-*.rpm && sudo zypper --non-interactive refresh

  mkdir -p wheel/made_up-1.0.dist-info && cd wheel && echo 'def main(): print("1.0")' >made_up.py
  printf 'Metadata-Version: 2.1\nName: made-up\nVersion: 1.0\n' >made_up-1.0.dist-info/METADATA
  printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >made_up-1.0.dist-info/WHEEL
  printf '[console_scripts]\nmade-up = made_up:main\n' >made_up-1.0.dist-info/entry_points.txt
  touch made_up-1.0.dist-info/RECORD && python3 -m zipfile -c ../made_up-1.0-py3-none-any.whl ./*

  mkdir -p ../gem/bin ../gems && cd ../gem && printf '#!/usr/bin/env ruby\nputs "1.0"\n' >bin/made-up
  echo 'Gem::Specification.new("made-up", "1.0") { |s| s.summary = "A test"; s.authors = ["-"]; s.executables = ["made-up"] }' >a.gemspec
  gem build a.gemspec -o ../gems/made-up-1.0.gem && gem generate_index -d $repo
  printf ':sources:\n- file://%s\n' $repo >~/.gemrc
}

# try MANAGER SYSTEM COMMAND: a skill names the manager, and the catalog the command's package.
try() {
  local manager=$1 command=$3 faults=()
  echo "ID=$2" | sudo tee /etc/os-release >/dev/null
  export SKILLBAR_HOME=$(mktemp -d)
  local log=/tmp/$manager.log skill=$SKILLBAR_HOME/skills/a/SKILL.md
  skillbar() { node "$cli" --dir "$SKILLBAR_HOME/skills" "$@" >>"$log" 2>&1; }
  wanting() {
    printf -- '---\nname: a\ndescription: A test\ndependencies: [{command: %s, install: "%s %s"}]\n---\n' "$command" "$line" "$1" |
      install -D /dev/stdin "$skill"
    echo "catalog: [{id: $command, packages: [{manager: $manager, name: $1}]}]" >"$SKILLBAR_HOME/config.yaml"
  }
  local line=${4:-$manager install}
  : >"$log"
  wanting "$command"
  skillbar install-missing a --yes || faults+=('the install failed')
  grep -qE "^ *\\$ (sudo )?$manager " "$log" || faults+=('another manager was used')
  env "$command" --version >/dev/null || faults+=('the command does not run')
  [[ ! -e /usr/bin/made-up-extra ]] || faults+=('a recommended package came along')
  skillbar uninstall --all --yes || faults+=('the uninstall failed')
  hash -r
  ! command -v "$command" made-up-base >/dev/null || faults+=('the uninstall left a command')
  if [[ $command == made-up ]]; then
    wanting made-up-absent
    skillbar install-missing a --yes
    grep -q 'has no package of that name' "$log" || faults+=('an unknown name got no cause')
  fi
  if ((${#faults[@]})); then printf "$manager: %s (see $log)\n" "${faults[@]}" && status=1; else echo "$manager: ok"; fi
}

[[ -d $repo ]] || (get_managers && make_packages) >/tmp/setup.log 2>&1 || { tail /tmp/setup.log; exit 2; }
status=0 managers=("$@")
((${#managers[@]})) || managers=(dnf zypper pacman pipx uv gem yarn pnpm bun pixi)
for manager in "${managers[@]}"; do
  case $manager in
    dnf) try dnf fedora made-up ;;
    zypper) try zypper opensuse made-up ;;
    pacman) try pacman arch made-up 'pacman -S' ;;
    pipx) PIP_NO_INDEX=1 PIP_FIND_LINKS=$repo try pipx debian made-up ;;
    uv) UV_OFFLINE=1 UV_FIND_LINKS=$repo try uv debian made-up 'uv tool install' ;;
    gem) try gem debian made-up ;;
    yarn) try yarn debian prettier 'yarn global add' ;;
    pnpm | bun) try "$manager" debian prettier "$manager add -g" ;;
    # With micromamba in view, Skillbar would prefer it.
    pixi) PATH=$(tr : '\n' <<<"$PATH" | while read -r each; do [[ -e $each/micromamba ]] || echo "$each"; done | paste -sd:) try pixi debian jq ;;
  esac
done
exit $status
