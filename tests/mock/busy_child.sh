#!/usr/bin/env bash
# An engine that is a child of its script for the whole game, and uses 0.15 s of processor time.
mock_engine busy
# Without a command here, bash could replace itself with the engine.
true
