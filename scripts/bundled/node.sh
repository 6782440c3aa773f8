# shellcheck shell=bash
# Sets jdk and tornado_home for the bundle in the folder $root, and helps OpenCL to find the node's driver.

# The drivers of NVIDIA, AMD and Intel, and PoCL for the CPU.
readonly DRIVERS=(libnvidia-opencl.so.1 libamdocl64.so libigdrcl.so libpocl.so.2)

# Prints where the node has a library, or fails.
find_library() {
  local folder folders name path
  IFS=: read -r -a folders <<<"${LD_LIBRARY_PATH:-}"
  while read -r name path; do
    [[ $name != "$1" || $path != *64*' => '* ]] || folders+=("$(dirname "${path##* => }")")
  done < <(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null)
  for folder in ${folders[@]+"${folders[@]}"} /usr/lib64 /usr/lib/"$HOSTTYPE"-linux-gnu{,/intel-opencl} \
    /usr/lib64/intel-opencl /usr/local/nvidia/lib64 /usr/local/cuda/lib64 /opt/rocm/{,opencl/}lib; do
    if [[ -r $folder/$1 ]]; then
      echo "$folder/$1"
      return 0
    fi
  done
  return 1
}

choose_loader() {
  local loader
  loader=$(find_library libOpenCL.so.1) || loader=${root:?}/opencl/libOpenCL.so.1
  # The dynamic linker need not know the folder. Where it does, its order of search stays as it is.
  if [[ $loader != /lib* && $loader != /usr/lib* ]]; then
    export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${loader%/*}
  fi
}

# Containers often have a GPU's driver but not the ICD file that names it. Then the loader gets a folder that has one.
register_drivers() {
  local listed=/etc/OpenCL/vendors vendors driver path missing=()
  [[ -z ${OCL_ICD_VENDORS:-} && -z ${OCL_ICD_FILENAMES:-} ]] || return 0
  listed=${OPENCL_VENDOR_PATH:-$listed}
  for driver in "${DRIVERS[@]}"; do
    if ! grep -qsF "${driver%%.so*}" "$listed"/*.icd && path=$(find_library "$driver"); then
      missing+=("$path")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  # The loader runs what this folder names, so it must be the user's own. Nodes may share a home folder.
  vendors=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/rankwarp/opencl-vendors-$HOSTNAME
  mkdir -p "$vendors" 2>/dev/null && [[ -O $vendors ]] || vendors=$(mktemp -d)
  for path in "$listed"/*.icd; do
    [[ ! -r $path ]] || missing+=("$(<"$path")")
  done
  for path in "${missing[@]}"; do
    echo "$path" >"$vendors/$$"
    mv -f "$vendors/$$" "$vendors/${path##*/}.icd"
  done
  export OCL_ICD_VENDORS=$vendors/
}

# shellcheck disable=SC2034 # The launcher reads them.
jdk=$root/runtime jdk_release=bundled tornado_home=
unset TORNADOVM_HOME
if [[ -d $root/tornado ]]; then
  tornado_home=$root/tornado
  export TORNADOVM_HOME=$tornado_home
fi
choose_loader
register_drivers
