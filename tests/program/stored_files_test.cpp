#include "tests/support/support.hpp"

/// What users have stored must open in every later release. The samples are never changed: a new version of a
/// format gets a new folder.
namespace outflank::test {
namespace {

std::string with_version_1(std::string_view commands) {
    const Run run = shell(fmt::format("set -e; cp -r '{}'/. .; gunzip ./*.gz\n{}",
                                      project_file("tests/data/formats/1").string(), commands));
    CHECK_MESSAGE(run.status == 0, run.err);
    return run.out;
}

TEST_CASE("version 1 of the settings and of a match opens") {
    CHECK(with_version_1("printf 'get depth\\nget strategy\\n' | outflank --config config.ini") ==
          "= black 6 white 3\n\n= black vega white master\n\n");
    CHECK(has(with_version_1("echo get cell-size | outflank play --config config.ini"), "\n1\n"));
    CHECK(has(with_version_1("outflank match --merge match.ggf --json"),
              R"({"players":["sirius","vega"],"games":4,)"));
    CHECK(
        has(with_version_1("outflank match --player sirius --player vega --games 6 --out match.ggf --resume"),
            "6 games"));
}

TEST_CASE("a match that knows its players' files only by name resumes, with a warning") {
    const std::string out = with_version_1(R"(
        outflank match --player evolved:evolution/best.txt --player vega --games 4 --out match-by-name.ggf --resume 2>&1
        outflank match --merge match-by-name.ggf | head -n 1)");
    CHECK(has(out, "only by name"));
    CHECK(lines_of(out).back() == "evolved:best.txt against vega: 4 games");
}

TEST_CASE("version 1 of each kind of weights gives the scores that it gave") {
    const std::string hint =
        fmt::format("outflank hint --position {} --depth 1 ", example_moves.substr(0, 64));
    CHECK(with_version_1(hint + "--weights master.weights") == "a3 2.24 estimate 1 a3\n");
    CHECK(with_version_1(hint + "--weights pointy.weights") == "a4 4.34 estimate 1 a4\n");
    CHECK(with_version_1(hint + "--strategy squares:squares.weights") == "a3 0.75 estimate 1 a3\n");
    CHECK(with_version_1("outflank train validate games --weights none") ==
          "57 held-out positions, error 39.541\n");
    CHECK(
        has(with_version_1(
                "mkdir run; cp train.txt run; outflank train --preset tiny --out run --seed 2 2>&1 || true"),
            "preset tiny, seed 1"));
}

TEST_CASE("version 2 of the weights is version 1 with a policy, which a further fit keeps") {
    const std::string out = with_version_1(fmt::format(
        R"(gunzip < '{}' > 2.weights
        outflank hint --position {} --depth 1 --weights 2.weights
        outflank train policy games --weights master.weights --out new.weights
        outflank train fit games --weights new.weights --epochs 1 --out new.weights
        for file in master 2 new; do od -A n -t u4 -j 8 -N 4 $file.weights | tr -d ' '; done
        outflank train show new.weights | grep -c '^policy')",
        project_file("tests/data/formats/2/master.weights.gz").string(), example_moves.substr(0, 64)));
    CHECK(out == "a3 2.24 estimate 1 a3\n1\n2\n3\n1\n");
}

TEST_CASE("version 3 of the weights gives the scores that it gave") {
    CHECK(shell(fmt::format(
                    "gunzip < '{}' > 3.weights; outflank hint --position {} --depth 1 --weights 3.weights",
                    project_file("tests/data/formats/3/master.weights.gz").string(),
                    example_moves.substr(0, 64)))
              .out == "a5 5.38 estimate 1 a5\n");
}

TEST_CASE("self-play that began with weights of version 1 goes on with them") {
    const std::string job =
        "outflank selfplay 1: games 2, depth 1, exact-empties 12, seed 1, weights b4699340";
    CHECK(with_version_1(fmt::format(R"(mkdir more; echo '{}' > more/selfplay.txt
        outflank train selfplay --games 2 --depth 1 --weights master.weights --out more; ls more | grep games)",
                                     job)) == "part-000001.games\n");
}

TEST_CASE("version 1 of a book and of its text opens whole") {
    CHECK(has(with_version_1(R"(outflank book export own.book | cmp - book.txt
        outflank book import book.txt --standalone --out again.book; outflank book export again.book | cmp - book.txt
        outflank hint --position f5 --moves 3 --depth 2 --book own.book)"),
              "f4 4 book"));
}

TEST_CASE("version 2 of a book and of its text opens whole") {
    const Run run = shell(fmt::format(R"(set -e; cp '{}'/* .
        outflank book export own.book | cmp - book.txt
        outflank book import book.txt --standalone --out again.book; outflank book export again.book | cmp - book.txt
        outflank hint --position f5 --depth 2 --book own.book)",
                                      project_file("tests/data/formats/2").string()));
    CHECK_MESSAGE(run.status == 0, run.err);
    CHECK(has(run.out, "d6 1 book 9 d6 c3"));
}

TEST_CASE("version 1 of a shard's answers merges") {
    CHECK(with_version_1("outflank hint --merge 1.answers 2.answers") ==
          "f4 0 estimate 1 f4\nc3 3 estimate 1 c3\n");
}

TEST_CASE("version 1 of an evolution resumes") {
    const std::string out = with_version_1(
        "cp evolution/stats.csv old; outflank evolve --resume --out evolution --generations 3; head -n 3 "
        "evolution/stats.csv | cmp - old; wc -l < evolution/stats.csv");
    CHECK(lines_of(out).back() == "4");
}

}  // namespace
}  // namespace outflank::test
