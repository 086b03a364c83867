#include "engine/game/orientation.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/loss.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr std::string_view commented_pgn =
    "[Event \"Harbour Cup\"]\n[Site \"Pier 4\"]\n[Round \"3\"]\n[Black \"Ada\"]\n[Date \"04/05/2023\"]\n\n"
    "{A quiet game} 1. c4! {+0.25} {as usual, won 3-4}\n"
    "1... e3 ({or} 1... c3 {-1.50} 2. d3 (2. e6 $2 {rare}) c5) (1... c5) 2. f6 {[%emt 0:00:02] quick} *\n";

Game only_game(std::string_view text) {
    return read_any(text).at(0);
}

Game through(std::string_view format, const Game& game) {
    return only_game(format_named(format).write(game));
}

std::string loss_between(const Game& old, const Game& replacement) {
    return std::string(what_is_lost(old, replacement).value_or("nothing"));
}

TEST_CASE("comments, values, glyphs and nested variations come back from PGN and SGF") {
    for (const char* format : {"pgn", "sgf", "gogui"}) {
        CAPTURE(format);
        const Game game = through(format, only_game(commented_pgn));
        CHECK(write_transcript(game) == "c4e3f6\n");
        CHECK(game.info.comment == "A quiet game");
        CHECK(game.info.date == "04/05/2023");
        CHECK(game.info.tags.at(0).text == "3");
        CHECK(game.plies()[0].score == 0.25);
        CHECK(game.commentary(0).comment == "as usual, won 3-4");
        CHECK(game.commentary(0).glyphs == std::vector<std::string>{"!"});
        CHECK(game.commentary(2).comment == "quick");
        const std::vector<Game>& lines = game.commentary(1).variations;
        REQUIRE(lines.size() == 2);
        CHECK(format_moves(lines[0].plies()) == "c3d3c5");
        CHECK(lines[0].info.comment == "or");
        CHECK(lines[0].plies()[0].score == -1.5);
        CHECK(lines[0].commentary(1).variations.at(0).commentary(0).comment == "rare");
        CHECK(format_moves(lines[1].plies()) == "c5");
    }
}

TEST_CASE("GGF keeps values and comments, and both the event and the place") {
    const Game game = through("pgn", through("ggf", only_game(commented_pgn)));
    CHECK(game.plies()[0].score == 0.25);
    CHECK(game.commentary(0).comment == "as usual, won 3-4");
    CHECK(game.info.comment == "A quiet game");
    CHECK(game.info.event == "Harbour Cup");
    CHECK(game.info.place == "Pier 4");
}

TEST_CASE("a variation after a pass that the record leaves out stays with its move") {
    Game game = parse_position(std::string(forced_pass_game) + "a7");
    const std::size_t last = game.plies().size() - 1;
    Game line(game.position_before(last));
    line.play({.move = *Squares(line.position().board.moves() & ~bit(game.plies()[last].move)).begin()});
    game.add_variation(last, line);
    for (const char* format : {"pgn", "sgf", "gogui"})
        CHECK(through(format, game).commentary(last).variations.at(0).position() == line.position());
}

TEST_CASE("turning a game turns its variations") {
    const Game game = only_game(commented_pgn);
    const Game f5 = turned(game, turn_to_f5(game).value());
    CHECK(format_moves(f5.commentary(1).variations.at(0).plies()) == "f6e6f4");
    CHECK(loss_between(game, through("pgn", f5)) == "nothing");
}

TEST_CASE("a replacement must hold all that the old record says") {
    const Game game = only_game(commented_pgn);
    Game longer = game;
    longer.play({.move = square_at(4, 5)});
    CHECK(loss_between(game, through("pgn", longer)) == "nothing");
    CHECK(moves_key(longer).starts_with(moves_key(parse_position("f5d6"))));
    CHECK(loss_between(longer, game) == "moves");
    CHECK(loss_between(game, through("ggf", game)) == "variations");
    CHECK(loss_between(parse_position("f5d6"), parse_position("f5f6e6")) == "moves");
    CHECK(loss_between(Game(parse_position("f5").position()), parse_position("f5f6e6")) == "nothing");
    const Game bare = parse_position("f5d6");
    CHECK(loss_between(only_game("(;GM[Othello]B[F5/1.00]W[D6];)"), bare) == "values");
    CHECK(loss_between(only_game("(;GM[2];B[f5]C[hm];W[d6])"), bare) == "comments");
    CHECK(loss_between(only_game("(;GM[2]PB[Ada];B[f5];W[d6])"), bare) == "players");
    CHECK(loss_between(only_game("(;GM[2]RE[B+R];B[f5];W[d6])"), bare) == "result");
    CHECK(loss_between(only_game("(;GM[2];B[f5]TR[c4];W[d6])"), bare) == "details that were not understood");
}

TEST_CASE("a variation that cannot be played costs only itself, and gets a note") {
    for (const char* text :
         {"[Event \"x\"]\n1. f5 d6 (1... a1) 2. c3", "(;GM[2];B[f5](;W[d6];B[c3])(;W[a1]))"}) {
        std::string notes;
        GameReader reader("file", text, {.on_note = [&](const std::string& note) { notes += note; }});
        CHECK(write_transcript(reader.next().value()) == "f5d6c3\n");
        CHECK(has(notes, "file: game 1: the variation"));
    }
}

}  // namespace
}  // namespace outflank::test
