#!/usr/bin/env bash
# The mock engine, which takes at least 0.02 s over each move.
while read -r line; do
    if [[ $line == genmove* ]]; then sleep 0.02; fi
    echo "$line"
done | mock_engine
