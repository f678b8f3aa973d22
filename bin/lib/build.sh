# shellcheck shell=bash
# Builds the checkout in $root. Source it after tools.sh.

maven() {
  (cd "${root:?}" && mvn --batch-mode --no-transfer-progress -Dstyle.color=never "$@")
}

# Builds the jars, without checks or tests, unless they are newer than every source.
build_if_needed() {
  local stamp=$root/link-local/target/built log=$root/link-local/target/build.log
  if [[ -f $stamp && -z $(find "$root/pom.xml" "$root/npm/package.json" "$root"/link-*/{pom.xml,src/main} -newer "$stamp" | head -n 1) ]]; then
    return
  fi
  echo "Building; the first time, Maven downloads its libraries, which takes a few minutes"
  mkdir -p "$root/link-local/target"
  rm -f "$stamp" "$root"/link-*/target/*.jar
  touch "$stamp.new"
  if ! maven -Dquick -Dmaven.test.skip package 2>&1 | tee "$log" | report_modules; then
    grep -F '[ERROR]' "$log" | head -n 20 >&2
    die "The build failed; the whole log is in $log."
  fi
  mv "$stamp.new" "$stamp"
}

# Builds the jars and link-local's tests, for a program that is run on the class path below.
build_test_classes() {
  maven --quiet -Dquick -DskipTests package dependency:build-classpath -Dmdep.outputFile=target/classpath
}

test_class_path() {
  local target=$root/link-local/target
  printf '%s' "$target/test-classes:$target/classes:$(<"$target/classpath")"
}

report_modules() {
  local line
  while IFS= read -r line; do
    if [[ $line =~ Building\ (link-[a-z-]+)\  ]]; then echo "  ${BASH_REMATCH[1]}"; fi
  done
}

# Builds the services of version $1 from commit $2 into the cache, once. A checkout without that commit builds nothing.
build_release() {
  local folder=$LINKSHARD_CACHE/releases/$1
  [[ ! -d $folder ]] && git -C "$root" cat-file -e "$2^{commit}" 2>/dev/null || return 0
  rm -rf "$folder.new"
  mkdir -p "$folder.new"
  git -C "$root" archive "$2" | tar -x -C "$folder.new"
  root=$folder.new maven --quiet -Dquick -Dmaven.test.skip package \
    --projects link-create-service,link-redirect-service --also-make && mv "$folder.new" "$folder"
}

# Bench and UpgradeIT name the same version.
build_last_release() {
  build_release 0.1.0 b4d2706766b4a3ce380f23bd14e45ee3856c252f
}
