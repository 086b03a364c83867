#include "protocol/nboard/nboard.hpp"

#include <regex>

#include "engine/records/ggf.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/timing.hpp"
#include "tests/support/conversation.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// Stricter than NBoard's own parser, which opens a dialog, or misreads, on anything else.
bool fits_nboard_grammar(const std::string& line) {
    static const std::regex grammar = [] {
        const std::string move = "([A-H][1-8]|PA)";
        const std::string seconds = R"(\d+\.\d+)";
        const std::string score = "-?" + seconds;
        return std::regex(join(
            {"=== " + move + '/' + score + '/' + seconds,
             "search " + move + "(-" + move + ")* " + score + R"( 0 (100%W?|\d\d%|\d\d?))",
             "book " + move + "(-" + move + ")* " + score + R"( \d+ \d+)", R"(nodestats \d+ )" + seconds,
             R"(analysis \d+ )" + score, "status( [ -~]*)?", R"(set myname \w+)", R"(pong -?\d+)", "learned"},
            "|"));
    }();
    return std::regex_match(line, grammar);
}

/// Talks as NBoard does, with stderr merged, and checks the grammar of every line. Each search is waited for.
class NBoardHost {
public:
    explicit NBoardHost(const std::string& flags = "") : engine_(flags) { send("nboard 2"); }

    void send(const std::string& line) { engine_.send(line); }

    /// Where the engine keeps its user's files.
    [[nodiscard]] const Scratch& home() const { return engine_.home(); }

    /// The lines up to the first that is, or for a longer text starts with, `last`.
    std::vector<std::string> read_until(std::string_view last) {
        std::vector<std::string> lines;
        do {
            lines.push_back(engine_.read());
            INFO(lines.back());
            REQUIRE(fits_nboard_grammar(lines.back()));
        } while (last == "status" ? lines.back() != last : !lines.back().starts_with(last));
        return lines;
    }

    std::vector<std::string> ask(const std::string& line) {
        send(line);
        if (line.starts_with("ping")) return read_until("pong" + line.substr(4));
        if (line.starts_with("hint")) return read_until("status");
        if (line == "go") return read_until("===");
        if (line == "analyze") return read_until("analysis 0 ");
        return line == "learn" ? read_until("learned") : std::vector<std::string>{};
    }

    void set_game(std::string_view position) {
        send(fmt::format("set game {}", trim(write_ggf(parse_position(position)))));
    }

private:
    Conversation engine_;
};

TEST_CASE("the grammar refuses what breaks NBoard") {
    for (const char* line : {"=== F5/2.00/", "=== F5/2.00/1e-05", "search F5 D6 1.25 0 12",
                             "search F5 inf 0 12", "search F5 1.25 0 24@73%", "nodestats 1000", "book loaded",
                             "set depth 5", "status thinking\xe2\x80\xa6", "pong"}) {
        CHECK_FALSE(fits_nboard_grammar(line));
    }
}

TEST_CASE("NBoard's own dialogues get well-formed replies and no refusal") {
    for (const std::string_view name : {"human-game", "forced-pass", "german-locale"}) {
        NBoardHost host("--book off");
        std::string replies;
        for (const std::string& line : dialogue(fmt::format("nboard-{}", name))) {
            if (line.starts_with("> ")) replies += join(host.ask(line.substr(2)), "\n") + '\n';
        }
        CHECK_FALSE(has(replies, "error"));
        CHECK(has(replies, name == "forced-pass" ? "=== PA/" : "\nsearch "));
    }
}

