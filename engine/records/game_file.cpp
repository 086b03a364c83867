#include "engine/records/game_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/egaroucid.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/grid.hpp"
#include "engine/records/pasted.hpp"
#include "engine/records/pgn.hpp"
#include "engine/records/quest.hpp"
#include "engine/records/sgf.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// The formats are tried in this order.
constexpr auto game_formats = std::to_array<GameFormat>({
    {"wthor", ".wtb", looks_like_wthor, open_wthor, nullptr},
    {"egaroucid", ".json", looks_like_egaroucid, open_egaroucid, nullptr},
    {"quest", ".json", looks_like_quest, open_quest, nullptr},
    {"pgn", ".pgn", looks_like_pgn, open_pgn, write_pgn},
    {"sgf", ".sgf", looks_like_sgf, open_sgf, write_sgf},
    {"gogui", ".sgf", nullptr, nullptr, write_gogui},
    {"ggf", ".ggf", looks_like_ggf, open_ggf, [](const Game& game) { return write_ggf(game); }},
    {"grid", ".grid", looks_like_grid, open_grid, write_grid},
    {"board", ".obf", nullptr, nullptr,
     [](const Game& game) { return format_board(game.last_position()) + '\n'; }},
    {"moves", ".txt", [](std::string_view) { return true; }, open_pasted, write_transcript},
});

const GameFormat& recognised(std::string_view sample) {
    return *std::ranges::find_if(game_formats, [&](const GameFormat& format) {
        return format.recognises != nullptr && format.recognises(sample);
    });
}

/// Waits for a whole line, and returns whether what has arrived so far may be a list of positions.
bool may_be_list(LineReader& lines) {
    std::string_view sample = lines.peek();
    for (std::size_t size = 0; sample.size() > size && sample.size() < sample_size &&
                               sample.find_first_of("\r\n") == std::string_view::npos;) {
        size = sample.size();
        sample = lines.peek(size + 1);
    }
    sample = trim(sample.substr(0, sample_size));
    const bool opens_record =
        sample.starts_with('{') || sample.starts_with("(;") || sample == "[" || sample == "(";
    return !opens_record && recognised(sample).name == "moves";
}

/// Text that was copied from a terminal may have codes such as `ESC[32m` around a name.
std::string without_colour_codes(std::string text) {
    for (std::size_t at = text.find("\x1b["); at != std::string::npos; at = text.find("\x1b[", at)) {
        const std::size_t end = text.find_first_not_of("0123456789;", at + 2);
        if (end == std::string::npos || text[end] != 'm') break;
        text.erase(at, end + 1 - at);
    }
    return text;
}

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

GameReader::GameReader(const std::filesystem::path& path, ReadOptions options)
    : file_(File::open_input(path)),
      input_(std::make_unique<GameInput>(
          GameInput{LineReader(*file_), file_->path().string(), path, std::move(options)})) {
    std::error_code unreachable;
    input_->is_live = input_->options.is_query && (path == "-" || !is_regular_file(path, unreachable)) &&
                      may_be_list(input_->lines);
    start();
}

GameReader::GameReader(std::string name, std::string_view text, ReadOptions options)
    : input_(
          std::make_unique<GameInput>(GameInput{LineReader(text), std::move(name), {}, std::move(options)})) {
    start();
}

void GameReader::start() {
    const std::string_view sample =
        input_->lines.peek(input_->is_live ? 1 : sample_size).substr(0, sample_size);
    const GameFormat& format = recognised(sample);
    if (format.name != "wthor" && sample.find('\0') != std::string_view::npos) {
        throw Error("{}: this is not text, nor a WTHOR file: it has NUL bytes{}", input_->name,
                    sample.starts_with("PK") || sample.starts_with("\x1f\x8b") ? "; unpack it first" : "");
    }
    is_pasted_ = format.name == "moves";
    // They cannot just be dropped: on a drawn board, the colour may be all that tells the sides apart.
    if (is_pasted_ && sample.find("\x1b[") != std::string_view::npos)
        advice_ = "; the text has terminal colour codes in it";
    source_ = at_place(input_->name, [&] { return format.open(*input_); });
}

std::optional<Game> GameReader::take_game() {
    if (has_ended_) return std::nullopt;
    ++number_;
    std::optional<Game> game = source_();
    if (!game) {
        --number_;
        has_ended_ = !input_->is_hurried || !is_pasted_;
        return game;
    }
    // Whatever is done with a name, it cannot then steer a terminal.
    GameInfo& info = game->info;
    for (std::string* text : {&info.event, &info.place, &info.date, &info.names.black, &info.names.white})
        *text = one_line(without_colour_codes(std::move(*text)));
    if (!input_->options.is_query) note_unread(info);
    return game;
}

void GameReader::note_unread(const GameInfo& info) {
    const auto note = [&](const std::string& name, std::string_view text) {
        if (!input_->notes_given.insert(name).second) return;
        const std::string line = input_->line == 0 ? "" : fmt::format("line {}: ", input_->line);
        input_->note(fmt::format("game {}: {}{} is not understood: {}", number_, line, name, excerpt(text)));
    };
    for (const auto& [name, text] : info.unread) note(name, text);
    if (info.date.find_first_not_of("?.-/0 ") != std::string::npos && Date(info.date).year() == 0)
        note("the date", info.date);
}

std::string GameReader::explained(const Error& error) const {
    const std::string line = input_->line == 0 ? "" : fmt::format("line {}: ", input_->line);
    return fmt::format("{}: {}{}{}", place(), line, error.what(), advice_);
}

std::optional<Game> GameReader::next() {
    if (has_ended_) return std::nullopt;
    try {
        if (std::optional<Game> game = take_game()) return game;
    } catch (const Error& error) {
        throw Error("{}", explained(error));
    }
    if (number_ == 0) throw Error("{}: the file holds no game or board{}", input_->name, advice_);
    return std::nullopt;
}

std::vector<PositionQuery> GameReader::next_batch() {
    constexpr std::size_t batch_size = 4096;
    std::vector<PositionQuery> batch;
    for (; batch.size() < batch_size; input_->is_hurried = true) {
        PositionQuery query;
        try {
            const std::optional<Game> game = is_pasted_ ? take_game() : next();
            if (!game) break;
            query.position = game->position();
        } catch (const Error& error) {
            query.error = error.what();
            if (is_pasted_ && !input_->is_by_line) query.error = explained(error);
        }
        query.line = input_->is_by_line
                         ? TextLine{std::move(input_->line_text), input_->line}
                         : TextLine{query.error.empty() ? format_board(query.position) : "", number_};
        batch.push_back(std::move(query));
    }
    input_->is_hurried = false;
    return batch;
}

std::string GameReader::place() const {
    return fmt::format("{}: game {}", input_->name, number_);
}

std::vector<Game> load_games(const std::filesystem::path& path) {
    GameReader reader(path);
    std::vector<Game> games;
    while (std::optional<Game> game = reader.next()) games.push_back(std::move(*game));
    return games;
}

Game load_game(const std::filesystem::path& path, std::size_t number, ReadOptions options) {
    // The engine's own input is not to be read as a file.
    GameReader reader(path == "-" ? "./-" : path, std::move(options));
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
