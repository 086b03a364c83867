#include "protocol/xboard/xboard.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/records/fen.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

/// As in chess, White moves first, so it holds the squares that are usually Black's.
constexpr Position xboard_start{start_board, Colour::white};

/// True if the command cancels a move that the engine is thinking about.
bool calls_off_move(std::string_view name) {
    return name == "new" || name == "setboard" || name == "force" || name == "result" || name == "quit";
}

/// True for the commands, other than moves, that need a known position.
bool needs_position(std::string_view name) {
    return name == "go" || name == "playother" || name == "hint" || name == "undo" || name == "remove";
}

std::optional<Move> to_xboard_move(std::string_view text) {
    if (text == "@@@@") return Move::pass;
    return to_move(lower_case(text).starts_with("p@") ? text.substr(2) : text);
}

std::string xboard_square(Move move) {
    return move == Move::pass ? "@@@@" : to_string(move);
}

std::string xboard_drop(Move move) {
    return move == Move::pass ? "@@@@" : fmt::format("P@{}", to_string(move));
}

long long in_centiseconds(Seconds time) {
    return std::llround(100 * time.count());
}

/// XBoard ends the cause at the first closing parenthesis, so those inside it become square brackets.
std::string xboard_refusal(std::string_view kind, std::string_view cause, std::string_view subject) {
    constexpr std::size_t longest_subject = 100;
    std::string text = printable(cause);
    std::ranges::replace(text, '(', '[');
    std::ranges::replace(text, ')', ']');
    return fmt::format("{} ({}): {}\n", kind, text, printable(trim(subject).substr(0, longest_subject)));
}

std::string xboard_result(const Position& position) {
    const int white = count(position.discs(Colour::white));
    const int black = count(position.discs(Colour::black));
    if (white == black) return fmt::format("1/2-1/2 {{Draw {}-{}}}\n", white, black);
    return white > black ? fmt::format("1-0 {{White wins {}-{}}}\n", white, black)
                         : fmt::format("0-1 {{Black wins {}-{}}}\n", black, white);
}

std::string xboard_features() {
    return fmt::format(
        "feature myname=\"Outflank {}\" variants=\"reversi\" setboard=1 usermove=1 ping=1 playother=1 "
        "analyze=1 "
        "memory=1 smp=1 colors=0 draw=0 sigint=0 sigterm=0 done=1\n",
        program_version());
}

}  // namespace

XBoardDialect::XBoardDialect(Workspace& workspace, Output output)
    : workspace_(workspace),
      output_(std::move(output)),
      own_depths_{workspace.settings().players.black.limits.depth,
                  workspace.settings().players.white.limits.depth} {
    session_.resume_game(Game(xboard_start));
}

bool XBoardDialect::interrupts(std::string_view line) const {
    return trim(line) == "?";
}

Dialect::Arrival XBoardDialect::on_arrival(std::string_view line) {
    if (trim(line) == ".") {
        if (const std::optional<Seconds> time = analysis_.elapsed()) {
            output_(fmt::format("stat01: {} {} {} 0 {}\n", in_centiseconds(*time), analysis_.nodes.load(),
                                analysed_depth_.load(), analysed_moves_.load()));
        }
        return Arrival::answered;
    }
    std::string_view rest = line;
    if (!calls_off_move(lower_case(take_word(rest))) || !thinking_.is_under_way())
        return Dialect::on_arrival(line);
    is_move_unwanted_ = true;
    return Arrival::interrupts;
}

