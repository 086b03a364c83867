#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"
#include "tools/terminal/board_view.hpp"

namespace outflank::test {
namespace {

std::string replaced(std::string_view text, char old_symbol, std::string_view new_text) {
    std::string result;
    for (const char c : text) result += c == old_symbol ? std::string(new_text) : std::string{c};
    return result;
}

std::string in_utf16(std::string_view ascii, bool is_big) {
    std::string bytes;
    for (const char c : ascii) bytes += is_big ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

std::string in_full_width(std::string_view ascii) {
    std::string text;
    for (const char c : ascii)
        text += c > ' ' ? std::string{'\xff', static_cast<char>(c - ' ')} : std::string{'\0', c};
    return transcode(text, "UTF-16BE");
}

void check_reads_as(const std::string& text, const Position& expected) {
    CAPTURE(text);
    std::vector<Game> games;
    CHECK_NOTHROW(games = read_any(text));
    CHECK(games.size() == 1);
    if (!games.empty()) CHECK(games[0].position() == expected);
}

TEST_CASE("every text format survives the ways in which files are saved") {
    const Game game = parse_position(std::string(forced_pass_game) + "a7");
    for (const std::string_view name : {"moves", "board", "grid", "ggf", "pgn", "sgf"}) {
        const std::string text = format_named(name).write(game);
        for (const std::string& saved :
             {upper_case(text), lower_case(text), replaced(text, '\n', "\r\n"), replaced(text, '\n', "\r"),
              "\xef\xbb\xbf" + text, "\xff\xfe" + in_utf16(text, false), "\xfe\xff" + in_utf16(text, true),
              in_utf16(text, false), std::string(trim(text)), "\n\n  " + text + "\n\n",
              "Partie de Ren\xe9 (1985)\n==========\n\n" + text}) {
            check_reads_as(saved, game.position());
        }
        if (name == "moves" || name == "board" || name == "grid")
            check_reads_as(in_full_width(text), game.position());
    }
}

TEST_CASE("moves are found however they are set out") {
    for (const char* text : {"f5,d6,c3,d3",
                             "f5; d6; c3; d3;",
                             "f5\td6\tc3\td3",
                             "f5-d6-c3-d3",
                             "F5 -> D6 -> C3 -> D3",
                             "f5/d6/c3/d3",
                             "f5|d6|c3|d3",
                             "1.f5 2.d6 3.c3 4.d3",
                             "1) f5 d6\n2) c3 d3",
                             "1 f5\n2 d6\n3 c3\n4 d3",
                             "1. f5 1... d6 2. c3 d3 *",
                             "Black: f5\nWhite: d6\nB: c3\nW: d3",
                             R"(["f5", "d6", "c3", "d3"])",
                             "f5d6\n\nc3d3",
                             "Moves: f5d6c3d3",
                             "Game A1, table 4\n--------\nf5 d6 c3 d3\nThanks for the game!",
                             "We played f5 d6 c3 d3 and then stopped.",
                             "https://example.org/?moves=f5d6c3d3",
                             "# a remark on e6\nf5d6c3d3 ; another",
                             "\u9ed2\uff46\uff15\u3000\u767d\uff44\uff16\u3001\uff43\uff13\u2192\uff44\uff13",
                             "f5\xa0"
                             "d6\xa0"
                             "c3\xa0"
                             "d3",
                             "Paris, 3 May\nf5d6c3d3\nPassed on by Paul"}) {
        check_reads_as(text, parse_position("f5d6c3d3").position());
    }
    const std::string whole(example_moves);
    check_reads_as(whole.substr(0, 41) + '\n' + whole.substr(41), parse_position(whole).position());
    check_reads_as(whole + " B 35 - W 29", parse_position(whole).position());
}

TEST_CASE("a typo is never the end of a game") {
    for (const char* text :
         {"f5 d6 c3 d9", "f5 d6 c3 dd c4", "f5d6c3d", "f5d6c3dd", "f5 d6 c3 3d", "f5 d6 c3 d33",
          "f5 d6 oops c3 d3", "f5\nd6\ncc\nd3", "f5\nd6\nc", "f5d6\nx3d3c4", "Moves: g5d6c3d3c4",
          "Moves: f5d6x3d3", "f5 d6 ? d3", "z5d6c3d3"}) {
        CAPTURE(text);
        CHECK_THROWS_WITH(std::ignore = read_any(text), Contains("move"));
    }
}

TEST_CASE("a drawn board is read, and an ambiguous one says what to add") {
    const Position position = parse_position("f5d6c3").position();
    const std::string drawn = draw_board(position);
    const std::string rows = drawn.substr(0, drawn.rfind('\n') + 1);
    const std::string cells = format_board(position).substr(0, square_count);
    std::string bare;
    for (std::size_t row = 0; row < 8; ++row) bare += cells.substr(8 * row, 8) + '\n';
    for (const std::string& text : {drawn, "= \n" + drawn, bare + "O\n", "White to play\n" + bare,
                                    rows + "turn: O", replaced(rows, 'X', "*") + "White's turn",
                                    replaced(replaced(bare, 'X', "\u25cf"), 'O', "\u25cb") + "\u767d\u756a",
                                    paint_board({position}, {}, {}) + "White to move",
                                    cells.substr(0, 40) + '\n' + cells.substr(40) + " O"}) {
        check_reads_as(text, position);
    }
    check_reads_as(drawn + "\nd3 c4", parse_position("f5d6c3d3c4").position());
    CHECK_THROWS_WITH(std::ignore = read_any(rows), Contains("side to move"));
    CHECK_THROWS_WITH(std::ignore = read_any(replaced(drawn, 'O', "0")), Contains("write X or O"));
    CHECK_THROWS_WITH(std::ignore = read_any(bare.substr(9) + "O"), Contains("64 cells"));

    const Position stuck = parse_position(forced_pass_game).position();
    check_reads_as(format_board(stuck).substr(0, square_count), stuck.after(Move::pass));
}

TEST_CASE("a grid may have labels, rules and blanks") {
    const Game game = parse_position(example_moves.substr(0, 30));
    const std::vector<std::string> rows = lines_of(format_named("grid").write(game));
    std::string labelled = "  a b c d e f g h\n";
    std::string table;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        labelled += fmt::format("{} {}\n", row + 1, rows[row]);
        std::vector<std::string> cells = split_words(rows[row]);
        std::ranges::replace(cells, "0", "");
        table += '|' + join(cells, "|") + "|\n+--+--+\n";
    }
    for (const std::string& text : {labelled, table, join(split_words(join(rows, " ")), ",")})
        check_reads_as(text, game.position());
}

TEST_CASE("Quest's JSON is found after a title and in a code fence") {
    check_reads_as(
        "My game\n```json\n"
        R"({"position":{"moves":[{"m":"f5"},{"m":"d6"}]}})"
        "\n```\n",
        parse_position("f5d6").position());
}

}  // namespace
}  // namespace outflank::test
