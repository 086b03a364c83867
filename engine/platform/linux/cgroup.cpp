#include "engine/platform/linux/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank::system {
namespace {

enum class CgroupVersion : std::uint8_t { v1, v2 };

/// A file that is missing has no lines.
std::vector<std::string> lines_of_kernel_file(const std::filesystem::path& path) {
    std::vector<std::string> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    return lines;
}

bool lists_cpu_controller(std::string_view controllers) {
    return std::ranges::count(split(controllers, ','), "cpu") > 0;
}

/// A line of /proc/self/cgroup is `NUMBER:CONTROLLERS:PATH`. Version 2 names no controllers.
std::optional<std::filesystem::path> own_cgroup(const std::filesystem::path& root, CgroupVersion version) {
    for (const std::string& line : lines_of_kernel_file(root / "proc/self/cgroup")) {
        const std::vector<std::string_view> fields = split(line, ':');
        if (fields.size() < 3) continue;
        if (version == CgroupVersion::v2 ? fields[1].empty() : lists_cpu_controller(fields[1]))
            return line.substr(fields[0].size() + fields[1].size() + 2);
    }
    return std::nullopt;
}

/// A group may run for a quota of microseconds in each period. With no limit the quota is `max` or -1.
std::optional<int> core_limit_in(const std::filesystem::path& folder) {
    std::vector<std::int64_t> numbers;
    for (const char* name : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
        for (const std::string& word : split_words(join(lines_of_kernel_file(folder / name), " ")))
            numbers.push_back(to_integer(word).value_or(0));
    }
    if (numbers.size() != 2 || numbers[0] <= 0 || numbers[1] <= 0) return std::nullopt;
    return static_cast<int>(std::min<std::int64_t>((numbers[0] - 1) / numbers[1] + 1, most_threads));
}

/// Lists the folders of our group and its ancestors, if this line of /proc/self/mountinfo mounts them. The
/// line is `ID PARENT DEVICE GROUP FOLDER ... - TYPE SOURCE OPTIONS`.
std::vector<std::filesystem::path> cgroup_folders(const std::filesystem::path& root, std::string_view mount) {
    const std::vector<std::string_view> fields = split(mount, ' ');
    if (fields.size() < 10) return {};
    const std::string_view type = fields[fields.size() - 3];
    if (type != "cgroup2" && (type != "cgroup" || !lists_cpu_controller(fields.back()))) return {};
    const auto group = own_cgroup(root, type == "cgroup2" ? CgroupVersion::v2 : CgroupVersion::v1);
    if (!group) return {};
    std::vector<std::filesystem::path> folders{root / std::filesystem::path(fields[4]).relative_path()};
    // A container often has only its own group mounted, and not the whole tree.
    for (const std::filesystem::path& step : group->lexically_relative(fields[3])) {
        if (step == "..") break;
        folders.push_back(folders.back() / step);
    }
    return folders;
}

}  // namespace

std::optional<int> cgroup_core_limit(const std::filesystem::path& root) {
    std::optional<int> least;
    for (const std::string& mount : lines_of_kernel_file(root / "proc/self/mountinfo")) {
        for (const std::filesystem::path& folder : cgroup_folders(root, mount)) {
            if (const std::optional<int> limit = core_limit_in(folder))
                least = std::min(*limit, least.value_or(*limit));
        }
    }
    return least;
}

}  // namespace outflank::system