XBoardDialect::Handler XBoardDialect::handler_for(std::string_view name) {
    using Self = XBoardDialect;
    static constexpr auto handlers = std::to_array<std::pair<std::string_view, Handler>>({
        {"protover", [](Self& self, const Call&) { self.output_(xboard_features()); }},
        {"ping", [](Self& self, const Call& call) { self.output_(fmt::format("pong {}\n", printable(call.arguments))); }},
        {"new", [](Self& self, const Call&) { self.new_game(); }},
        {"variant", [](Self& self, const Call& call) { self.set_variant(call.arguments); }},
        {"setboard", [](Self& self, const Call& call) { self.set_board(call.arguments); }},
        {"usermove", [](Self& self, const Call& call) { self.take_move(call); }},
        {"go",
         [](Self& self, const Call& call) {
             self.is_analysing_ = false;
             self.side_ = self.session_.position().mover;
             self.respond(call.stop);
         }},
        {"playother", [](Self& self, const Call&) { self.side_ = other(self.session_.position().mover); }},
        {"force", [](Self& self, const Call&) { self.side_.reset(); }},
        {"result", [](Self& self, const Call&) { self.side_.reset(); }},
        {"undo", [](Self& self, const Call&) { self.take_back(1); }},
        {"remove", [](Self& self, const Call&) { self.remove_moves(); }},
        {"hint", [](Self& self, const Call& call) { self.hint(call.stop); }},
        {"analyze",
         [](Self& self, const Call&) {
             self.is_analysing_ = true;
             self.side_.reset();
         }},
        {"exit", [](Self& self, const Call&) { self.is_analysing_ = false; }},
        {"post", [](Self& self, const Call&) { self.is_posting_ = true; }},
        {"nopost", [](Self& self, const Call&) { self.is_posting_ = false; }},
        {"level", [](Self& self, const Call& call) { self.clock_.set_level(call.arguments); }},
        {"st", [](Self& self, const Call& call) { self.clock_.set_move_time(call.arguments); }},
        {"time", [](Self& self, const Call& call) { self.clock_.set_remaining(call.arguments); }},
        {"sd",
         [](Self& self, const Call& call) {
             const int depth = std::min(parse_int(call.arguments, 1, INT32_MAX), greatest_depth);
             for (const Colour colour : both_colours) self.workspace_.set_depth(colour, depth);
         }},
        {"hard", [](Self& self, const Call&) { self.workspace_.set(std::nullopt, "ponder", "on"); }},
        {"easy", [](Self& self, const Call&) { self.workspace_.set(std::nullopt, "ponder", "off"); }},
        {"memory", [](Self& self, const Call& call) { self.workspace_.set(std::nullopt, "hash", call.arguments); }},
        {"cores", [](Self& self, const Call& call) { self.workspace_.set(std::nullopt, "threads", call.arguments); }},
    });
    for (const auto& [known, handler] : handlers) {
        if (known == name) return handler;
    }
    // These commands are accepted and need no action.
    constexpr auto needless =
        std::to_array<std::string_view>({"", "?", ".", "xboard", "accepted", "rejected", "random", "otim",
                                         "computer", "name", "rating", "ics", "draw"});
    if (std::ranges::find(needless, name) == needless.end()) return nullptr;
    return [](Self&, const Call&) {};
}

Dialect::Next XBoardDialect::execute(const TextLine& line, const std::stop_token& stop) {
    std::string_view arguments = line.text;
    const std::string name = lower_case(take_word(arguments));
    if (name == "quit") return Next::quit;
    if (calls_off_move(name)) is_move_unwanted_ = false;
    if (name == "setboard") session_.lose_game();
    try {
        line.check_length();
        if (needs_position(name)) check_has_position();
        if (const Handler handler = handler_for(name)) {
            handler(*this, {.arguments = arguments, .stop = stop});
        } else if (name.find('@') != std::string::npos || (name.size() == 2 && is_digit(name[1])) ||
                   to_move(name)) {
            take_move({.arguments = trim(line.text), .stop = stop});
        } else {
            throw Error("unknown command");
        }
    } catch (const std::exception& error) {
        output_(xboard_refusal("Error", error.what(), line.text));
    }
    return Next::carry_on;
}

void XBoardDialect::check_has_position() const {
    if (!session_.knows_game()) throw Error("the last setboard was refused; send new or setboard");
}

void XBoardDialect::new_game() {
    for (const Colour colour : both_colours) workspace_.set_depth(colour, own_depths_[colour]);
    session_.new_game(Game(xboard_start));
    clock_.restart();
    side_ = is_analysing_ ? std::nullopt : std::optional(Colour::black);
}

void XBoardDialect::set_variant(std::string_view name) {
    if (lower_case(name) != "reversi") throw Error("the only variant is reversi");
    session_.resume_game(Game(xboard_start));
    output_(fmt::format("setup (P.....p.....) {}\n", format_fen(xboard_start)));
}

