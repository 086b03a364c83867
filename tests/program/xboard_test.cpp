#include "protocol/xboard/xboard.hpp"

#include <cmath>
#include <thread>

#include "engine/records/fen.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/timing.hpp"
#include "tests/support/conversation.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using Lines = std::vector<std::string>;

class XBoardHost {
public:
    XBoardHost() {
        session.set(std::nullopt, "book", "off");
        session.set(std::nullopt, "hash", "1");
        session.set(std::nullopt, "depth", "2");
        dialect_.emplace(session, [this](std::string_view lines) { replies_ += lines; });
    }

    Lines ask(std::string_view commands) {
        replies_.clear();
        for (const std::string& line : lines_of(commands)) dialect_->execute({.text = line}, {});
        return lines_of(replies_);
    }

    Session session{{}, nullptr, {}};

private:
    std::string replies_;
    std::optional<XBoardDialect> dialect_;
};

std::string xboard_setboard(std::string_view position) {
    return fmt::format("setboard {}\n", format_fen(parse_position(position).position()));
}

TEST_CASE("OthelloTk's own dialogue gets a legal move wherever it waited for one, and nothing else") {
    XBoardHost host;
    Lines replies;
    int moves = 0;
    for (const std::string& line : dialogue("othellotk-game")) {
        INFO(line);
        if (line.starts_with("> ")) {
            REQUIRE(replies.empty());
            replies = host.ask(line.substr(2));
        } else if (line.starts_with("< move ")) {
            REQUIRE(replies.at(0).starts_with("move "));
            // OthelloTk reads the move from the eighth character on.
            const Move move = host.session.game().played().back().move;
            CHECK(replies[0].substr(7) == (move == Move::pass ? "@@" : to_string(move)));
            // The recorded move takes its place, so that the rest of the dialogue stays legal.
            replies = host.ask(fmt::format("force\nundo\n{}\n", line.substr(7)));
            const Colour user = host.session.game().position().mover;
            REQUIRE(user == Colour::black);
            host.ask("playother");
            ++moves;
        } else if (line.starts_with("< ")) {
            CHECK(split_words(replies.at(0)).at(0) == split_words(line).at(1));
            replies.erase(replies.begin());
        }
    }
    CHECK(moves == 28);
}

TEST_CASE("XBoard mode is chosen by Edax's arguments, by --protocol or by the first line") {
    for (const char* flags :
         {"-xboard -n 1", "-xboard -n 1 option-file /absent/edax.ini", "--protocol xboard", ""}) {
        const Lines lines =
            lines_of(shell(fmt::format("outflank {}", flags), "protover 2\nvariant reversi\nping 7\n").out);
        REQUIRE(lines.size() == 3);
        for (const char* feature : {" setboard=1 ", " ping=1 ", " colors=0 ", " variants=\"reversi\" "})
            CHECK(has(lines[0], feature));
        CHECK((lines[0].starts_with("feature ") && lines[0].ends_with(" done=1")));
        CHECK(lines[1] == "setup (P.....p.....) 8/8/8/3Pp3/3pP3/8/8/8 w - - 0 1");
        CHECK(lines[2] == "pong 7");
    }
    CHECK(shell("outflank", "xboard\nping 1\n").out == "pong 1\n");
}

TEST_CASE("after new the engine answers White, and a move may be spelled in each way") {
    XBoardHost host;
    for (const char* move : {"usermove P@f5", "usermove f5", "P@f5", "F5"}) {
        const Lines replies = host.ask(fmt::format("new\n{}", move));
        REQUIRE(replies.size() == 1);
        CHECK(replies[0] == fmt::format("move P@{}", to_string(host.session.game().played().back().move)));
        CHECK(host.session.game().position().mover == Colour::white);
    }
    CHECK(host.ask("new\nforce\nf5\nd6").empty());
    CHECK(host.ask("hint").at(0).starts_with("Hint:P@c"));
}

TEST_CASE("a game ends with the result, where 1-0 is a win for White") {
    XBoardHost host;
    const std::string wipe_out = "force\nd3\nc3\nb3\nd2\ne1\nd6\nd7\ne3\n";
    CHECK(host.ask(fmt::format("new\n{}go", wipe_out)) == Lines{"move P@f4", "1-0 {White wins 13-0}"});
    CHECK(host.ask(fmt::format("{}{}f4", xboard_setboard(""), wipe_out)) == Lines{"0-1 {Black wins 13-0}"});
    CHECK(host.ask("setboard 8/8/8/8/8/8/8/p6P w - - 0 1\ngo") == Lines{"1/2-1/2 {Draw 1-1}"});
}

TEST_CASE("both sides pass with @@@@, and the user cannot make the engine's move instead") {
    XBoardHost host;
    CHECK(host.ask(xboard_setboard(forced_pass_game) + "go") == Lines{"move @@@@"});
    CHECK(host.ask(xboard_setboard(forced_pass_game) + "playother\na7").at(0).starts_with("Illegal move"));
    CHECK(host.ask("usermove @@@@").at(0).starts_with("move P@"));
}

TEST_CASE("remove takes back a move of each side, or only the user's if that ended the game") {
    XBoardHost host;
    CHECK(host.ask("new\nf5\nremove").size() == 1);
    CHECK(host.session.game().played().empty());
    CHECK(host.ask("force\nd3\nc3\nb3\nd2\ne1\nd6\nd7\ne3\nplayother\nf4\nremove").size() == 1);
    CHECK(host.session.game().played().size() == 8);
}

