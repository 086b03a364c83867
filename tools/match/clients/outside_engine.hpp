#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/match/clients/clients.hpp"
#include "tools/match/clients/known_engines.hpp"

namespace outflank {

/// What the clients of all protocols share: the process, its deadlines, and turning its faults into forfeits.
class OutsideEngine : public Contestant {
public:
    OutsideEngine(const PlayerSpec& spec, ClientContext context);
    ~OutsideEngine() override;

    void start() final;
    [[nodiscard]] Introduction introduce() final;
    void start_game(const Game& opening, std::uint64_t seed) final;
    [[nodiscard]] Ply move(const Game& game, const std::optional<Clock>& clock) final;
    [[nodiscard]] Seconds cpu_time() const final;
    [[nodiscard]] Seconds margin() const final { return context_.patience.margin; }
    void discard() final;

protected:
    [[nodiscard]] const PlayerSpec& spec() const { return spec_; }
    [[nodiscard]] const EngineQuirks& quirks() const { return quirks_; }
    void set_own_name(std::string_view name);
    void send(std::string_view line);
    [[nodiscard]] std::string receive();

    /// Returns nothing once the engine has used `time` on the current exchange.
    [[nodiscard]] std::optional<std::string> receive_within(Seconds time);

    [[nodiscard]] bool has_used(Seconds time) const;

    /// Starts an exchange. The engine counts as hung once it has used `time`.
    void allow(Seconds time, Meter meter = Meter::wall);

    /// A midgame position that no book has, for testing how an engine uses time.
    [[nodiscard]] static Game trial_game();

    /// Roughly what the engine's clock allows for each move that needs a search.
    [[nodiscard]] Seconds usual_move_time() const;

    /// It is an Error if the engine, playing by limits of its own, would lose every game on time.
    void check_trial_move();

    /// It is an Error if the engine is known to need more time than it is to have.
    void check_least_time() const;

private:
    /// This is called once for each new process.
    virtual void shake_hands() = 0;

    /// Tests whether the engine can be held to its limits.
    virtual void examine(Introduction& /*introduction*/) {}

    virtual void set_up(const Game& opening) = 0;
    [[nodiscard]] virtual Ply ask_move(const Game& game, const std::optional<Clock>& clock) = 0;

    void launch();
    void hear_error(std::string_view line);
    void log(LogEvent event, std::string_view text) const;
    [[nodiscard]] std::string last_words() const;
    [[nodiscard]] bool has_worked_for(Seconds time) const;
    [[nodiscard]] std::optional<std::string> await_line(Seconds until);
    void check(ChildProcess::Status status);

    const PlayerSpec& spec_;
    ClientContext context_;
    std::string own_name_;
    EngineQuirks quirks_;
    std::optional<ChildProcess> child_;
    std::optional<Seconds> cpu_at_start_;  ///< Read after the set-up, which is not charged.

    // The state of the current exchange. `allow` starts the next.
    Seconds allowed_{0};
    Meter meter_ = Meter::wall;
    int cores_ = 1;
    Deadline began_;
    Seconds cpu_when_begun_{0};
    Deadline deadline_;  ///< Under a CPU clock, this catches an engine that only waits.
    std::size_t received_ = 0;
    std::size_t errors_received_ = 0;
    std::string last_line_;  ///< An engine that gives up often says why, here or on stderr.
    std::string last_error_;
};

}  // namespace outflank
