# shellcheck shell=bash
# The start cache: the JVM's ahead-of-time cache of the classes that small runs load. One fits only one build in one
# place, one JVM and one width of references, so all of these are in its path. Without it, runs only start more slowly.

readonly LARGEST_NARROW_HEAP_MIB=32766
readonly REHEARSAL_HEAP_MIB=1024
readonly MINUTES_BETWEEN_TRIES=1440

# Sets cache_kind for rankwarp's arguments. A start loads all of its cache, so the large libraries have their own.
choose_cache_kind() {
  local word
  cache_kind=plain
  [[ ${1:-} != log && ${1:-} != resume ]] || cache_kind=log
  for word; do
    case $word in
      --) break ;;
      --java | --java=*) cache_kind=java ;;
      --log | --log=*) [[ $cache_kind == java ]] || cache_kind=log ;;
    esac
  done
}

# Sets cache to the file's path under a folder.
name_cache() {
  local width=narrow
  ((${heap_mib:?} <= LARGEST_NARROW_HEAP_MIB)) || width=wide
  local release=${jdk_release:?}
  cache=$1/start${jars:?}/${build:?}-${release//[!0-9A-Za-z.+]/}-$HOSTTYPE-$width-$cache_kind.aot
}

# The JVM refuses a cache whose jars have been written again.
is_fresh() {
  [[ -r $cache && -s $cache && ! $jars/contents -nt $cache ]]
}

# Writes the cache into a folder. The user's flags and agents are meant for a run, so they stay out of this.
rehearse() (
  unset RANKWARP_JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  cd "${root:?}" || exit
  RANKWARP_HEAP=$((heap_mib > LARGEST_NARROW_HEAP_MIB ? heap_mib : REHEARSAL_HEAP_MIB))m choose_jvm_flags
  local files=("-XX:AOTConfiguration=$1/rehearsal" "-XX:ErrorFile=$1/crash")
  (exec_java "${files[@]}" -XX:AOTMode=record org.rankwarp.internal.cli.Rehearsal "$1" "$cache_kind") &&
    (exec_java "${files[@]}" -XX:AOTMode=create "-XX:AOTCache=$1/cache")
)

# Makes the cache in the folder that is its lock. After a failure that stays, with the log, and holds off the next try.
fill_cache() (
  trap 'rm -rf "$1"; exit 1' HUP INT TERM
  [[ ! -t 2 ]] || echo "rankwarp: preparing for quick starts, once for this build and JDK ..." >&2
  if { rehearse "$1" && mv -f "$1/cache" "$cache"; } </dev/null >"$1/log" 2>&1; then
    # Jars from a computer whose clock is ahead.
    is_fresh || touch -r "$jars/contents" "$cache"
    rm -rf "$1"
  else
    rm -f "$1/rehearsal" "$1/cache"
  fi
)

# Of processes that start together, one makes the cache and the others go on without. mkdir needs no file locks.
make_cache() {
  local lock=$cache.making
  if [[ -d $lock ]]; then
    [[ -n $(find "$lock" -prune -mmin "+$MINUTES_BETWEEN_TRIES" 2>/dev/null) ]] || return 1
    rm -rf "$lock" 2>/dev/null
  fi
  { mkdir -p "${cache%/*}" && mkdir "$lock"; } 2>/dev/null || return 1
  if is_fresh; then
    rm -rf "$lock"
  else
    fill_cache "$lock"
  fi
  is_fresh
}

# Sets cache to one beside the jars or in the user's cache folder, which is made if need be. Fails if there is none.
find_cache() {
  local own=${XDG_CACHE_HOME:-}
  [[ $own == /* ]] || own=${HOME:+$HOME/.cache}
  name_cache "$jars"
  ! is_fresh || return 0
  if [[ ! -w $jars || (-d $jars/start && ! -w $jars/start) ]]; then
    [[ $own == /* ]] || return 1
    name_cache "$own/rankwarp"
    ! is_fresh || return 0
  fi
  make_cache
}

# Adds to jvm_flags for rankwarp's arguments, in front, so that the user's still win.
use_start_cache() {
  local cache cache_kind
  # The JVM would refuse to start with two caches.
  case "${RANKWARP_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *-Xshare:* | *-XX:SharedArchiveFile* | *-XX:AOTMode* | *-XX:AOTCache*) return ;;
  esac
  choose_cache_kind "$@"
  if find_cache; then
    jvm_flags=("-XX:AOTCache=$cache" "${jvm_flags[@]}")
  fi
}
