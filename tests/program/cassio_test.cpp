#include "protocol/cassio/cassio.hpp"

#include <cmath>
#include <regex>
#include <thread>

#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/conversation.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

struct CassioResult {
    std::string move;
    int depth;
    int precision;
    double lower;
    double upper;
    std::uint64_t nodes;
};

std::string cassio_board(const Position& position) {
    return format_board(position).erase(square_count, 1);
}

/// Reads the result of a search, such as `endgame-search POSITION -1 1 100`, and holds it to Cassio's rules.
CassioResult read_cassio_result(const std::string& request, const std::string& line) {
    static const std::regex grammar(
        R"(([-XO]{65}), move ([a-hA-H][1-8]|PA), depth (\d+), @(\d+)%, ([BW])([-+]\d+\.\d\d) <= v <= \5([-+]\d+\.\d\d), )"
        R"((\2(?:[a-hA-H][1-8]|pa|PA)*), node (\d+), time \d+\.\d+)");
    INFO(request, " -> ", line);
    std::smatch fields;
    REQUIRE(std::regex_match(line, fields, grammar));
    const CassioResult result{.move = fields[2],
                              .depth = std::stoi(fields[3]),
                              .precision = std::stoi(fields[4]),
                              .lower = std::stod(fields[6]),
                              .upper = std::stod(fields[7]),
                              .nodes = std::stoull(fields[9])};
    const std::vector<std::string> words = split_words(request);
    Game game = parse_position(words[1]);
    CHECK(fields[1] == words[1]);
    CHECK(fields[5] == (words[1].back() == 'X' ? "B" : "W"));
    CHECK(result.depth >= (words.size() == 6 ? std::stoi(words[4]) : game.position().board.empty_count()));
    CHECK(result.precision >= std::stoi(words.back()));
    const auto as_cassio_reads = [](double bound) { return static_cast<long>(100 * bound); };
    CHECK(result.lower <= result.upper);
    CHECK((result.lower == result.upper ||
           as_cassio_reads(result.upper) <= std::lround(100 * std::stod(words[2])) ||
           as_cassio_reads(result.lower) >= std::lround(100 * std::stod(words[3]))));
    const std::string variation = fields[8];
    // With its passes dropped, the line must still begin with the move.
    if (result.move == "PA") CHECK(variation == "PA");
    for (std::size_t i = 0; i < variation.size(); i += 2)
        CHECK_NOTHROW(game.play_as(game.position().mover, {.move = to_move(variation.substr(i, 2)).value()}));
    return result;
}

class CassioHost {
public:
    CassioHost() { session_.set(std::nullopt, "hash", "1"); }

    std::vector<std::string> ask(const std::string& command) {
        replies_.clear();
        dialect_.execute({.text = "ENGINE-PROTOCOL " + command}, {});
        return lines_of(replies_);
    }

    CassioResult search(const std::string& request) {
        const std::vector<std::string> lines = ask(request);
        REQUIRE(lines.size() == 2);
        CHECK(lines[1] == "ready.");
        return read_cassio_result(request, lines[0]);
    }

private:
    std::string replies_;
    Session session_{{}, nullptr, {}};
    CassioDialect dialect_{session_, [this](std::string_view lines) { replies_ += lines; }};
};

TEST_CASE("the searches that Edax answered get the same exact values, and bounds on the same side") {
    Conversation engine("--hash 1");
    std::string request;
    int searches = 0;
    for (const std::string& line : dialogue("cassio-edax")) {
        if (line.starts_with("> ")) {
            engine.send(line.substr(2));
            request = trim(line.substr(std::min(line.size(), line.find("PROTOCOL") + 8)));
        } else if (has(line, "<= v <=")) {
            const CassioResult theirs = read_cassio_result(request, line.substr(2));
            const CassioResult ours = read_cassio_result(request, engine.read());
            const double alpha = std::stod(split_words(request)[2]);
            const double beta = std::stod(split_words(request)[3]);
            CHECK(std::clamp(ours.lower, alpha, beta) == std::clamp(theirs.lower, alpha, beta));
            CHECK(std::clamp(ours.upper, alpha, beta) == std::clamp(theirs.upper, alpha, beta));
            ++searches;
        } else if (line.starts_with("< ")) {
            CHECK(split_words(engine.read()).at(0) == split_words(line).at(1));
        }
    }
    CHECK(searches == 16);
}

TEST_CASE("any window holds the true result between its bounds, and a move that fails high is that good") {
    CassioHost host;
    Random random(19);
    int passes = 0;
    for (int i = 0; i < 120; ++i) {
        const int empties = random.between(1, 10);
        const Board board = i % 2 == 0 ? random_board(random, empties) : strewn_board(random, empties, 0.88);
        const int value = naive_solve(board);
        const int alpha = value + random.between(-5, 3);
        const int beta = alpha + random.between(1, 5);
        const CassioResult result = host.search(
            fmt::format("endgame-search {} {} {} 100",
                        cassio_board({board, i % 3 == 0 ? Colour::white : Colour::black}), alpha, beta));
        CHECK(result.lower <= value);
        CHECK(result.upper >= value);
        if (!board.is_over()) CHECK(-naive_solve(board.after(to_move(result.move).value())) >= result.lower);
        passes += board.must_pass() ? 1 : 0;
    }
    CHECK(passes > 0);
}

