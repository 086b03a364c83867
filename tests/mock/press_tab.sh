#!/usr/bin/env bash
# press_tab.sh WORD...: prints what bash offers when Tab is pressed at the end of `outflank WORD...`.
# shellcheck source=/dev/null
source <(outflank manual --completion)
COMP_WORDS=(outflank "$@") COMP_CWORD=$#
_outflank outflank "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[*]}"