TEST_CASE("a bad XBoard command is refused with its cause, and the game stays") {
    XBoardHost host;
    host.ask("new\nforce\nf5");
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"usermove a1", "Illegal move (move 2, a1: the move flips no disc): a1"},
        {"P@f5", "Illegal move (move 2, f5: the square is occupied): P@f5"},
        {"@@@@", "Illegal move (move 2, pass: a pass is allowed only"},
        {"z9", "Illegal move (not a square"},
        {"dance", "Error (unknown command): dance"},
        {"remove", "Error (there are too few moves"},
        {"variant suicide", "Error (the only variant is reversi)"},
        {"level 40", "Error (the form is"},
        {"sd 0", "Error ("},
        {"st soon", "Error ("},
        {"setboard 8/8/k7 w", "tellusererror Illegal position: 'k' is not"}};
    for (const auto& refusal : refusals) {
        const std::string reply = join(host.ask(refusal.first), "\n");
        CHECK_MESSAGE(reply.starts_with(refusal.second), reply);
    }
    CHECK(host.session.game().played().size() == 1);
}

TEST_CASE("after a refused setboard nothing is played, until there is a new position") {
    for (const std::string_view cure : {"new", "setboard 8/8/8/3pP3/3Pp3/8/8/8 w"}) {
        XBoardHost host;
        host.ask("new\nforce\nf5\nsetboard 8/8/k7 w");
        CHECK(join(host.ask("usermove d6"), "\n").starts_with("Illegal move (the last setboard was refused"));
        for (const char* command : {"go", "playother", "hint", "undo", "remove"})
            CHECK(join(host.ask(command), "\n").starts_with("Error (the last setboard was refused"));
        CHECK(host.session.game().played().size() == 1);
        host.ask(cure);
        CHECK(host.ask("go").at(0).starts_with("move P@"));
    }
}

TEST_CASE("st, level, time and sd set the limits of a move, and new takes sd away") {
    XBoardHost host;
    const auto limits_after = [&](std::string_view commands) {
        host.ask(fmt::format("{}\ngo", commands));
        return host.session.last_choice().value().limits;
    };
    const auto time_after = [&](std::string_view commands) {
        return time_allowed(limits_after(commands)).value().count();
    };
    CHECK_FALSE(limits_after("new").clock);
    CHECK(limits_after("sd 3").depth == 3);
    CHECK(limits_after("new").depth == 2);
    CHECK(time_after("st 4") == doctest::Approx(3.7));
    CHECK(time_after("level 0 50 0") > 60);
    CHECK(time_after("time 50\notim 900000") < 0.5);
    CHECK(time_after("time -20") == 0);
    CHECK(time_after("new") > 60);
    CHECK(time_after("level 1 0:30 0\nnew") > 25);
    // The time that the first move did not use is carried over.
    CHECK(time_after("force") > 30);
}

TEST_CASE("after post, each iteration is a line of depth, hundredths of a disc, time, nodes and moves") {
    XBoardHost host;
    const Lines lines = host.ask(xboard_setboard(example_moves.substr(0, 116)) + "post\ngo");
    const std::vector<std::string> words = split_words(lines.at(lines.size() - 2));
    CHECK(words.at(0) == "2");
    CHECK(words.at(1) ==
          std::to_string(std::lround(100 * host.session.search({.depth = 2}, {}).moves.at(0).score * -1)));
    CHECK("move P@" + words.at(4) == lines.back());
    CHECK(host.ask("nopost\nnew\ngo").size() == 1);
}

TEST_CASE("? brings the move at once, and a new game in mid-search gets no stale move") {
    Conversation engine("-xboard --book off");
    engine.send("new\npost\nsd 60\ngo\n?");
    CHECK(engine.read_until("move").back().starts_with("move P@"));
    engine.send("go");
    CHECK(is_digit(engine.read().at(0)));
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    engine.send(xboard_setboard("") + "force\nping 1");
    CHECK_FALSE(has(join(engine.read_until("pong"), "\n"), "move"));
    engine.send("nopost\nsd 1\ngo");
    CHECK(engine.read().starts_with("move P@"));
}

TEST_CASE("analysis follows the moves, answers a poll, and ends with exit") {
    Conversation engine("-xboard");
    engine.send("new\nanalyze");
    CHECK(engine.read().starts_with("3 "));
    engine.send(".");
    CHECK(engine.read_until("stat01: ").back().ends_with(" 0 4"));
    engine.send("usermove f5\nping 1");
    engine.read_until("pong");
    const std::string reply = split_words(engine.read()).at(4);
    CHECK((reply == "d6" || reply == "f6" || reply == "f4"));
    engine.send("exit\nping 2");
    engine.read_until("pong");
    engine.send(".\nping 3");
    CHECK(engine.read() == "pong 3");
}

TEST_CASE("a book that cannot be read is told to XBoard's user, and the engine still moves") {
    const Lines lines =
        lines_of(shell("mkdir -p config/outflank; echo junk > config/outflank/own.book; outflank -xboard",
                       "sd 2\ngo\n")
                     .out);
    REQUIRE(lines.size() == 2);
    CHECK((lines[0].starts_with("tellusererror ") && has(lines[0], "own.book")));
    CHECK(lines[1].starts_with("move P@"));
}

}  // namespace
}  // namespace outflank::test
