#pragma once

#include <sys/types.h>

#include "engine/base/time.hpp"

/// Calls about child processes. All but the first have a version in linux/, and a weaker one in plain/.
namespace outflank::system {

/// Returns 0 if the process has gone, or if the system has no clock for other processes, as macOS has not.
[[nodiscard]] Seconds cpu_time_of(pid_t process);

/// A child calls this between fork and exec, so that it is killed when the thread that forked it ends. The
/// plain version does nothing.
void die_with_parent();

/// Returns the processor time of a running child that leads a process group. On Linux the whole group counts,
/// since the child may be a script that starts the real program. The plain version counts only the child.
[[nodiscard]] Seconds group_cpu_time(pid_t leader);

}  // namespace outflank::system
