#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// `$match` is a short match, `ours` is its file, and `other` is that of another seed.
Run after_a_match(std::string_view commands) {
    return shell(fmt::format(R"sh(
        match='outflank match --player vega --player capella --games 4 --seed 1'
        $match --out ours > /dev/null; ${{match% 1}} 2 --out other > /dev/null
        {})sh",
                             commands));
}

TEST_CASE("a match neither cuts nor adds to a file that is not its own, as it wrote it") {
    const std::vector<std::pair<std::string, std::string>> files{
        {"head -2 ours | iconv -t UTF-16", "save it as UTF-8"},
        {"head -2 ours | iconv -t UTF-16 | head -c -100", "save it as UTF-8"},
        {"printf '(;GM[2]FF[4]SZ[8];B[fe];W[df])'", "not from an Outflank match"},
        {"printf '(;GM[Othello]PC[NBoard]TY[8]B[F5]'", "not from an Outflank match"},
        {"printf '(;GM[Othello]'", "not from an Outflank match"},
        {"printf '('", "not from an Outflank match"},
        {"printf f5d6c3", "not from an Outflank match"},
        {"gzip < ours", "not from an Outflank match"},
        {"head -2 ours; printf '(;GM[2]FF[4]SZ[8];B[fe])'", "line 3: this game is not from"},
        {"head -c 150 other", "other players, limits, openings or seed"},
        {"head -2 ours; head -c 150 other", "other players, limits, openings or seed"},
        {"head -3 ours | tr -d '\\n' | head -c -10", "a line holds more than one game"},
        {"head -3 ours | tr -d '\\n'", "a line holds more than one game"}};
    for (const auto& [file, cause] : files) {
        const Run run = after_a_match(
            fmt::format("({}) > m; cp m before; $match --out m --resume; echo $?; cmp m before", file));
        const std::string what = file + ": " + run.err;
        CHECK_MESSAGE((run.status == 0 && run.out == "1\n" && has(run.err, cause)), what);
    }
}

TEST_CASE("a match resumes after a tear at any byte, and from a file as editors save it") {
    for (const std::string_view file :
         {"head -2 ours; printf '('", "head -2 ours; sed -n 3p ours | head -c 42",
          "head -3 ours | head -c -2", "head -c 150 ours", "head -2 ours | head -c -1",
          R"(printf '\357\273\277'; head -2 ours | sed 's/$/\r/')",
          "head -3 ours | tr '\\n' '\\r' | head -c -9", "echo; head -2 ours; echo", "true"}) {
        const Run run = after_a_match(fmt::format(R"(set -e; ({}) > m; $match --out m --resume > /dev/null
            cmp <(outflank convert m --to moves) <(outflank convert ours --to moves); outflank match --merge m)",
                                                  file));
        const std::string what = fmt::format("{}: {}", file, run.err);
        CHECK_MESSAGE(has(run.out, "vega against capella: 4 games"), what);
    }
}

TEST_CASE("a match knows its players' files by their contents, wherever they lie") {
    const Run run = shell(fmt::format(R"sh(mkdir a b c; cp -r '{}'/. .; gunzip ./*.gz
        echo x > a/f; echo y > b/f
        cp squares.weights a/s; outflank train fit games --model squares --out b/s
        cp pointy.weights a/w; outflank train calibrate games --weights a/w --positions 5 --depth 3 --out b/w 2> /dev/null
        cp own.book a/b; echo d3c5 | outflank book add - --depth 1 --out b/b > /dev/null 2>&1
        for i in a b; do printf '#!/bin/sh\nexec outflank --strategy random # %s\n' $i > $i/e; chmod +x $i/e; done
        cp -p a/* c; printf 'x\r\n' > c/f
        for player in evolved:@/f squares:@/s weights=@/w book=@/b command=./e,dir=@; do
            rm -f m
            for i in a b c; do
                outflank match --player ${{player/@/$i}} --player random --depth 1 --games 1 --out m --resume > /dev/null
                printf $?
            done; echo
        done)sh",
                                      project_file("tests/data/formats/1").string()));
    CHECK_MESSAGE(run.out == "010\n010\n010\n010\n010\n", run.err);
    CHECK(std::ranges::count_if(lines_of(run.err),
                                [](const auto& line) { return has(line, "other players"); }) == 5);
}

TEST_CASE("control characters in players' names reach neither stdout nor stderr") {
    const Run run = shell(
        R"sh(name=$(printf 'Ren\303\251\177\302\233x'); printf '#!/bin/sh\nexec mock_engine crash\n' > "$name"; chmod +x "$name"
        outflank match --player "command=./$name" --player "name=$name,strategy=max-diff" --player ab-diff --games 4 --out m
        outflank match --merge m --json
        outflank match --player "name=$name,ponder=on" --player vega
        sed -i 's/ab-diff/\x1b(0\x9b/' m; outflank match --merge m)sh");
    for (const std::string& text : {run.out, run.err}) {
        CHECK(has(text, "Ren\xc3\xa9  x"));
        for (const char* control : {"\x1b", "\x7f", "\x9b"}) CHECK_FALSE(has(text, control));
    }
}

}  // namespace
}  // namespace outflank::test
