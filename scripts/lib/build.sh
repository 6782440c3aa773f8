# shellcheck shell=bash
# Keeps the launcher's jars up to date, in .build/ under the project's root:
#   jars.XXXXXX/  the jars of one build, never changed, so that a run under way survives a rebuild
#   current       names the newest of these and the TornadoVM SDK it was built with, and is as old as the start of its build
#   maven/        Maven's output, apart from target/ so that tests and editors do not disturb it

readonly DAYS_TO_KEEP_OLD_JARS=14

# Sets jars, and succeeds if no source is newer. Folders count too, since removing a file changes its folder.
is_built() {
  local current=${root:?}/.build/current name sdk='' source sources=()
  [[ -r $current ]] && { read -r name && { read -r sdk || true; }; } <"$current" || return 1
  jars=$root/.build/$name
  [[ $sdk == "${tornado_home?}" ]] || return 1
  for source in "$root"/{pom.xml,configs/machines} "$root"/*/{pom.xml,src/main,src/tornado}; do
    [[ ! -e $source || $source == "$root"/bench/* ]] || sources+=("$source")
  done
  [[ -r $jars/contents && -z $(find "${sources[@]}" -newer "$current" -print -quit) ]]
}

# Waits for the lock on descriptor 9. The kernel frees it however its holder ends.
lock_build() {
  if command -v flock >/dev/null; then
    flock 9
  else
    perl -MFcntl=:flock -e 'flock(STDIN, LOCK_EX) or die "cannot lock: $!\n"' <&9
  fi
}

# Writes a folder's list of contents. A search for a resource opens the jars in turn, so those with resources that small
# runs need are first.
list_jars() {
  local jar first=() rest=()
  for jar in "$1"/*.jar; do
    case ${jar##*/} in
      simulator-* | hardware-models-*) first+=("${jar##*/}") ;;
      *) rest+=("${jar##*/}") ;;
    esac
  done
  printf '%s\n' "${1##*.}" "${first[*]:-} ${rest[*]}" >"$1/contents"
}

build_jars() {
  local output=.build/maven fresh previous
  [[ ! -t 2 ]] || echo "rankwarp: building, as on first use and after each change to the sources ..." >&2
  fresh=$(mktemp -d .build/jars.XXXXXX)
  chmod a+rx "$fresh"
  printf '%s\n' "${fresh##*/}" ${tornado_home:+"$tornado_home"} >.build/next
  # Maven removes the classes of deleted sources, but not deleted resources or dropped dependencies.
  find "$output" -type f \( -name '*.jar' -o -path '*/classes/*' ! -name '*.class' \) -delete
  # The last build may have had another SDK than this one, or the only one.
  rm -rf "$output"/gpu-kernels/classes/org/rankwarp/internal/kernels/tornado
  if ! run_maven --quiet -Plauncher --projects cli --also-make package >.build/log 2>&1; then
    rm -r "$fresh"
    cat .build/log >&2
    echo "rankwarp: the build failed. A first build needs Maven Central or a mirror of it." >&2
    exit 1
  fi
  cp "$output"/cli/*.jar "$output"/cli/dependency/*.jar "$fresh"
  list_jars "$fresh"
  if [[ -r .build/current ]] && read -r previous <.build/current; then
    touch -c ".build/$previous"
  fi
  mv -f .build/next .build/current
  find .build -maxdepth 1 -name 'jars.*' -mtime "+$DAYS_TO_KEEP_OLD_JARS" -exec rm -r {} +
}

# Sets jars to the folder of an up-to-date build. Leaves standard input and output to the run.
ensure_built() {
  is_built && return
  require_maven
  [[ -z $tornado_home ]] || find_sdk_jars tornado/tornado-api
  if ! mkdir -p "$root/.build/maven" 2>/dev/null || [[ ! -w $root/.build ]]; then
    refuse "a build is needed, but $root/.build cannot be written. Run rankwarp once as that folder's owner."
  fi
  (
    lock_build || refuse "cannot lock $root/.build/lock. Build on a file system that has locks."
    if ! is_built; then
      cd -P "$root" || exit
      build_jars
    fi
  ) 9<>"$root/.build/lock" </dev/null >&2
  # A source that changed during the build is left to the next start.
  is_built || true
}
