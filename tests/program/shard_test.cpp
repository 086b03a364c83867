#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// After three shards of a file with a bad line and a finished game in it.
Run after_hint_shards(std::string_view commands) {
    return shell(fmt::format(R"sh(
        printf '%s\n' f5 '% a comment' f5d6 f5f5 {} f5f6 f5f4 d3 > positions
        job='outflank hint positions --depth 2 --moves 2 --book off'
        for i in 1 2 3; do $job --shard $i/3 --threads $i --out $i 2> /dev/null; done
        {})sh",
                             example_moves, commands));
}

Run after_self_play_shards(std::string_view commands) {
    return shell(fmt::format(R"sh(
        job='outflank train selfplay --games 2010 --depth 1 --exact-empties 4'
        for i in 1 2; do $job --shard $i/2 --out $i 2> /dev/null; done
        {})sh",
                             commands));
}

TEST_CASE("merged shards of positions say what one process says, and a shard alone prints its share") {
    const Run whole = after_hint_shards("$job");
    const Run merged = after_hint_shards("outflank hint --merge 3 1 2");
    CHECK(merged.out == whole.out);
    CHECK(merged.err == whole.err);
    CHECK(has(merged.err, "positions: line 4"));
    CHECK(merged.status == 1);
    CHECK(after_hint_shards("$job --json --shard 2/3 | cut -d , -f 1").out == "{\"line\":3\n{\"line\":6\n");
}

TEST_CASE("a merge of positions notices a shard that is lost, doubled, damaged or from another job") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"rm 2", "shard 2/3 is missing"},
        {"cp 2 4", "shard 2/3 is there twice"},
        {"sed -i '/^7/d' 1", "lacks position 7"},
        {"truncate -s -8 1", "not followed by 'end'"},
        {"sed 1d 2 > rest; cat rest >> 2", "goes on after its end"},
        {"sed -i 's/answers 1/answers 2/' 2", "version '2'"},
        {"$job --seed 5 --shard 2/3 --out 2", "differ in their positions, options"},
        {"sed -i s/d3/c4/ positions; $job --shard 2/3 --out 2", "differ in their positions"}};
    for (const auto& [fault, cause] : faults) {
        const Run run = after_hint_shards(fault + "; outflank hint --merge ?");
        CHECK_MESSAGE(has(run.err, cause), run.err);
    }
}

TEST_CASE("a shard that is interrupted leaves no file") {
    const Run run = shell(R"sh(
        echo f5 > positions; mkdir out
        outflank solve positions --shard 1/1 --out out/1 &
        wait_until 'compgen -G "out/.*.tmp" > /dev/null'
        # After another second of processor time, it is in its search.
        ticks() { cut -d ' ' -f 14 /proc/$!/stat; }
        searching=$(($(ticks) + 100)); wait_until '(($(ticks) >= searching))'
        kill $!; wait $!; echo $?; ls -A out)sh");
    CHECK(run.out == "130\n");
}

TEST_CASE("merged self-play equals one process's, and a lost or doubled shard is noticed" *
          doctest::test_suite("slow")) {
    const Run run = after_self_play_shards(R"sh(
        outflank train merge 1 --out lost; outflank train merge 1 2 1 --out doubled
        outflank train merge 2 1 --out all; $job --out one 2> /dev/null; diff -r all one && ls)sh");
    CHECK(run.out == "2010 games are in all\n1\n2\nall\none\n");
    CHECK(has(run.err, "part-000002.games is missing"));
    CHECK(has(run.err, "is there twice"));
}

}  // namespace
}  // namespace outflank::test
