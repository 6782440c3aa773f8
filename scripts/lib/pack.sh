# shellcheck shell=bash
# What a release and a bundle both hold. Paths are relative to the project's root.

readonly LIBRARIES=licenses/libraries.txt

# Copies the licences and notices that a library's jar carries, and refuses a library whose licence nobody has read.
add_licences_of() {
  local name=${1##*/} entries
  name=${name%%-[0-9]*}
  [[ ! -e $name/pom.xml ]] || return 0
  grep -q "^$name " "$LIBRARIES" ||
    refuse "$LIBRARIES has no line for $name. Add one, if the library's licence allows passing it on."
  entries=$("${jdk:?}/bin/jar" -J-XX:TieredStopAtLevel=1 --list --file "$1")
  entries=$(grep -E '(LICENSE|NOTICE)[^/]*$' <<<"$entries") || return 0
  # shellcheck disable=SC2086 # These are several words.
  "$jdk/bin/jar" -J-XX:TieredStopAtLevel=1 --extract --file "$1" --dir "$2/licenses/$name" $entries
}

# Builds, sets version, and fills a new folder with an install that needs only a JDK.
pack_install() {
  local jar
  ensure_built
  mkdir -p "$1/jars" "$1/scripts/lib"
  cp rankwarp README.md LICENSE NOTICE "$1"
  cp scripts/lib/{launch,tools,tornado,jvm,cache}.sh "$1/scripts/lib"
  cp "${jars:?}"/*.jar "$jars/contents" "$1/jars"
  cp -R configs docs include licenses "$1"
  rm -rf "$1/configs/examples/library/target"
  for jar in "$jars"/*.jar; do
    add_licences_of "$jar" "$1"
  done
  version=$(echo "$jars"/simulator-*.jar)
  version=${version##*/simulator-}
  version=${version%.jar}
}
