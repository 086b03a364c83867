#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/analysis/summary.hpp"
#include "engine/book/repertoire.hpp"
#include "tools/charts/review_picture.hpp"
#include "tools/cli/game_output.hpp"

namespace outflank::cli {

/// A game on its way through `analyze`.
struct GameUnderReview {
    std::size_t number;  ///< In its file, or in the database.
    Game game;
    ByColour<bool> is_summarised{true, true};  ///< With `--player`, only that player's side is.
    const Repertoire* repertoire = nullptr;    ///< The lines to check the game against, if any.
    GameReview review{};
};

/// Everything that `analyze` writes.
class AnalysisOutput {
public:
    AnalysisOutput(const CommandLine& line, const std::vector<std::filesystem::path>& inputs);

    void add(const GameUnderReview& reviewed);
    void finish();

    [[nodiscard]] std::size_t count() const { return count_; }

private:
    void print_review(const GameUnderReview& reviewed) const;
    void print_repertoire_check(const GameUnderReview& reviewed) const;

    bool as_json_;
    bool wants_only_summary_;
    std::optional<std::string> svg_;
    bool is_quiet_;
    ReviewPicture picture_;
    std::optional<GameOutput> games_;
    ReviewSummary summary_;
    std::set<std::string> summarised_names_;
    std::size_t count_ = 0;
};

}  // namespace outflank::cli
