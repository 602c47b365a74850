#!/usr/bin/env bash
# Runs a batch as shards under GNU Parallel, then merges them.
#   parallel.sh FOLDER SHARDS COMMAND... [-o FILE]... [--json]
# A shard that dies is tried again from its checkpoint, and so is a second run of this script.
set -euo pipefail
usage='Usage: parallel.sh FOLDER SHARDS COMMAND...'
folder=${1:?$usage} shards=${2:?$usage}
shift 2
mkdir -p "$folder"

# The shards run the job, and the merge gets the flags that say where its result goes.
job=() outputs=() rows=
while (($#)); do
  case $1 in
    -o | --output) outputs+=("$1" "${2:?$1 needs a file}") && shift ;;
    -o?* | --output=* | --json) outputs+=("$1") ;;
    *) job+=("$1") ;;
  esac
  shift
done
# Avalanches and playtests keep their rows in a file beside each shard.
if [[ "${outputs[*]:-} " == *.[cC][sS][vV]\ * && ${job[1]:-} =~ ^(avalanches|playtest)$ ]]; then rows=1; fi
# Shards that have kept rows go on doing so.
if compgen -G "$folder/*.ckpt.rows" >/dev/null; then rows=1; fi
# The merge does not know the job's inputs, so it could not refuse to replace one.
for output in ${outputs[@]+"${outputs[@]}"}; do
  output=${output#--output=}
  for word in "${job[@]}"; do
    if [[ ${output#-o} -ef ${word#--*=} ]]; then
      echo "error: $word is an input of this job. Name another file to save to." >&2
      exit 2
    fi
  done
done

seq "$shards" | parallel --quote --retries 3 --joblog "$folder/jobs.log" \
  gridfall "${job[@]}" --threads 1 --shard "{}/$shards" --checkpoint "$folder/{}.ckpt" \
  -o "$folder/{}.json" ${rows:+-o "$folder/{}.csv"}

parts=()
for shard in $(seq "$shards"); do parts+=("$folder/$shard.json"); done
gridfall merge "${parts[@]}" ${outputs[@]+"${outputs[@]}"}
