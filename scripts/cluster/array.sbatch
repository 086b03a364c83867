#!/usr/bin/env bash
# One shard of a job, as a task of a Slurm array:
#
#     sbatch --array=1-N --cpus-per-task=C array.sbatch FOLDER SUBCOMMAND ARGUMENTS...
#
# SUBCOMMAND is match, hint, solve, train or `train selfplay`. Every node must see FOLDER, and have `outflank` on its
# PATH or in $OUTFLANK. Task I runs shard I, and task 0 the last, so 0-7 does what 1-8 does. To submit only some of the
# tasks, give the size of the whole job: SHARDS=N sbatch --array=3,7 ...
#SBATCH --job-name=outflank
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

refuse() {
    echo "array.sbatch: $*" >&2
    exit 2
}

folder=${1:?name a folder and a subcommand}
shift
task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
tasks=${SLURM_ARRAY_TASK_COUNT:-1}
first=${SLURM_ARRAY_TASK_MIN:-1}
last=${SLURM_ARRAY_TASK_MAX:-$((task > tasks ? task : tasks))}
cpus=${SLURM_CPUS_PER_TASK:-1}

# Slurm tells a task only about its own array, so the folder remembers the size of the job for a second run. Self-play
# needs no such note: its files are the same for any number of shards.
note=$folder/.shards
case ${1:-} in
match) extension=ggf ;;
hint | solve) extension=answers ;;
train) note= ;;
*) refuse "'${1:-}' has no shards; match, hint, solve, train and train selfplay do" ;;
esac

shards=${SHARDS:-}
[[ -n $shards || ! -e $note ]] || shards=$(<"$note")
if [[ -z $shards ]]; then
    ((first <= 1 && last - first + 1 == tasks)) ||
        refuse "these tasks are not 1-N or 0-(N-1), so give the size of the whole job: SHARDS=N sbatch ..."
    shards=$tasks
fi
[[ $shards =~ ^[1-9][0-9]{0,6}$ ]] || refuse "'$shards' is not a number of shards"
((last + (first == 0) <= shards)) ||
    refuse "tasks $first to $last do not fit this job's $shards shards; a job of another size needs its own folder"
shard=$((task == 0 ? shards : task))

mkdir -p "$folder"
if [[ -n $note && ! -e $note ]]; then
    for file in "$folder"/*."$extension"; do
        number=$(basename "$file" ".$extension")
        [[ ! $number =~ ^[1-9][0-9]*$ ]] || ((number <= shards)) ||
            refuse "$file is from a job of more than $shards shards; give its size: SHARDS=N sbatch ..."
    done
    # Tasks start together, so the note must appear whole.
    draft=$note.$HOSTNAME.$$
    echo "$shards" >"$draft"
    mv "$draft" "$note"
fi
[[ -z $note || $(<"$note") == "$shards" ]] ||
    refuse "$folder holds a job of $(<"$note") shards, not $shards; a job of another size needs its own folder"

case $1 in
match) share=(--out "$folder/$shard.$extension" --resume --concurrency "$cpus") ;;
train) share=(--out "$folder" --threads "$cpus") ;;
*) share=(--out "$folder/$shard.$extension" --threads "$cpus") ;;
esac
exec "${OUTFLANK:-outflank}" "$@" --shard "$shard/$shards" "${share[@]}"
