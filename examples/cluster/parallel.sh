#!/usr/bin/env bash
# Runs a batch as shards under GNU Parallel, then merges them.
#   parallel.sh FOLDER SHARDS COMMAND...
# A shard that dies is tried again from its checkpoint, and so is a second run of this script.
set -euo pipefail
folder=$1 shards=$2
shift 2
mkdir -p "$folder"

seq "$shards" | parallel --quote --retries 3 --joblog "$folder/jobs.log" \
  gridfall "$@" --threads 1 --shard "{}/$shards" --checkpoint "$folder/{}.ckpt" -o "$folder/{}.json"
gridfall merge "$folder"/*.json
