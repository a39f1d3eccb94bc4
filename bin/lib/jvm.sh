# shellcheck shell=sh disable=SC2154 # The caller sets jdk, jdk_version, jars, hosts and start_caches.
# Starts the JVM. Under $jars, core holds Gleba and Truffle, jit the optimizing runtime, graal the compiler, and tools
# the debugger and the sampler. $hosts, which may be missing, holds GraalPy and GraalJS.

main=org.gleba.repl/org.gleba.repl.cli.Main

user_cache_folder() {
  folder=${GLEBA_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/gleba}
  case $folder in
    /*) printf '%s\n' "$folder" ;;
    *) printf '%s\n' "$PWD/$folder" ;;
  esac
}

# Whether a notebook's command line may come to a Python or JavaScript cell. Without them it starts faster.
may_have_host_cells() {
  for word; do
    [ "$word" != --watch ] && [ ! -p "$word" ] || return 0
    [ ! -f "$word" ] || ! grep -Eqs -e '%%(python|js)|%%.*language' -- "$word" || return 0
  done
  return 1
}

# Sets the wants_ variables from what comes before the script, after which all is the script's.
read_wants() {
  wants_jit='' wants_tools='' wants_hosts='' wants_repl='' in_command=''
  while [ $# -gt 0 ]; do
    case $1 in
      --jit) wants_jit=1 ;;
      --dap | --dap=* | --cpusampler | --cpusampler=*) wants_tools=1 ;;
      --device | --trace) [ $# -lt 2 ] || shift ;;
      --device=* | --check | --profile | --trace=*) ;;
      -h | --help) wants_hosts='' && return ;;
      python | js)
        [ -z "$wants_hosts" ] || return 0
        [ -n "$in_command" ] || [ $# -lt 2 ] || wants_hosts=1
        ;;
      jupyter)
        [ -z "$wants_hosts" ] || return 0
        [ -n "$in_command" ] || [ $# -lt 2 ] || wants_hosts=optional
        in_command=1
        ;;
      test | doctor | devices | emit | replay)
        [ -z "$wants_hosts" ] || return 0
        in_command=1
        ;;
      notebook)
        [ -z "$wants_hosts" ] || return 0
        [ -n "$in_command" ] || ! may_have_host_cells "$@" || wants_hosts=optional
        in_command=1
        ;;
      *) [ -n "$in_command" ] || return 0 ;;
    esac
    shift
  done
  [ -n "$in_command$wants_hosts" ] || [ ! -t 0 ] || wants_repl=1
}

# The JVM decodes arguments and file names by the locale, and takes a locale that is not installed for ASCII.
use_utf8_names() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
    *.[Uu][Tt][Ff]*) ;;
    *.*) return ;;
  esac
  [ -f "$jdk/lib/libjava.dylib" ] || export LC_ALL=C.UTF-8
}

# Replaces this process. The arguments follow the flags that every run shares.
exec_java() {
  case $user_flags in
    *+Use*GC*) ;;
    *) set -- -XX:+UseSerialGC "$@" ;;
  esac
  # By default a large machine starts with a large young generation, and every new page of it costs a fault.
  case $user_flags in
    *-Xm[sxn]* | *RAMPercentage* | *HeapSize*) ;;
    *) set -- -Xms128m "$@" ;;
  esac
  exec "$jdk/bin/java" -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:-DontCompileHugeMethods \
    --enable-native-access=org.graalvm.truffle,org.gleba.interop,org.jline.terminal.ffm --sun-misc-unsafe-memory-access=allow \
    -Djava.awt.headless=true "$@"
}

# Records which classes a typical run loads, on this machine's drivers. A failure leaves an empty file, so that it is
# not tried at every start.
train_start_cache() (
  scratch=$start_cache.$$
  mkdir -p "$scratch" && cd "$scratch" || exit
  trap 'rm -rf "$scratch"' EXIT
  [ ! -t 3 ] || echo "gleba: preparing quick starts, which takes some seconds once" >&3
  trap 'exit 130' INT TERM HUP
  user_flags=
  unset GLEBA_DEVICE
  (GLEBA_CACHE_DIR=$scratch/kernels exec_java -XX:AOTCacheOutput=start.aot -Dgleba.training=true \
    -p "$jars/core" -m "$main") || : >start.aot
  find "$start_caches" -maxdepth 1 -name '*.aot*' -mtime +30 -exec rm -rf {} +
  mv -f start.aot "$start_cache"
)

# Sets start_cache, the JDK's AOT cache for these jars on this JDK.
ensure_start_cache() {
  read -r build_id <"$jars/build-id"
  start_key=$(echo "$build_id $jars $jdk $jdk_version" | cksum)
  start_cache=$start_caches/${start_key%% *}.aot
  [ -f "$start_cache" ] || train_start_cache 3>&2 </dev/null >/dev/null 2>&1
}

# shellcheck disable=SC2086 # The user's flags are split into words.
run_gleba() {
  # The JVM announces each of these variables that it finds, so they travel as flags.
  user_flags="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} ${GLEBA_JAVA_OPTS:-}"
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  [ ! -t 0 ] || user_flags="-Dgleba.interactive=true $user_flags"
  [ ! -t 2 ] || user_flags="-Dgleba.progress=true $user_flags"
  if [ -t 1 ]; then
    { size=$(stty size <&3 2>/dev/null) || size='0 0'; } 3<&1
    user_flags="-Dgleba.screen=${size% *}x${size#* } $user_flags"
  fi
  set -f
  use_utf8_names
  preload_libjsig
  module_path=$jars/core
  # GraalPy needs the sampler.
  [ -z "$wants_tools$wants_hosts" ] || module_path=$module_path:$jars/tools
  [ -z "$wants_hosts" ] || module_path=$module_path:$hosts
  # The REPL loads the other languages by itself, which keeps the start cache.
  [ -z "$wants_repl" ] || export GLEBA_HOST_JARS="$hosts:$jars/tools"
  if [ -n "$wants_jit" ]; then
    exec_java -XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI -XX:-UseJVMCICompiler \
      --upgrade-module-path "$jars/graal" -p "$module_path:$jars/jit" $user_flags \
      -m "$main" "$@"
  fi
  # The start cache is for the core alone.
  [ "$module_path" = "$jars/core" ] || exec_java -p "$module_path" $user_flags -m "$main" "$@"
  ensure_start_cache
  set -- -p "$jars/core" $user_flags -m "$main" "$@"
  if [ -s "$start_cache" ]; then
    # Mapped at the address that it was made for, the cache needs no patching. Replaying the training run's
    # compilations would only take cores from the start.
    set -- "-XX:AOTCache=$start_cache" -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 \
      -XX:-AOTReplayTraining "$@"
  fi
  exec_java "$@"
}
