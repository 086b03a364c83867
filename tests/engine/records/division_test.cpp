#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// Tells each game, `!` and each error, and `?` and each note on the moves, a line each.
std::string account_of(std::string_view text, std::optional<Division> division = {}) {
    std::string account;
    GameReader reader("t", text, {.division = division, .on_note = [&](const std::string& note) {
                                      if (!has(note, "not understood")) account += '?' + note + '\n';
                                  }});
    for (;;) {
        try {
            const std::optional<Game> game = reader.next();
            if (!game) return account;
            account += write_transcript(*game);
        } catch (const Error& error) {
            account += fmt::format("!{}\n", error.what());
        }
    }
}

void check_accounts(std::initializer_list<std::pair<std::string, std::string>> cases) {
    for (const auto& each : cases) {
        CAPTURE(each.first);
        CHECK(account_of(each.first) == each.second);
    }
}

TEST_CASE("no move is dropped behind a label, a semicolon or a word") {
    check_accounts({{"Black: f5; White: d6; Black: c3", "f5d6c3\n"},
                    {"Black plays f5; White plays d6, and then c3", "f5d6c3\n"},
                    {"1. f5 d6\n2. c3 d3\nBlack plays c4\nWhite plays f4\n", "f5d6c3d3c4f4\n"},
                    {"Ann: f5\nBen: d6\nAnn answers c3 at once\n", "f5d6c3\n"},
                    {"Ann: f5; Ben: d6; Ann: c3", "f5d6c3\n"},
                    {"\u25cff5\u25cbd6 \u25cf c3", "f5d6c3\n"},
                    {"f5 d6\nc 3 d 3", "!t: game 1: line 2: move 3: 'c' is not a move\n"},
                    {"f5d6 Ox\nPlayed on Monday at 3pm", "f5d6\n"},
                    {"B f5 W d6\nB c3", "f5d6c3\n"},
                    {"f5;d6", "f5d6\n"},
                    {"f5 55% d6 % c3", "!t: game 1: line 1: move 2: '%' is not a move\n"},
                    {"f5; d6; c3; d3; c9; f4", "!t: game 1: line 1: move 5: 'c9' is not a move\n"},
                    {"f5; oops; c3", "!t: game 1: line 1: move 2: 'oops' is not a move\n"},
                    {"f5 d6 (or else c3)", "!t: game 1: line 1: move 3: 'or' is not a move\n"},
                    {"f5 d6\nBlack plays c9\n", "!t: game 1: line 2: move 3: 'c9' is not a move\n"},
                    {"f5 d6 \u04413", "!t: game 1: line 1: move 3: '??3' is not a move\n"},
                    {"Black: f5\nBlack: d6", "!t: game 1: line 2: move 2: it is white's turn\n"}});
    CHECK(has(account_of("f5d6 ; better is f6"), "?t: line 1: what follows ';' is a comment"));
    CHECK(has(account_of("Table A1, round 2\nf5d6"), "?t: line 1: the line is taken for a title"));
}

TEST_CASE("moves outside the games of a format are refused") {
    const Game game = parse_position("f5d6");
    for (const char* name : {"ggf", "sgf", "pgn", "grid"}) {
        CHECK(account_of("d3c3c4\n" + format_named(name).write(game)) ==
              "!t: game 1: 'd3c3c4' holds moves, but is part of no game\nf5d6\n");
    }
    CHECK(has(account_of("(;GM[Othello]B[F5]X[D6];)"), "move 2: 'X' is not B or W"));
    CHECK(account_of("[Black \"a\"]\n1. f5 f6 *\n\n1. e6 f4 *\n") == "f5f6\ne6f4\n");
}

TEST_CASE("a file divides into games in one way throughout") {
    const std::string whole = lower_case(example_moves);
    check_accounts(
        {{"f5d6\nc3d3\n\nf5f6\ne6f4\n", "f5d6c3d3\nf5f6e6f4\n"},
         {"1. f5 d6\n2. c3\n1. f5 f4\n2. e3\n", "f5d6c3\nf5f4e3\n"},
         {"One\nf5 d6\nc3\nTwo\nf5 f4\ne3\n", "f5d6c3\nf5f4e3\n"},
         {whole.substr(0, 60) + '\n' + whole.substr(60) + "\nf5\nd6\n", whole + "\nf5d6\n"},
         {"f5d6\nf5d6c3a1\nf5f6\n", "f5d6\n!t: game 2: line 2: move 4, a1: the move flips no disc\nf5f6\n"},
         {"f5\nz9\nc3\nd3\nc4\nf4\n", "!t: game 1: line 2: move 2: 'z9' is not a move\n"}});
}

