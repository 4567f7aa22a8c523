# shellcheck shell=bash
# Finds and installs the system's tools. Sourced by the launcher and by other scripts, which define
# `fail MESSAGE`. Everything goes to standard error.

has() { command -v "$1" >/dev/null 2>&1; }

# Of the two processors that sandboxes run on, the one that this machine does not have.
other_processor() {
  if [[ $HOSTTYPE == x86_64 ]]; then echo aarch64; else echo x86_64; fi
}

# Whether a tool works here. "compiler" is a C compiler that can link a static program, and
# "cross-compiler" is one for the other processor.
has_tool() {
  case $1 in
    bubblewrap) has bwrap ;;
    chromium) has "${CHROMIUM:-chromium}" ;;
    nginx | mkfs.ext4) PATH=$PATH:/usr/sbin has "$1" ;;
    postgres) has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ;;
    pip) python3 -m pip --version >/dev/null 2>&1 ;;
    cross-compiler) CC=$(other_processor)-linux-gnu-gcc has_tool compiler ;;
    compiler)
      local folder status=0
      has "${CC:-cc}" || return 1
      folder=$(mktemp -d)
      printf '#include <linux/seccomp.h>\n#include <stdio.h>\nint main(void) { return puts(""); }\n' |
        "${CC:-cc}" -static -x c -o "$folder/probe" - 2>/dev/null || status=1
      rm -rf "$folder"
      return "$status"
      ;;
    *) has "$1" ;;
  esac
}

# The packages that hold a tool: packages_for MANAGER TOOL.
packages_for() {
  case $1:$2 in
    apt-get:compiler) echo gcc libc6-dev ;;
    dnf:compiler) echo gcc glibc-static ;;
    zypper:compiler) echo gcc glibc-devel-static ;;
    apk:compiler) echo gcc musl-dev linux-headers ;;
    pacman:compiler) echo gcc ;;
    apt-get:cross-compiler)
      if [[ $(other_processor) == aarch64 ]]; then
        echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross
      else
        echo gcc-x86-64-linux-gnu libc6-dev-amd64-cross
      fi
      ;;
    pacman:cross-compiler) echo "$(other_processor)-linux-gnu-gcc" ;;
    *:cross-compiler) echo "gcc-$(other_processor)-linux-gnu" ;;
    *:dpkg-deb) echo dpkg ;;
    apt-get:dockerd | apt-get:docker) echo docker.io ;;
    dnf:dockerd | dnf:docker) echo moby-engine ;;
    *:dockerd) echo docker ;;
    dnf:shellcheck | zypper:shellcheck) echo ShellCheck ;;
    apt-get:ssh-keygen) echo openssh-client ;;
    *:ssh-keygen) echo openssh ;;
    apt-get:c++ | apk:c++) echo g++ ;;
    pacman:c++) echo gcc ;;
    *:c++) echo gcc-c++ ;;
    *:setpriv) echo util-linux ;;
    dnf:script) echo /usr/bin/script ;;
    apt-get:script) echo bsdutils ;;
    apk:script) echo util-linux-misc ;;
    *:script) echo util-linux ;;
    dnf:postgres | zypper:postgres) echo postgresql-server ;;
    *:postgres) echo postgresql ;;
    *:systemd-analyze) echo systemd ;;
    *:rg) echo ripgrep ;;
    *:promtool) echo prometheus ;;
    *:mkfs.ext4) echo e2fsprogs ;;
    apt-get:mount) echo mount ;;
    *:mount | *:unshare | *:nsenter) echo util-linux ;;
    apk:pip) echo py3-pip ;;
    pacman:pip) echo python-pip ;;
    *:pip) echo python3-pip ;;
    pacman:cargo) echo rust ;;
    *) echo "$2" ;;
  esac
}

# The shell text that installs packages as root: install_command MANAGER PACKAGES.
install_command() {
  case $1 in
    apt-get) echo "apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $2" ;;
    dnf) echo "dnf install -q -y $2" ;;
    pacman) echo "pacman -S --needed --noconfirm $2" ;;
    apk) echo "apk add -q $2" ;;
    zypper) echo "zypper --quiet --non-interactive install $2" ;;
  esac
}

# Installs those of the named tools that are missing. Anyone but root is asked first.
require_tools() {
  local tool manager missing=() packages=() install answer
  for tool in "$@"; do
    has_tool "$tool" || missing+=("$tool")
  done
  ((${#missing[@]})) || return 0

  for manager in apt-get dnf pacman apk zypper ''; do
    has "$manager" && break
  done
  [[ $manager ]] || fail "missing: ${missing[*]}. Install with your package manager, then try again"
  for tool in "${missing[@]}"; do
    packages+=("$(packages_for "$manager" "$tool")")
  done
  install=$(install_command "$manager" "${packages[*]}")

  if ((EUID == 0)); then
    echo "Installing ${packages[*]}..." >&2
    sh -c "$install" >&2 </dev/null || fail "could not install ${packages[*]}"
  else
    local advice="missing: ${missing[*]}. Type this, then try again: sudo sh -c '$install'"
    { [[ -t 0 && -t 2 ]] && has sudo; } || fail "$advice"
    read -r -p "Cordon needs ${packages[*]}. Install with sudo $manager? [y/N] " answer || true
    [[ $answer == [yY] || $answer == [yY][eE][sS] ]] || fail "$advice"
    sudo sh -c "$install" >&2 || fail "could not install ${packages[*]}"
  fi
  hash -r
  for tool in "${missing[@]}"; do
    has_tool "$tool" || fail "$tool still does not work after installing ${packages[*]}"
  done
}
