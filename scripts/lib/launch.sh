# shellcheck shell=bash
# What the launcher needs in the folder $root, which is a checkout, a release or a bundle with its own runtime.

# shellcheck source=scripts/lib/tools.sh
source "${root:?}/scripts/lib/tools.sh"
# shellcheck source=scripts/lib/jvm.sh
source "$root/scripts/lib/jvm.sh"
# shellcheck source=scripts/lib/cache.sh
source "$root/scripts/lib/cache.sh"

# Sets build and classpath from the list in jars: the build's name on one line, and the jars on the next. A wildcard
# would give them in the file system's order, and the start cache holds for one order only.
read_contents() {
  local name names
  [[ -r $jars/contents ]] || refuse "cannot read $jars/contents. Unpack rankwarp again, or make it readable."
  { read -r build && read -r -a names; } <"$jars/contents"
  classpath=
  for name in "${names[@]}"; do
    classpath+=${classpath:+:}$jars/$name
  done
}

# Sets jdk, jars, classpath and jvm_flags for rankwarp's arguments.
prepare_launch() {
  [[ $root != *:* ]] || refuse "Java cannot load jars from $root, whose name has a colon. Move or rename the folder."
  if [[ -d $root/runtime ]]; then
    # shellcheck source=scripts/bundled/node.sh
    source "$root/scripts/lib/node.sh"
  else
    require_jdk
  fi
  choose_jvm_flags "$@"
  if [[ -e $root/pom.xml ]]; then
    # shellcheck source=scripts/lib/build.sh
    source "$root/scripts/lib/build.sh"
    ensure_built
  else
    jars=$root/jars
  fi
  read_contents
}
