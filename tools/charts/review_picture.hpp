#pragma once

#include <string>

#include "engine/analysis/analysis.hpp"
#include "tools/charts/svg.hpp"

namespace outflank {

/// A panel for each game, one below the other: its numbered board beside the graph of its value.
class ReviewPicture {
public:
    void add(const Game& game, const GameReview& review);
    [[nodiscard]] std::string document() const;

private:
    Svg svg_;
    double height_ = 0;
};

}  // namespace outflank