void XBoardDialect::set_board(std::string_view fen) {
    try {
        session_.resume_game(Game(parse_fen(fen)));
    } catch (const Error& error) {
        output_(fmt::format("tellusererror Illegal position: {}\n", printable(error.what())));
    }
}

void XBoardDialect::take_move(const Call& call) {
    const Position position = session_.position();
    try {
        check_has_position();
        const std::optional<Move> move = to_xboard_move(call.arguments);
        if (!move) throw Error("not a square from a1 to h8, or @@@@");
        if (position.board.is_over()) throw Error("the game is over");
        // A pass may be left out of a replayed game. In play, the move after it would be the engine's.
        session_.play(side_ ? std::optional(position.mover) : std::nullopt, {.move = *move});
    } catch (const Error& error) {
        return output_(xboard_refusal("Illegal move", error.what(), call.arguments));
    }
    respond(call.stop);
}

void XBoardDialect::take_back(std::size_t plies) {
    if (session_.game().played().size() < plies) throw Error("there are too few moves to take back");
    for (; plies > 0; --plies) session_.undo();
}

void XBoardDialect::remove_moves() {
    // If the user's move ended the game, there is no reply to take back with it.
    const Position& position = session_.position();
    take_back(position.board.is_over() && side_ == position.mover ? 1 : 2);
}

void XBoardDialect::hint(const std::stop_token& stop) {
    const SearchResult result = workspace_.hint(1, {.stop = stop});
    if (!result.moves.empty()) output_(fmt::format("Hint:{}\n", xboard_drop(result.moves.front().move)));
}

void XBoardDialect::respond(const std::stop_token& stop) {
    const Game& game = session_.game();
    if (side_ == game.position().mover && !game.position().board.is_over()) think_and_move(stop);
    if (game.position().board.is_over() && !is_analysing_) output_(xboard_result(game.position()));
}

void XBoardDialect::think_and_move(const std::stop_token& stop) {
    const SearchGauge::Run run(thinking_);
    const auto moves_made = static_cast<int>(session_.game().played().size() / 2);
    bool has_shown = false;
    const auto show = [&](const SearchResult& so_far) {
        has_shown = true;
        if (is_posting_) show_thinking(so_far);
    };
    const SearchResult result = workspace_.choose_or_fall_back(
        clock_.for_move(moves_made), {.stop = stop, .on_progress = show},
        [&](std::string_view cause) { output_(fmt::format("tellusererror {}\n", printable(cause))); });
    if (is_move_unwanted_) return;
    if (!has_shown) show(result);
    const Move move = result.moves.front().move;
    session_.play(std::nullopt, {.move = move});
    clock_.spend(thinking_.elapsed().value(), moves_made);
    output_(fmt::format("move {}\n", xboard_drop(move)));
}

void XBoardDialect::on_idle(const std::stop_token& stop) {
    if (!is_analysing_ || !session_.knows_game()) return;
    analysed_depth_ = 0;
    analysed_moves_ = static_cast<int>(legal_moves(session_.position().board).size());
    const SearchGauge::Run run(analysis_);
    const auto show = [&](const SearchResult& so_far) {
        analysed_depth_ = so_far.moves.front().depth;
        show_thinking(so_far);
    };
    try {
        // A limit that is never reached makes the search take every step on its way to a proof.
        workspace_.analyse({.depth = greatest_depth, .nodes = INT64_MAX},
                           {.stop = stop, .on_progress = show, .node_count = &analysis_.nodes});
    } catch (const std::exception& error) {
        output_(xboard_refusal("Error", error.what(), "analyze"));
    }
}

void XBoardDialect::show_thinking(const SearchResult& result) {
    const RatedMove& best = result.moves.front();
    const Seconds time = (is_analysing_ ? analysis_ : thinking_).elapsed().value();
    std::string line = fmt::format("{} {} {} {} ", best.depth, std::llround(100 * best.score),
                                   in_centiseconds(time), result.nodes);
    if (best.percent) line += fmt::format("@{}% ", *best.percent);
    std::vector<Move> variation{best.move};
    variation.insert(variation.end(), best.pv.begin(), best.pv.end());
    output_(line + list_moves(variation, xboard_square) + '\n');
}

}  // namespace outflank
