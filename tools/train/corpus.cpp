#include "tools/train/corpus.hpp"

#include "engine/base/error.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// A game's index in its file decides whether it is held out, so every fit holds out the same games.
constexpr std::size_t hold_out_every = 100;

constexpr std::size_t lot_size = std::size_t{1} << 22;

/// The first plies of all games are the same few positions. Most of their copies are dropped.
constexpr int common_opening_empties = 57;
constexpr double common_opening_share = 0.05;

}  // namespace

Corpus::Corpus(const std::vector<std::filesystem::path>& files, double lambda) : lambda_(lambda) {
    for (const auto& path : files) {
        const std::string& file = files_.emplace_back(read_file(path));
        const auto games = at_place(path.string(), [&] { return open_games(file); });
        for (std::size_t i = 0; i < games.size(); ++i) {
            if (i % hold_out_every == 0) {
                label_game(games[i], lambda, held_out_);
            } else {
                games_.push_back(games[i]);
                size_ += position_count(games[i]);
            }
        }
    }
    if (size_ == 0 || held_out_.empty()) throw Error("there are too few games to learn from");
}

void Corpus::run_epoch(Random& random, const Consumer& consume) const {
    std::vector<std::string_view> games = games_;
    random.shuffle(games);
    const auto share = [&](std::size_t done) {
        return static_cast<double>(done) / static_cast<double>(games.size());
    };
    std::vector<Sample> lot;
    for (std::size_t next = 0; next < games.size();) {
        const std::size_t first = next;
        lot.clear();
        while (next < games.size() && lot.size() < lot_size) label_game(games[next++], lambda_, lot);
        std::erase_if(lot, [&](const Sample& sample) {
            return sample.board.empty_count() >= common_opening_empties &&
                   !random.chance(common_opening_share);
        });
        random.shuffle(lot);
        consume(lot, share(first), share(next));
    }
}

}  // namespace outflank
