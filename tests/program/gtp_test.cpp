#include "protocol/gtp/gtp.hpp"

#include "engine/platform/pages.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/timing.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using Replies = std::vector<std::string>;

/// The client's lines of a captured dialogue. The toy engine's moves are played where it was asked for one,
/// so that the client's own stay legal.
std::string replayable_gtp(const std::string& name) {
    const std::vector<std::string> lines = lines_of(read_file(project_file("tests/data/dialogues/" + name)));
    std::string commands;
    // Part of GoGui's dialogue is cut, so what follows the cut belongs to no game.
    for (std::size_t i = 0; i < lines.size() && !lines[i].starts_with("# ..."); ++i) {
        if (!lines[i].starts_with("> ")) continue;
        commands += lines[i].substr(2) + '\n';
        if (lines[i].starts_with("> genmove"))
            commands += fmt::format("undo\nplay {} {}\n", lines[i].substr(10), lines[i + 1].substr(4));
    }
    return commands;
}

TEST_CASE("the real clients' commands are all accepted") {
    for (const char* name :
         {"quarry-mock-black.txt", "quarry-timed-overtime.txt", "quarry-timed-per-move.txt",
          "twogtp-mock-black.txt", "gogui-rules-process.txt"}) {
        const std::vector<std::string> commands = lines_of(replayable_gtp(name));
        const Replies replies = gtp(join(commands, "\n"));
        REQUIRE(replies.size() == commands.size());
        for (std::size_t i = 0; i < replies.size(); ++i) {
            INFO(commands[i], " -> ", replies[i]);
            // GoGui does send one move twice.
            const bool is_repeat =
                i > 0 && commands[i] == "play B D3" && commands[i - 1] != "clear_board" && has(name, "gogui");
            REQUIRE(replies[i].starts_with(is_repeat ? "? illegal move" : "="));
            if (commands[i].starts_with("genmove")) REQUIRE(to_move(replies[i].substr(2)));
            if (commands[i] == "final_score") CHECK(replies[i] == "= W+26");
        }
    }
}

TEST_CASE("GTP plays a whole game") {
    std::string commands;
    for (int turn = 0; turn < 60; ++turn) commands += "genmove black\ngenmove white\n";
    const Replies replies = gtp(commands + "getboard\n", "--depth 4");
    Game game;
    for (std::size_t i = 0; !game.position().board.is_over(); ++i)
        game.play({.move = to_move(replies.at(i).substr(2)).value()});
    CHECK(replies.back().starts_with("= " + format_board(game.position()).substr(0, 64)));
}

TEST_CASE("ids are echoed, comments and blank lines get no reply, and nothing follows quit") {
    CHECK(
        gtp("\n7 name # who\r\n# nothing\n8 nonsense\nplay black\nquit\nname\n") ==
        Replies{"=7 Outflank", "?8 unknown command", "? syntax error: the form is 'play COLOUR MOVE'", "="});
}

TEST_CASE("GoGui's rules commands have the shapes that it parses") {
    CHECK(gtp("play b d3\ngogui-rules_legal_moves\ngogui-rules_side_to_move\ngogui-rules_board\n") ==
          Replies{"=", "= C3 E3 C5", "= white",
                  "= ........\n........\n........\n...XO...\n...XX...\n...X....\n........\n........"});
    CHECK(gtp(fmt::format("setboard {}\ngogui-rules_legal_moves\ngenmove b\nplay w "
                          "PASS\nfinal_score\nundo\nundo\nlegal\nundo\nlegal\n",
                          example_moves)) ==
          Replies{"=", "=", "= pass", "=", "= B+6", "=", "=", "=", "=", "= h1"});
}

TEST_CASE("a forced pass may be asked for or left out") {
    const Replies replies =
        gtp(fmt::format("setboard {}\nlegal\nhint\ngenmove white\nundo\nplay black a7\n", forced_pass_game));
    CHECK(replies.at(1) == "= pass");
    CHECK(replies.at(2).starts_with("= pass "));
    CHECK(replies.at(3) == "= pass");
    CHECK(replies.at(5) == "=");
}

