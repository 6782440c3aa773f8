# shellcheck shell=bash
# The JVM's flags for a simulation.

readonly HEAP_PERCENT=85
readonly OUTSIDE_HEAP_MIB=256
readonly SMALLEST_HEAP_MIB=16
readonly LARGEST_YOUNG_MIB=256
readonly DISTRIBUTED_YOUNG_MIB=32
readonly SKELETON_YOUNG_MIB=32

# Lowers memory_mib to the limit of a cgroup and of each of its parents. Arguments: mount, group, the limit's file.
apply_cgroup_limits() {
  local group=${2%/} limit_bytes
  while true; do
    if [[ -r $1$group/$3 ]] && read -r limit_bytes <"$1$group/$3" && [[ $limit_bytes =~ ^[0-9]{1,18}$ ]]; then
      memory_mib=$((limit_bytes >> 20 < memory_mib ? limit_bytes >> 20 : memory_mib))
    fi
    [[ $group == */* ]] || break
    group=${group%/*}
  done
}

# Sets memory_mib to what this process may use. The argument is the folder that holds proc and sys.
measure_memory() {
  local total_kib controllers group
  if [[ ! -r $1/proc/meminfo ]]; then
    memory_mib=$(($(PATH=$PATH:/usr/sbin sysctl -n hw.memsize) >> 20))
    return
  fi
  read -r _ total_kib _ <"$1/proc/meminfo"
  memory_mib=$((total_kib >> 10))
  [[ -r $1/proc/self/cgroup ]] || return 0
  while IFS=: read -r _ controllers group; do
    case ,$controllers, in
      ,,) apply_cgroup_limits "$1/sys/fs/cgroup" "$group" memory.max ;;
      *,memory,*) apply_cgroup_limits "$1/sys/fs/cgroup/memory" "$group" memory.limit_in_bytes ;;
    esac
  done <"$1/proc/self/cgroup"
}

# Sets heap_mib from a size such as 8g. Arguments: where the size was given, and the size.
parse_heap() {
  heap_mib=0
  if [[ $2 =~ ^([0-9]{1,9})([mMgGtT])([iI]?[bB])?$ ]]; then
    case ${BASH_REMATCH[2]} in
      m | M) heap_mib=$((10#${BASH_REMATCH[1]})) ;;
      g | G) heap_mib=$((10#${BASH_REMATCH[1]} << 10)) ;;
      t | T) heap_mib=$((10#${BASH_REMATCH[1]} << 20)) ;;
    esac
  fi
  ((heap_mib >= SMALLEST_HEAP_MIB)) ||
    refuse "$1 is '$2'; expected a whole size of at least ${SMALLEST_HEAP_MIB}m, such as 512m or 8g."
}

is_distributed() {
  local word
  for word; do
    [[ $word != -- ]] || break
    [[ $word != --distributed ]] || return 0
  done
  return 1
}

runs_skeleton() {
  local word
  for word; do
    [[ $word != -- ]] || break
    [[ $word != --skeleton && $word != --skeleton=* ]] || return 0
  done
  return 1
}

# Sets sharers to the number of processes that mpirun or srun has started on this host.
count_sharers() {
  local node=${SLURM_NODEID:-0} tasks=${SLURM_STEP_TASKS_PER_NODE:-}
  sharers=${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-${PALS_LOCAL_SIZE:-}}}
  # Slurm writes 4(x2),3 for two nodes with four tasks and one with three.
  while [[ -z $sharers && $node =~ ^[0-9]+$ && $tasks =~ ^([0-9]+)(\(x([0-9]+)\))?,?(.*) ]]; do
    tasks=${BASH_REMATCH[4]}
    if ((node < ${BASH_REMATCH[3]:-1})); then
      sharers=${BASH_REMATCH[1]}
    fi
    node=$((node - ${BASH_REMATCH[3]:-1}))
  done
  [[ $sharers =~ ^[1-9][0-9]{0,5}$ ]] || sharers=1
}

# Sets cpus to the number that a process may run on, or 0 if that is unknown. The argument is its status file.
count_cpus() {
  local key ranges range
  cpus=0
  [[ -r $1 ]] || return 0
  while read -r key ranges; do
    [[ $key == Cpus_allowed_list: ]] || continue
    for range in ${ranges//,/ }; do
      cpus=$((cpus + ${range#*-} - ${range%-*} + 1))
    done
  done <"$1"
}

# Sets cpus to this process's share of the launcher's, or to fewer if it is bound. Arguments: the two status files.
share_cpus() {
  local own
  count_cpus "$1"
  own=$cpus
  count_cpus "$2"
  cpus=$(((cpus > own ? cpus : own) / sharers))
  ((cpus > 0)) || cpus=1
  ((cpus < own)) || cpus=$own
}

choose_heap() {
  if [[ " ${RANKWARP_JAVA_OPTS:-}" =~ .*[[:space:]]-Xmx([^[:space:]]*) ]]; then
    parse_heap "-Xmx in RANKWARP_JAVA_OPTS" "${BASH_REMATCH[1]}"
  elif [[ -n ${RANKWARP_HEAP:-} ]]; then
    parse_heap RANKWARP_HEAP "$RANKWARP_HEAP"
  else
    measure_memory ""
    memory_mib=$((memory_mib / sharers))
    heap_mib=$((memory_mib * HEAP_PERCENT / 100))
    ((heap_mib <= memory_mib - OUTSIDE_HEAP_MIB)) || heap_mib=$((memory_mib - OUTSIDE_HEAP_MIB))
    ((heap_mib >= memory_mib / 2)) || heap_mib=$((memory_mib / 2))
  fi
}

offers_huge_pages() {
  local setting=/sys/kernel/mm/transparent_hugepage/enabled modes
  [[ -r $setting ]] && read -r modes <"$setting" && [[ $modes == *'[always]'* || $modes == *'[madvise]'* ]]
}

# Sets jvm_flags for rankwarp's arguments. The user's flags come last, so they win.
choose_jvm_flags() {
  local young_mib sharers=1 cpus user_flags=()
  ! is_distributed "$@" || count_sharers
  choose_heap
  young_mib=$((heap_mib / 8 < LARGEST_YOUNG_MIB ? heap_mib / 8 : LARGEST_YOUNG_MIB))
  # Every process pays for its own. Only programs make much garbage, and they are never distributed.
  if is_distributed "$@" && ((young_mib > DISTRIBUTED_YOUNG_MIB)); then
    young_mib=$((heap_mib / 512 < young_mib ? heap_mib / 512 : young_mib))
    ((young_mib > DISTRIBUTED_YOUNG_MIB)) || young_mib=$DISTRIBUTED_YOUNG_MIB
  fi
  # All that a skeleton allocates outlives any young generation, which would only add to the peak.
  if runs_skeleton "$@" && ((young_mib > SKELETON_YOUNG_MIB)); then
    young_mib=$SKELETON_YOUNG_MIB
  fi
  jvm_flags=(
    # A heap that never grows needs no full collection to grow. Pages cost nothing until they are touched.
    "-Xms${heap_mib}m" "-Xmx${heap_mib}m"
    # What survives one collection is a simulation's state and stays, so it is not copied back and forth.
    "-Xmn${young_mib}m" -XX:InitialTenuringThreshold=1 -XX:MaxTenuringThreshold=1
    # Chunks of events would leave a quarter of each default promotion buffer empty.
    -XX:OldPLABSize=16384 -XX:YoungPLABSize=16384
    # Threads that store references near each other would otherwise fight over lines of the card table.
    -XX:+UseCondCardMark
    -XX:-UsePerfData
    # Standard output may carry the result document.
    -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr
    # Profiles from the rehearsal's mixture of runs make slower code than a run's own.
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -XX:-AOTReplayTraining
    # Inlining less halves the time of compiling, and the code is no slower.
    -XX:InlineSmallCode=1000 -XX:FreqInlineSize=100
    # While the optimiser is busy, new methods would otherwise be compiled once more.
    -XX:Tier3DelayOn=50
    # A loop over one block's events ends soon enough, and need not be compiled a second time while it runs.
    -XX:Tier4BackEdgeThreshold=300000
    # Only optimised code hashes inputs with the processor's instructions, and these methods are seldom called.
    -XX:CompileCommand=quiet
    "-XX:CompileCommand=CompileThresholdScaling,sun.security.provider.SHA2::implCompress,0.01"
    "-XX:CompileCommand=CompileThresholdScaling,sun.security.provider.DigestBase::implCompressMultiBlock,0.005"
    # A cache that does not fit this JVM or heap is passed over, which is no cause for a warning.
    '-Xlog:aot*=off,cds*=off:stderr'
    # Lets gpu-kernels load the Vector API itself; --add-modules would print a warning on every run.
    --add-exports java.base/jdk.internal.module=ALL-UNNAMED
    --add-exports java.base/jdk.internal.vm=ALL-UNNAMED
    # The server of native programs makes system calls.
    --enable-native-access=ALL-UNNAMED
    # Chronicle Queue maps its files through sun.misc.Unsafe.
    --sun-misc-unsafe-memory-access=allow
  )
  [[ ${RANKWARP_JAVA_OPTS:-} =~ -XX:\+Use(Serial|G1|Z|Shenandoah|Epsilon)GC ]] || jvm_flags+=(-XX:+UseParallelGC)
  if ((sharers > 1)); then
    share_cpus "/proc/$$/status" "/proc/$PPID/status"
    ((cpus == 0)) || jvm_flags+=("-XX:ActiveProcessorCount=$cpus")
  fi
  if offers_huge_pages; then
    jvm_flags+=(-XX:+UseTransparentHugePages)
  fi
  if [[ ${RANKWARP_JAVA_OPTS:-} == *[![:space:]]* ]]; then
    read -r -d '' -a user_flags <<<"$RANKWARP_JAVA_OPTS" || true
    jvm_flags+=("${user_flags[@]}")
  fi
}

# Becomes the JVM, with jvm_flags and the classpath. Arguments: further flags, the main class, and its own.
exec_java() {
  # In the C locale, which batch jobs often get, Java cannot open a file whose name is not ASCII.
  case $OSTYPE:${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    linux*:C | linux*:POSIX) { export LC_ALL=C.UTF-8; } 2>/dev/null ;;
  esac
  exec "${jdk:?}/bin/java" "${jvm_flags[@]}" -cp "${classpath:?}" "$@"
}
