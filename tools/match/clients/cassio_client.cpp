#include <algorithm>
#include <vector>

#include "tools/match/clients/outside_engine.hpp"
#include "tools/match/clients/pacing.hpp"
#include "tools/match/clients/replies.hpp"

namespace outflank {
namespace {

/// In Cassio's protocol the engine only searches, and the host keeps the time. So the referee deepens the
/// search step by step.
class CassioClient final : public OutsideEngine {
public:
    using OutsideEngine::OutsideEngine;

private:
    struct Search {
        int depth;
        int precision;
    };

    /// Edax searches the middle game at this precision whatever it is asked.
    static constexpr int selective = 73;
    static constexpr int exact = 100;

    void shake_hands() override {
        order("init");
        while (receive() != "ready.") {
        }
        for (const std::string& line : spec().init_lines) send(line);
        set_own_name(synchronise());
    }

    void set_up(const Game& /*opening*/) override {
        order("new-position");
        order("empty-hash");
        synchronise();
    }

    Ply ask_move(const Game& game, const std::optional<Clock>& clock) override {
        const Position& position = game.position();
        const int empties = position.board.empty_count();
        const Limits& limits = spec().settings.limits;
        const std::optional<Pace> pace = pace_of(clock, limits.move_time, empties);
        if (!pace) {
            const int depth = limits.depth.value_or(default_outside_depth);
            return search(position, {depth, depth < empties ? selective : exact}, std::nullopt).value();
        }
        // The first search is never stopped, so that there is a move.
        Ply best = search(position, {1, selective}, std::nullopt).value();
        if (count(position.board.moves()) == 1) return best;
        for (const Search next : later_searches(empties, limits.depth.value_or(greatest_depth))) {
            // A search takes about as long as all those before it. Unused `move-time` does not carry over.
            if (has_used(clock ? 0.6 * pace->usual : pace->usual)) break;
            const std::optional<Ply> result = search(position, next, pace->most);
            if (!result) break;
            best = *result;
        }
        return best;
    }

    /// Near the end of the game, a selective search to the end costs less than a deep one that stops short of
    /// it.
    static std::vector<Search> later_searches(int empties, int deepest) {
        constexpr int last_plies = 10;
        const bool may_solve = deepest >= empties;
        std::vector<Search> searches;
        for (int depth = 2; depth <= (may_solve ? empties - last_plies : deepest); ++depth)
            searches.push_back({depth, selective});
        if (!may_solve) return searches;
        for (const int precision : {selective, 87, 95, 98, exact}) searches.push_back({empties, precision});
        return searches;
    }

    /// Returns nothing if it had to be stopped.
    std::optional<Ply> search(const Position& position, Search asked, std::optional<Seconds> most) {
        const std::string board = cassio_position(position);
        order(asked.depth < position.board.empty_count()
                  ? fmt::format("midgame-search {} -64 64 {} {}", board, asked.depth, asked.precision)
                  : fmt::format("endgame-search {} -64 64 {}", board, asked.precision));
        std::optional<Ply> result;
        std::string other_line;
        while (const std::optional<std::string> line = most ? receive_within(*most) : receive()) {
            if (*line == "ready." && result) return result;
            if (*line == "ready.")
                throw Forfeit{Fault::protocol,
                              fmt::format("its search gave no move, but {}", excerpt(other_line))};
            const std::optional<Ply> read = to_cassio_result(*line, position);
            if (read) result = read;
            other_line = *line;
        }
        order("stop");
        synchronise();
        return std::nullopt;
    }

    /// A `stop` that crosses the end of its search brings a second `ready.`, so counting them is unreliable.
    /// This asks for the engine's version, skips every line before it, and returns it.
    std::string synchronise() {
        constexpr std::string_view key = "version:";
        order("get-version");
        std::string line = receive();
        while (!line.starts_with(key)) line = receive();
        while (receive() != "ready.") {
        }
        return line.substr(key.size());
    }

    void order(std::string_view command) { send(fmt::format("ENGINE-PROTOCOL {}", command)); }
};

}  // namespace

std::unique_ptr<Contestant> make_cassio_client(const PlayerSpec& spec, const ClientContext& context) {
    return std::make_unique<CassioClient>(spec, context);
}

}  // namespace outflank
