#include "tools/cli/input_output.hpp"

#include "engine/platform/files.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "protocol/transport/console.hpp"

namespace outflank::cli {

Option split_option() {
    return {"split", "HOW", "Where pasted text divides into games: lines, paragraphs or ends."};
}

ReadOptions read_options(const CommandLine& line) {
    return {.division = line.parsed("split", parse_division),
            .on_note = [](const std::string& note) { print_diagnostic("outflank: " + note); }};
}

bool for_each_game(const std::string& path, const ReadOptions& options,
                   const std::function<void(std::size_t, const Game&)>& use) {
    GameReader reader(path, options);
    bool all_went_well = true;
    const auto report = [&](std::string_view problem) {
        print_diagnostic(fmt::format("outflank: {}", problem));
        all_went_well = false;
    };
    for (;;) {
        std::optional<Game> game;
        try {
            game = reader.next();
            if (!game) return all_went_well;
        } catch (const Error& error) {
            report(error.what());
        }
        try {
            if (game) use(reader.number(), *game);
        } catch (const GameRefused& error) {
            report(fmt::format("{}: {}", reader.place(), error.what()));
        }
    }
}

std::string read_input(const std::string& path) {
    return File::open_input(path)->read_all();
}

void save_output(const std::string& path, std::string_view contents) {
    if (path == "-") return write_output(contents);
    save_file(path, contents);
}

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

std::optional<Game> position_argument(const CommandLine& line) {
    const bool is_operand = !line.operands().empty();
    if (is_operand && line.has("position"))
        throw UsageError("give the position once, with or without --position");
    const std::optional<std::string> text = is_operand ? line.operands().front() : line.text("position");
    if (!text) return std::nullopt;
    return at_place(is_operand ? excerpt(*text) : "--position",
                    [&] { return parse_position(position_part(*text)); });
}

}  // namespace outflank::cli
