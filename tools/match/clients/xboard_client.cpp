#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/records/fen.hpp"
#include "tools/match/clients/outside_engine.hpp"
#include "tools/match/clients/replies.hpp"
#include "tools/match/clients/time_text.hpp"

namespace outflank {
namespace {

/// Keeps the engine in force mode between its moves, so that it never answers unasked, as it would when it
/// must pass. Each game starts with `setboard`, because the protocol's own start has White to move.
class XBoardClient final : public OutsideEngine {
public:
    using OutsideEngine::OutsideEngine;

private:
    struct Features {
        bool is_done = false;
        bool has_setboard = false;
        bool has_ping = false;
        bool needs_usermove = false;
        bool takes_time = true;
    };

    void shake_hands() override {
        features_ = {};
        send("xboard");
        send("protover 2");
        while (!features_.is_done) {
            const std::string line = receive();
            std::string_view rest = line;
            if (take_word(rest) != "feature") continue;
            for (const XBoardFeature& feature : read_xboard_features(rest)) take_feature(feature);
        }
        if (!features_.has_setboard)
            throw Error("{} lacks the feature setboard=1, so it cannot be given the start", spec().name);
        send("easy");
        send("post");
        for (const std::string& line : spec().init_lines) send(line);
        synchronise();
    }

    void take_feature(const XBoardFeature& feature) {
        const auto& [name, value] = feature;
        const bool is_on = value == "1";
        if (name == "done") features_.is_done = is_on;
        if (name == "setboard") features_.has_setboard = is_on;
        if (name == "ping") features_.has_ping = is_on;
        if (name == "usermove") features_.needs_usermove = is_on;
        if (name == "time") features_.takes_time = is_on;
        if (name == "myname") set_own_name(value);
        if (name == "variants" && value.find("reversi") == std::string::npos)
            throw Error("{} does not play reversi, but only {}", spec().name, excerpt(value));
        send(fmt::format("{} {}", name == "san" && is_on ? "rejected" : "accepted", name));
    }

    void examine(Introduction& /*introduction*/) override {
        const Limits& limits = spec().settings.limits;
        if (!limits.depth) check_least_time();
        if (!spec().time_control && limits.move_time && told(*limits.move_time) == "0")
            throw Error("{} is told only whole seconds; give it a move-time of at least 1", spec().name);
    }

    [[nodiscard]] std::string told(Seconds time) const {
        return seconds_down(time, spec().takes_fractions.value_or(true));
    }

    void set_up(const Game& opening) override {
        send("new");
        send("variant reversi");
        send("force");
        send_limits();
        send(fmt::format("setboard {}", format_fen(opening.start())));
        plies_sent_ = 0;
        has_moved_ = false;
        send_moves(opening);
        synchronise();
    }

    void send_limits() {
        const Limits& limits = spec().settings.limits;
        if (const std::optional<TimeControl>& control = spec().time_control) {
            const long long seconds = whole_units(control->main, Seconds{1});
            send(fmt::format("level 0 {}:{:02} {}", seconds / 60, seconds % 60,
                             quirks().dies_of_xboard_increment ? "0" : told(control->increment)));
        } else if (limits.move_time) {
            send(fmt::format("st {}", told(*limits.move_time)));
        }
        // Edax without any limit would try to solve the first move.
        if (limits.depth || (!spec().time_control && !limits.move_time))
            send(fmt::format("sd {}", limits.depth.value_or(default_outside_depth)));
    }

    Ply ask_move(const Game& game, const std::optional<Clock>& clock) override {
        send_moves(game);
        if (clock && features_.takes_time) send_clocks(game, *clock);
        send("go");
        std::optional<double> score;
        for (;;) {
            const std::string line = receive();
            if (const std::optional<double> thought = read_xboard_score(line)) score = thought;
            check_for_refusal(line);
            std::string_view rest = line;
            const std::string_view word = take_word(rest);
            if (word == "resign" ||
                ((word == "1-0" || word == "0-1") && rest.find("resign") != std::string_view::npos))
                throw Forfeit{Fault::resignation, "it resigned"};
            if (word != "move") continue;
            const std::optional<Move> move = read_xboard_move(rest);
            if (!move) throw Forfeit{Fault::illegal, fmt::format("{} is not a move", excerpt(rest))};
            send("force");
            ++plies_sent_;
            has_moved_ = true;
            return {.move = *move, .score = score};
        }
    }

    void send_clocks(const Game& game, const Clock& clock) {
        constexpr Seconds centisecond{0.01};
        send(fmt::format("time {}", whole_units(clock.remaining(), centisecond)));
        // Until its first move Edax takes itself for Black, and as White it would play on the other's clock.
        if (!has_moved_) return;
        const Seconds others =
            clock_from_record(game, other(game.position().mover)).value_or(clock).remaining();
        send(fmt::format("otim {}", whole_units(std::max(others, Seconds{0}), centisecond)));
    }

    void send_moves(const Game& game) {
        for (; plies_sent_ < game.plies().size(); ++plies_sent_) {
            const Move move = game.plies()[plies_sent_].move;
            send(fmt::format("{}{}", features_.needs_usermove ? "usermove " : "",
                             move == Move::pass ? "@@@@" : fmt::format("P@{}", to_string(move))));
        }
    }

    /// Edax also calls a command that it does not know an illegal move.
    static void check_for_refusal(std::string_view line) {
        if (line.starts_with("Illegal move") && line.find('@') != std::string_view::npos)
            throw Forfeit{Fault::protocol, fmt::format("it refused a legal move: {}", excerpt(line))};
    }

    void synchronise() {
        if (!features_.has_ping) return;
        send(fmt::format("ping {}", ++pings_));
        const std::string pong = fmt::format("pong {}", pings_);
        for (std::string line = receive(); line != pong; line = receive()) check_for_refusal(line);
    }

    Features features_;
    std::size_t plies_sent_ = 0;
    bool has_moved_ = false;
    int pings_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> make_xboard_client(const PlayerSpec& spec, const ClientContext& context) {
    return std::make_unique<XBoardClient>(spec, context);
}

}  // namespace outflank
