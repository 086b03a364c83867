#include "engine/data/embedded.hpp"
#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

/// Runs a script among the stored samples. `$source` is the project's folder.
std::string among_samples(std::string_view script) {
    return output_of(fmt::format(R"sh(source='{}'; cp -r "$source"/tests/data/formats/1/. .; gunzip ./*.gz
        pairings() {{ outflank match "$@" | grep ' against ' | sort; }}
        {})sh",
                                 project_file("").string(), script));
}

/// Writes a copy of the program in which one byte of an embedded file differs, as after an upgrade.
std::string upgraded_program(const Scratch& scratch, std::string_view embedded_file) {
    std::string program = read_file(OUTFLANK_PROGRAM);
    const std::size_t start = program.find(embedded_file);
    REQUIRE(start != std::string::npos);
    // The last byte is part of a checksum that is not verified, so the copy still plays.
    program[start + embedded_file.size() - 1] ^= 1;
    const std::string path = scratch.write("upgraded", program);
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
}

TEST_CASE("other embedded weights, or another embedded book, make another player" *
          doctest::skip(std::getenv("OUTFLANK") != nullptr)) {
    for (const std::string_view file : {embedded::master_weights(), embedded::book()}) {
        const Scratch scratch;
        const std::vector<std::string> lines =
            lines_of(among_samples(fmt::format(R"sh(upgraded='{}'
            match='match --player master,depth=1 --player vega --seed 1 --resume'
            outflank $match --games 2 --out m > /dev/null; cp m before
            $upgraded $match --games 4 --out m 2>&1 && exit 1; cmp m before
            $upgraded $match --games 2 --out n > /dev/null; pairings --merge m n
            echo f5 > p; outflank hint p --depth 1 --shard 1/2 --out 1; $upgraded hint p --depth 1 --shard 2/2 --out 2
            outflank hint --merge 1 2 2>&1 && exit 1
            match='match --player sirius --player vega --resume --out bots'
            outflank $match --games 2 > /dev/null; $upgraded $match --games 4 | grep against)sh",
                                               upgraded_program(scratch, file))));
        REQUIRE(lines.size() == 5);
        CHECK(has(lines[0], "other players"));
        for (const std::string& line : {lines[1], lines[2]})
            CHECK((line.starts_with("master (") && line.ends_with(") against vega: 2 games")));
        CHECK(has(lines[3], "differ in their positions, options, weights, book"));
        CHECK(lines[4] == "sirius against vega: 4 games");
    }
}

TEST_CASE("an evolution does not go on against an opponent whose embedded weights have changed" *
          doctest::skip(std::getenv("OUTFLANK") != nullptr)) {
    const Scratch scratch;
    check_refused(fmt::format(R"(set -e
        outflank evolve --opponent master,depth=1 --population 4 --games 2 --judging-games 2 --generations 1 --out run
        outflank evolve --resume --generations 2 --out run
        '{}' evolve --resume --generations 3 --out run)",
                              upgraded_program(scratch, embedded::master_weights())),
                  1, "embedded weights have changed");
}

TEST_CASE("shards of positions know weights and books by their contents") {
    CHECK(among_samples(R"sh(printf 'f5\nf5d6\n' > p
        shard() { outflank hint p --depth 1 --shard $1/2 --out $1 "${@:2}"; }
        merges() { outflank hint --merge 1 2 > /dev/null && echo merged || echo refused; }
        cp master.weights w; shard 1 --weights w
        shard 2 --weights master.weights; merges
        cp pointy.weights w; shard 2 --weights w; merges
        shard 1; shard 2 --weights "$source/engine/data/master.weights"; merges
        mkdir -p $XDG_CONFIG_HOME/outflank; cp own.book $XDG_CONFIG_HOME/outflank; shard 2; merges
        shard 1 --book own.book; merges)sh") == "merged\nrefused\nmerged\nrefused\nmerged\n");
}

TEST_CASE("a match takes equal weights under two names for one player") {
    CHECK(among_samples(R"sh(cp squares.weights copy
        play() { outflank match --player vega --games 4 --seed 1 --player "$@" > /dev/null; }
        play squares:squares.weights --shard 1/2 --out 1; play squares:copy --shard 2/2 --out 2
        pairings --merge 2 1
        play master,depth=1 --out m; truncate -s -20 m
        play "master,depth=1,weights=$source/engine/data/master.weights" --out m --resume; pairings --merge m)sh") ==
          "vega against squares:squares.weights: 4 games\nvega against master: 4 games\n");
}

TEST_CASE("a merge keeps apart two players of one name") {
    const std::vector<std::string> lines = lines_of(among_samples(R"sh(
        for depth in 1 2; do outflank match --player ab-diff,depth=$depth --player vega --games 2 --out $depth > /dev/null; done
        pairings --merge 1 2)sh"));
    REQUIRE(lines.size() == 2);
    for (const std::string& line : lines)
        CHECK((line.starts_with("ab-diff (") && line.ends_with(") against vega: 2 games")));
}

TEST_CASE("a match without fingerprints goes on from the start position, with its master counted apart") {
    const std::string pairings =
        "master (earlier release) against vega: 3 games\nmaster against vega: 3 games\n";
    CHECK(among_samples(
              R"sh(match='--player master,depth=2 --player vega --games 6 --out match-master.ggf --resume'
        pairings $match; pairings $match; pairings --merge match-master.ggf
        tail -n 3 match-master.ggf | grep -c '\*\]B\[..//*[-0-9]')sh") ==
          pairings + pairings + pairings + "3\n");
}

TEST_CASE("version 3 of a match merges and resumes") {
    CHECK(among_samples(R"sh(cp "$source/tests/data/formats/3/match.ggf" m; pairings --merge m
        pairings --player sirius --player vega --games 4 --out m --resume)sh") ==
          "sirius against vega: 2 games\nsirius against vega: 4 games\n");
}

}  // namespace
}  // namespace outflank::test