TEST_CASE("bad input is refused with its cause, and the game and settings stay") {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"setboard d3d4d5", "move 2, d4: the square is occupied"},
        {"play black a1", "flips no disc"},
        {"genmove white", "black's turn"},
        {"boardsize 10", "8x8"},
        {"set speed 3", "unknown setting 'speed'"},
        {"set white depth 61", "1 to 60"},
        {"strategy nobody", "there are master"},
        {"set weights absent.weights", "absent.weights"},
        {"load absent.ggf", "absent.ggf: No such file"},
        {"load /dev/null", "holds no game"},
        {"save board absent/board", "absent/board"},
        {"save transcript x yaml", "not a format"},
        {"redo", "no move to redo"},
        {"accept", "no hint"},
        {"hint 0", "whole number"},
        {"name " + std::string(2 << 20, 'x'), "longer than"}};
    std::string commands = "setboard f5d6\nget\n";
    for (const auto& [command, cause] : refusals) commands += command + '\n';
    const Replies replies = gtp(commands + "transcript\nget\n");
    REQUIRE(replies.size() == refusals.size() + 4);
    for (std::size_t i = 0; i < refusals.size(); ++i) {
        INFO(replies[i + 2]);
        CHECK((replies[i + 2].starts_with('?') && has(replies[i + 2], refusals[i].second)));
    }
    CHECK(replies[replies.size() - 2] == "= f5d6");
    CHECK(replies.back() == replies[1]);
}

/// The system may promise any amount of memory, or really have it.
bool grants_largest_table() {
    try {
        return allocate_pages(std::size_t{128} << 30) != nullptr;
    } catch (const Error&) {
        return false;
    }
}

TEST_CASE("a table that the machine cannot hold is refused, and the old size stays" *
          doctest::skip(grants_largest_table())) {
    const Replies replies = gtp("set hash 8\nset hash 131072\nget hash\nhint\n");
    CHECK(replies.at(1) == "? hash: cannot allocate 131072 MiB of memory");
    CHECK(replies.at(2) == "= 8");
    CHECK(has(replies.at(3), "estimate 2"));
}

TEST_CASE("both example transcripts load, step through and end as published") {
    const Scratch scratch;
    for (const auto& [text, first, ending] : {std::tuple{example_grid, "= D3", "black (X) 11, white (O) 53"},
                                              {example_moves, "= F5", "black (X) 35, white (O) 29"}}) {
        const Replies replies =
            gtp(fmt::format("load transcript \"{}\"\nstep\nstep 9\nstep all\nshowboard\nstep\n",
                            scratch.write("a game", text)));
        CHECK(replies.at(1) == first);
        CHECK(split_words(replies.at(2)).size() == 10);
        CHECK(has(replies.at(4), ending));
        CHECK(replies.at(5) == "? the game is over");
    }
}

TEST_CASE("a saved transcript holds the moves not yet stepped through, in every format") {
    for (const char* target : {"g.ggf", "g.txt", "g grid"}) {
        const Replies replies = gtp(
            fmt::format("setboard f5d6c3\nundo\nundo\nsave transcript {}\nclear_board\nload {}\ntranscript\n",
                        target, split(target, ' ').front()));
        CHECK(replies.back() == "= f5d6c3");
    }
}

TEST_CASE("a file's name may have any letter in it") {
    const Run run =
        shell("echo f5d6 > 'é日🙂'; outflank convert 'é日🙂' --to moves; outflank; cat 'ü 本.txt'",
              "load é日🙂\nsave transcript \"ü 本.txt\"\n");
    CHECK(run.out == "f5d6\n= \n\n= \n\nf5d6\n");
}

TEST_CASE("no state survives clear_board") {
    const std::string white_to_move = format_board({.board = start_board.swapped(), .mover = Colour::white});
    const Replies replies = gtp(fmt::format(
        "setboard {}\nclear_board\nplay black f5\nsave transcript g.ggf\nsave board b\nload g.ggf\ngetboard\n"
        "load board b\ngetboard\ntranscript\n",
        white_to_move));
    CHECK(replies.at(6) == "= " + format_board(parse_position("f5").position()));
    CHECK(replies.at(8) == replies[6]);
    CHECK(replies.at(9) == "=");
}