TEST_CASE("every kind of line that NBoard mode prints fits the grammar") {
    NBoardHost host("--log /dev/null");
    std::string seen;
    const auto run = [&](const std::string& line) { seen += join(host.ask(line), "\n") + '\n'; };
    for (const char* setting : {"depth 9", "exact-empties 0", "wld-empties 0", "strategy ab-diff",
                                "strategy random", "strategy sirius"}) {
        run(fmt::format("set {}", setting));
        for (const std::size_t plies : {0U, 44U, 52U, 60U}) {
            host.set_game(example_moves.substr(0, 2 * plies));
            run("hint 3");
            run("go");
        }
        run("set depth 8");
    }
    for (const char* line : {"set depth 2", "analyze", "set game (;B[F5];)", "learn", "set depth 0",
                             "set caf\xc3\xa9 \xe2\x80\xa6", "move Z9", "move A1", "set game (;BO[10 -];)",
                             "set game search", "hint x", "set contempt ?", "book loaded", "ping 3"}) {
        run(line);
    }
    for (const char* part : {" 100%\n", " 100%W\n", " 99%\n", "\nbook ", "=== PA", "analysis 60 6.00",
                             "learned", "status error: depth", "board size"}) {
        CHECK_MESSAGE(has(seen, part), part);
    }
}

TEST_CASE("go does not play its move, and a game that ends on a pass has the other side to move") {
    NBoardHost host("--depth 2");
    std::string game = write_ggf(parse_position("d3c3b3b2f5a3a1c1"));
    host.send("set game " + game.replace(game.find(";)"), 3, "B[PA//3.1];)"));
    const std::string move = host.ask("go").back().substr(0, 6);
    CHECK((move == "=== E3" || move == "=== F6"));
    CHECK(host.ask("go").back().starts_with(move));
}

TEST_CASE("NBoard mode plays a whole game") {
    NBoardHost host("--depth 4");
    Game game;
    while (!game.position().board.is_over()) {
        const std::string move = host.ask("go").back().substr(4, 2);
        game.play({.move = to_move(move).value()});
        host.send("move " + move);
    }
    CHECK(host.ask("ping 1") == std::vector<std::string>{"pong 1"});
}

TEST_CASE("a ping ends a search that would never end, whose hint still closes") {
    NBoardHost host("--depth 60 --book off");
    host.send("hint 64");
    host.read_until("nodestats");
    const std::vector<std::string> lines = host.ask("ping 9");
    CHECK(lines.at(lines.size() - 2) == "status");
}

TEST_CASE("go keeps to the clock in the record, however deep it may search") {
    Session session({}, nullptr, {});
    std::string replies;
    NBoardDialect dialect(session, [&](std::string_view lines) { replies += lines; });
    const std::stop_source stop;
    stop.request_stop();
    const auto limits_of_go = [&](const std::string& moves) {
        for (const std::string& line :
             {std::string("set depth 60"), "set game (;GM[Othello]TI[0:10/0/0]" + moves + ";)",
              std::string("go")})
            dialect.execute({.text = line}, stop.get_token());
        return session.last_choice().value().limits;
    };
    Clock clock({.main = Seconds{10}});
    clock.spend(Seconds{9.5});
    const Limits limits = limits_of_go("B[F5//9.5]W[D6//1]");
    CHECK(limits.clock.value().target == share_of(clock, 58).target);
    CHECK(time_allowed(limits).value() < Seconds{0.5});
    CHECK(has(replies, "=== C"));
    // NBoard plays on after a flag has fallen.
    CHECK_FALSE(limits_of_go("B[F5//11]W[D6//1]").clock);
}

TEST_CASE("--protocol chooses the dialect, whatever the first line is") {
    CHECK(shell("outflank --protocol nboard", "ping 4\n").out == "pong 4\n");
    CHECK(shell("outflank --protocol gtp", "nboard 2\n").out == "? unknown command\n\n");
    CHECK(shell("outflank --protocol uci").status == 2);
}

TEST_CASE("NBoard's contempt is in discs, and the setting keeps its hundredths") {
    Session session({}, nullptr, {});
    NBoardDialect dialect(session, [](std::string_view) {});
    const auto contempt_after = [&](const std::string& value) {
        dialect.execute({.text = fmt::format("set contempt {}", value)}, {});
        return session.settings().white.contempt;
    };
    CHECK(contempt_after("100") == 6400);
    CHECK(contempt_after("-100") == -6400);
    CHECK(contempt_after("2") == 200);
    CHECK(contempt_after("much") == 200);
    CHECK(contempt_after("0") == 0);
    CHECK(gtp("set contempt 100\nget contempt\n").at(1) == "= 100");
}

