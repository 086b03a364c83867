#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// Each game's moves and players, `!` for a refused game and `?` for a note, with a space after each.
std::string games_and_players(std::string_view text) {
    std::string found;
    GameReader reader("t", text, {.on_note = [&](const std::string&) { found += "? "; }});
    for (;;) {
        try {
            const std::optional<Game> game = reader.next();
            if (!game) return found;
            found += fmt::format("{}/{}/{} ", format_moves(game->plies()), game->info.names.black,
                                 game->info.names.white);
        } catch (const Error&) {
            found += "! ";
        }
    }
}

void check_games_and_players(std::initializer_list<std::pair<std::string, std::string>> cases) {
    for (const auto& each : cases) {
        CAPTURE(each.first);
        CHECK(games_and_players(each.first) == each.second);
    }
}

TEST_CASE("a row is one record, whatever the heading and however its cells are out of place") {
    check_games_and_players({
        {"Ann,Ben,f5d6\nCy,Di,c3d3c4f4\n", "? ? f5d6// ! "},
        {"| black | white | moves |\n|---|---|---|\n| Ann | Ben | f5d6 |\n| Cy | Di | c3d3 |\n",
         "f5d6/Ann/Ben ! "},
        {"black,white,game\nAnn,Ben,f5f6\nCy,Di,e6f4\n", "f5f6/Ann/Ben e6f4/Cy/Di "},
        {"moves\tBlack player\tWhite player\nf5d6\tAnn\nc3d3\tCy\tDi\t\n", "f5d6/Ann/ ! "},
        {"#black,white,moves\n#1,Ben,f5d6\n# a remark\n%2,Ben,f5f6\n", "f5d6/#1/Ben f5f6/%2/Ben "},
        {"black,white,moves\nAnn,Ben,no moves were kept\nCy,Di,f5d6\nEd,Flo,\n", "? f5d6/Cy/Di ? "},
        {"black,white,moves\nCy,Di,f5d6\nAnn,Lee,Ben,f5f6\n", "f5d6/Cy/Di ? f5f6// "},
        {"black,moves,white\nAnn,f5,d6,c3,Ben\nCy,f5f6,Di\n", "f5d6c3/Ann/Ben f5f6/Cy/Di "},
        {"black,white,moves,notes\nA1,Ben,f5d6,c3 d3 was next\n", "f5d6/A1/Ben "},
    });
}

TEST_CASE("lines of details may come before each game or after it") {
    check_games_and_players({
        {"Black: Ann\nWhite: Ben\nf5d6c3\nResult: 1-0\n\nBlack: Cy\nWhite: Di\nf5f6e6\n",
         "f5d6c3/Ann/Ben f5f6e6/Cy/Di "},
        {"f5d6c3\nBlack: Ann\nWhite: Ben\nNotes: try\nd3 next, or g5\nf5f6e6\nBlack: Cy\nWhite: Di\n",
         "f5d6c3/Ann/Ben f5f6e6/Cy/Di "},
        {"Event: Cup\nBlack: Al\nWhite: Bo\nBlack: f5\nWhite: d6\n", "f5d6/Al/Bo "},
        {"f5d6c3\nWhite: resigns\n", "? f5d6c3// "},
    });
    CHECK(read_any("Black: Ann\nWhite: Ben\nf5d6c3\nResult: 0-1\nf5f6e6\n").at(0).result() == -64);
}

TEST_CASE("details survive the ways in which terminals, spreadsheets and scripts write them") {
    const GameInfo info =
        read_any("black,black rating,moves\n\x1b[32mAda\x1b[0m,\uff11\uff15\uff10\uff10,f5d6\n").at(0).info;
    CHECK(info.names.black == "Ada");
    CHECK(info.ratings.black == 1500);
    CHECK(read_any("f5d6c5;1;false\n").at(0).info.unread.back().text == "false");
    CHECK(read_any("(;GM[2];B[f5]C[one\rtwo\r\nthree])").at(0).commentary(0).comment == "one\ntwo\nthree");
    const Game quest =
        read_any(R"({"tcb":60000.0,"players":[{"oldR":"1500"}],"position":{"moves":[]}})").at(0);
    CHECK(quest.info.ratings.black == 1500);
    CHECK(quest.info.time_controls.black.value().main == Seconds{60});
}

TEST_CASE("a rating may have a mark between its thousands and its hundreds") {
    const auto rating = [](const std::string& cell) {
        return read_any("black rating;moves\n" + cell + ";f5d6\n").at(0).info.ratings.black;
    };
    for (const char* const cell : {"1,850", "1.850", "1 850", "1\u202f850", "1'850"})
        CHECK(rating(cell) == 1850);
    for (const char* const cell : {"1,850.5", "1.850,5", "1850,500"}) CHECK(rating(cell) == 1850.5);
    CHECK(rating("2,5") == 2.5);
    CHECK(rating("0.125") == 0.125);
}

TEST_CASE("a side line is never played as if it were the game") {
    check_games_and_players({{"f5 d6 (f6 e6) c3", "! "},
                             {"(f5, d6), (c3, d3)", "f5d6c3d3// "},
                             {"1. f5 d6 (1... f6 2. e6) 2. c3\n1. f5 {again} f4\n", "f5d6c3// f5f4// "}});
}

TEST_CASE("a date gives only the parts that are certain") {
    using Case = std::pair<std::string, std::string>;
    for (const Case& each : {Case{"2023.05.??", "2023 05"},
                             {"20230504", "2023 05 04"},
                             {"04/05/2023", "2023"},
                             {"04.05.2023", "2023 05 04"},
                             {"5/13/23", "2023 05 13"},
                             {"13-May-98", "1998 05 13"},
                             {"Thu Nov 4 13:24:03 1999", "1999 11 04"},
                             {"2023-05-04T14:30:00.123+02:00", "2023 05 04"},
                             {"2023\u5e745\u67084\u65e5", "2023 05 04"},
                             {"4 mai 2023", "2023"},
                             {"1683210600", "2023 05 04"},
                             {"45050", ""},
                             {"soon", ""}}) {
        CAPTURE(each.first);
        CHECK(join(Date(each.first).parts, " ") == each.second);
    }
    CHECK(Date("May 4, 2023 2:30 PM").time == "14:30:00");
}

TEST_CASE("a result is read in any everyday form, and one that is not gets a note") {
    const auto table = [](std::string_view result) {
        return fmt::format("black,white,winner,moves\nAnn,Ben,{},f5d6\n", result);
    };
    using Case = std::pair<std::string, double>;
    for (const Case& each : {Case{"36-28", 8},
                             {"0-1", -64},
                             {"W+4", -4},
                             {"+6", 6},
                             {"Ben", -64},
                             {"1/2-1/2", 0},
                             {"Black wins on time", 64}})
        CHECK(read_any(table(each.first)).at(0).result() == each.second);
    CHECK(read_any("(;GM[Othello]RE[B+8]B[F5];)").at(0).result() == 8);
    CHECK(games_and_players("f5d6\nRound: 4\nBlack: A1ex\nWhite: Ben\n") == "f5d6/A1ex/Ben ");
    CHECK(games_and_players(table("adjourned")) == "? f5d6/Ann/Ben ");
    CHECK(read_any("[Event \"x\"]\n1. f5 d6 0-1\n").at(0).result() == -64);
}

}  // namespace
}  // namespace outflank::test
