#include "engine/formats/game_file.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"
#include "engine/formats/ggf.hpp"
#include "engine/formats/grid.hpp"
#include "engine/formats/line_reader.hpp"
#include "engine/formats/transcript.hpp"

namespace outflank {
namespace {

/// In the order in which they are tried.
constexpr std::array<GameFormat, 3> game_formats{{
    {"ggf", ".ggf", looks_like_ggf, read_ggf, write_ggf},
    {"grid", ".grid", looks_like_grid, read_grids, write_grid},
    {"moves", ".txt", [](std::string_view) { return true; }, read_transcripts, write_transcript},
}};

}  // namespace

const GameFormat& detect_format(std::string_view text) {
    return *std::ranges::find_if(
        game_formats, [&](const GameFormat& format) { return format.recognises(without_bom(text)); });
}

const GameFormat& format_named(std::string_view name) {
    std::vector<std::string> names;
    for (const GameFormat& format : game_formats) {
        if (format.name == lower_case(name)) return format;
        names.emplace_back(format.name);
    }
    throw Error("{} is not a format; there are {}", excerpt(name), join(names, ", "));
}

const GameFormat& format_for(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    for (const GameFormat& format : game_formats) {
        if (format.extension == extension) return format;
    }
    // Under these names, a list of moves would only mislead the next program that opens it.
    if (extension == ".pgn" || extension == ".sgf" || extension == ".wtb")
        return format_named(extension.substr(1));
    return game_formats.back();
}

std::vector<Game> load_games(const std::filesystem::path& path) {
    const std::string text = read_file(path);
    return at_place(path.string(), [&] {
        std::vector<Game> games = detect_format(text).read(without_bom(text));
        if (games.empty()) throw Error("the file holds no game or board");
        return games;
    });
}

}  // namespace outflank
