#include "engine/records/board_text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/records/obf.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

std::vector<Game> load_games(const std::filesystem::path& path) {
    GameReader reader(path);
    std::vector<Game> games;
    while (std::optional<Game> game = reader.next()) games.push_back(std::move(*game));
    return games;
}

TEST_CASE("every spelling of a pass gives one and the same position") {
    const Position expected = parse_position(std::string(forced_pass_game) + "a7").position();
    for (const char* tail : {"PAa7", "PSa7", "--a7", " pass a7"}) {
        CHECK(parse_position(std::string(forced_pass_game) + tail).position() == expected);
    }
}

TEST_CASE("moves may be numbered, wrapped and in either case, and a typo is never the end") {
    CHECK(format_moves(parse_position("1. F5 d6 2. C3-D3, c4").plies()) == "f5d6c3d3c4");
    CHECK(format_moves(read_any("f5d6\r\nc3\r\nd3\r\nc4\r\n").at(0).plies()) == "f5d6c3d3c4");
    CHECK(read_any("f5d6\n% a comment\n\nd3c3c4\nf5f6\n").size() == 3);
    CHECK_THROWS_WITH(std::ignore = read_any("f5d6\nc3i9c4\n"),
                      Contains("line 2: move 4: 'i9c4' is not a move"));
}

TEST_CASE("text that is refused for its terminal colour codes says so") {
    CHECK_THROWS_WITH(std::ignore = read_any("\x1b[42m" + format_board({})), Contains("colour codes"));
    CHECK_THROWS_WITH(std::ignore = read_any("\x1b[H\x1b[J\n"), Contains("colour codes"));
}

TEST_CASE("a bad board says what is wrong with it") {
    const std::string cells = format_board({}).substr(0, square_count);
    CHECK(parse_position(cells + " X f5").position() == parse_position("f5").position());
    CHECK(parse_position(cells + " White").position().mover == Colour::white);
    CHECK_THROWS_WITH(std::ignore = parse_position(cells), Contains("side to move"));
    CHECK_THROWS_WITH(std::ignore = parse_position(cells + "- X"), Contains("more than 64"));
    CHECK_THROWS_WITH(std::ignore = parse_position(cells.substr(1) + " X"), Contains("64 cells"));
    CHECK_THROWS_WITH(std::ignore = parse_position(cells.substr(1) + " X f5"), Contains("64 cells"));
    CHECK_THROWS_WITH(std::ignore = parse_position('0' + cells.substr(1) + " X"), Contains("cell a1: '0'"));
}

TEST_CASE("random games with passes and odd starts come back from every format that can hold them") {
    Random random(4);
    for (int i = 0; i < 300; ++i) {
        const Position start = i % 2 == 0 ? Position{}
                                          : Position{random_board(random, 40),
                                                     random.chance(0.5) ? Colour::white : Colour::black};
        const Game game = random_game(random, random.between(0, 20), start);
        for (const std::string_view name :
             {"moves", "grid", "ggf", "pgn", "sgf", "gogui", "wthor", "board"}) {
            CAPTURE(name);
            GameEncoder encoder(format_named(name), std::nullopt);
            if ((name == "grid" || name == "wthor") && start != Position{}) {
                CHECK_THROWS_WITH(std::ignore = encoder.encode(game), Contains("cannot hold"));
                continue;
            }
            const std::string games = encoder.encode(game) + encoder.encode(game);
            const std::vector<Game> read = read_any(encoder.header() + games);
            REQUIRE(read.size() == 2);
            REQUIRE(read[1].start() == (name == "board" ? game.position() : start));
            REQUIRE(read[1].position() == game.position());
            REQUIRE(read[1].result() == game.result());
        }
    }
}

TEST_CASE("names, dates, times and results survive, and a name stays text whatever it holds") {
    Game game = parse_ggf(
        "(;GM[Othello]DT[2003.12.15_13:24:03.MST]TI[5:00/2]KM[-0.5]RE[+8.5:r]B[F5//1.25]W[D6//70];)");
    game.info.names = {R"x(a];W[c3];)(;GM[ "q" \)x", "Ren\xc3\xa9\n[Black \"x\"] {"};
    for (const std::string_view name : {"ggf", "pgn", "sgf"}) {
        CAPTURE(name);
        const std::vector<Game> read = read_any(format_named(name).write(game));
        REQUIRE(read.size() == 1);
        const GameInfo& info = read[0].info;
        CHECK(read[0].position() == game.position());
        CHECK(info.names.black == (name == "ggf" ? R"x(a);W(c3);)(;GM( "q" \)x" : game.info.names.black));
        CHECK(info.names.white.starts_with("Ren\xc3\xa9 "));
        CHECK(join(Date(info.date).parts, " ") == "2003 12 15");
        CHECK(info.time_controls.white.value().increment == Seconds{2});
        CHECK(read[0].plies()[1].time.value().count() == doctest::Approx(70));
        CHECK(info.komi == -0.5);
        CHECK(info.ending == Ending::resigned);
        CHECK(info.result.value() > 0);
    }
    const Scratch scratch;
    save_game(scratch.path("a.wtb"), format_for("a.wtb"), game);
    CHECK(load_game(scratch.path("a.wtb"), 1).info.names.white.starts_with("Ren\xc3\xa9 "));
    CHECK(load_game(scratch.path("a.wtb"), 1).result() == 8);
}

