#!/usr/bin/env bash
# The mock engine, after three megabytes on stderr.
head -c 3000000 /dev/zero | tr '\0' x >&2
exec mock_engine