TEST_CASE("two legal readings are told, and the flag chooses") {
    const std::string note = account_of("f5f6\ne6f4\n");
    CHECK(has(note,
              "read as 2 games, as with --split lines, but is also legal as one game; for that, give --split "
              "ends"));
    CHECK(note.ends_with("\nf5f6\ne6f4\n"));
    CHECK(account_of("f5f6\ne6f4\n", Division::lines) == "f5f6\ne6f4\n");
    CHECK(account_of("f5f6\ne6f4\n", Division::ends) == "f5f6e6f4\n");
    CHECK(account_of("f5\nf6\n\ne6\nf4\n", Division::paragraphs) == "f5f6\ne6f4\n");
    CHECK(account_of("1. f5 f6\n2. e6 f4\n").ends_with("--split lines\nf5f6e6f4\n"));
}

TEST_CASE("a table's games may be in any column, whatever the others hold") {
    const std::string cells = format_board(parse_position("f5").position()).substr(0, square_count);
    check_accounts({{"name,moves\nTiger,f5d6c3\nStart,f5\n", "f5d6c3\nf5\n"},
                    {"Club games\n\nmoves\tid\nf5d6\tR2D2\n\t\nf5f6\t#2 100%\n", "f5d6\nf5f6\n"},
                    {"sep=;\nnote;Moves\n\"two\nlines, \"\"quoted\"\"\";\"f5, d6\"\n", "f5d6\n"},
                    {"#1,A1,f5d6c3\n#2,B2,f5f6e6\n", "f5d6c3\nf5f6e6\n"},
                    {"black,white,moves\nAnn,Lee, Ben,f5d6\nAnn,Ben,f5f6\n", "f5d6\nf5f6\n"},
                    {"move,black,white\n1,f5,d6\n2,c3,\n", "f5d6c3\n"},
                    {"id,m1,m2\n1,f5,d6\n2,f5,\n", "f5d6\nf5\n"},
                    {"name,moves\nTiger,f5,d6,c3\n", "f5d6c3\n"},
                    {"moves,side,board\nd6,O," + cells + '\n', cells + " O d6\n"},
                    {cells + ",O\n", cells + " O\n"},
                    {"name,moves\nA,f5d6\nB,f5d9\nC,f5f6\n",
                     "f5d6\n!t: game 2: line 3: move 2: 'd9' is not a move\nf5f6\n"}});
    CHECK(has(account_of("moves,best\nf5d6,c3\n"), "another column holds moves too"));
    CHECK(has(account_of("name,moves\n\"Al,f5d6\nBo,f5f6\n\"Cy\",f5f4\n"), "a double quote is not closed"));
    CHECK(read_any("Black,White,Moves\n\"Lee, Ann\",Ben,f5\n").at(0).info.names.black == "Lee, Ann");
}

TEST_CASE("a board may have a label before it, and moves, answers or a name after it") {
    const std::string board = format_board(parse_position("f5").position());
    check_accounts({{"Problem 3: " + board + "; D6:+0; F4:-2;", board + '\n'},
                    {board + " Diagonal or not", board + '\n'},
                    {board + ";D6C3", board + " d6c3\n"},
                    {board.substr(0, square_count) + "\nd6 c3, White to move", board + " d6c3\n"}});
}

TEST_CASE("a refusal names the real cause") {
    for (const char* text : {"d6c4", "[Black \"a\"]\n1. d6 c4", "(;GM[Othello]B[D6];)", "(;GM[2];B[df])"})
        CHECK(has(account_of(text), "move 1, d6: the move fits only a mirrored start"));
    for (const char* text : {"0x810000000 0x1008000000", "0000000810000000,0000001008000000 X"})
        CHECK(has(account_of(text), "programs disagree on the order of its bits"));
}

TEST_CASE("names and moves are read in Shift-JIS and in Windows-1252") {
    const auto in_shift_jis = [](std::string_view text) { return transcode(text, "UTF-8", "windows-31j"); };
    // The second byte of each of these signs is a backslash or a bracket.
    const std::string name = "\u8868\u30be\u30fc\u80fd";
    for (const std::string& text : {"(;GM[Othello]PB[" + name + "]B[F5];)", "(;GM[2]PB[" + name + "];B[f5])",
                                    "[Black \"" + name + "\"]\n1. f5", "black,moves\n" + name + ",f5"}) {
        CHECK(read_any(in_shift_jis(text)).at(0).info.names.black == name);
    }
    CHECK(account_of(in_shift_jis("\u68cb\u8b5c\n\u9ed2\uff46\uff15\u3000\u767dd6\nc3\u3067\u3059")) ==
          "f5d6c3\n");
    CHECK(read_any("[Black \"Ren\xe9\x65 O\x92Neil\"]\n1. f5").at(0).info.names.black ==
          "Ren\u00e9e O\u2019Neil");
}

TEST_CASE("long runs of spaces or signs are read or refused, however long") {
    const std::string spaces(longest_line - 100, ' ');
    CHECK(read_any("[Event \"a\"]\n[Black \"" + spaces + "\"]\n1. f5").at(0).info.names.black == spaces);
    CHECK(has(account_of("f5\n" + spaces + spaces + "\nf5\n"), "line 2: the line is longer than"));
    CHECK(has(account_of(spaces + spaces), "the line is longer than"));
}

}  // namespace
}  // namespace outflank::test
