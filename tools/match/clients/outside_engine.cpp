#include "tools/match/clients/outside_engine.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/random.hpp"
#include "engine/book/balanced.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

/// An engine that answers this soon after its time runs out loses on time. A slower one counts as hung.
constexpr Seconds overrun_allowance{2};

/// The most output that one answer may take. Each line is charged an overhead, so that empty lines add up
/// too.
constexpr std::size_t most_output = std::size_t{8} << 20;
constexpr std::size_t cost_of_line = 32;

/// An engine may write what it likes on stderr, but the log takes only so much with each answer.
constexpr std::size_t most_logged_errors = std::size_t{1} << 20;

/// Of a player's thirty moves, the last are solved at once.
constexpr int moves_that_take_time = 20;

}  // namespace

OutsideEngine::OutsideEngine(const PlayerSpec& spec, ClientContext context)
    : spec_(spec), context_(std::move(context)) {}

OutsideEngine::~OutsideEngine() {
    if (!child_) return;
    try {
        allow(Seconds{0.1});
        send("quit");
        log(LogEvent::note, child_->finish());
    } catch (...) {
        // The process is killed in any case.
    }
}

void OutsideEngine::start() {
    try {
        allow(context_.patience.start);
        launch();
    } catch (const Forfeit& forfeit) {
        discard();
        throw Error(
            "{} does not start: {}{}", spec_.name, forfeit.detail,
            forfeit.fault == Fault::hang ? "; see to its protocol=, or give it longer with --timeout" : "");
    }
}

Introduction OutsideEngine::introduce() {
    Introduction introduction{.name = own_name_};
    try {
        allow(context_.patience.start);
        examine(introduction);
    } catch (const Forfeit&) {
        // The games will show this fault, and count it.
        discard();
    }
    return introduction;
}

void OutsideEngine::start_game(const Game& opening, std::uint64_t /*seed*/) {
    cpu_at_start_.reset();
    allow(context_.patience.start);
    if (!child_) launch();
    set_up(opening);
    cpu_at_start_ = child_->cpu_time();
}

Ply OutsideEngine::move(const Game& game, const std::optional<Clock>& clock) {
    const Seconds allowed =
        clock ? clock->remaining() + margin() + overrun_allowance
              : spec_.settings.limits.move_time.value_or(Seconds{0}) + context_.patience.move;
    allow(allowed, clock ? context_.meter : Meter::wall);
    return ask_move(game, clock);
}

Seconds OutsideEngine::cpu_time() const {
    return cpu_at_start_ ? std::max(child_->cpu_time() - *cpu_at_start_, Seconds{0}) : Seconds{0};
}

void OutsideEngine::discard() {
    cpu_at_start_.reset();
    child_.reset();
}

void OutsideEngine::set_own_name(std::string_view name) {
    own_name_ = as_player_name(name);
    quirks_ = quirks_of(own_name_);
}

Game OutsideEngine::trial_game() {
    Random random(1);
    return random_opening(20, random);
}

Seconds OutsideEngine::usual_move_time() const {
    const std::optional<TimeControl>& control = spec_.time_control;
    if (!control) return spec_.settings.limits.move_time.value_or(context_.patience.move);
    return (control->main + margin()) / moves_that_take_time + control->increment;
}

void OutsideEngine::check_trial_move() {
    const Game trial = trial_game();
    set_up(trial);
    const Seconds usual = usual_move_time();
    allow(usual, Meter::cpu);
    // A busy machine must not fail an engine, so under a wall clock the move must also be slow in CPU time.
    if (context_.meter == Meter::wall) {
        cores_ = 1;
        deadline_ = began_ + spec_.time_control->main + usual + overrun_allowance;
    }
    try {
        std::ignore = ask_move(trial, Clock(*spec_.time_control));
        if (!has_worked_for(usual)) return;
    } catch (const Forfeit&) {
        if (!has_worked_for(usual)) throw;
    }
    throw Error(
        "{} cannot be told its clock, and took more than the {:.2f} s that it has for a move; "
        "give it a lower level by its own flags, a longer clock=, or no clock",
        spec_.name, usual.count());
}

void OutsideEngine::check_least_time() const {
    const Seconds least = quirks_.least_move_time;
    if (!spec_.time_control && usual_move_time() < least)
        throw Error("{} takes up to {} s over any move; give it a move-time of at least that", spec_.name,
                    least.count());
    if (!spec_.time_control) return;
    const Seconds needed = least * moves_that_take_time;
    if (spec_.time_control->main + spec_.time_control->increment * moves_that_take_time >= needed) return;
    throw Error(
        "{} takes up to {} s over any move, and would lose on time; give it a clock of at least {:.0f} s",
        spec_.name, least.count(), needed.count());
}

