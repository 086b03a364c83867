#include "engine/base/values.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("a tiny training run gives the same usable files on any number of threads, and after a kill" *
          doctest::test_suite("heavy")) {
    const Run run = shell(R"sh(set -e
        outflank train --preset tiny --out a --threads 1
        # The system kills the first run as it writes its first weights, and we kill the second a generation later.
        (ulimit -c 0 -f 200; exec outflank train --preset tiny --out b) || echo "killed by $(kill -l $?)"
        outflank train --preset tiny --out b --threads 2 &
        wait_until '[ -e b/generation-02.weights ] || ! kill -0 $!'
        kill -9 $!; wait $! || echo "killed by $(kill -l $?)"
        outflank train --preset tiny --out b --threads 3 --shard 2/2
        # This is what a kill among the refinements leaves.
        rm -r b/master.weights b/*policy* b/refinement-[12].weights b/refinement-1-2
        outflank train --preset tiny --out b
        diff -r a b
        outflank hint --position f5 --strategy squares:a/squares.weights
        outflank train show a/master.weights
        outflank hint --position f5 --book off --depth 6 --weights a/master.weights
        outflank hint --position f5 --book off --depth 6 --weights a/pointy.weights
        outflank train --preset tiny --out a --seed 2)sh");
    CHECK(has(run.out, "killed by XFSZ\nkilled by KILL\n"));
    CHECK(has(run.out, "generation-02: 300 games"));
    CHECK(has(run.out, "refinement-1-2: 100 games, depth 2"));
    CHECK(has(run.out, "policy-games: 200 games"));
    CHECK(has(run.out, "second-policy-2: 100 games, depth 2, exact-empties 6, uneven"));
    CHECK(has(run.out, "\npolicy: "));
    CHECK(has(run.out, "calibrate: 40 positions"));
    CHECK(has(lines_of(run.out).back(), "estimate 6"));
    CHECK(has(run.err, "the folder holds 'outflank train 1: preset tiny, seed 1'"));
}

TEST_CASE("the steps run alone: shards make the same games, a lost one is noticed, and fitting learns" *
          doctest::test_suite("slow")) {
    const Run run = shell(R"(set -e
        play='outflank train selfplay --games 4100 --depth 1 --exact-empties 4'
        $play --out whole
        $play --out parts --shard 1/2
        outflank train fit parts --out w && exit
        $play --out parts --shard 2/2
        diff -r whole parts
        outflank train validate parts --weights none
        for model in master pointy; do
            outflank train fit parts --model $model --out w
            outflank train calibrate parts --weights w --positions 20 --depth 4
            outflank train validate parts --weights w
        done
        outflank train show w)");
    REQUIRE(run.status == 0);
    CHECK(has(run.err, "part-000002.games is missing"));
    const auto error = [&](std::size_t line) {
        return parse_real(split_words(lines_of(run.out).at(line)).back(), 0, 64);
    };
    CHECK(error(1) < 0.7 * error(0));
    CHECK(error(2) < 0.7 * error(0));
    CHECK(lines_of(run.out).at(3).starts_with("self-play: games 4100, depth 1, exact-empties 4"));
}

TEST_CASE("uneven games are a job of their own, and only a network is centred") {
    const Run run = shell(R"(set -e
        play='outflank train selfplay --games 200 --depth 2 --exact-empties 4'
        $play --out even
        $play --out even --uneven && exit
        $play --out uneven --uneven
        outflank train fit uneven --weights master --epochs 1 --out w
        outflank train centre even --weights w
        outflank train show w | tail -n 3
        outflank train fit even --model pointy --out p
        cp p before
        outflank train centre even --weights p && exit
        cmp p before && echo kept)");
    REQUIRE(run.status == 0);
    CHECK(has(run.err, "exact-empties 4, uneven, seed 1"));
    CHECK(has(run.err, "only master's weights can be centred"));
    CHECK(run.out.starts_with("self-play: games 200, depth 2, exact-empties 4, uneven"));
    CHECK(has(run.out, "\ncentre: "));
    CHECK(has(run.out, "kept"));
}

TEST_CASE("a fit does not replace a file of games, unless it is forced") {
    const Run run = shell(R"(outflank train selfplay --games 40 --depth 1 --out games
        echo f5d6 > mine.txt
        outflank train fit games --model squares --out mine.txt; cat mine.txt
        outflank train fit games --model squares --out mine.txt --force; head -c 8 mine.txt)");
    CHECK(run.out == "f5d6\nOFLKSQRS");
    CHECK(has(run.err, "--force"));
}

}  // namespace
}  // namespace outflank::test
