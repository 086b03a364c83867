#include "tools/cli/position_operand.hpp"

#include <filesystem>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/records/transcript.hpp"

namespace outflank::cli {

std::optional<Game> position_operand(const std::string& operand) {
    std::error_code cause;
    if (operand == "-" || exists(std::filesystem::symlink_status(operand, cause))) return std::nullopt;
    // An unset shell variable gives an empty operand, which must not pass for the starting position.
    if (trim(operand).empty()) throw Error("an empty argument is neither a file nor a position");
    try {
        return parse_position(operand);
    } catch (const Error& error) {
        throw Error("{}: {}, and it is not a position: {}", operand, cause.message(), error.what());
    }
}

}  // namespace outflank::cli
