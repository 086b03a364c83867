#include "engine/platform/posix/children.hpp"

namespace outflank::system {

void die_with_parent() {}

Seconds group_cpu_time(pid_t leader) {
    return cpu_time_of(leader);
}

}  // namespace outflank::system
