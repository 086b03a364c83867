#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

struct Refusal {
    std::string set_up;
    std::string command;
    std::string cause;
};

/// The folder starts with a sample of each of our files. The command must fail, and change nothing in it.
void check_refusals(const std::vector<Refusal>& refusals) {
    for (const Refusal& refusal : refusals) {
        const Run run = shell(fmt::format(R"sh(cp -r '{}' work; cd work; gunzip ./*.gz
            {}
            cp -a . ../before; timeout 100 outflank {}; echo $?; diff -r . ../before)sh",
                                          project_file("tests/data/formats/1").string(), refusal.set_up,
                                          refusal.command));
        const std::string what = refusal.command + ": " + run.out + run.err;
        CHECK_MESSAGE((run.out == "1\n" && has(run.err, refusal.cause)), what);
    }
}

TEST_CASE("a match, a fit or an evolution refuses an output that is one of its inputs") {
    const std::string cause = "is also an input";
    const std::string match = "match --player vega --resume --player ";
    check_refusals(
        {{"ln match.ggf hard", match + "sirius --openings match.ggf --out hard", cause},
         {"echo f5 > o", match + "sirius --openings - --out o < o", cause},
         {"ln -s evolution/best.txt soft", match + "evolved:evolution/best.txt --out soft", cause},
         {"", match + "book=own.book --out own.book", cause},
         {"", "train fit games --out games/part-000001.games", cause},
         {"", "train fit games --model squares --out games/selfplay.txt", cause},
         {"", "train fit games --model pointy --weights master.weights --out master.weights", cause},
         {"", "train policy games --weights pointy.weights --out games/part-000001.games", cause},
         {"", "train calibrate games --weights pointy.weights --out games/part-000001.games", cause},
         {"rm evolution/checkpoint", "evolve --opponent evolved:evolution/best.txt --out evolution", cause},
         {"echo '# mine' >> evolution/evolve.ini",
          "evolve --config evolution/evolve.ini --generations 3 --out evolution", cause}});
}

TEST_CASE("an output that cannot be written is found before the work") {
    // The work would take hours.
    check_refusals(
        {{"", "match --player master,depth=40 --player vega --out no/such", "no/such: No such file"},
         {"", "train fit games --epochs 1000 --out no/such", "no/such: No such file"},
         {"", "train fit games --epochs 1000 --out games", "games: Is a directory"},
         {"", "train calibrate games --weights master.weights --depth 20 --out no/such", "No such file"},
         {"", "train selfplay --depth 40 --out train.txt/games", "Not a directory"},
         {"", "train --out train.txt", "Not a directory"},
         {"mkdir evolution/best.svg", "evolve --resume --generations 100000 --out evolution",
          "Is a directory"}});
}

TEST_CASE("a job replaces no file in a folder that it has not made its own") {
    const std::string cause = "is not from this job";
    check_refusals(
        {{"rm games/selfplay.txt", "train selfplay --games 5 --depth 1 --out games", cause},
         {"mkdir to; echo mine > to/part-000001.games", "train merge games --out to", cause},
         {"mkdir run; cp squares.weights run", "train --preset tiny --out run", cause},
         {"mkdir run; echo mine > run/stats.csv", "evolve --out run", cause},
         {"mkdir run; echo 'games = 5 # mine' > run/evolve.ini", "evolve --out run", cause},
         {"mkdir run; echo mine > run/checkpoint", "evolve --out run", "not an Outflank checkpoint"},
         {"echo f5 > p", "hint p --depth 1 --shard 1/1 --out match.ggf", "not a shard's answers"}});
}

TEST_CASE(
    "an evolution knows its opponents' files by their contents, and keeps an INI file that it agrees with") {
    const Run run = shell(R"sh(mkdir run; echo x > rival
        printf '# mine\nopponent = evolved:rival\npopulation = 4\ngames = 2\ngenerations = 2\njudging-games = 2\n' > run/evolve.ini
        outflank evolve --config run/evolve.ini --out run > /dev/null && head -n 1 run/evolve.ini
        echo y > rival; outflank evolve --resume --out run)sh");
    CHECK(run.out == "# mine\n");
    CHECK(has(run.err, "this run has other parameters"));
}

TEST_CASE("a job's folder or file has one writer, and the next run clears what a kill has left") {
    for (const std::string_view job :
         {"evolve --out out", "train --out out", "train selfplay --depth 30 --shard 2/3 --out out",
          "train calibrate games --weights master.weights --depth 20 --out out/w",
          "solve p --shard 1/1 --out out/1"}) {
        const Run run =
            shell(fmt::format(R"sh(cp -r '{}'/. .; gunzip ./*.gz; echo f5 > p; mkdir out; ln -s out link
            job='{} --threads 1'
            outflank $job & first=$!
            wait_until '(exec 9< out/.*.lock && ! flock --nonblock --shared 9) 2> /dev/null'
            timeout 100 outflank ${{job/out out/out link}}; echo $?
            kill -9 $first; wait $first
            outflank train fit games --model squares --out out/later; ls -A out | grep -c '^\.outflank')sh",
                              project_file("tests/data/formats/1").string(), job));
        const std::string what = fmt::format("{}: {}{}", job, run.out, run.err);
        CHECK_MESSAGE((run.out == "1\n0\n" && has(run.err, "another process is writing")), what);
    }
}

TEST_CASE("a match file has one writer") {
    const Run run =
        shell(R"sh(match='outflank match --player vega --player random --games 1000000000 --resume --out'
        $match m & wait_until '[ -s m ]'
        ln m hard; timeout 100 $match hard; echo $?; kill -9 $!)sh");
    CHECK(run.out == "1\n");
    CHECK(has(run.err, "hard: another process is writing"));
}

}  // namespace
}  // namespace outflank::test
