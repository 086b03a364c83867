#include "protocol/nboard/nboard.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/records/ggf.hpp"
#include "protocol/report/report.hpp"
#include "protocol/workspace/saving.hpp"

namespace outflank {
namespace {

std::string nboard_move(Move move) {
    return format_ggf_move({.move = move});
}

/// NBoard keeps the hints of two depths on screen, so all the moves of one iteration must have the same text.
/// A square has room for few characters, so a selective search to the end gives only its percentage.
std::string depth_text(const RatedMove& rated) {
    if (rated.kind == ScoreKind::exact) return "100%";
    if (rated.kind == ScoreKind::wld) return "100%W";
    return rated.percent ? fmt::format("{}%", *rated.percent) : std::to_string(rated.depth);
}

std::string search_lines(const SearchResult& result) {
    std::string lines;
    for (const RatedMove& rated : result.moves) {
        std::string variation = nboard_move(rated.move);
        for (const Move move : rated.pv) variation += '-' + nboard_move(move);
        lines +=
            fmt::format("{} {} {:.2f} {} {}\n", rated.kind == ScoreKind::book ? "book" : "search", variation,
                        rated.score, std::min<std::uint32_t>(rated.games, INT32_MAX), depth_text(rated));
    }
    return lines;
}

std::string node_line(const SearchResult& result, const Stopwatch& stopwatch) {
    return fmt::format("nodestats {} {:.3f}\n", result.nodes, stopwatch.elapsed().count());
}

/// NBoard never says what time is left, so it is worked out from the record. NBoard plays on when the time
/// has run out. From then on, only the settings limit a move.
std::optional<Clock> movers_clock(const Game& game) {
    const std::optional<Clock> clock = clock_from_record(game, game.position().mover);
    return clock && clock->remaining() >= Seconds{0} ? clock : std::nullopt;
}

}  // namespace

NBoardDialect::NBoardDialect(Workspace& workspace, Output output)
    : workspace_(workspace), output_(std::move(output)) {
    for (const Colour colour : both_colours) {
        const Player& own = workspace.settings().players[colour];
        if (own.is_from_level) level_depths_[colour] = own.limits.depth;
    }
}

bool NBoardDialect::interrupts(std::string_view line) const {
    const std::string command = lower_case(take_word(line));
    return command == "ping" || command == "stop";
}

bool NBoardDialect::may_write_file(std::string_view line) const {
    return lower_case(take_word(line)) == "learn";
}

Dialect::Next NBoardDialect::execute(const TextLine& line, const std::stop_token& stop) {
    using Handler = std::pair<std::string_view, void (NBoardDialect::*)(const Call&)>;
    static constexpr std::array<Handler, 8> handlers{{{"nboard", &NBoardDialect::greet},
                                                      {"set", &NBoardDialect::set},
                                                      {"move", &NBoardDialect::move},
                                                      {"ping", &NBoardDialect::ping},
                                                      {"go", &NBoardDialect::go},
                                                      {"hint", &NBoardDialect::hint},
                                                      {"analyze", &NBoardDialect::analyze},
                                                      {"learn", &NBoardDialect::learn}}};
    std::string_view arguments = line.text;
    const std::string command = lower_case(take_word(arguments));
    if (command == "quit") return Next::quit;
    try {
        if (std::string_view rest = arguments; command == "set" && lower_case(take_word(rest)) == "game")
            session_.lose_game();
        line.check_length();
        // The protocol asks that an unknown command be ignored.
        for (const auto& [name, handler] : handlers) {
            if (name != command) continue;
            if (!session_.knows_game() && name != "nboard" && name != "set" && name != "ping")
                throw Error("there is no game: the last one was refused");
            (this->*handler)({.arguments = arguments, .stop = stop});
        }
    } catch (const std::exception& error) {
        output_(fmt::format("status error: {}\n", printable(error.what())));
    }
    if (command == "hint") clear_status();
    if (command == "learn") output_("learned\n" + failure_);
    return Next::carry_on;
}

void NBoardDialect::note_failure(std::string_view cause) {
    output_(fmt::format("status error: {}\n", printable(cause)));
    // NBoard shows about thirty characters, which the folders of a path would use up.
    const std::size_t folders = cause.substr(0, cause.find(": ")).find_last_of("/\\");
    if (folders != std::string_view::npos) cause.remove_prefix(folders + 1);
    failure_ = fmt::format("status error: {}\n", printable(cause));
}

void NBoardDialect::clear_status() {
    output_("status\n" + failure_);
}

void NBoardDialect::greet(const Call& /*call*/) {
    output_("set myname Outflank\n");
}

void NBoardDialect::set(const Call& call) {
    std::string_view value = call.arguments;
    std::string name = lower_case(take_word(value));
    if (name == "game") {
        Game game = at_place("set game", [&] { return parse_ggf(value); });
        // A game without moves counts as new. A GUI also sends one when its user steps back to the start.
        if (game.plies().empty()) return session_.new_game(std::move(game));
        return session_.resume_game(std::move(game));
    }
    if (name == "contempt") {
        // The protocol counts in discs, and asks for 100 to make a draw as good as any win.
        const double discs = at_place(name, [&] { return parse_real(value, -1e6, 1e6); });
        workspace_.set(std::nullopt, name, fmt::format("{}", std::clamp(100 * discs, -6400.0, 6400.0)));
        return;
    }
    const std::optional<Colour> colour = to_colour(name);
    if (colour) name = take_word(value);
    workspace_.set(colour, name, join(split_words(value), " "));
    if (find_setting(name).strength != Strength::level) return;
    for (const Colour each : both_colours) {
        if (colour.value_or(each) == each) level_depths_[each].reset();
    }
}

void NBoardDialect::move(const Call& call) {
    session_.play(std::nullopt, parse_ggf_move(call.arguments));
}

void NBoardDialect::ping(const Call& call) {
    output_(fmt::format("pong {}\n", to_integer(call.arguments).value_or(0)));
}

void NBoardDialect::go(const Call& call) {
    const Stopwatch stopwatch;
    const Colour mover = session_.position().mover;
    const std::optional<int> hosts_depth = workspace_.settings().players[mover].limits.depth;
    if (level_depths_[mover]) workspace_.set_depth(mover, level_depths_[mover]);
    failure_.clear();
    output_("status Thinking\n");
    const SearchResult result =
        workspace_.choose_or_fall_back(movers_clock(session_.game()), {.stop = call.stop},
                                       [&](std::string_view cause) { note_failure(cause); });
    if (level_depths_[mover]) workspace_.set_depth(mover, hosts_depth);
    clear_status();
    const RatedMove& best = result.moves.front();
    const Ply ply{.move = best.move, .score = best.score, .time = stopwatch.elapsed()};
    output_(fmt::format("{}=== {}\n", node_line(result, stopwatch), format_ggf_move(ply)));
}

void NBoardDialect::hint(const Call& call) {
    const int move_count =
        call.arguments.empty() ? 1 : at_place("hint", [&] { return parse_move_count(call.arguments); });
    const Stopwatch stopwatch;
    output_("status Analyzing\n");
    std::string shown;
    const auto show = [&](const SearchResult& result) {
        const std::string lines = search_lines(result);
        if (lines != std::exchange(shown, lines)) output_(lines + node_line(result, stopwatch));
    };
    show(workspace_.hint(move_count, {.stop = call.stop, .on_progress = show}));
}

void NBoardDialect::analyze(const Call& call) {
    const std::size_t positions = session_.game().played().size() + 1;
    output_("status Analyzing the game\n");
    const auto show = [&](std::size_t plies, ValueForBlack value) {
        // The first position comes last, and a client may stop reading there. So clear the status first.
        if (plies == 0) {
            clear_status();
        } else {
            output_(fmt::format("status Analyzing the game: {}%\n", 100 * (positions - plies) / positions));
        }
        output_(fmt::format("analysis {} {:.2f}\n", plies, value.score));
    };
    if (!workspace_.review({.stop = call.stop, .on_value = show})) clear_status();
}

void NBoardDialect::learn(const Call& /*call*/) {
    failure_.clear();
    if (!workspace_.settings().players[session_.position().mover].book.is_on) {
        failure_ = "status Not learned: the book is off\n";
        return;
    }
    output_("status Learning\n");
    try {
        learn_current_game(workspace_, [&](double done) {
            on_file_safe();
            output_(fmt::format("status Saved; learning: {:.0f}%\n", 100 * done));
        });
    } catch (const std::exception& error) {
        note_failure(error.what());
    }
}

}  // namespace outflank
