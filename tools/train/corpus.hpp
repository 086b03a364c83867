#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/random.hpp"
#include "tools/train/games.hpp"

namespace outflank {

/// The share of a label that comes from later in its game; see `label_game`.
constexpr double default_lambda = 0.75;

/// The games of some self-play files, kept packed, with a share held out for validation.
class Corpus {
public:
    Corpus(const std::vector<std::filesystem::path>& files, double lambda);

    /// How many positions there are to train on.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// The packed games that are not held out.
    [[nodiscard]] std::span<const std::string_view> games() const { return games_; }

    [[nodiscard]] double lambda() const { return lambda_; }

    /// Positions from whole games that no epoch contains.
    [[nodiscard]] const std::vector<Sample>& held_out() const { return held_out_; }

    /// Hands over the training positions in random order, a few million at a time, with the fraction of the
    /// epoch that is done before and after each chunk.
    using Consumer = std::function<void(std::span<const Sample> lot, double from, double to)>;
    void run_epoch(Random& random, const Consumer& consume) const;

private:
    std::deque<std::string> files_;
    std::vector<std::string_view> games_;
    std::vector<Sample> held_out_;
    std::size_t size_ = 0;
    double lambda_;
};

}  // namespace outflank
