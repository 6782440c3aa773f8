# shellcheck shell=bash
# Finds a JDK and Maven. Every start of rankwarp runs this, so it starts no JVM and few processes, and it keeps to
# bash 3.2, which macOS has.

# shellcheck source=scripts/lib/tornado.sh
source "${BASH_SOURCE[0]%/*}/tornado.sh"

readonly OLDEST_JDK=25

# Says what is wrong with the user's set-up, a line for each argument, and exits as for bad usage.
refuse() {
  printf 'rankwarp: ' >&2
  printf '%s\n' "$@" >&2
  exit 2
}

# Sets jdk, and jdk_release to its maker and exact version, if the folder holds a JDK that is new enough.
try_jdk() {
  local key value major=0
  [[ -x $1/bin/java && -x $1/bin/javac && -r $1/release ]] || return 1
  jdk_release=
  while IFS='=' read -r key value || [[ -n $key ]]; do
    value=${value#\"}
    case $key in
      JAVA_VERSION) major=${value%%[!0-9]*} jdk_release+=$value ;;
      IMPLEMENTOR | JAVA_RUNTIME_VERSION) jdk_release+=$value ;;
    esac
  done <"$1/release"
  ((${major:-0} >= OLDEST_JDK)) || return 1
  jdk=$1
  [[ $jdk == /* ]] || jdk=$PWD/$jdk
}

try_jdks_on_path() {
  local rest=$PATH: java target tried=
  while [[ -n $rest ]]; do
    java=${rest%%:*}/java
    rest=${rest#*:}
    [[ -x $java && ! $java -ef $tried ]] || continue
    tried=$java
    # Following a distribution's chain of links would start a process for each.
    for target in /usr/lib/jvm/*/bin/java; do
      [[ ! $java -ef $target ]] || java=$target
    done
    while [[ -L $java ]]; do
      target=$(readlink "$java")
      [[ $target == /* ]] || target=${java%/*}/$target
      java=$target
    done
    try_jdk "${java%/bin/java}" && return 0
  done
  return 1
}

try_installed_jdks() {
  local home=${HOME:-} folder
  for folder in \
    /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* /opt/*jdk*/lib/jvm \
    {"$home",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /home/linuxbrew/.linuxbrew/opt/openjdk*/libexec "${CONDA_PREFIX:-}/lib/jvm" \
    "$home"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/*; do
    try_jdk "$folder" && return 0
  done
  return 1
}

# Sets jdk, or fails.
find_jdk() {
  if [[ -n ${RANKWARP_JAVA_HOME:-} ]]; then
    try_jdk "$RANKWARP_JAVA_HOME"
  else
    { [[ -n ${JAVA_HOME:-} ]] && try_jdk "$JAVA_HOME"; } || try_jdks_on_path || try_installed_jdks
  fi
}

require_jdk() {
  find_jdk && return
  local problem="found no JDK $OLDEST_JDK or later in JAVA_HOME, on the PATH or in the usual folders."
  if [[ -n ${RANKWARP_JAVA_HOME:-} ]]; then
    problem="RANKWARP_JAVA_HOME is '$RANKWARP_JAVA_HOME', which holds no JDK $OLDEST_JDK or later."
  fi
  refuse "$problem" \
    "Install one (a runtime without javac is not enough), for example:" \
    "  Debian, Ubuntu   sudo apt install openjdk-$OLDEST_JDK-jdk-headless" \
    "  Fedora, RHEL     sudo dnf install java-$OLDEST_JDK-openjdk-devel" \
    "  macOS            brew install openjdk" \
    "  without root     conda install -c conda-forge 'openjdk>=$OLDEST_JDK', or unpack one from https://adoptium.net" \
    "If it is in an unusual place, set RANKWARP_JAVA_HOME to the folder that holds its bin/java."
}

require_maven() {
  command -v mvn >/dev/null && return
  refuse "building needs Maven, and there is no mvn on the PATH. Install it, for example:" \
    "  Debian, Ubuntu   sudo apt install maven" \
    "  Fedora, RHEL     sudo dnf install maven" \
    "  macOS            brew install maven" \
    "  without root     conda install -c conda-forge maven, or unpack it from https://maven.apache.org"
}

# Runs Maven in the current folder on the JDK found. Builds are too short to repay the optimising compiler.
run_maven() {
  local tuning="-XX:TieredStopAtLevel=1 --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED"
  [[ -t 1 ]] || set -- --batch-mode "$@"
  if [[ -n $tornado_home ]]; then
    find_sdk_jars tornado/tornado-api
    set -- -Ptornado "-Dtornado.api=${sdk_jars[0]}" "$@"
  fi
  JAVA_HOME=$jdk MAVEN_OPTS="$tuning ${MAVEN_OPTS:-}" mvn --no-transfer-progress "$@"
}
