#include "tools/cli/query_stream.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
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

/// The result is empty if what is proven agrees with what is written.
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
    if (options_.answer_file) {
        answer_file_.emplace(*options_.answer_file, options_.shard, options_.may_replace_answer_file,
                             fingerprint_of_options(options_));
    }
    // Scripts read stdout, and may take anything on stderr for a fault.
    if (!options_.as_json && is_terminal(Stream::errors))
        print_diagnostic("searched by " + describe_searcher(options_.settings.players));
}

int QueryStream::threads() const {
    return options_.settings.process.threads;
}

/// Returns how many positions to search side by side.
int QueryStream::sharers_for(std::size_t positions) const {
    const auto most = static_cast<int>(std::min(positions, static_cast<std::size_t>(threads())));
    if (options_.thread_use == ThreadUse::one_on_each) return most;
    return options_.thread_use == ThreadUse::by_supply && most == threads() ? most : 1;
}

/// The searchers share the threads and the memory that the settings allow.
void QueryStream::divide_among(int sharers) {
    Resources share = options_.settings.process.divided_among(sharers);
    if (options_.thread_use == ThreadUse::one_on_each) share.threads = 1;
    searchers_.clear();
    for (int i = 0; i < sharers; ++i) searchers_.emplace_back(share);
}

void QueryStream::warn_of_deep_positions(const std::vector<PositionQuery>& batch,
                                         const std::vector<std::size_t>& own, int sharers) {
    constexpr std::chrono::hours too_long{3};
    const auto time_for = [&](std::size_t item) {
        const Position& position = batch[item].position;
        if (!batch[item].error.empty() || position.board.is_over()) return Seconds{0};
        return time_to_prove(position.board.empty_count(), options_.settings.players[position.mover].limits,
                             std::clamp(threads() / sharers, 1, core_count()));
    };
    const auto is_too_deep = [&](std::size_t item) { return time_for(item) > too_long; };
    const auto first = std::ranges::find_if(own, is_too_deep);
    if (first == own.end()) return;
    const auto others = std::count_if(first + 1, own.end(), is_too_deep);
    print_diagnostic(fmt::format(
        "warning: {}: line {}: with {} empty squares, this position is too deep to solve: a proof usually "
        "takes {}.{} Ctrl-C prints an estimate, and --move-time sets a limit.",
        options_.source, batch[*first].line.number, batch[*first].position.board.empty_count(),
        as_rough_duration(time_for(*first)),
        others > 0 ? fmt::format(" So are {} of the positions after it.", others) : ""));
}

void QueryStream::answer(const std::vector<PositionQuery>& batch) {
    const std::uint64_t first_number = positions_;
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < batch.size(); ++i) {
        if (answer_file_) answer_file_->note_position(batch[i].line.text);
        if (options_.shard.owns(positions_++)) own.push_back(i);
    }
    if (own.empty()) return;
    const int sharers = sharers_for(own.size());
    warn_of_deep_positions(batch, own, sharers);
    if (std::ssize(searchers_) != sharers) divide_among(sharers);

    std::vector<std::optional<Answer>> waiting(own.size());
    std::size_t next = 0;
    parallel_for(own.size(), sharers, [&](std::size_t item, int thread) {
        if (stop_.stop_requested()) return;
        Answer found = work_out(batch[own[item]], searchers_[static_cast<std::size_t>(thread)]);
        found.number = first_number + own[item];
        const std::scoped_lock lock(mutex_);
        waiting[item] = std::move(found);
        for (; next < waiting.size() && waiting[next]; ++next)
            publish(*std::exchange(waiting[next], std::nullopt));
    });
}

QueryStream::Answer QueryStream::work_out(const PositionQuery& query, Searcher& searcher) {
    const TextLine& line = query.line;
    Answer found{.line = line.number, .position = query.position, .error = query.error};
    if (!query.error.empty() || found.position.board.is_over()) return found;

    const Player& player = options_.settings.players[found.position.mover];
    searcher.new_game(derive_seed(seed_, line.number));
    const Stopwatch stopwatch;
    QueryProgress::Search shown(progress_, line.number);
    found.result =
        searcher.answer({.position = found.position, .player = player, .move_count = options_.move_count},
                        shown.watch(stop_));
    found.searcher = describe_searcher(player);
    found.time = stopwatch.elapsed();
    if (options_.is_solve) found.mismatch = find_mismatch(found.result, parse_answers(line.text));
    return found;
}

std::string QueryStream::as_text(const Answer& answer) const {
    if (!answer.error.empty()) return fmt::format("error line {}", answer.line);
    const Board board = answer.position.board;
    const std::string lines = board.is_over() ? fmt::format("none {} exact 0", board.final_score().value)
                                              : format_moves(answer.result);
    return options_.move_count > 1 && answer.number > 0 ? '\n' + lines : lines;
}

std::string QueryStream::as_json(const Answer& answer) {
    if (!answer.error.empty()) return json::dump({{"line", answer.line}, {"error", answer.error}});
    json::Value object{{"line", answer.line}};
    object.update(json::of(answer.position, answer.result, answer.time, answer.searcher));
    if (!answer.mismatch.empty()) object["mismatch"] = answer.mismatch;
    return json::dump(object);
}

void QueryStream::publish(const Answer& answer) {
    const std::unique_lock hidden = progress_.hide();
    Reply reply{.output = options_.as_json ? as_json(answer) : as_text(answer),
                .problem = answer.error + answer.mismatch};
    if (!reply.problem.empty()) {
        ++failures_;
        // A collection's errors say where they are.
        if (!reply.problem.starts_with(options_.source + ": "))
            reply.problem = fmt::format("{}: line {}: {}", options_.source, answer.line, reply.problem);
    }
    if (answer.error.empty()) ++answered_;
    nodes_ += answer.result.nodes;
    search_time_ += answer.time;
    if (!answer_file_) return print_reply(reply);
    if (!reply.problem.empty()) print_diagnostic("outflank: " + reply.problem);
    answer_file_->add(answer.number, reply);
}

void QueryStream::finish() {
    if (answer_file_ && !stop_.stop_requested()) answer_file_->commit();
    if (!options_.is_solve || options_.as_json) return;
    print_diagnostic(fmt::format("positions {}, failures {}, nodes {}, seconds {:.3f}", answered_, failures_,
                                 nodes_, search_time_.count()));
}

}  // namespace outflank