TEST_CASE("PGN and SGF give their main line, past comments and side lines") {
    for (const char* text :
         {"[Black \"a\"]\n1. f5 {good\n[sic]} d6! (1... f6 2. e6 {x)}) 2. c3 $1 ; d3\n1-0",
          "(;GM[2]C[a \\] (b)];B[fe](;W[df];B[cc])(;W[f6]))",
          R"({"position":{"moves":[{"m":"f5"},{"m":"d6"},{"m":"c3"},{"s":"LOSE:RESIGN"}]}})"}) {
        CHECK(write_transcript(read_any(text).at(0)) == "f5d6c3\n");
    }
    CHECK_THROWS_WITH(std::ignore = read_any("(;GM[1]SZ[19];B[dd])"), Contains("GM: the game is '1'"));
    CHECK_THROWS_WITH(std::ignore = read_any("(;GM[2]" + std::string(2 * longest_line, '(')),
                      Contains("longer than"));
    CHECK_THROWS_WITH(std::ignore = read_any("{\"a\":" + std::string(9999, '[') + '}'), Contains("not JSON"));
}

TEST_CASE("one bad game does not lose the others") {
    const Game game = parse_position(example_moves.substr(0, 20));
    for (const std::string_view name : {"moves", "grid", "ggf", "pgn", "sgf"}) {
        const std::string good = format_named(name).write(game);
        for (const char* square : {"f5", "f6"}) {
            CAPTURE(name);
            std::string bad = good;
            bad.replace(name == "grid" ? bad.find(" 3") : lower_case(bad).find(square), 2,
                        name == "grid" ? " 4" : "a1");
            GameReader reader("file", fmt::format("{0}{1}{0}", good, bad));
            CHECK(reader.next().value().position() == game.position());
            CHECK_THROWS_WITH(std::ignore = reader.next(), Contains("file: game 2: "));
            CHECK(reader.next().value().position() == game.position());
            CHECK_FALSE(reader.next());
        }
    }
}

TEST_CASE("GGF: no move is refused over its suffix, and the clock follows the move times") {
    const Game game =
        parse_ggf("(;GM[Othello]PB[ann lee]TI[1:00/2]KB[e6]BO[8 " + format_board({}, {.black = '*'}) +
                  "]B[F5//4.0E-4]W[d6/1,50/0.25]B[C3/nan/10]W[D3/?/?];)");
    CHECK(format_moves(game.plies()) == "f5d6c3d3");
    CHECK(game.plies()[1].score == 1.5);
    CHECK(parse_ggf(write_ggf(game)).info.names.black == "ann lee");
    CHECK(clock_from_record(game, Colour::black).value().remaining().count() == doctest::Approx(54 - 4e-4));
}

TEST_CASE("GGF is written as NBoard and NTest read it, and keeps a clock's fraction") {
    const Game game = parse_ggf("(;GM[Othello]RB[2197.01]TI[0:01/0:00.100/0:00]KM[-0.5]B[F5];)");
    const std::string text = write_ggf(game);
    CHECK(has(text, "RB[2197.01]TI[0:01/0:01/0:00]CO["));
    CHECK(has(text, "TY[8k]KB[F5/-0.5000]KW[F5/-0.5000]KM[-0.5000]"));
    CHECK(parse_ggf(text).info.time_controls.white.value().increment == Seconds{0.1});
    CHECK(has(write_ggf(game, GgfClocks::exact), "TI[0:01/0:00.100/0:00]TY"));
    CHECK(parse_ggf("(;TI[1.02:00:00];)").info.time_controls.black.value().main == Seconds{26 * 3600});
}

TEST_CASE("SGF leaves passes out, except for GoGui, which has its own rows") {
    const Game game = parse_position(std::string(forced_pass_game) + "a7");
    CHECK(format_named("sgf").write(game).ends_with(";B[h3];B[a7])\n"));
    const std::string gogui = format_named("gogui").write(game);
    CHECK(gogui.ends_with(";B[hf];W[];B[ab])\n"));
    CHECK_FALSE(has(gogui, "GM["));
    CHECK(write_transcript(read_any("(;FF[4]SZ[8];B[fe];W[df])").at(0)) == "f5d6\n");
}

