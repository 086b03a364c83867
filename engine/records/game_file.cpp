#include "engine/records/game_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/egaroucid.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/grid.hpp"
#include "engine/records/live_pipe.hpp"
#include "engine/records/pgn.hpp"
#include "engine/records/quest.hpp"
#include "engine/records/sgf.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// The formats are tried in this order.
constexpr auto game_formats = std::to_array<GameFormat>({
    {"wthor", ".wtb", looks_like_wthor, nullptr, nullptr},
    {"egaroucid", ".json", looks_like_egaroucid, read_egaroucid, nullptr},
    {"quest", ".json", looks_like_quest, read_quest, nullptr},
    {"pgn", ".pgn", looks_like_pgn, read_pgn, write_pgn},
    {"sgf", ".sgf", looks_like_sgf, read_sgf, write_sgf},
    {"gogui", ".sgf", nullptr, nullptr, write_gogui},
    {"ggf", ".ggf", looks_like_ggf, read_ggf, [](const Game& game) { return write_ggf(game); }},
    {"grid", ".grid", looks_like_grid, read_grid, write_grid},
    {"board", ".obf", nullptr, nullptr,
     [](const Game& game) { return format_board(game.last_position()) + '\n'; }},
    {"moves", ".txt", [](std::string_view) { return true; }, nullptr, write_transcript},
});

const GameFormat& recognised(std::string_view sample) {
    return *std::ranges::find_if(game_formats, [&](const GameFormat& format) {
        return format.recognises != nullptr && format.recognises(sample);
    });
}

/// True unless the first text from a pipe is the start of a record, such as a game in GGF or JSON.
bool may_be_list(std::string_view sample) {
    sample = trim(sample);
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

std::string line_prefix(const TextLine& line) {
    return line.number == 0 ? "" : fmt::format("line {}: ", line.number);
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

GameReader::GameReader(const std::filesystem::path& path, const ReadOptions& options)
    : file_(File::open_input(path)),
      lines_(std::make_unique<LineReader>(*file_)),
      notes_(std::make_unique<Notes>(file_->path().string(), options)),
      is_query_(options.is_query) {
    std::error_code unreachable;
    const bool is_pipe = path == "-" || !is_regular_file(path, unreachable);
    is_live_ = is_query_ && is_pipe && may_be_list(first_arrival(*lines_));
    open(path, options);
}

GameReader::GameReader(std::string name, std::string_view text, const ReadOptions& options)
    : lines_(std::make_unique<LineReader>(text)),
      notes_(std::make_unique<Notes>(std::move(name), options)),
      is_query_(options.is_query) {
    open({}, options);
}

void GameReader::open(const std::filesystem::path& path, const ReadOptions& options) {
    const std::string_view sample = lines_->peek(is_live_ ? 1 : sample_size).substr(0, sample_size);
    const GameFormat& format = recognised(sample);
    at_place(notes_->file(), [&] {
        if (format.name == "wthor") {
            source_ = open_wthor(*lines_, path);
        } else if (sample.find('\0') != std::string_view::npos) {
            throw Error(
                "this is not text, nor a WTHOR file: it has NUL bytes{}",
                sample.starts_with("PK") || sample.starts_with("\x1f\x8b") ? "; unpack it first" : "");
        } else if (format.read != nullptr) {
            source_ = std::bind_front(format.read, std::ref(*lines_));
        } else {
            // Colour codes cannot be dropped: on a drawn board, they may be all that tells the sides apart.
            if (sample.find("\x1b[") != std::string_view::npos)
                advice_ = "; the text has terminal colour codes in it";
            pasted_.emplace(is_live_ ? follow_pipe(*lines_, *notes_, path, options)
                                     : open_pasted(*lines_, *notes_, path, options));
        }
    });
}

std::optional<Game> GameReader::take_pasted_game() {
    std::optional<PastedGame> pasted = pasted_->next();
    if (!pasted) return std::nullopt;
    line_ = std::move(pasted->line);
    if (!pasted->fault.empty()) throw Error("{}", pasted->fault);
    return std::move(pasted->game);
}

std::optional<Game> GameReader::take_game() {
    if (has_ended_) return std::nullopt;
    ++number_;
    std::optional<Game> game = pasted_ ? take_pasted_game() : source_();
    if (!game) {
        --number_;
        has_ended_ = true;
        return game;
    }
    // Remove control characters, so that printing a name cannot send commands to a terminal.
    GameInfo& info = game->info;
    for (std::string* text : {&info.event, &info.place, &info.date, &info.names.black, &info.names.white}) {
        if (!is_printable(*text)) *text = one_line(without_colour_codes(std::move(*text)));
    }
    if (!is_query_) note_unread(info);
    return game;
}

void GameReader::note_unread(const GameInfo& info) {
    const auto note = [&](const std::string& name, std::string_view text) {
        if (notes_->is_new(name))
            notes_->add(fmt::format("game {}: {}{} is not understood: {}", number_, line_prefix(line_), name,
                                    excerpt(text)));
    };
    for (const auto& [name, text] : info.unread) note(name, text);
    // Consecutive games usually have the same date, which need not be parsed again.
    if (info.date == last_date_) return;
    last_date_ = info.date;
    if (info.date.find_first_not_of("?.-/0 ") != std::string::npos && Date(info.date).year() == 0)
        note("the date", info.date);
}

std::string GameReader::explained(const Error& error) const {
    return fmt::format("{}: {}{}{}", place(), line_prefix(line_), error.what(), advice_);
}

std::optional<Game> GameReader::next() {
    if (has_ended_) return std::nullopt;
    try {
        if (std::optional<Game> game = take_game()) return game;
    } catch (const Error& error) {
        throw Error("{}", explained(error));
    }
    if (number_ == 0)
        throw Error("{}: the {} holds no game or board{}", notes_->file(), file_ ? "file" : "text", advice_);
    return std::nullopt;
}

std::vector<ListedPosition> GameReader::next_batch() {
    constexpr std::size_t batch_size = 4096;
    const bool is_list = pasted_ && pasted_->layout().is_list;
    std::vector<ListedPosition> batch;
    while (batch.size() < batch_size) {
        if (is_live_ && is_list && !batch.empty() && !has_position_arrived(*pasted_)) break;
        ListedPosition listed;
        try {
            const std::optional<Game> game = pasted_ ? take_game() : next();
            if (!game) break;
            listed.position = game->position();
        } catch (const Error& error) {
            listed.error = pasted_ && !is_list ? explained(error) : error.what();
        }
        listed.line = is_list ? std::move(line_)
                              : TextLine{listed.error.empty() ? format_board(listed.position) : "", number_};
        batch.push_back(std::move(listed));
    }
    return batch;
}

std::string GameReader::place() const {
    return fmt::format("{}: game {}", notes_->file(), number_);
}

Game load_game(const std::filesystem::path& path, std::size_t number, const ReadOptions& options) {
    // Here `-` is an ordinary file name, because stdin carries the engine's commands.
    GameReader reader(path == "-" ? "./-" : path, options);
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
