#pragma once

#include <deque>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/records/game_file.hpp"
#include "protocol/settings/settings.hpp"
#include "tools/cli/answer_file.hpp"
#include "tools/cli/query_progress.hpp"

namespace outflank {

/// How the threads are spread over the positions.
enum class ThreadUse : std::uint8_t {
    one_on_each,
    all_on_each,
    by_supply  ///< One on each position if there are enough in hand, and otherwise all on each.
};

struct QueryOptions {
    Settings settings;
    bool is_solve = false;  ///< Then written answers are checked, and there is a summary.
    std::string source{};   ///< What messages call the input.
    int move_count = 1;
    bool as_json = false;
    ThreadUse thread_use = ThreadUse::by_supply;
    Shard shard{};
    std::optional<std::string> answer_file{};  ///< Takes the answers in place of stdout.
    bool may_replace_answer_file = false;
};

/// Answers positions for `hint` and `solve`, in the order of their lines. Every search starts from an empty
/// table, so that an answer does not depend on the lines before it.
class QueryStream {
public:
    QueryStream(QueryOptions options, std::stop_token stop);

    void answer(const std::vector<PositionQuery>& batch);

    void finish();
    [[nodiscard]] bool all_went_well() const { return failures_ == 0; }

private:
    struct Answer {
        std::size_t line;
        std::uint64_t number = 0;  ///< Counts the positions of all shards, from 0.
        Position position{};
        SearchResult result{};
        Seconds time{0};
        std::string searcher{};
        std::string error{};     ///< Why there is no result.
        std::string mismatch{};  ///< How it differs from the line's own answer.
    };

    [[nodiscard]] int threads() const;
    [[nodiscard]] int sharers_for(std::size_t positions) const;
    void divide_among(int sharers);
    void warn_of_deep_positions(const std::vector<PositionQuery>& batch, const std::vector<std::size_t>& own,
                                int sharers);
    [[nodiscard]] Answer work_out(const PositionQuery& query, Searcher& searcher);
    [[nodiscard]] std::string as_text(const Answer& answer) const;
    [[nodiscard]] static std::string as_json(const Answer& answer);
    void publish(const Answer& answer);

    QueryOptions options_;
    std::stop_token stop_;
    std::uint64_t seed_;
    std::uint64_t positions_ = 0;     ///< How many have been read, for all shards.
    std::deque<Searcher> searchers_;  ///< Each thread has one.
    QueryProgress progress_;

    std::mutex mutex_;  ///< Guards the output, and everything below.
    std::optional<AnswerFile> answer_file_;
    std::size_t answered_ = 0;
    std::size_t failures_ = 0;
    std::uint64_t nodes_ = 0;
    Seconds search_time_{0};
};

}  // namespace outflank
