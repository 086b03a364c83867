#include "engine/base/values.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("an evolution that is killed and resumed, on other threads, ends as an unbroken one") {
    const Run run = shell(R"(set -e
        printf 'terminals = lookahead\npopulation = 24\ngames = 8\ngenerations = 30\njudging-games = 50\n' > run.ini
        printf 'opponent = random\nopponent = squares\n' >> run.ini
        outflank evolve --config run.ini --out whole --threads 1
        outflank evolve --config run.ini --out broken --generations 99999 & 
        wait_until '[ -e broken/checkpoint ]'; kill -9 $!; wait $! || true
        last=$(( $(wc -l < broken/stats.csv || echo 0) + 30 ))
        outflank evolve --resume --out whole --generations $last --threads 1 > a
        outflank evolve --resume --out broken --generations $last --threads 3 > b
        cmp a b; for file in best.txt best.svg fitness.svg stats.csv; do cmp whole/$file broken/$file; done
        head -n 1 whole/stats.csv
        outflank hint --position f5 --strategy evolved:whole/best.txt
        outflank evolve --out whole)");
    CHECK(has(run.out, "in 50 fresh games"));
    CHECK(has(
        run.out,
        "worst_depth,variety,checkpoint,uses_black,uses_white,uses_x,uses_y,uses_10,uses_next_board_value"));
    CHECK(has(lines_of(run.out).back(), "estimate 1"));
    CHECK(has(run.err, "this run has other parameters"));
}

TEST_CASE("evolution learns, and a match agrees with its judgement") {
    const Run run = shell(R"(set -e
        outflank evolve --terminals domain --population 60 --generations 8 --games 40 --judging-games 400 --out run --json
        outflank match --player evolved:run/best.txt --player random --games 400 --seed 1 --json)");
    REQUIRE(lines_of(run.out).size() == 2);
    for (const std::string& line : lines_of(run.out)) {
        CHECK(parse_real(split(line.substr(line.find("\"score\":") + 8), ',').front(), 0, 1) > 0.75);
    }
}

TEST_CASE("a set of terminals is known in either case, and a wrong one is told the choices") {
    const Run run = shell(R"(for set in DOMAIN domian; do
        outflank evolve --terminals $set --population 2 --generations 1 --games 1 --judging-games 1 --out $set; done)");
    CHECK(has(run.out, "in 1 fresh games"));
    CHECK(has(run.err, "give general, lookahead, domain or a list: 'domian'"));
}

TEST_CASE("a formula is a strategy, whose first best move wins") {
    CHECK(gtp("strategy formula:10 / (white + y)\nhint 2\nstrategy formula:1\ngenmove b\nstrategy "
              "formula:x+\nstrategy squares:none") ==
          std::vector<std::string>{"=", "= d3 2.50 estimate 1 d3\nc4 2 estimate 1 c4", "=", "= D3",
                                   "? strategy: formula: position 3: expected a terminal such as black, "
                                   "white, x or y, a number or '(', not the end",
                                   "? strategy: none: No such file or directory"});
    CHECK(has(shell("echo 'population = 1' > a.ini; outflank evolve --config a.ini --out a").err,
              "a.ini: line 1: population: '1'"));
}

}  // namespace
}  // namespace outflank::test
