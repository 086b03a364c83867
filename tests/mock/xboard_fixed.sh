#!/usr/bin/env bash
# An XBoard engine that has the features in $MOCK_FEATURES, and answers each `go` with $MOCK_ANSWER.
while read -r command _; do
    case $command in
    protover) echo "feature $MOCK_FEATURES done=1" ;;
    go) echo "$MOCK_ANSWER" ;;
    esac
done
