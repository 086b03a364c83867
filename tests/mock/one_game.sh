#!/usr/bin/env bash
# The mock engine, which plays one whole game and ends when the second begins.
sed -u '/clear_board/{x;s/^/x/;/xx/Q;x}' | mock_engine
