#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "engine/eval/error_model.hpp"
#include "engine/eval/network/network.hpp"
#include "engine/eval/pointy.hpp"
#include "engine/eval/policy/policy.hpp"

namespace outflank {

/// The numbers are those of the file format.
enum class Model : std::uint8_t { pointy = 1, network = 2 };

/// A model goes by the name of the strategy that uses it: `master` or `pointy`.
[[nodiscard]] std::string_view to_string(Model model);
[[nodiscard]] Model parse_model(std::string_view name);

/// A learned evaluation and what goes with it: the contents of a weights file.
struct Weights {
    std::variant<Network, Pointy> evaluation;
    ErrorModel errors;
    std::string record;                      ///< How it was made, a line a step.
    std::shared_ptr<const Policy> policy{};  ///< It may be null. A search then tries every move.
    std::string source{};                    ///< The `weights_name` of the file that they were read from.

    [[nodiscard]] Model model() const {
        return std::holds_alternative<Network>(evaluation) ? Model::network : Model::pointy;
    }
};

/// Weights that score every position 0: where training starts.
[[nodiscard]] Weights blank_weights(Model model);

[[nodiscard]] std::string encode_weights(const Weights& weights);
[[nodiscard]] Weights decode_weights(std::string_view file);
[[nodiscard]] Weights load_weights(const std::filesystem::path& path);

/// Unpacked on first use, so that an engine that never searches stays small.
[[nodiscard]] std::shared_ptr<const Weights> embedded_weights(Model model);

[[nodiscard]] std::string_view embedded_weights_file(Model model);

/// The checksum of a valid weights file, which serves as its name.
[[nodiscard]] std::string weights_name(std::string_view file);

}  // namespace outflank
