#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/transport/dialect.hpp"
#include "protocol/transport/search_gauge.hpp"
#include "protocol/workspace/workspace.hpp"
#include "protocol/xboard/xboard_clock.hpp"

namespace outflank {

/// The XBoard protocol, version 2, with the variant `reversi`. A move is a drop such as `P@f5`, a pass is
/// `@@@@`, and White moves first unless `setboard` says otherwise. OthelloTk takes a blank line for the end
/// of the output, so there is none.
class XBoardDialect final : public Dialect {
public:
    XBoardDialect(Workspace& workspace, Output output);

    [[nodiscard]] bool interrupts(std::string_view line) const override;
    Arrival on_arrival(std::string_view line) override;
    Next execute(const TextLine& line, const std::stop_token& stop) override;

    /// Analyses the position if the engine is in analysis mode.
    void on_idle(const std::stop_token& stop) override;

private:
    /// Each command gets the rest of its line.
    struct Call {
        std::string_view arguments;
        std::stop_token stop;
    };
    using Handler = void (*)(XBoardDialect& self, const Call& call);

    /// Returns null if there is no such command.
    [[nodiscard]] static Handler handler_for(std::string_view name);

    /// Throws an Error if the last `setboard` was refused.
    void check_has_position() const;

    void new_game();
    void set_variant(std::string_view name);
    void set_board(std::string_view fen);
    void take_move(const Call& call);
    void take_back(std::size_t plies);
    void remove_moves();
    void hint(const std::stop_token& stop);

    /// Moves if it is the engine's turn, and announces the result if the game is over.
    void respond(const std::stop_token& stop);
    void think_and_move(const std::stop_token& stop);
    void show_thinking(const SearchResult& result);

    Workspace& workspace_;
    Session& session_ = workspace_.session();
    Output output_;
    ByColour<std::optional<int>> own_depths_;  ///< The depths before any `sd`. `new` restores them.
    XBoardClock clock_;
    std::optional<Colour> side_;  ///< The engine plays neither colour in force mode.
    bool is_posting_ = false;
    bool is_analysing_ = false;

    // These are shared with the thread that receives lines.
    SearchGauge thinking_;
    SearchGauge analysis_;
    std::atomic<int> analysed_depth_ = 0;
    std::atomic<int> analysed_moves_ = 0;
    std::atomic<bool> is_move_unwanted_ = false;
};

}  // namespace outflank
