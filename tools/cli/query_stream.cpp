#include "tools/cli/query_stream.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/player/roles.hpp"
#include "engine/records/obf.hpp"
#include "engine/search/cost.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/report.hpp"
#include "protocol/settings/fingerprint.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/streams.hpp"

namespace outflank {
namespace {

/// Describes the first proven score that differs from the one written in the file. Empty if all agree.
std::string find_mismatch(const SearchResult& result, const WrittenAnswers& written) {
    for (const RatedMove& rated : result.moves) {
        if (rated.kind == ScoreKind::estimate) continue;
        const auto differs = [&](Discs expected) {
            if (rated.kind == ScoreKind::exact) return rated.score != expected.value;
            return (rated.score <=> 0) != (expected.value <=> 0);
        };
        std::optional<Discs> expected = written.score_of(rated.move);
        if (&rated == &result.moves.front() && written.best && differs(*written.best))
            expected = written.best;
        if (expected && differs(*expected)) {
            return fmt::format("{} scores {}, and the file says {}", to_string(rated.move),
                               format_score(rated.score), expected->value);
        }
    }
    return "";
}

/// The options that decide the answers. Threads and memory are left out, as shards may run on different
/// machines.
Fingerprint fingerprint_of_options(const QueryOptions& options) {
    Fingerprint fingerprint{{"command", options.is_solve ? "solve" : "hint"},
                            {"moves", fmt::to_string(options.move_count)},
                            {"json", options.as_json ? "on" : "off"}};
    for (const Colour colour : both_colours) {
        const Player& player = options.settings.players[colour];
        Fingerprint own = fingerprint_of(player, options.is_solve ? Use::solve : Use::hint);
        if (options.is_solve) own.add("proof", player.limits.exact_empties > 0 ? "exact" : "wld");
        fingerprint.include(own, fmt::format("{}.", to_string(colour)));
    }
    return fingerprint;
}

/// Estimates the time of a proof that no limit would cut short. With such a limit it is 0.
Seconds time_to_prove(int empties, const Limits& limits, int threads) {
    if (limits.is_open_ended()) return Seconds{0};
    constexpr double cost_of_wld = 0.25;
    const bool is_exact = empties <= limits.exact_empties.value_or(0);
    if (!is_exact && empties > limits.wld_empties.value_or(0)) return Seconds{0};
    return typical::proof_time(empties) * (is_exact ? 1 : cost_of_wld) / threads;
}

bool needs_search(const ListedPosition& listed) {
    return listed.error.empty() && !listed.position.board.is_over();
}

std::string_view as_rough_duration(Seconds time) {
    if (time < std::chrono::days(2)) return "hours";
    if (time < std::chrono::months(2)) return "days or weeks";
    return time < std::chrono::years(2) ? "months" : "years";
}

}  // namespace

QueryStream::QueryStream(QueryOptions options, std::stop_token stop)
    : options_(std::move(options)), stop_(std::move(stop)), seed_(seed_or_entropy(options_.settings.seed())) {
    if (!options_.is_solve)
        options_.settings = with_own_book(options_.settings, FilePolicy::of_user().own_book);
    players_ = std::make_shared<const ByColour<Player>>(options_.settings.players);
    if (options_.answer_file) {
        answer_file_.emplace(*options_.answer_file, options_.shard, options_.may_replace_answer_file,
                             fingerprint_of_options(options_));
    }
    // Scripts read stdout, and may take anything on stderr for a fault.
    if (!options_.as_json && is_terminal(Stream::errors))
        print_diagnostic("searched by " + describe_searcher(options_.settings.players));
}

void QueryStream::warn_of_deep_positions(const std::vector<Outcome>& outcomes, int threads_on_each) {
    constexpr std::chrono::hours too_long{3};
    const auto time_for = [&](const Outcome& outcome) {
        const Position& position = outcome.listed->position;
        if (!needs_search(*outcome.listed)) return Seconds{0};
        return time_to_prove(position.board.empty_count(), (*players_)[position.mover].limits,
                             threads_on_each);
    };
    const auto is_too_deep = [&](const Outcome& outcome) { return time_for(outcome) > too_long; };
    const auto first = std::ranges::find_if(outcomes, is_too_deep);
    if (first == outcomes.end()) return;
    const auto others = std::count_if(first + 1, outcomes.end(), is_too_deep);
    print_diagnostic(fmt::format(
        "warning: {}: line {}: with {} empty squares, this position is too deep to solve: a proof usually "
        "takes {}.{} Ctrl-C prints an estimate, and --move-time sets a limit.",
        options_.source, first->listed->line.number, first->listed->position.board.empty_count(),
        as_rough_duration(time_for(*first)),
        others > 0 ? fmt::format(" So are {} of the positions after it.", others) : ""));
}

void QueryStream::answer(const std::vector<ListedPosition>& batch) {
    std::vector<Outcome> own;
    for (const ListedPosition& listed : batch) {
        if (answer_file_) answer_file_->note_position(listed.line.text);
        const std::uint64_t number = positions_++;
        if (options_.shard.owns(number)) own.push_back({&listed, number});
    }
    const Resources& whole = options_.settings.process;
    const ThreadUse usual = std::ssize(own) < whole.threads ? ThreadUse::all_on_each : ThreadUse::divided;
    const Resources share = resources_per_job(whole, own.size(), options_.thread_use.value_or(usual));
    warn_of_deep_positions(own, std::min(share.threads, core_count()));
    runner_.run_in_order(
        own.size(), share, [&](std::size_t item, const BatchWorker& worker) { search(own[item], worker); },
        [&](std::size_t item) { publish(own[item]); }, stop_);
}

void QueryStream::search(Outcome& outcome, const BatchWorker& worker) {
    const ListedPosition& listed = *outcome.listed;
    if (!needs_search(listed)) return;
    QueryProgress::Search shown(progress_, listed.line.number);
    Answer answer = worker.run({.operation = options_.is_solve ? Operation::solve : Operation::hint,
                                .game = Game(listed.position),
                                .players = players_,
                                .move_count = options_.move_count,
                                .seed = seed_,
                                .line = listed.line.number},
                               shown.callbacks());
    outcome.result = std::move(answer.result);
    outcome.time = answer.time;
    outcome.searcher = std::move(answer.searcher);
    if (options_.is_solve) outcome.mismatch = find_mismatch(outcome.result, parse_answers(listed.line.text));
}

std::string QueryStream::as_text(const Outcome& outcome) const {
    const ListedPosition& listed = *outcome.listed;
    if (!listed.error.empty()) return fmt::format("error line {}", listed.line.number);
    const Board board = listed.position.board;
    const std::string lines = board.is_over() ? fmt::format("none {} exact 0", board.final_score().value)
                                              : format_moves(outcome.result);
    return options_.move_count > 1 && outcome.number > 0 ? '\n' + lines : lines;
}

std::string QueryStream::as_json(const Outcome& outcome) {
    const ListedPosition& listed = *outcome.listed;
    if (!listed.error.empty()) return json::dump({{"line", listed.line.number}, {"error", listed.error}});
    json::Value object{{"line", listed.line.number}};
    object.update(json::of(listed.position, outcome.result, outcome.time, outcome.searcher));
    if (!outcome.mismatch.empty()) object["mismatch"] = outcome.mismatch;
    return json::dump(object);
}

void QueryStream::publish(const Outcome& outcome) {
    const ListedPosition& listed = *outcome.listed;
    const std::unique_lock hidden = progress_.hide();
    Reply reply{.output = options_.as_json ? as_json(outcome) : as_text(outcome),
                .problem = listed.error + outcome.mismatch};
    if (!reply.problem.empty()) {
        ++failures_;
        // An error from a file of games already names its place.
        if (!reply.problem.starts_with(options_.source + ": "))
            reply.problem =
                fmt::format("{}: line {}: {}", options_.source, listed.line.number, reply.problem);
    }
    if (listed.error.empty()) ++answered_;
    nodes_ += outcome.result.nodes;
    search_time_ += outcome.time;
    if (!answer_file_) return print_reply(reply);
    if (!reply.problem.empty()) print_diagnostic("outflank: " + reply.problem);
    answer_file_->add(outcome.number, reply);
}

void QueryStream::finish() {
    if (answer_file_ && !stop_.stop_requested()) answer_file_->commit();
    if (!options_.is_solve || options_.as_json) return;
    print_diagnostic(fmt::format("positions {}, failures {}, nodes {}, seconds {:.3f}", answered_, failures_,
                                 nodes_, search_time_.count()));
}

}  // namespace outflank
