#include "tools/match/clients/outside_engine.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

/// An engine that answers within this much after its flag falls is late. One that does not is hung.
constexpr Seconds overrun_allowance{2};

/// The most output that one answer may take. Each line counts for some more, so that empty ones add up.
constexpr std::size_t most_output = std::size_t{8} << 20;
constexpr std::size_t cost_of_line = 32;

}  // namespace

OutsideEngine::OutsideEngine(const PlayerSpec& spec, ClientContext context)
    : spec_(spec), context_(std::move(context)) {}

OutsideEngine::~OutsideEngine() {
    if (!child_) return;
    try {
        allow(Seconds{0.1});
        if (child_->write("quit\n", deadline_) == ChildProcess::Status::ok) child_->finish();
    } catch (const std::exception&) {
        // Asking was only a courtesy: it is killed in any case.
    }
}

void OutsideEngine::start_game(const Game& opening, std::uint64_t /*seed*/) {
    cpu_at_start_.reset();
    allow(context_.patience.start);
    if (!child_) {
        child_.emplace(*spec_.program, context_.stop);
        shake_hands();
    }
    set_up(opening);
    cpu_at_start_ = child_->cpu_time();
}

Ply OutsideEngine::move(const Game& game, const std::optional<Clock>& clock) {
    allow(clock ? clock->remaining() + overrun_allowance
                : spec_.settings.limits.move_time.value_or(Seconds{0}) + context_.patience.move);
    return ask_move(game, clock);
}

Seconds OutsideEngine::cpu_time() const {
    return cpu_at_start_ ? std::max(child_->cpu_time() - *cpu_at_start_, Seconds{0}) : Seconds{0};
}

void OutsideEngine::discard() {
    cpu_at_start_.reset();
    child_.reset();
}

void OutsideEngine::allow(Seconds time) {
    allowed_ = time;
    deadline_ = std::chrono::steady_clock::now() + time;
    received_ = 0;
    last_line_.clear();
}

void OutsideEngine::send(std::string_view line) {
    check(child_->write(std::string(line) + '\n', deadline_));
}

std::string OutsideEngine::receive() {
    std::string line;
    check(child_->read_line(line, deadline_));
    received_ += line.size() + cost_of_line;
    if (received_ > most_output) throw Forfeit{Fault::flood, "it kept printing and did not answer"};
    if (!line.empty()) last_line_ = line;
    return line;
}

void OutsideEngine::check(ChildProcess::Status status) {
    switch (status) {
        case ChildProcess::Status::ok: return;
        case ChildProcess::Status::stopped: throw Abandoned{};
        case ChildProcess::Status::closed:
            throw Forfeit{Fault::crash, "it " + child_->finish() +
                                            (last_line_.empty() ? "" : " after " + excerpt(last_line_))};
        case ChildProcess::Status::timed_out:
            throw Forfeit{Fault::hang, fmt::format("no answer in {:.1f} s", allowed_.count())};
        case ChildProcess::Status::too_long:
            throw Forfeit{Fault::flood, fmt::format("it printed a line of over {} bytes", longest_line)};
    }
}

}  // namespace outflank
