#!/usr/bin/env bash
# A script whose child never reads its input, and so cannot notice that the referee has gone.
# The child's process id goes to the file `pid`.
sleep 900 &
echo $! >pid
wait
