#include "engine/platform/linux/cgroup.hpp"

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

std::optional<int> core_limit_among(const std::vector<std::pair<std::string, std::string>>& files) {
    const Scratch root;
    for (const auto& [name, text] : files) {
        make_folder(std::filesystem::path(root.path(name)).parent_path());
        std::ignore = root.write(name, text + '\n');
    }
    return system::cgroup_core_limit(root.path(""));
}

TEST_CASE("the least CPU quota of a cgroup and its ancestors counts, rounded up") {
    const auto limit_with = [](const std::string& parent, const std::string& own) {
        return core_limit_among({{"proc/self/cgroup", "0::/jobs/a:b"},
                                 {"proc/self/mountinfo",
                                  "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate"},
                                 {"sys/fs/cgroup/jobs/cpu.max", parent},
                                 {"sys/fs/cgroup/jobs/a:b/cpu.max", own}});
    };
    CHECK(limit_with("max 100000", "250000 100000") == 3);
    CHECK(limit_with("200000 100000", "800000 100000") == 2);
    CHECK(limit_with("1000 100000", "max 100000") == 1);
    CHECK(limit_with("max 100000", "max 100000") == std::nullopt);
    CHECK(core_limit_among({}) == std::nullopt);
}

TEST_CASE("a container that has only its own cgroup of version 1 mounted has that group's quota") {
    const auto limit_with = [](const std::string& quota) {
        return core_limit_among(
            {{"proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/1f\n0::/"},
             {"proc/self/mountinfo",
              "37 36 0:33 /docker/1f /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu,cpuacct"},
             {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", quota},
             {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000"}});
    };
    CHECK(limit_with("200000") == 4);
    CHECK(limit_with("-1") == std::nullopt);
}

}  // namespace
}  // namespace outflank::test