TEST_CASE("each colour has its own strategy and depth, and a hint can be accepted") {
    const Replies replies =
        gtp("set black strategy ab-diff\nset black depth 1\nget depth\nhint all\naccept\nhint\nopening\n",
            "--depth 3 --book off");
    CHECK(replies.at(2) == "= black 1 white 3");
    CHECK(replies.at(3) ==
          "= d3 3 estimate 1 d3\nc4 3 estimate 1 c4\nf5 3 estimate 1 f5\ne6 3 estimate 1 e6");
    CHECK(replies.at(4) == "= D3");
    CHECK(split_words(replies.at(5)).at(4) == "3");
}

TEST_CASE("stop cuts short every search before it, and a hundred undos during one are answered") {
    std::string commands = "play black f5\ngenmove white\nsolve\n";
    for (int i = 0; i < 100; ++i) commands += "undo\n";
    const Replies replies = gtp(commands + "stop\ndepth 6\nhint\ngetboard\n", "--depth 60 --book off");
    REQUIRE(replies.size() == 107);
    CHECK(to_move(replies[1].substr(2)));
    CHECK(has(replies[2], "estimate"));
    CHECK(std::ranges::count(replies, "? cannot undo: there is no move to undo") == 98);
    CHECK(has(replies[105], "estimate 6"));
    CHECK(replies[106] == "= " + format_board({}));
}

TEST_CASE("the engine leaves in mid-search when its client does") {
    CHECK(shell("set -o pipefail; timeout 60 outflank | head -c 1", "name\nsolve\n").status == 0);
}

