#include <cmath>
#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/transport/console.hpp"
#include "tools/match/clients/outside_engine.hpp"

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
            // After the number, Egaroucid goes on about its compiler.
            const Reply version = ask("version");
            std::string_view words = version.text;
            set_own_name(fmt::format("{} {}", name.text, version.accepted ? take_word(words) : ""));
        }
        if (commands_.contains("set_game")) ask("set_game Othello");
        ask("boardsize 8");
        if (const std::optional<int> depth = spec().settings.limits.depth) {
            if (!commands_.contains("depth") || !ask(fmt::format("depth {}", *depth)).accepted)
                warn_once("depth");
        }
        for (const std::string& line : spec().init_lines) {
            const Reply reply = ask(line);
            if (!reply.accepted)
                throw Error("{} refuses its init line {}: {}", spec().name, excerpt(line),
                            excerpt(reply.text));
        }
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

        // GTP has whole seconds and no increment. An engine learns of that from time_left.
        const std::optional<TimeControl>& control = spec().time_control;
        const std::optional<Seconds>& move_time = spec().settings.limits.move_time;
        if (!control && !move_time) return;
        const std::string settings =
            control ? fmt::format("time_settings {} 0 0", std::ceil(control->main.count()))
                    : fmt::format("time_settings 0 {} 1", std::ceil(move_time->count()));
        if (!commands_.contains("time_settings") || !ask(settings).accepted) warn_once("time limit");
    }

    Ply ask_move(const Game& game, const std::optional<Clock>& clock) override {
        send_moves(game);
        const std::string_view colour = to_string(game.position().mover);
        if (clock && commands_.contains("time_left")) {
            // To some engines 0 means no limit.
            ask(fmt::format("time_left {} {} 0", colour,
                            std::max(1.0, std::floor(clock->remaining().count()))));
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

    void warn_once(const std::string& limit) {
        if (!warned_of_.insert(limit).second) return;
        print_diagnostic(
            fmt::format("warning: {} takes no {} over GTP, and plays by its own flags", spec().name, limit));
    }

    std::set<std::string, std::less<>> commands_;
    std::set<std::string> warned_of_;
    std::size_t plies_sent_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> make_gtp_client(const PlayerSpec& spec, const ClientContext& context) {
    return std::make_unique<GtpClient>(spec, context);
}

}  // namespace outflank
