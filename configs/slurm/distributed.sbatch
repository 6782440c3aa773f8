#!/usr/bin/env bash
# One simulation on four nodes. After a time limit, submit it again to go on.
# It runs $RANKWARP, or else the rankwarp on the PATH or in the folder that it is submitted from.
#SBATCH --job-name=rankwarp
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=04:00:00
# SIGUSR1 makes the run write a checkpoint, five minutes before the limit.
#SBATCH --signal=USR1@300
set -euo pipefail

# Load the cluster's MPI and a JDK 25 here, as in: module load openmpi java/25
ranks=${RANKS:-2^28}
log=${LOG:-allreduce-log}
rankwarp=${RANKWARP:-$(command -v rankwarp || echo ./rankwarp)}

# Builds a checkout and makes the start cache once, so that the nodes need neither Maven nor file locks.
"$rankwarp" --version

# Add --mpi=pmix (Open MPI) or --mpi=pmi2 (MPICH) if the cluster's default does not suit its library.
launch=(srun --kill-on-bad-exit --cpus-per-task="${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}" "$rankwarp")
if [[ -e $log/log.json ]]; then
  "${launch[@]}" resume "$log" --distributed --json result.json
else
  "${launch[@]}" run --distributed --workload allreduce --ranks "$ranks" --set workload.size=8B \
    --log "$log" --set log.events=false --json result.json
fi