TEST_CASE("pondering uses the opponent's time, and holds up neither a command nor the end of input") {
    // An idle engine would not use half a second of processor time on these few commands.
    const Run run = shell(R"(coproc timeout 100 outflank --ponder on --nodes 1000
        engine=$COPROC_PID
        ask() { echo "$1" >&"${COPROC[1]}"; read -r _ reply <&"${COPROC[0]}"; read -r <&"${COPROC[0]}"; }
        hundredths() { ask cputime; used=$((10#${reply/./})); }
        ask 'genmove b'; hundredths; enough=$((used + 50))
        for ((i = 0; i < 120 && used < enough; ++i)); do sleep 0.25; hundredths; done
        ((used >= enough)) && echo pondered
        ask 'genmove w'; exec {COPROC[1]}>&-; wait $engine)");
    CHECK(run.out == "pondered\n");
    CHECK(run.status == 0);
}

TEST_CASE("time_left corrects one colour's clock, and its search is given a share of that") {
    Session session({}, nullptr, {});
    GtpDialect dialect(session, [](std::string_view reply) { CHECK(reply.starts_with('=')); });
    const auto time_for = [&](const std::string& commands) {
        for (const std::string& line : lines_of(commands)) dialect.execute({.text = line}, {});
        return time_allowed(session.last_choice().value().limits).value();
    };
    CHECK(time_for("depth 1\ntime_settings 3000 600 1\ntime_left black 2 1\ngenmove black") < Seconds{2});
    CHECK(time_for("genmove white") > Seconds{20});
    CHECK(time_for("time_settings 0 0 0\ntime_left black 1 0\ngenmove black") < Seconds{1});
}

TEST_CASE("saved settings are loaded next time, under the flags") {
    const Run run = shell(
        "printf 'set white depth 4\\nstrategy vega\\nsave settings\\n' | outflank > /dev/null\n"
        "for flags in '' '--black.depth 2 --strategy sirius' --no-config; do\n"
        "  printf 'get depth\\nget strategy\\n' | outflank $flags --log dialogue | tr -d '\\n'\n"
        "done; echo; grep -c '^> get' dialogue");
    CHECK(run.out == "= black none white 4= vega= black 2 white 4= sirius= none= master\n6\n");
}

TEST_CASE("control characters are dropped, DEL among them, and a tab is a space") {
    CHECK(gtp("na\x7fme\n\x7f\n\x01play\tb\x1b f\177"
              "5\x7f\ntranscript\n") == Replies{"= Outflank", "=", "= f5"});
}

TEST_CASE("loadsgf reads what gogui-twogtp saved, whole or up to a move, and a refusal keeps the game") {
    const Replies replies = gtp(fmt::format(
        "loadsgf \"{0}\"\nfinal_score\nloadsgf \"{0}\" 999\nfinal_score\nloadsgf \"{0}\" 1\ntranscript\n"
        "loadsgf \"{0}\" 3\nloadsgf \"{0}\" 0\nloadsgf absent.sgf\ntranscript\n",
        project_file("tests/data/dialogues/twogtp-saved-game.sgf").string()));
    CHECK(replies.at(1) == "= B+44");
    CHECK(replies.at(3) == replies[1]);
    CHECK(replies.at(5) == "=");
    CHECK(replies.at(7).starts_with("? syntax error"));
    CHECK(replies.at(8).starts_with("? cannot load file: absent.sgf"));
    CHECK(replies.at(9) == "= e6f6");
}

TEST_CASE("the opponent in the manual's gogui-twogtp command takes a pass" * doctest::test_suite("grhino") *
          doctest::skip(!std::filesystem::exists("/usr/games/gtp-rhino"))) {
    const std::string page = read_file(project_file("docs/guis.md"));
    const std::size_t start = page.find("\ngogui-twogtp ");
    std::string moves;
    const Game game = parse_position(forced_pass_game);
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        moves += fmt::format("play {} {}\n", game.position_before(i).mover == Colour::black ? 'B' : 'W',
                             upper_case(to_string(game.plies()[i].move)));
    }
    // The stand-in for the referee starts its last argument, as the real one does.
    const Run run = shell(fmt::format("gogui-twogtp() {{ eval \"${{@: -1}}\"; }}{}",
                                      page.substr(start, page.find("```", start) - start)),
                          fmt::format("boardsize 8\n{}play W PASS\nplay B A7\n", moves));
    CHECK(std::ranges::count(run.out, '=') == std::ranges::count(moves, '\n') + 3);
}

TEST_CASE("reg_genmove names the move of genmove without playing it") {
    const Replies replies =
        gtp(fmt::format("setboard f5d6\nreg_genmove black\ntranscript\nreg_genmove white\ngenmove "
                        "black\nsetboard {}\nreg_genmove white\n",
                        forced_pass_game));
    CHECK(replies.at(1) == replies.at(4));
    CHECK(replies.at(2) == "= f5d6");
    CHECK(replies.at(3) == "? move 3: it is black's turn");
    CHECK(replies.at(6) == "= pass");
}

TEST_CASE("cputime is in seconds, and grows with a search") {
    const Replies replies = gtp("cputime\ngenmove black\ncputime\n", "--book off --nodes 1000000");
    CHECK(std::stod(replies.at(2).substr(2)) > std::stod(replies.at(0).substr(2)));
}

TEST_CASE("each of GoGui's analyses runs, and move values are labels on the board") {
    const std::string ending = fmt::format("setboard {}\n", example_moves.substr(0, 104));
    const std::vector<std::string> menu = lines_of(gtp("gogui-analyze_commands\n").at(0).substr(2));
    CHECK(menu.at(0) == "gfx/Move Values/gogui-move_values");
    for (const std::string& entry : menu)
        CHECK(
            gtp(fmt::format("{}{}\n", ending, split(entry, '/').at(2)), "--depth 8").at(1).starts_with('='));

    const Replies replies = gtp(
        fmt::format(
            "{}hint all\ngogui-move_values\nsetboard {}\ngogui-move_values\nsetboard {}\ngogui-move_values\n",
            ending, forced_pass_game, example_moves),
        "--depth 8");
    const std::vector<std::string> hints = lines_of(replies.at(1).substr(2));
    std::string labels = "LABEL";
    for (const std::string& hint : hints)
        labels += fmt::format(" {} {:+}", upper_case(hint.substr(0, 2)), std::stoi(hint.substr(3)));
    const std::vector<std::string> drawing = lines_of(replies.at(2));
    CHECK(drawing.at(0) == fmt::format("= COLOR #80e080 {}", labels.substr(6, 2)));
    CHECK(drawing.at(1) == labels);
    CHECK(drawing.at(2).starts_with(fmt::format("TEXT {}", hints.at(0).substr(0, 10))));
    CHECK(replies.at(4).starts_with("= TEXT pass "));
    CHECK(replies.at(6) == "= TEXT Black wins by 6");
}

}  // namespace
}  // namespace outflank::test
