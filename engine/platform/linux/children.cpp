#include "engine/platform/posix/children.hpp"

#include <csignal>
#include <filesystem>
#include <fstream>

#include <sys/prctl.h>
#include <unistd.h>

#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank::system {
namespace {

/// The time of the children that a process has waited for, from its `folder` in /proc.
Seconds cpu_time_of_past_children(const std::filesystem::path& folder) {
    std::string status;
    std::getline(std::ifstream(folder / "stat"), status, '\0');
    // The program's name may hold anything, so the fields are counted from the bracket that ends it.
    const std::vector<std::string_view> fields =
        split(std::string_view(status).substr(status.rfind(')') + 1), ' ');
    constexpr std::size_t user_ticks = 14;
    constexpr std::size_t system_ticks = 15;
    if (fields.size() <= system_ticks) return Seconds{0};
    const std::int64_t ticks =
        to_integer(fields[user_ticks]).value_or(0) + to_integer(fields[system_ticks]).value_or(0);
    return Seconds(static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK)));
}

}  // namespace

void die_with_parent() {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/// No call lists the members of a group, so this looks at every process.
Seconds group_cpu_time(pid_t leader) {
    Seconds used = cpu_time_of(leader);
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry("/proc", unreadable), end; entry != end;
         entry.increment(unreadable)) {
        const std::optional<std::int64_t> number = to_integer(entry->path().filename().native());
        const auto process = static_cast<pid_t>(number.value_or(0));
        if (!number || ::getpgid(process) != leader) continue;
        if (process != leader) used += cpu_time_of(process);
        used += cpu_time_of_past_children(entry->path());
    }
    return used;
}

}  // namespace outflank::system
