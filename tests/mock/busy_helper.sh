#!/usr/bin/env bash
# An engine that starts a helper for one move, which uses 0.15 s of processor time and ends.
while read -r line; do
    if [[ $line == genmove* && ! -e once ]]; then
        printf 'genmove %s\n' b w b | mock_engine busy once >/dev/null
    fi
    echo "$line"
done | mock_engine
