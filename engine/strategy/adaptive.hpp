#pragma once

#include <memory>

#include "engine/search/search.hpp"
#include "engine/strategy/strategy.hpp"

namespace outflank {

/// An opponent that keeps the game close. It measures how many discs its opponent has lost a move so far, and
/// loses about as many on purpose: more when it is ahead, and fewer when it is behind.
///
/// All that it knows of its opponent comes from the request's game, so it needs no session.
[[nodiscard]] std::unique_ptr<Strategy> make_adaptive(std::shared_ptr<const Weights> weights,
                                                      SearchResources resources);

}  // namespace outflank