TEST_CASE("WTHOR keeps its theoretical scores, and the depth that they were found at") {
    Game game = parse_position(example_moves);
    game.info.perfect_result = {.black_discs = 30, .empties = 24};
    const auto bytes_of = [](const Game& source) {
        GameEncoder encoder(format_named("wthor"), std::nullopt);
        const std::string record = encoder.encode(source);
        return encoder.header() + record;
    };
    const std::string again = bytes_of(read_any(bytes_of(game)).at(0));
    CHECK(again[14] == 24);
    CHECK(again.substr(22, 2) == std::string{35, 30});
}

TEST_CASE("broken files are refused with the place") {
    CHECK_THROWS_WITH(std::ignore = read_any("(;GM[Othello]BO[4 -----O*--*O----- *];)"),
                      Contains("game 1: BO: the board size is '4'"));
    CHECK_THROWS_WITH(std::ignore = read_any("(;B[F5];)(;B[F5]B[D6];)"),
                      Contains("game 2: move 2: it is white's turn"));
    CHECK_THROWS_WITH(std::ignore = read_any("(;B[F5]W[D"), Contains("cut short"));
    CHECK_THROWS_WITH(std::ignore = read_any(example_grid.substr(3)), Contains("64 numbers, not 63"));
    CHECK_THROWS_WITH(std::ignore = read_any("35" + std::string(example_grid.substr(2))),
                      Contains("move 35 is on both a1 and b1"));
}

TEST_CASE("a problem's answers are read, and its dummy is not") {
    const WrittenAnswers answers = parse_answers("board; A2:+38; C7:-4; --:-127;");
    CHECK(answers.best == Discs{38});
    CHECK(answers.by_move.size() == 2);
    CHECK(parse_answers("board; -8").best == Discs{-8});
    CHECK_FALSE(parse_answers("board; a remark").best);
}

TEST_CASE("the line reader drops a mark and carriage returns, and carries on after a huge line") {
    const Scratch scratch;
    File file(scratch.write("lines", "\xef\xbb\xbfone\r\n" + std::string(longest_line + 1, 'x') + "\nthree"),
              File::Mode::read);
    LineReader reader(file);
    CHECK(reader.next().value().text == "one");
    CHECK(reader.next().value().is_too_long);
    CHECK(reader.next().value().text == "three");
    CHECK_FALSE(reader.next());
}

TEST_CASE("real GGF files load" * doctest::test_suite("shared") * doctest::skip(lacks_shared_data())) {
    CHECK(load_games(shared_file("games/ggs-komi-whitefirst.ggf")).at(2).start().mover == Colour::white);
    CHECK(load_games(shared_file("games/egaroucid-manual.ggf")).at(0).position().result() == Discs{-32});
    CHECK(load_games(shared_file("games/edax-manual.ggf")).at(0).plies().size() == 5);
    CHECK(load_games(shared_file("games/ntest-TestGames.ggf")).size() == 12);
    CHECK_THROWS_WITH(std::ignore = load_game(shared_file("games/nboard-test2.ggf"), 1),
                      Contains("size is '4'"));
    CHECK(load_game(shared_file("games/nboard-test2.ggf"), 2).info.komi == -3.133);
}

TEST_CASE("real WTHOR, PGN and pasted files load" * doctest::test_suite("shared") *
          doctest::skip(lacks_shared_data())) {
    const std::vector<Game> binary = load_games(shared_file("games/WTH_1985.wtb"));
    const std::vector<Game> text = load_games(shared_file("games/WTH_1985.pgn"));
    REQUIRE(binary.size() == 954);
    REQUIRE(text.size() == 954);
    CHECK(binary[0].info.names.white == "Genthon Philippe");
    for (std::size_t i = 0; i < binary.size(); ++i) {
        REQUIRE(write_transcript(binary[i]) == write_transcript(text[i]));
        REQUIRE(binary[i].result() == text[i].result());
    }
    for (const Game& game : load_games(shared_file("games/WTH_2024.wtb"))) {
        if (game.position().board.is_over()) REQUIRE(game.info.result == game.position().result().value);
    }
    using Sample = std::pair<std::string, int>;
    for (const auto& [name, moves] : {Sample{"board-plus-moves.txt", 6},
                                      {"dashes-for-passes.txt", 57},
                                      {"edax-manual.sgf", 5},
                                      {"othello-quest.json", 11},
                                      {"playok-copy.txt", 36},
                                      {"playok_2017.pgn", 59},
                                      {"reversatile-share.txt", 59}}) {
        CHECK(load_games(shared_file("games/" + name)).at(0).move_number() == moves + 1);
    }
}

}  // namespace
}  // namespace outflank::test
