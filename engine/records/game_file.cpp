#include "engine/records/game_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/grid.hpp"
#include "engine/records/pasted.hpp"
#include "engine/records/pgn.hpp"
#include "engine/records/quest.hpp"
#include "engine/records/sgf.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

constexpr std::size_t sample_size = 16384;

/// In the order in which they are tried.
constexpr auto game_formats = std::to_array<GameFormat>({
    {"wthor", ".wtb", looks_like_wthor, open_wthor, nullptr},
    {"quest", ".json", looks_like_quest, open_quest, nullptr},
    {"pgn", ".pgn", looks_like_pgn, open_pgn, write_pgn},
    {"sgf", ".sgf", looks_like_sgf, open_sgf, write_sgf},
    {"ggf", ".ggf", looks_like_ggf, open_ggf, write_ggf},
    {"grid", ".grid", looks_like_grid, open_grid, write_grid},
    {"board", ".obf", nullptr, nullptr,
     [](const Game& game) { return format_board(game.last_position()) + '\n'; }},
    {"moves", ".txt", [](std::string_view) { return true; }, open_pasted, write_transcript},
});

bool can_write(const GameFormat& format) {
    return format.write != nullptr || format.name == "wthor";
}

}  // namespace

const GameFormat& format_named(std::string_view name) {
    std::vector<std::string> names;
    for (const GameFormat& format : game_formats) {
        if (!can_write(format)) continue;
        if (format.name == lower_case(name) || format.extension.substr(1) == lower_case(name)) return format;
        names.emplace_back(format.name);
    }
    throw Error("{} is not a format that can be written; there are {}", excerpt(name), join(names, ", "));
}

const GameFormat& format_for(const std::filesystem::path& path) {
    const auto* const found =
        std::ranges::find(game_formats, lower_case(path.extension().string()), &GameFormat::extension);
    return found != game_formats.end() && can_write(*found) ? *found : game_formats.back();
}

GameReader::GameReader(const std::filesystem::path& path)
    : file_(File::open_input(path)), lines_(std::make_unique<LineReader>(*file_)) {
    name_ = file_->path().string();
    start(path);
}

GameReader::GameReader(std::string name, std::string_view text)
    : name_(std::move(name)), lines_(std::make_unique<LineReader>(text)) {
    start({});
}

void GameReader::start(const std::filesystem::path& path) {
    const std::string_view sample = lines_->peek(sample_size).substr(0, sample_size);
    format_ = std::ranges::find_if(game_formats, [&](const GameFormat& format) {
        return format.recognises != nullptr && format.recognises(sample);
    });
    if (format_->name != "wthor" && sample.find('\0') != std::string_view::npos) {
        throw Error("{}: this is not text, nor a WTHOR file{}", name_,
                    sample.starts_with("PK") || sample.starts_with("\x1f\x8b") ? "; unpack it first" : "");
    }
    // They cannot just be dropped: on a drawn board, the colour may be all that tells the sides apart.
    if (format_->name == "moves" && sample.find("\x1b[") != std::string_view::npos)
        advice_ = "; the text has terminal colour codes in it";
    source_ = at_place(name_, [&] { return format_->open(*lines_, path); });
}

std::optional<Game> GameReader::next() {
    if (has_ended_) return std::nullopt;
    ++number_;
    try {
        if (std::optional<Game> game = source_()) return game;
    } catch (const Error& error) {
        throw Error("{}: {}{}", place(), error.what(), advice_);
    }
    has_ended_ = true;
    if (--number_ == 0) throw Error("{}: the file holds no game or board{}", name_, advice_);
    return std::nullopt;
}

std::string GameReader::place() const {
    return fmt::format("{}: game {}", name_, number_);
}

LineReader* GameReader::position_lines() {
    return format_->name == "moves" && has_position_a_line(lines_->peek()) ? lines_.get() : nullptr;
}

std::vector<Game> load_games(const std::filesystem::path& path) {
    GameReader reader(path);
    std::vector<Game> games;
    while (std::optional<Game> game = reader.next()) games.push_back(std::move(*game));
    return games;
}

Game load_game(const std::filesystem::path& path, std::size_t number) {
    // The engine's own input is not to be read as a file.
    GameReader reader(path == "-" ? "./-" : path);
    for (;;) {
        try {
            std::optional<Game> game = reader.next();
            if (!game) break;
            if (reader.number() == number) return std::move(*game);
        } catch (const Error&) {
            if (reader.number() == number || reader.number() == 0) throw;
        }
    }
    throw Error("{}: game {}: the file has only {}", path.string(), number, reader.number());
}

GameEncoder::GameEncoder(const GameFormat& format, const std::optional<std::filesystem::path>& path)
    : format_(format) {
    if (format.write == nullptr) wthor_.emplace(path);
}

std::string GameEncoder::encode(const Game& game) {
    return wthor_ ? wthor_->record(game) : format_.write(game);
}

void GameEncoder::save_companions() const {
    if (wthor_) wthor_->save_names();
}

void save_game(const std::filesystem::path& path, const GameFormat& format, const Game& game) {
    GameEncoder encoder(format, path);
    const std::string bytes = encoder.encode(game);
    FileDraft draft(path);
    draft.append(encoder.header() + bytes);
    encoder.save_companions();
    draft.commit();
}

}  // namespace outflank
