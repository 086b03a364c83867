#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/query/batch_runner.hpp"
#include "engine/records/game_file.hpp"
#include "protocol/settings/settings.hpp"
#include "tools/cli/answer_file.hpp"
#include "tools/cli/query_progress.hpp"

namespace outflank {

struct QueryOptions {
    Settings settings;
    bool is_solve = false;  ///< If true, written answers are checked, and a summary is printed.
    std::string source{};   ///< What messages call the input.
    int move_count = 1;
    bool as_json = false;
    std::optional<ThreadUse>
        thread_use{};  ///< Without a value, it depends on how many positions are in hand.
    Shard shard{};
    std::optional<std::string> answer_file{};  ///< Takes the answers in place of stdout.
    bool may_replace_answer_file = false;
};

/// Answers positions for `hint` and `solve`, in the order of their lines. Every search starts from an empty
/// table, so that an answer does not depend on the lines before it.
class QueryStream {
public:
    QueryStream(QueryOptions options, std::stop_token stop);

    void answer(const std::vector<ListedPosition>& batch);

    void finish();
    [[nodiscard]] bool all_went_well() const { return failures_ == 0; }

private:
    /// The answer to one position of the input.
    struct Outcome {
        const ListedPosition* listed;
        std::uint64_t number;   ///< Counts the positions of all shards, from 0.
        SearchResult result{};  ///< Empty for a bad line or a finished game.
        Seconds time{0};
        std::string searcher{};
        std::string mismatch{};  ///< How the answer differs from the one that is written on the line.
    };

    void warn_of_deep_positions(const std::vector<Outcome>& outcomes, int threads_on_each);
    void search(Outcome& outcome, const BatchWorker& worker);
    [[nodiscard]] std::string as_text(const Outcome& outcome) const;
    [[nodiscard]] static std::string as_json(const Outcome& outcome);
    void publish(const Outcome& outcome);

    QueryOptions options_;
    std::stop_token stop_;
    std::uint64_t seed_;
    std::uint64_t positions_ = 0;  ///< How many have been read, for all shards.
    std::shared_ptr<const ByColour<Player>> players_;
    QueryProgress progress_;
    std::optional<AnswerFile> answer_file_;
    std::size_t answered_ = 0;
    std::size_t failures_ = 0;
    std::uint64_t nodes_ = 0;
    Seconds search_time_{0};
    BatchRunner runner_{options_.settings.process.threads};
};

}  // namespace outflank
