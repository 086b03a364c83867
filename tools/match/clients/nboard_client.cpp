#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/ggf.hpp"
#include "tools/match/clients/outside_engine.hpp"

namespace outflank {
namespace {

/// NTest will not move until it has a depth, so a player without any limit gets this one.
constexpr int default_nboard_depth = 12;

/// Sends nothing between `go` and its answer, because any input aborts NTest's search.
class NBoardClient final : public OutsideEngine {
public:
    using OutsideEngine::OutsideEngine;

private:
    void shake_hands() override {
        const Limits& limits = spec().settings.limits;
        const bool is_timed = spec().time_control || limits.move_time;
        send("nboard 2");
        send(fmt::format("set depth {}",
                         limits.depth.value_or(is_timed ? greatest_depth : default_nboard_depth)));
        for (const std::string& line : spec().init_lines) send(line);
        synchronise();
    }

    void set_up(const Game& opening) override {
        send_game(opening);
        synchronise();
    }

    Ply ask_move(const Game& game, const std::optional<Clock>& clock) override {
        if (const std::optional<Seconds>& move_time = spec().settings.limits.move_time; move_time && !clock) {
            // The protocol has no time for a move. The nearest is a clock that holds, and regains, that much.
            Game position(game.position());
            position.info.time_controls[game.position().mover] =
                TimeControl{.main = *move_time, .increment = *move_time};
            send_game(position);
        } else {
            for (; plies_sent_ < game.plies().size(); ++plies_sent_)
                send("move " + format_ggf_move(game.plies()[plies_sent_]));
        }
        send("go");
        std::string line = receive();
        while (!line.starts_with("===")) line = receive();

        // Spaces may stand for the slashes.
        std::string answer(trim(line.substr(3)));
        if (answer.find('/') == std::string::npos) std::ranges::replace(answer, ' ', '/');
        try {
            return parse_ggf_move(answer);
        } catch (const Error& error) {
            throw Forfeit{Fault::illegal, error.what()};
        }
    }

    void send_game(const Game& game) {
        send(fmt::format("set game {}", trim(write_ggf(game, GgfClocks::exact))));
        plies_sent_ = game.plies().size();
    }

    /// Skips banners, self-tests and anything stale.
    void synchronise() {
        send(fmt::format("ping {}", ++pings_));
        const std::string pong = fmt::format("pong {}", pings_);
        constexpr std::string_view naming = "set myname ";
        for (std::string line = receive(); line != pong; line = receive()) {
            if (line.starts_with(naming)) set_own_name(line.substr(naming.size()));
        }
    }

    std::size_t plies_sent_ = 0;
    int pings_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> make_nboard_client(const PlayerSpec& spec, const ClientContext& context) {
    return std::make_unique<NBoardClient>(spec, context);
}

}  // namespace outflank
