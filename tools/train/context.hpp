#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace outflank {

/// What every step of training shares.
struct TrainingContext {
    int threads = 1;
    std::function<void(std::string_view activity, double done)> on_progress = [](std::string_view, double) {};
    std::function<void(const std::string& summary)> on_step = [](const std::string&) {};
};

}  // namespace outflank
