# shellcheck shell=bash
# What scripts/format and scripts/lint agree on. Paths are relative to the project's root.

readonly SHELL_SCRIPTS=(rankwarp .ci/run scripts/{accuracy,bench,format,lint,test,test-launcher,with-slurm} scripts/lib/*.sh
  configs/slurm/*.sbatch
  scripts/fuzz scripts/mpich-suite scripts/{bundle,release,test-release} scripts/bundled/{check-devices,node.sh})

require_shell_tool() {
  command -v "$1" >/dev/null ||
    refuse "$1 is needed for the shell scripts. Install it: sudo apt install $1, or brew install $1."
}

run_shfmt() {
  require_shell_tool shfmt
  shfmt --indent 2 --case-indent "$@" "${SHELL_SCRIPTS[@]}"
}
