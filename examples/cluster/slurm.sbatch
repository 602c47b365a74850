#!/usr/bin/env bash
# Runs a batch as a Slurm job array, a shard a task.
#   sbatch --array=1-SHARDS slurm.sbatch FOLDER COMMAND...
# A task that is requeued goes on from its checkpoint. Afterwards: gridfall merge FOLDER/*.json
#SBATCH --job-name=gridfall
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -euo pipefail
folder=$1
shift
mkdir -p "$folder"

task=$SLURM_ARRAY_TASK_ID
exec gridfall "$@" --threads "$SLURM_CPUS_PER_TASK" --shard "$task/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
  --checkpoint "$folder/$task.ckpt" -o "$folder/$task.json"
