# shellcheck shell=sh disable=SC2154 # The caller sets root and jdk.
# Keeps a checkout's jars up to date. Each build gets a folder of its own under .build, named after a checksum of
# the sources, so nothing is ever rewritten under a running JVM.

builds=$root/.build

find_sources() {
  (cd "$root" && find pom.xml interop/pom.xml language/pom.xml stdlib/pom.xml repl/pom.xml \
    interop/src/main language/src/main stdlib/src/main repl/src/main "$@")
}

# Sets jars.
ensure_built() {
  if [ -f "$builds/current" ] && read -r build_id <"$builds/current" && [ -d "$builds/$build_id" ] &&
    [ -z "$(find_sources -newer "$builds/current")" ]; then
    jars=$builds/$build_id
    return
  fi
  # The stamp is older than anything that changes during the build. A read-only checkout goes without.
  stamp=$builds/stamp.$$
  { mkdir -p "$builds" && touch "$stamp"; } 2>/dev/null
  build_id=jars-$(find_sources -type f -exec cksum {} + | LC_ALL=C sort | cksum | tr ' ' -)
  jars=$builds/$build_id
  if [ ! -d "$jars" ]; then
    [ -f "$stamp" ] || die "Gleba has to be built, but $builds cannot be written" "run it once as the folder's owner"
    (build_alone) || { rm -f "$stamp"; exit 1; }
  fi
  if [ -f "$stamp" ]; then
    echo "$build_id" >"$stamp.id" && touch -r "$stamp" "$stamp.id" && mv -f "$stamp.id" "$builds/current"
    rm -f "$stamp"
  fi
}

# The system drops a lock on a descriptor when its holders die, however they die. macOS has Perl but no flock.
lock_builds() {
  exec 9>"$builds/lock"
  if command -v flock >/dev/null; then
    flock 9
  else
    perl -e 'open(my $lock, ">&=", 9) or exit 1; flock($lock, 2) or exit 1'
  fi
}

# Shows Maven's output only if it fails.
quiet_maven() {
  (cd "$root" && JAVA_HOME=$jdk ./mvnw -B -ntp -q -Plauncher "$@") </dev/null >"$builds/log" 2>&1 && return
  cat "$builds/log" >&2
  return 1
}

build_alone() {
  echo "gleba: building, which takes a minute the first time" >&2
  lock_builds || die "cannot lock $builds/lock"
  [ ! -d "$jars" ] || return 0
  rm -rf "$builds/maven/jars"
  quiet_maven -pl repl -am package || die "the build failed"
  # The build that is being replaced may still be running, and so may others from the last hour.
  find "$builds" -maxdepth 1 -name 'jars-*' ! -name "$(cat "$builds/current" 2>/dev/null)" -mmin +60 -exec rm -rf {} +
  echo "$build_id" >"$builds/maven/jars/build-id"
  mv "$builds/maven/jars" "$jars"
}

# Sets hosts, the folder of GraalPy and GraalJS. It outlives builds, since only Truffle's version decides what it holds.
name_hosts() {
  hosts=$builds/hosts-$(grep '<truffle.version>' "$root/pom.xml" | cat - "$root/repl/hosts.pom.xml" | cksum | tr ' ' -)
}

ensure_hosts() {
  name_hosts
  [ -d "$hosts" ] || (fetch_hosts) || [ "${wants_hosts:-}" = optional ] || exit 1
}

# The REPL works without them, so it tries only once.
try_hosts() {
  name_hosts
  [ -d "$hosts" ] || [ -f "$hosts.tried" ] || ! touch "$hosts.tried" 2>/dev/null || (fetch_hosts) ||
    echo "gleba: :python and :js will work once \`gleba js -e 0\` has fetched them" >&2
}

fetch_hosts() {
  [ -w "$builds" ] || die "GraalPy and GraalJS have to be fetched, but $builds cannot be written" \
    "run this once as the folder's owner"
  echo "gleba: fetching GraalPy and GraalJS (180 MB), once" >&2
  lock_builds || die "cannot lock $builds/lock"
  [ ! -d "$hosts" ] || return 0
  rm -rf "$builds/maven/hosts"
  quiet_maven -f repl/hosts.pom.xml dependency:copy-dependencies "-DoutputDirectory=$builds/maven/hosts" ||
    die "GraalPy and GraalJS could not be fetched" "Maven needs the network for that"
  mv "$builds/maven/hosts" "$hosts"
}
