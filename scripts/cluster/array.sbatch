#!/usr/bin/env bash
# One shard of a job, as a task of a Slurm array:
#
#     sbatch --array=1-N --cpus-per-task=C array.sbatch FOLDER SUBCOMMAND ARGUMENTS...
#
# SUBCOMMAND is match, hint, solve or `train selfplay`. Every node must see FOLDER, and have `outflank` on its PATH or
# in $OUTFLANK. To run lost tasks again, give the size of the whole job: SHARDS=N sbatch --array=3,7 ...
#SBATCH --job-name=outflank
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=${1:?name a folder and a subcommand}
shift
task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
cpus=${SLURM_CPUS_PER_TASK:-1}
mkdir -p "$folder"

case ${1:-} in
match) share=(--out "$folder/$task.ggf" --resume --concurrency "$cpus") ;;
hint | solve) share=(--out "$folder/$task.answers" --threads "$cpus") ;;
train) share=(--out "$folder" --threads "$cpus") ;;
*)
    echo "'${1:-}' has no shards; match, hint, solve and train selfplay do" >&2
    exit 2
    ;;
esac
exec "${OUTFLANK:-outflank}" "$@" --shard "$task/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" "${share[@]}"
