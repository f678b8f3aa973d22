# shellcheck shell=bash
# Finds the programs that the scripts need and installs the missing ones. Source it, then: need TOOL...
# Written for bash 3.2, which is what macOS has.

LINKSHARD_CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/linkshard"
PATH="$PATH:/usr/sbin:$LINKSHARD_CACHE/bin"

die() {
  printf '%s\n' "$*" >&2
  exit 1
}

# Prints the comment at the top of the running script and exits with status $1.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
  exit "${1:-0}"
}

# Sets, for one tool: the programs that can stand for it (any one will do), the further programs it
# brings, and its packages in conda-forge, apt and Homebrew. An empty list means it is not offered there.
describe_tool() {
  local row
  case $1 in
    java) row='java||openjdk=21|default-jre-headless|openjdk' ;;
    jdk) row='javac||openjdk=21|default-jdk-headless|openjdk' ;;
    java25) row='java25||openjdk=25||openjdk@25' ;;
    maven) row='mvn||maven|maven|maven' ;;
    npm) row='npm|node|nodejs|npm|node' ;;
    mysql) row='mysqld mariadbd||mysql-server=8.4|mariadb-server-core mariadb-client-core|mysql' ;;
    mysqldump) row='mysqldump mariadb-dump|mysql|mysql-client=8.4|mariadb-client|mysql' ;;
    redis) row='redis-server valkey-server|redis-cli|redis-server|redis-server|redis' ;;
    shellcheck) row='shellcheck||shellcheck|shellcheck|shellcheck' ;;
    nginx) row='nginx|||nginx-light|nginx' ;;
    caddy) row='caddy||caddy||caddy' ;;
    traefik) row='traefik||traefik||traefik' ;;
    helm) row='helm||kubernetes-helm||helm' ;;
    wrk) row='wrk|||wrk|wrk' ;;
    curl) row='curl||curl|curl|curl' ;;
    python) row='python3||python|python3|python' ;;
    chromium) row='chromedriver|||chromium chromium-driver|' ;;
    prometheus) row='promtool|prometheus||prometheus|prometheus' ;;
    etcd) row='etcd||etcd|etcd-server|etcd' ;;
    kube-apiserver) row='kube-apiserver||kubernetes-server=1.34||' ;;
    kubectl) row='kubectl||kubernetes-client=1.34||kubernetes-cli' ;;
    docker-compose) row='docker-compose||docker-compose||docker-compose' ;;
    actionlint) row='actionlint||actionlint||actionlint' ;;
    *) die "No such tool: $1" ;;
  esac
  IFS='|' read -r tool_programs tool_extras tool_conda tool_apt tool_brew <<<"$row"
}

has() {
  command -v "$1" >/dev/null 2>&1
}

# Prints the home of a Java that has the program $1 and is version $2 or later.
find_java() {
  local home version
  for home in "${JAVA_HOME:-}" "$(java_home_on_path)" "$LINKSHARD_CACHE"/tools/{jdk,java,java25}/lib/jvm \
    /usr/lib/jvm/* {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    [[ -x $home/bin/$1 && -r $home/release ]] || continue
    version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$home/release")
    if [[ ${version:-0} -ge $2 ]]; then
      printf '%s' "$home"
      return 0
    fi
  done
  return 1
}

java_home_on_path() {
  java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p' || true
}

# Ubuntu's AppArmor profile keeps the system's mysqld out of our data directory, so there we need one of our own.
has_usable_mysqld() {
  if [[ $(command -v mysqld) == */sbin/mysqld ]] && grep -qs '^/usr/sbin/mysqld' /etc/apparmor.d/usr.sbin.mysqld; then
    PATH="$LINKSHARD_CACHE/bin:$PATH"
    [[ -x $LINKSHARD_CACHE/bin/mysqld ]]
  else
    has mysqld
  fi
}

has_tool() {
  local program home
  describe_tool "$1"
  for program in $tool_programs; do
    case $program in
      java | javac) home=$(find_java "$program" 17) && export JAVA_HOME=$home && return 0 ;;
      java25) find_java java 25 >/dev/null && return 0 ;;
      mysqld) has_usable_mysqld && return 0 ;;
      *) has "$program" && return 0 ;;
    esac
  done
  return 1
}

conda_program() {
  local program
  for program in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    has "$program" && printf '%s' "$program" && return 0
  done
  return 1
}

# Prints how the tool last described can be installed here, or nothing.
installer() {
  if [[ -n $tool_conda ]] && conda_program >/dev/null; then
    echo conda
  elif [[ -n $tool_apt ]] && has apt-get && { [[ $EUID -eq 0 ]] || can_sudo; }; then
    echo apt
  elif [[ -n $tool_brew ]] && has brew; then
    echo brew
  fi
}

can_sudo() {
  has sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; }
}