TEST_CASE("a level given at the start plays at its own depth, and NBoard's is for hints") {
    Settings settings;
    apply_setting(settings, Colour::black, "level", "2");
    apply_setting(settings, std::nullopt, "hash", "1");
    Session session(settings, nullptr, {});
    std::string replies;
    NBoardDialect dialect(session, [&](std::string_view lines) { replies += lines; });
    const auto depth_of_go = [&](const std::string& commands) {
        for (const std::string& line : lines_of(commands + "\ngo")) dialect.execute({.text = line}, {});
        return session.last_choice().value().limits.depth;
    };
    CHECK(depth_of_go("set depth 6") == 1);
    CHECK(depth_of_go("hint 1") == 1);
    CHECK(has(replies, " 0 6\n"));
    CHECK(depth_of_go("move F5") == 6);
    CHECK(depth_of_go("move D6\nset level 2\nset depth 3") == 3);
}

TEST_CASE("a go that fails still moves, and its cause stays on the status line") {
    NBoardHost host("--depth 2");
    make_folder(host.home().path("outflank"));
    const std::string book = host.home().write("outflank/own.book", "not a book");
    host.send("move F5");
    const std::vector<std::string> lines = host.ask("go");
    CHECK_NOTHROW(std::ignore = parse_position(fmt::format("f5{}", lines.back().substr(4, 2))));
    CHECK(has(join(lines, "\n"), fmt::format("status error: {}: ", book)));
    host.ask("hint 1");
    CHECK(host.ask("ping 1").at(0).starts_with("status error: own.book: "));
    std::filesystem::remove(book);
    CHECK_FALSE(has(join(host.ask("go"), "\n"), "error"));
    CHECK(host.ask("ping 2").size() == 1);
}

TEST_CASE("a status says what a search is for, and is cleared before the last line of its reply") {
    NBoardHost host("--depth 2 --book off");
    host.send("move F5");
    host.ask("ping 1");
    const auto statuses = [&](const std::string& command) {
        std::vector<std::string> lines = host.ask(command);
        std::erase_if(lines, [](const std::string& line) { return !line.starts_with("status"); });
        return join(lines, "|");
    };
    CHECK(statuses("go") == "status Thinking|status");
    CHECK(statuses("hint 2") == "status Analyzing|status");
    CHECK(statuses("analyze") == "status Analyzing the game|status Analyzing the game: 50%|status");
    host.send("set depth 60\nanalyze");
    CHECK(statuses("ping 2") == "status Analyzing the game|status");
}

TEST_CASE("after a refused game, nothing is answered for the old board") {
    const std::string refused = "nboard 2\nset game (;B[F5];)\nset game (;B[A1];)\nhint 1\ngo\n";
    const Run run = shell("outflank --depth 1 --book off", refused);
    CHECK(has(run.out, "status error: there is no game"));
    CHECK_FALSE((has(run.out, "===") || has(run.out, "search")));
    CHECK(has(shell("outflank --depth 1", refused + "set game (;B[F5];)\ngo\n").out, "=== "));
}

TEST_CASE("learn says so when a level has turned the book off") {
    const Run run = shell(R"(printf 'nboard 2\nset game (;B[F5];)\nlearn\n' | outflank --level 2)");
    CHECK(run.out == "set myname Outflank\nlearned\nstatus Not learned: the book is off\n");
}

TEST_CASE("learn says what it is doing, and a window that closes meanwhile does not lose the game") {
    // The game is so lopsided that the embedded book does not follow it.
    const Run run = shell(R"sh(
        printf 'nboard 2\nset depth 36\nset game (;B[F5]W[F6]B[F7]W[G7]B[H7]W[H8];)\nlearn\n' |
            outflank | head -n 3
        outflank book export | grep -c 'games=1'
        printf 'setboard f5f6f7g7h7\nbook show\n' | outflank | cut -d ' ' -f 2,4,5 | grep ^h8)sh");
    CHECK(run.out == "set myname Outflank\nstatus Learning\nstatus Saved; learning: 0%\n7\nh8 book 8\n");
}

}  // namespace
}  // namespace outflank::test
