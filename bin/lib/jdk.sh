# shellcheck shell=sh
# Finds a JDK 25. Its release file says what it is, which is far quicker than starting it.

die() {
  printf 'gleba: error: %s\n' "$1" >&2
  [ $# -lt 2 ] || printf 'hint: %s\n' "$2" >&2
  exit 1
}

# Sets jdk and jdk_version if the folder holds Java 25. Truffle 25.0 supports no later one.
use_jdk() {
  [ -r "$1/release" ] && [ -x "$1/bin/java" ] || return 1
  jdk_version=
  while IFS='="' read -r release_key _ release_value; do
    case $release_key in
      JAVA_VERSION | JAVA_RUNTIME_VERSION | IMPLEMENTOR) jdk_version="$jdk_version $release_key=$release_value" ;;
    esac
  done <"$1/release"
  case "$jdk_version " in
    *" JAVA_VERSION=25"[!0-9]*) jdk=$1 ;;
    *) return 1 ;;
  esac
}

# A checkout has to be compiled, so a runtime alone will not do.
use_full_jdk() {
  [ -x "$1/bin/javac" ] && use_jdk "$1"
}

use_jdk_on_path() {
  java_command=$(command -v java) && java_command=$(readlink -f -- "$java_command" 2>/dev/null) &&
    use_full_jdk "${java_command%/bin/java}"
}

find_jdk() {
  if [ -n "${GLEBA_JAVA_HOME:-}" ]; then
    use_full_jdk "$GLEBA_JAVA_HOME" ||
      die "GLEBA_JAVA_HOME is $GLEBA_JAVA_HOME, which holds no JDK 25" "point it at a JDK 25, or unset it"
    return
  fi
  if use_full_jdk "${JAVA_HOME:-/nonexistent}" || use_jdk_on_path; then
    return
  fi
  for candidate in \
    /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* \
    "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/* "${HOME:-}"/.jdks/* \
    "${CONDA_PREFIX:-/opt/conda}/lib/jvm" \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    use_full_jdk "$candidate" && return
  done
  [ -x /usr/libexec/java_home ] && use_full_jdk "$(/usr/libexec/java_home -v 25 2>/dev/null)"
}

require_jdk() {
  find_jdk || die "Gleba needs a JDK 25, and none was found" \
    "install one ('apt install openjdk-25-jdk', 'brew install openjdk@25' or 'conda install -c conda-forge openjdk=25'), \
or set GLEBA_JAVA_HOME to its folder"
}

# PoCL and LLVM replace the JVM's signal handlers, unless libjsig chains them.
preload_libjsig() {
  if [ -f "$jdk/lib/libjsig.dylib" ]; then
    export DYLD_INSERT_LIBRARIES="$jdk/lib/libjsig.dylib${DYLD_INSERT_LIBRARIES:+:$DYLD_INSERT_LIBRARIES}"
  elif [ -f "$jdk/lib/libjsig.so" ]; then
    case $jdk in
      *" "*)
        # LD_PRELOAD splits at spaces, and the search path does not.
        export LD_LIBRARY_PATH="$jdk/lib/server${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export LD_PRELOAD="libjsig.so${LD_PRELOAD:+:$LD_PRELOAD}"
        ;;
      *) export LD_PRELOAD="$jdk/lib/libjsig.so${LD_PRELOAD:+:$LD_PRELOAD}" ;;
    esac
  fi
}
