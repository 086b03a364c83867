#include <nlohmann/json.hpp>

#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

/// Neither of these players ever varies.
constexpr std::string_view fixed_match = "outflank match --player ab-diff --player ab-weighted-diff";

nlohmann::json last_report(std::string_view script) {
    return nlohmann::json::parse(lines_of(output_of(script)).back());
}

TEST_CASE("a match takes the balanced openings by default, and the start position with none") {
    const nlohmann::json usual = last_report(fmt::format("{} --json", fixed_match));
    CHECK(usual.at("repeats") == 0);
    CHECK(usual.at("elo_ci").at(1).get<double>() < 0);
    CHECK(usual.at("elo") ==
          last_report(fmt::format("{} --openings balanced --json", fixed_match)).at("elo"));
    CHECK(output_of(fmt::format(
              "{} --openings none --out m > /dev/null; outflank convert m --to moves | sort -u | wc -l",
              fixed_match)) == "2\n");
}

TEST_CASE("a repeated game is no evidence for the interval, the SPRT or the ratings") {
    const std::string match = fmt::format("{} --openings none", fixed_match);
    const nlohmann::json report = last_report(match + " --json");
    CHECK((report.at("games") == 100 && report.at("repeats") == 98));
    CHECK(report.at("elo_ci") == nlohmann::json::parse("[null,null]"));
    CHECK(has(output_of(match), "repeated games: 98; the Elo counts only the other 2,"));

    const nlohmann::json rating = last_report(match + " --json --ratings").at("ratings").at(0);
    CHECK((rating.at("games") == 2 && rating.at("elo_ci").at(0).is_null()));

    const nlohmann::json test = last_report(match + " --sprt --json");
    CHECK((test.at("sprt").at("accepted") == "none" && test.at("sprt").at("llr") == 0));
    CHECK(test.at("games").get<int>() < 1000);
}

TEST_CASE("games repeat when the list comes round, and across merged matches in either order of players") {
    const nlohmann::json once = last_report(fmt::format("{} --games 100 --json", fixed_match));
    const nlohmann::json merged = last_report(fmt::format(R"(
        for seed in 1 2; do {} --games 100 --seed $seed --out $seed; done
        outflank match --player ab-weighted-diff --player ab-diff --games 100 --out 3
        outflank match --merge 1 2 3 --json)",
                                                          fixed_match));
    CHECK((merged.at("games") == 300 && merged.at("repeats") == 200));
    const std::size_t end = merged.at("players") == once.at("players") ? 0 : 1;
    CHECK(std::abs(merged.at("elo_ci").at(end).get<double>()) ==
          std::abs(once.at("elo_ci").at(0).get<double>()));

    const std::string quick = "outflank match --player max-diff --player max-weighted-diff --json --games ";
    const nlohmann::json twice = last_report(quick + "12000");
    CHECK(twice.at("repeats").get<int>() >= 6000);
    CHECK(twice.at("elo_ci") == last_report(quick + "6000").at("elo_ci"));
}

TEST_CASE("a game that is mirrored, or reached by other moves, is a repeat") {
    // The opening leaves one forced move, so that the players cannot break a tie differently in its mirror.
    const std::string opening(example_moves.substr(0, example_moves.size() - 2));
    std::string mirrored = opening;
    for (std::size_t i = 0; i < mirrored.size(); i += 2) {
        mirrored[i] = static_cast<char>(opening[i + 1] - '1' + 'A');
        mirrored[i + 1] = static_cast<char>(opening[i] - 'A' + '1');
    }
    for (const std::string& openings :
         {fmt::format("{} {}", opening, mirrored), std::string("d3c3c4 c4c3d3")}) {
        CHECK(last_report(fmt::format("printf '%s\\n' {} > list; {} --openings list --games 4 --json",
                                      openings, fixed_match))
                  .at("repeats") == 2);
    }
}

}  // namespace
}  // namespace outflank::test
