#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

/// `submit ID...` runs those tasks with the variables that sbatch's manual gives an array.
std::string with_slurm(std::string_view commands) {
    return fmt::format(R"sh(match='match --player vega --player capella --games 16 --seed 1'
        submit() {{
            for id; do
                SLURM_ARRAY_TASK_ID=$id SLURM_ARRAY_TASK_COUNT=$# SLURM_ARRAY_TASK_MIN=$1 \
                    SLURM_ARRAY_TASK_MAX=${{!#}} bash '{}' results $match > /dev/null || return
            done
        }}
        {})sh",
                       project_file("scripts/cluster/array.sbatch").string(), commands);
}

TEST_CASE("an array may count from 0 or 1, and any of its tasks may be run again") {
    for (const std::string_view history :
         {"submit 0 1 2 3", "submit 1 2 3 4; rm results/[12].ggf; submit 1 2",
          "submit 0 1 2 3; rm results/[14].ggf; submit 0 1",
          "submit 1 2 3 4; rm results/[24].ggf; submit 2 4", "SHARDS=4 submit 1 3; submit 2 4"}) {
        CAPTURE(history);
        CHECK(output_of(with_slurm(fmt::format("{}; diff <(outflank match --merge results/*.ggf | head -3) "
                                               "<(outflank $match | head -3); ls results",
                                               history))) == "1.ggf\n2.ggf\n3.ggf\n4.ggf\n");
    }
}

TEST_CASE("an array that does not tell or fit the size of its job is refused") {
    check_refused(with_slurm("submit 1 3 5"), 2, "SHARDS=N");
    check_refused(with_slurm("submit 2 3"), 2, "SHARDS=N");
    check_refused(with_slurm("submit 1 2 3; rm results/.shards; submit 1 2"), 2,
                  "3.ggf is from a job of more");
    check_refused(with_slurm("SHARDS=2 submit 0 1 2"), 2, "do not fit");
    check_refused(with_slurm("submit 1 2; submit 1 2 3"), 2, "do not fit");
    check_refused(with_slurm("submit 1 2; SHARDS=3 submit 1"), 2, "holds a job of 2 shards");
    check_refused(with_slurm("SHARDS=all submit 1"), 2, "not a number");
}

}  // namespace
}  // namespace outflank::test
