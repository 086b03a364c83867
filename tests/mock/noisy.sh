#!/usr/bin/env bash
# An engine that prints control characters as it starts, and crashes once with a last word on stderr.
printf 'loading \033]0;title\007 \302\233 \233\r\n' >&2
printf 'hello \033[2J\177\n'
mock_engine crash once
echo 'out of luck' >&2
