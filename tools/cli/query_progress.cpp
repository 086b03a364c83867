#include "tools/cli/query_progress.hpp"

#include <condition_variable>
#include <functional>

#include "protocol/report/report.hpp"
#include "protocol/transport/streams.hpp"

namespace outflank {

QueryProgress::Search::Search(QueryProgress& progress, std::size_t line) : progress_(progress), line_(line) {
    const std::scoped_lock lock(progress_.mutex_);
    progress_.searches_.push_back(this);
}

QueryProgress::Search::~Search() {
    const std::scoped_lock lock(progress_.mutex_);
    progress_.searches_.remove(this);
}

SearchCallbacks QueryProgress::Search::callbacks() {
    if (!progress_.painter_.joinable()) return {};
    const auto note_iteration = [this](const SearchResult& so_far) {
        const RatedMove& best = so_far.moves.front();
        const std::scoped_lock lock(progress_.mutex_);
        best_ = fmt::format("{} {} at depth {}{}, ", to_string(best.move), format_score(best.score),
                            best.depth, best.percent ? fmt::format(" ({}%)", *best.percent) : "");
    };
    return {.on_progress = note_iteration, .node_count = &nodes_};
}

std::string QueryProgress::Search::describe() const {
    // The classic strategies keep no running count.
    const std::string nodes = nodes_ > 0 ? fmt::format("{} nodes, ", nodes_.load()) : "";
    return fmt::format("line {}: {}{}{:.1f} s", line_, best_, nodes, elapsed().count());
}

QueryProgress::QueryProgress() {
    if (is_terminal(Stream::errors))
        painter_ = std::jthread(std::bind_front(&QueryProgress::keep_redrawing, this));
}

std::unique_lock<std::mutex> QueryProgress::hide() {
    std::unique_lock lock(mutex_);
    line_.clear();
    return lock;
}

void QueryProgress::keep_redrawing(const std::stop_token& dismissed) {
    constexpr std::chrono::milliseconds period{200};
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex_);
    while (!dismissed.stop_requested()) {
        if (!searches_.empty() && searches_.front()->elapsed() > period / 2)
            line_.show(searches_.front()->describe());
        alarm.wait_for(lock, dismissed, period, [] { return false; });
    }
}

}  // namespace outflank
