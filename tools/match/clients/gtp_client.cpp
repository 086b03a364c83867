#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/board_text.hpp"
#include "tools/match/clients/outside_engine.hpp"
#include "tools/match/clients/time_text.hpp"

namespace outflank {
namespace {

/// Sends no pass and no komi: every engine accepts a pass left out, and GRhino refuses one that is sent.
class GtpClient final : public OutsideEngine {
public:
    using OutsideEngine::OutsideEngine;

private:
    struct Reply {
        bool accepted;
        std::string text;
    };

    void shake_hands() override {
        commands_.clear();
        const std::string listed = ask("list_commands").text;
        for (std::string_view rest = listed; !trim(rest).empty();) commands_.emplace(take_word(rest));
        if (const Reply name = ask("name"); name.accepted && !name.text.empty()) {
            // Egaroucid follows the version number with details of its compiler.
            const Reply version = ask("version");
            std::string_view words = version.text;
            set_own_name(fmt::format("{} {}", name.text, version.accepted ? take_word(words) : ""));
        }
        if (commands_.contains("set_game")) ask("set_game Othello");
        ask("boardsize 8");
        const std::optional<int> depth = spec().settings.limits.depth;
        has_depth_ = depth && commands_.contains("depth") && ask(fmt::format("depth {}", *depth)).accepted;
        for (const std::string& line : spec().init_lines) {
            const Reply reply = ask(line);
            if (!reply.accepted)
                throw Error("{} refuses its init line {}: {}", spec().name, excerpt(line),
                            excerpt(reply.text));
        }
    }

    void examine(Introduction& introduction) override {
        const auto warn = [&](std::string_view text) {
            introduction.warnings.push_back(fmt::format("{} {}", spec().name, text));
        };
        if (spec().settings.limits.depth && !has_depth_)
            warn("takes no depth over GTP, and plays by its own flags");
        const std::optional<TimeControl>& control = spec().time_control;
        const std::optional<Seconds>& move_time = spec().settings.limits.move_time;
        if (!control && !move_time) return;

        const bool reads_time = commands_.contains("time_settings") && !quirks().ignores_gtp_time;
        if (reads_time) check_least_time();
        if (reads_time && !control && told(*move_time) == "0") {
            throw Error(
                "{} takes only whole seconds over GTP; give it a move-time of at least 1, "
                "another protocol=, or fractions=on if it does read them",
                spec().name);
        }
        if (reads_time && send_time_settings()) {
            if (!control && told(*move_time) != seconds_down(*move_time, true))
                warn(
                    fmt::format("takes only whole seconds over GTP, and gets {} s a move", told(*move_time)));
            return;
        }
        warn(fmt::format("takes no time limit{} over GTP, and plays by its own flags",
                         reads_time ? " so short" : ""));
        if (control && !has_depth_) check_trial_move();
    }

    void set_up(const Game& opening) override {
        require("clear_board");
        if (opening.start() != Position{}) {
            if (!commands_.contains("setboard"))
                throw Error("{} has no setboard command, so give the openings as moves", spec().name);
            require("setboard " + format_board(opening.start()));
        }
        plies_sent_ = 0;
        send_moves(opening);
        send_time_settings();
    }

    [[nodiscard]] std::string told(Seconds time) const {
        return seconds_down(time, spec().takes_fractions.value_or(quirks().takes_gtp_fractions));
    }

    /// Returns whether the engine has been given its time. GTP has no increment, so that is added to
    /// `time_left`.
    bool send_time_settings() {
        const std::optional<TimeControl>& control = spec().time_control;
        const std::string time =
            told(control ? control->main : spec().settings.limits.move_time.value_or(Seconds{0}));
        // Three zeros mean no limit.
        if (time == "0" || !commands_.contains("time_settings")) return false;
        if (control) return ask(fmt::format("time_settings {} 0 0", time)).accepted;
        return ask(fmt::format("time_settings {} {} 1", quirks().moves_in_main_time ? time : "0", time))
            .accepted;
    }

    Ply ask_move(const Game& game, const std::optional<Clock>& clock) override {
        send_moves(game);
        const std::string_view colour = to_string(game.position().mover);
        const std::optional<Seconds>& move_time = spec().settings.limits.move_time;
        if ((clock || move_time) && commands_.contains("time_left")) {
            const bool with_fraction = spec().takes_fractions.value_or(quirks().takes_fractions_in_time_left);
            ask(clock ? fmt::format("time_left {} {} 0", colour,
                                    seconds_down(clock->remaining(), with_fraction))
                      : fmt::format("time_left {} {} 1", colour, told(*move_time)));
        }
        const std::string reply = require(fmt::format("genmove {}", colour));
        std::string_view rest = reply;
        const std::string word = lower_case(take_word(rest));
        if (word == "resign") throw Forfeit{Fault::resignation, "it resigned"};
        const std::optional<Move> move = to_move(word);
        if (!move) throw Forfeit{Fault::illegal, fmt::format("{} is not a move", excerpt(word))};
        ++plies_sent_;
        return {.move = *move};
    }

    void send_moves(const Game& game) {
        for (; plies_sent_ < game.plies().size(); ++plies_sent_) {
            const Move move = game.plies()[plies_sent_].move;
            if (move == Move::pass) continue;
            require(fmt::format("play {} {}", to_string(game.position_before(plies_sent_).mover),
                                upper_case(to_string(move))));
        }
    }

    Reply ask(std::string_view command) {
        send(command);
        std::string line = receive();
        while (!line.starts_with('=') && !line.starts_with('?')) line = receive();
        Reply reply{.accepted = line.front() == '=', .text = std::string(trim(line.substr(1)))};
        for (line = receive(); !line.empty(); line = receive()) reply.text += '\n' + line;
        return reply;
    }

    std::string require(std::string_view command) {
        Reply reply = ask(command);
        if (!reply.accepted)
            throw Forfeit{Fault::protocol,
                          fmt::format("it refused {}: {}", excerpt(command), excerpt(reply.text))};
        return std::move(reply.text);
    }

    std::set<std::string, std::less<>> commands_;
    bool has_depth_ = false;
    std::size_t plies_sent_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> make_gtp_client(const PlayerSpec& spec, const ClientContext& context) {
    return std::make_unique<GtpClient>(spec, context);
}

}  // namespace outflank
