#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "engine/base/random.hpp"
#include "engine/formula/formula.hpp"
#include "engine/search/request.hpp"

namespace outflank {

struct SquareWeights;
struct Weights;

/// What chooses a move.
class Strategy {
public:
    Strategy() = default;
    Strategy(const Strategy&) = delete;
    Strategy& operator=(const Strategy&) = delete;
    virtual ~Strategy() = default;

    /// Rates at least one move, which is a pass if that is forced. The game must not be over.
    [[nodiscard]] virtual SearchResult choose(const SearchRequest& request) = 0;

    /// Forgets earlier searches. From here on, all random numbers derive from `seed`.
    virtual void new_game(std::uint64_t seed) { random_ = Random(seed); }

    /// The processor time used on threads other than the caller's.
    [[nodiscard]] virtual Seconds helper_cpu_time() const { return Seconds{0}; }

protected:
    [[nodiscard]] Random& random() { return random_; }

private:
    Random random_{0};
};

enum class MoveOrder : std::uint8_t { scan, weights };

/// The options that are fixed when a strategy is made. Limits come with each request.
struct StrategyOptions {
    std::string name = "master";
    MoveOrder move_order = MoveOrder::scan;
    std::shared_ptr<const Weights> weights{};  ///< Null stands for the embedded ones.

    // The argument in a name such as `formula:x+y` or `squares:FILE`, after it has been read.
    std::shared_ptr<const Formula> formula{};
    std::shared_ptr<const SquareWeights> squares{};

    bool operator==(const StrategyOptions&) const = default;
};

}  // namespace outflank
