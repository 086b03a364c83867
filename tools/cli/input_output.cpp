#include "tools/cli/input_output.hpp"

#include "engine/platform/files.hpp"
#include "engine/records/game_file.hpp"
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

}  // namespace outflank::cli
