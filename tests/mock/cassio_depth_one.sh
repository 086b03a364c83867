#!/usr/bin/env bash
# An engine for Cassio that finishes only searches of depth 1. It answers `stop` as if that had crossed the end
# of the search.
while read -r _ command position _ _ depth _; do
    case $command:$depth in
    midgame-search:1) printf '%s\n' "$position, move f5, depth 1, @73%, B+1.00 <= v <= B+1.00, f5" ready. ;;
    stop:) printf '%s\n' "$last_position, move d3, depth 2" ready. ready. ;;
    get-version:) printf '%s\n' 'version: Script' ready. ;;
    init: | new-position:) echo ready. ;;
    esac
    last_position=$position
done
