#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/ggf.hpp"
#include "tools/match/clients/outside_engine.hpp"
#include "tools/match/clients/pacing.hpp"
#include "tools/match/clients/time_text.hpp"

namespace outflank {
namespace {

/// An engine that reads this clock for a whole game has moved long before the wait is over.
constexpr Seconds trial_clock{1};
constexpr Seconds trial_patience{1.5};

/// Any input aborts NTest's search, and it moves at once. So nothing is sent between `go` and its answer. The
/// one exception is a `ping` that stops an engine which reads no clock, once its time for the move is up.
class NBoardClient final : public OutsideEngine {
public:
    using OutsideEngine::OutsideEngine;

private:
    void shake_hands() override {
        const Limits& limits = spec().settings.limits;
        const bool is_timed = spec().time_control || limits.move_time;
        is_warm_ = false;
        send("nboard 2");
        send(fmt::format("set depth {}",
                         limits.depth.value_or(is_timed ? greatest_depth : default_outside_depth)));
        for (const std::string& line : spec().init_lines) send(line);
        synchronise();
    }

    void examine(Introduction& introduction) override {
        const Limits& limits = spec().settings.limits;
        if (!spec().time_control && !limits.move_time) return;
        // If the user has given a depth, the searches end without a clock.
        std::optional<bool> reads_clock = quirks().reads_nboard_clock;
        if (!reads_clock) reads_clock = limits.depth || answers_a_short_clock();
        introduction.needs_pacing = !*reads_clock;
        if (!introduction.needs_pacing) return;
        introduction.warnings.push_back(fmt::format(
            "{} reads no clock, so the referee shares out its time and stops each search", spec().name));
    }

    /// It is an Error if it does not, and cannot be stopped either.
    bool answers_a_short_clock() {
        Game trial = trial_game();
        trial.info.time_controls = {TimeControl{.main = trial_clock}, TimeControl{.main = trial_clock}};
        send_game(trial);
        synchronise();
        const Seconds patience = trial_patience + std::max(trial_patience, usual_move_time());
        allow(patience);
        send("go");
        if (answer_within(trial_patience)) return true;
        send_ping();
        if (answer_within(patience)) return false;
        throw Error(
            "{} neither reads its clock nor moves when it is stopped, so it would lose on time; "
            "give it a depth=N that it can finish",
            spec().name);
    }

    void set_up(const Game& opening) override {
        // NTest makes its table at its first search, and cannot be stopped meanwhile.
        if (spec().is_paced && quirks().reads_nboard_clock.has_value() && !std::exchange(is_warm_, true)) {
            send_game(trial_game());
            send("go");
            std::ignore = paced_answer(Seconds{0.05});
            synchronise();
        }
        send_game(opening);
        synchronise();
    }

    Ply ask_move(const Game& game, const std::optional<Clock>& clock) override {
        const std::optional<Seconds>& move_time = spec().settings.limits.move_time;
        send_state(game, clock);
        send("go");
        std::optional<std::string> line;
        if (spec().is_paced)
            line = paced_answer(pace_of(clock, move_time, game.position().board.empty_count()).value().usual);
        while (!line || !line->starts_with("===")) line = receive();

        // Spaces may stand for the slashes.
        std::string answer(trim(line->substr(3)));
        if (answer.find('/') == std::string::npos) std::ranges::replace(answer, ' ', '/');
        try {
            return parse_ggf_move(answer);
        } catch (const Error& error) {
            throw Forfeit{Fault::illegal, error.what()};
        }
    }

    std::optional<std::string> answer_within(Seconds time) {
        std::optional<std::string> line = receive_within(time);
        while (line && !line->starts_with("===")) line = receive_within(time);
        return line;
    }

    /// Edax misses a ping that comes before its search has begun, so a few more follow at growing gaps.
    std::optional<std::string> paced_answer(Seconds time) {
        constexpr int most_pings = 6;
        for (int pings = 0; pings < most_pings; ++pings) {
            if (std::optional<std::string> line = answer_within(time)) return line;
            send_ping();
            time += Seconds{0.01} * (1 << pings);
        }
        return std::nullopt;
    }

    /// An engine works out its clock from the times of its moves. Where that would mislead it, it gets a new
    /// game that starts here.
    void send_state(const Game& game, const std::optional<Clock>& clock) {
        const Colour mover = game.position().mover;
        const std::optional<Seconds>& move_time = spec().settings.limits.move_time;
        // The times are rounded, and an engine that finds it has run out of time may ignore the clock.
        constexpr Seconds nearly_fallen{0.02};
        std::optional<TimeControl> fresh;
        if (clock && clock_from_record(game, mover).value().remaining() < nearly_fallen) {
            fresh = {.main = std::max(clock->remaining(), Seconds{0.001}),
                     .increment = clock->control().increment};
        } else if (move_time && !clock) {
            // The protocol has no time per move. The nearest is a clock whose main time and increment are
            // both that.
            fresh = {.main = *move_time, .increment = *move_time};
        }
        if (fresh && !spec().is_paced) {
            Game position(game.position());
            position.info.time_controls[mover] = fresh;
            send_game(std::move(position));
            plies_sent_.reset();
            return;
        }
        if (!plies_sent_) return send_game(game);
        for (; *plies_sent_ < game.plies().size(); ++*plies_sent_)
            send("move " + format_ggf_move(game.plies()[*plies_sent_]));
    }

    /// GGF has no fractions of a second, and NTest takes the point for the end of a number of days. Engines
    /// that play short games need them all the same.
    void send_game(Game game) {
        if (!spec().takes_fractions.value_or(!spec().is_paced)) {
            for (const Colour colour : both_colours) {
                std::optional<TimeControl>& control = game.info.time_controls[colour];
                if (!control) continue;
                for (Seconds* time : {&control->main, &control->increment})
                    *time = Seconds(static_cast<double>(whole_units(*time, Seconds{1})));
            }
        }
        send(fmt::format("set game {}", trim(write_ggf(game, GgfClocks::exact))));
        plies_sent_ = game.plies().size();
    }

    void send_ping() { send(fmt::format("ping {}", ++pings_)); }

    /// Skips banners, self-tests and anything stale.
    void synchronise() {
        send_ping();
        const std::string pong = fmt::format("pong {}", pings_);
        constexpr std::string_view naming = "set myname ";
        for (std::string line = receive(); line != pong; line = receive()) {
            if (line.starts_with(naming)) set_own_name(line.substr(naming.size()));
        }
    }

    std::optional<std::size_t> plies_sent_;  ///< Empty while the engine's game differs from ours.
    bool is_warm_ = false;
    int pings_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> make_nboard_client(const PlayerSpec& spec, const ClientContext& context) {
    return std::make_unique<NBoardClient>(spec, context);
}

}  // namespace outflank