# Each tool gets an environment of its own, and only its own programs are linked onto the PATH.
install_with_conda() {
  local prefix=$LINKSHARD_CACHE/tools/$1 program
  rm -rf "$prefix"
  # shellcheck disable=SC2086 # A list of packages.
  "$(conda_program)" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge $tool_conda ||
    return
  for program in $tool_programs $tool_extras; do
    if [[ -x $prefix/bin/$program ]]; then ln -sf "$prefix/bin/$program" "$LINKSHARD_CACHE/bin/$program"; fi
  done
}

install_with_apt() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [[ $EUID -eq 0 ]] || as_root=(sudo "${as_root[@]}")
  if [[ -z ${apt_updated:-} ]]; then
    "${as_root[@]}" apt-get update || true
    apt_updated=yes
  fi
  # shellcheck disable=SC2086 # A list of packages.
  "${as_root[@]}" apt-get -o DPkg::Lock::Timeout=300 install --yes --no-remove --no-install-recommends $tool_apt
}

install_with_brew() {
  # shellcheck disable=SC2086 # A list of packages.
  brew install $tool_brew
}

explain_missing() {
  local tool
  {
    echo "Install the following and run this again:"
    for tool in "$@"; do
      describe_tool "$tool"
      echo "  $tool (${tool_programs// / or } on the PATH), with one of:"
      [[ -z $tool_apt ]] || echo "      sudo apt-get install $tool_apt"
      [[ -z $tool_brew ]] || echo "      brew install $tool_brew"
      [[ -z $tool_conda ]] || echo "      conda install -c conda-forge $tool_conda"
    done
  } >&2
  exit 1
}

# Keycloak's makers publish it on Maven Central, and no package manager has it. The tests unpack and build it there,
# and the class Keycloak names the same version.
fetch_keycloak() {
  local version=26.7.3 folder=$LINKSHARD_CACHE/keycloak
  [[ ! -f $folder/keycloak-quarkus-dist-$version.zip ]] || return 0
  echo "Fetching Keycloak $version (177 MB) into $folder"
  mvn --batch-mode --quiet --non-recursive dependency:copy \
    "-Dartifact=org.keycloak:keycloak-quarkus-dist:$version:zip" "-DoutputDirectory=$folder"
}

# No package manager has a current ClickHouse, but its makers publish the whole engine on npm, as a library.
fetch_clickhouse() {
  local version=26.7.3-stable.1 platform folder
  folder=$LINKSHARD_CACHE/clickhouse/$version
  case $(uname -sm) in
    'Linux x86_64') platform=linux-x64-gnu ;;
    'Linux aarch64') platform=linux-arm64-gnu ;;
    'Darwin x86_64') platform=darwin-x64 ;;
    'Darwin arm64') platform=darwin-arm64 ;;
    *) die "There is no ClickHouse library for $(uname -sm). Set LINK_CLICKHOUSE_URL to a server of your own." ;;
  esac
  need python
  if [[ ! -d $folder ]]; then
    need npm
    echo "Fetching ClickHouse $version (170 MB, and 570 MB unpacked) into $folder"
    rm -rf "$folder.new"
    mkdir -p "$folder.new"
    (cd "$folder.new" && npm pack --silent "@chdb/lib-$platform@$version" >/dev/null &&
      tar -xzf ./*.tgz --strip-components=1 package/libchdb.so && rm ./*.tgz) || die "Could not fetch ClickHouse."
    mv "$folder.new" "$folder"
  fi
  mkdir -p "$LINKSHARD_CACHE/bin"
  install -m 755 "$(dirname "${BASH_SOURCE[0]}")/clickhouse-local" "$folder"
  ln -sf "$folder/clickhouse-local" "$LINKSHARD_CACHE/bin/clickhouse-local"
}

# Makes sure that these tools are there. Says first what it will install, and asks if there is a terminal.
need() {
  local tool answer missing=() impossible=() log=$LINKSHARD_CACHE/install.log
  for tool in "$@"; do
    has_tool "$tool" && continue
    missing+=("$tool")
    [[ -n $(installer) ]] || impossible+=("$tool")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  [[ ${#impossible[@]} -eq 0 ]] || explain_missing "${impossible[@]}"

  echo "These are missing and will be installed once:"
  for tool in "${missing[@]}"; do
    describe_tool "$tool"
    case $(installer) in
      conda) echo "  $tool_conda, from conda-forge into $LINKSHARD_CACHE" ;;
      apt) echo "  $tool_apt, with apt-get, for the whole machine" ;;
      brew) echo "  $tool_brew, with Homebrew" ;;
    esac
  done
  if [[ -t 0 && -t 1 ]]; then
    read -r -p "Install them? [Y/n] " answer
    [[ $answer == "" || $answer == [Yy]* ]] || explain_missing "${missing[@]}"
  fi

  mkdir -p "$LINKSHARD_CACHE/bin" "$LINKSHARD_CACHE/tools"
  for tool in "${missing[@]}"; do
    has_tool "$tool" && continue
    echo "Installing $tool"
    if ! "install_with_$(installer)" "$tool" >"$log" 2>&1 || ! { hash -r && has_tool "$tool"; }; then
      tail -n 15 "$log" >&2
      echo "Could not install $tool; the whole log is in $log." >&2
      explain_missing "$tool"
    fi
  done
}
