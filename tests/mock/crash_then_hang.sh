#!/usr/bin/env bash
# An engine that crashes in its first game. Restarted, it writes its process id to the file `pid`, and hangs.
[[ -e once ]] || exec mock_engine crash once
echo $$ >pid
exec sleep 900