TEST_CASE("a midgame window gives the value of a full one, or the side on which that lies") {
    CassioHost host;
    Random random(20);
    for (int i = 0; i < 30; ++i) {
        const std::string board =
            cassio_board(i == 0 ? parse_position(forced_pass_game).position()
                                : Position{random_board(random, random.between(20, 55))});
        const int depth = random.between(1, 4);
        const auto search = [&](double alpha, double beta) {
            host.ask("empty-hash");
            return host.search(
                fmt::format("midgame-search {} {:.2f} {:.2f} {} 100", board, alpha, beta, depth));
        };
        const double value = search(-64, 64).lower;
        const double alpha = value + random.between(-200, 100) / 100.0;
        const CassioResult result = search(alpha, alpha + random.between(1, 150) / 100.0);
        CHECK(result.depth == depth);
        CHECK(result.lower <= value);
        CHECK(result.upper >= value);
    }
}

TEST_CASE("a window and a lower precision each save work, and no selective result passes for a proof") {
    CassioHost host;
    const auto search = [&](const std::string& request) {
        host.ask("new-position");
        return host.search(request);
    };
    const std::string ending = cassio_board(parse_position(example_moves.substr(0, 84)).position());
    const CassioResult exact = search(fmt::format("endgame-search {} -64 64 100", ending));
    CHECK(search(fmt::format("endgame-search {} 50 52 100", ending)).nodes < exact.nodes / 2);
    const CassioResult selective = search(fmt::format("endgame-search {} -64 64 72", ending));
    CHECK(selective.precision == 73);
    CHECK(selective.nodes < exact.nodes);
    CHECK(host.search(fmt::format("endgame-search {} -64 64 100", ending)).lower == exact.lower);

    const std::string midgame = cassio_board(parse_position(example_moves.substr(0, 40)).position());
    const CassioResult full_width = search(fmt::format("midgame-search {} -64 64 8 100", midgame));
    CHECK(search(fmt::format("midgame-search {} 40 41 8 100", midgame)).nodes < full_width.nodes);
    const CassioResult usual = search(fmt::format("midgame-search {} -64 64 8 90", midgame));
    CHECK(usual.precision == 95);
    CHECK(usual.nodes < full_width.nodes);
}

TEST_CASE("a mover who must pass gets an answer, and so does a finished game") {
    CassioHost host;
    const std::string blocked = fmt::format("XO-{}O", std::string(61, 'X'));
    const CassioResult pass =
        host.search(fmt::format("endgame-search {} -64 64 100", "XO" + std::string(62, '-') + 'O'));
    CHECK(pass.move == "PA");
    CHECK(pass.upper == -64);
    CHECK(host.search(fmt::format("midgame-search {} -1 1 5 90", blocked)).upper <= -2);
    const CassioResult over = host.search(
        fmt::format("endgame-search {} -1 1 100", cassio_board(parse_position(example_moves).position())));
    CHECK(over.lower == over.upper);
    CHECK(std::abs(over.lower) == 6);
}

TEST_CASE("polls are answered during a search, and stop drops it and the next with one ready") {
    Conversation engine("--protocol cassio");
    engine.send("");
    CHECK(engine.read() == "ready.");
    const std::string endless =
        fmt::format("ENGINE-PROTOCOL  endgame-search {} -64 64 100", cassio_board({}));
    engine.send(endless);
    engine.send(endless);
    engine.send("");
    CHECK(engine.read() == "ok.");
    const auto poll = [&] {
        engine.send("ENGINE-PROTOCOL  get-search-infos");
        const std::string line = engine.read();
        REQUIRE(line.starts_with("node "));
        REQUIRE(has(line, ", time "));
        return std::stod(line.substr(line.rfind(' ')));
    };
    poll();
    engine.send("ENGINE-PROTOCOL stop");
    engine.send("ENGINE-PROTOCOL get-version");
    CHECK(engine.read() == "ready.");
    CHECK(engine.read().starts_with("version: Outflank "));
    CHECK(engine.read() == "ready.");

    // Cassio ends an engine with nothing but a quit.
    engine.send(endless);
    for (const Stopwatch waited; poll() < 0.15; std::this_thread::sleep_for(std::chrono::milliseconds(20)))
        REQUIRE(waited.elapsed() < Seconds{60});
    engine.send("ENGINE-PROTOCOL get-search-infos");
    CHECK_FALSE(engine.read().starts_with("node 0,"));
    engine.send("ENGINE-PROTOCOL quit");
    CHECK(engine.read() == "bye bye.");
}

TEST_CASE("a bad request of Cassio's gets its cause and then ready") {
    CassioHost host;
    const std::string start = cassio_board({});
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"dance", "unknown command 'dance'"},
        {"", "not ENGINE-PROTOCOL and a command"},
        {"endgame-search " + start, "the form is"},
        {"endgame-search XO -1 1 100", "position: 'XO' is not 64 cells"},
        {fmt::format("endgame-search {} 2 2 100", start), "alpha must be below beta"},
        {fmt::format("endgame-search {} nan 2 100", start), "alpha: "},
        {fmt::format("endgame-search {} -1 1 101", start), "precision: "},
        {fmt::format("midgame-search {} -1 1 deep 90", start), "depth: "}};
    for (const auto& refusal : refusals) {
        const std::vector<std::string> lines = host.ask(refusal.first);
        REQUIRE(lines.size() == 2);
        CHECK_MESSAGE((lines[0].starts_with("ERROR: ") && has(lines[0], refusal.second)), lines[0]);
        CHECK(lines[1] == "ready.");
    }
    CHECK(host.ask(fmt::format("feed-hash {} 64 64 60 100 ??", start)).empty());
    CHECK(shell("outflank -cassio -n 2", "\nname\n").out.starts_with("ready.\nERROR: "));
}

}  // namespace
}  // namespace outflank::test
