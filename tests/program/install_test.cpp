#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("the manual page has every subcommand, step and setting") {
    const std::string page = shell("outflank manual").out;
    for (const char* part :
         {".SH SOLVE\n", ".SH TRAIN MERGE\n", R"(\-\-exact\-empties)", R"(\-o, \-\-out)", "genmove"})
        CHECK_MESSAGE(has(page, part), part);
}

TEST_CASE("bash completes subcommands, steps, flags and values") {
    const Run run = shell(R"sh(
        source <(outflank manual --completion)
        offer() {
            COMP_WORDS=(outflank "$@") COMP_CWORD=$#
            _outflank outflank "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo "${COMPREPLY[*]}"
        }
        offer ma; offer train se; offer train fit games --ep; offer --depth 3 --protocol ''
        offer match --player si; offer solve ''; offer hint --position '')sh");
    CHECK(run.out == "match manual\nselfplay\n--epochs\ngtp nboard xboard cassio json\nsirius\n\n\n");
}

TEST_CASE("an installation works, and the manual's example links its library" *
          doctest::test_suite("install")) {
    const Scratch project;
    const std::filesystem::path page = project_file("docs/installing.md");
    std::ignore = project.write("CMakeLists.txt", blocks_in(page, "cmake").at(0));
    std::ignore = project.write("main.cpp", blocks_in(page, "cpp").at(0));
    const Run run = shell(fmt::format(R"sh(set -e
        {{
            cmake --install '{}' --prefix first; mv first moved
            cmake -S '{}' -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/moved"; cmake --build build
        }} >&2
        test -s moved/share/man/man6/outflank.6; test -s moved/share/bash-completion/completions/outflank
        moved/bin/outflank perft 3 | grep -o '[0-9]*$'
        build/example)sh",
                                      OUTFLANK_BUILD_FOLDER, project.path("")));
    REQUIRE_MESSAGE(run.status == 0, run.err);
    CHECK(lines_of(run.out).at(0) == "56");
    CHECK_NOTHROW(std::ignore = board_of("f5d6c3" + lines_of(run.out).at(1)));
}

}  // namespace
}  // namespace outflank::test