void OutsideEngine::launch() {
    log(LogEvent::note, fmt::format("starts as {}", join(spec_.program->words, " ")));
    child_.emplace(*spec_.program, context_.stop, [this](std::string_view line) { hear_error(line); });
    shake_hands();
}

void OutsideEngine::hear_error(std::string_view line) {
    last_error_ = trim(line);
    if (errors_received_ > most_logged_errors) return;
    log(LogEvent::error_stream, line);
    errors_received_ += line.size() + cost_of_line;
    if (errors_received_ > most_logged_errors)
        log(LogEvent::note, "the rest of its stderr for this answer is left out");
}

void OutsideEngine::log(LogEvent event, std::string_view text) const {
    context_.log->write(context_.thread, spec_.name, event, text);
}

std::string OutsideEngine::last_words() const {
    constexpr std::size_t longest = 200;
    std::string text = last_line_.empty() ? "" : fmt::format(" after {}", excerpt(last_line_));
    if (!last_error_.empty())
        text += fmt::format(", with '{}' on stderr", printable(last_error_.substr(0, longest)));
    return text;
}

void OutsideEngine::allow(Seconds time, Meter meter) {
    allowed_ = time;
    meter_ = meter;
    static const int all_cores = core_count();
    cores_ = all_cores;
    if (meter == Meter::cpu) cpu_when_begun_ = child_->cpu_time();
    began_ = std::chrono::steady_clock::now();
    deadline_ = began_ + time + (meter == Meter::cpu ? context_.patience.move : Seconds{0});
    received_ = 0;
    errors_received_ = 0;
    last_line_.clear();
    last_error_.clear();
}

void OutsideEngine::send(std::string_view line) {
    log(LogEvent::sent, line);
    check(child_->write(std::string(line) + '\n', deadline_));
}

bool OutsideEngine::has_used(Seconds time) const {
    const Deadline now = std::chrono::steady_clock::now();
    if (meter_ == Meter::wall) return now >= began_ + time;
    return now >= deadline_ || has_worked_for(time);
}

/// Reading the CPU time is slow, so it is skipped until all the cores together could have used `time`.
bool OutsideEngine::has_worked_for(Seconds time) const {
    return (std::chrono::steady_clock::now() - began_) * cores_ >= time &&
           child_->cpu_time() - cpu_when_begun_ >= time;
}

std::string OutsideEngine::receive() {
    for (;;) {
        if (std::optional<std::string> line = await_line(allowed_)) return std::move(*line);
        if (has_used(allowed_)) check(ChildProcess::Status::timed_out);
    }
}

std::optional<std::string> OutsideEngine::receive_within(Seconds time) {
    while (!has_used(std::min(time, allowed_))) {
        if (std::optional<std::string> line = await_line(time)) return line;
    }
    return std::nullopt;
}

/// Waits for a line. Returns nothing once the engine may have used the time `until`.
std::optional<std::string> OutsideEngine::await_line(Seconds until) {
    const Deadline now = std::chrono::steady_clock::now();
    const Deadline next_look =
        meter_ == Meter::wall ? began_ + until : now + std::max(until / 50, Seconds{0.002});
    std::string line;
    const ChildProcess::Status status = child_->read_line(line, std::min(next_look, deadline_));
    if (status == ChildProcess::Status::timed_out) return std::nullopt;
    check(status);
    if (!line.empty()) log(LogEvent::received, line);
    received_ += line.size() + cost_of_line;
    if (received_ > most_output) throw Forfeit{Fault::flood, "it kept printing and did not answer"};
    if (!line.empty()) last_line_ = line;
    return line;
}

void OutsideEngine::check(ChildProcess::Status status) {
    switch (status) {
        case ChildProcess::Status::ok: return;
        case ChildProcess::Status::stopped: throw Abandoned{};
        case ChildProcess::Status::closed: {
            const std::string ending = child_->finish();
            throw Forfeit{Fault::crash, fmt::format("it {}{}", ending, last_words())};
        }
        case ChildProcess::Status::timed_out:
            throw Forfeit{Fault::hang,
                          fmt::format("no answer in {:.1f} s",
                                      Seconds(std::chrono::steady_clock::now() - began_).count())};
        case ChildProcess::Status::too_long:
            throw Forfeit{Fault::flood, fmt::format("it printed a line of over {} bytes", longest_line)};
    }
}

}  // namespace outflank
