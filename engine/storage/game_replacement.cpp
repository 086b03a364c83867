#include "engine/storage/game_replacement.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "engine/book/book_formats.hpp"
#include "engine/records/loss.hpp"

namespace outflank {
namespace {

/// Empty if the file has no game. A file that cannot be read may hold anything, so it is refused.
std::optional<Game> next_old_game(std::optional<GameReader>& reader, const std::filesystem::path& file) {
    try {
        if (!reader) reader.emplace(file);
        return reader->next();
    } catch (const Error& error) {
        if (reader && reader->number() == 0) return std::nullopt;
        refuse_replacement(file, fmt::format("what cannot be read in it would be lost ({})", error.what()));
    }
}

[[noreturn]] void refuse_loss_of(const std::filesystem::path& file, std::size_t number,
                                 std::string_view part) {
    refuse_replacement(file, part == "moves" ? fmt::format("game {} in it would be lost", number)
                                             : fmt::format("game {} in it would lose its {}", number, part));
}

/// Adds the words of `text` that are not squares, passes, colours or the cells of a board.
void add_prose_words(std::set<std::string>& words, std::string_view text) {
    constexpr auto notation =
        std::to_array<std::string_view>({"pa", "ps", "pass", "black", "white", "abcdefgh"});
    const std::string lower = lower_case(text) + ' ';
    std::string word;
    for (std::size_t at = 0; at < lower.size(); ++at) {
        const char c = lower[at];
        const bool is_letter = (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
        const bool starts_square = c >= 'a' && c <= 'h' && is_digit(lower[at + 1]);
        if (is_letter && !starts_square) {
            word += c;
            continue;
        }
        if (word.size() > 1 && word.find_first_not_of("xo") != std::string::npos &&
            std::ranges::find(notation, word) == notation.end())
            words.insert(word);
        word.clear();
    }
}

}  // namespace

GameReplacement::GameReplacement(std::filesystem::path file, const GameFormat& format)
    : file_(std::move(file)), format_(format) {
    const std::string start = start_of(file_);
    if (start.empty() || looks_like_wthor(start)) return;
    if (const auto held = book_format_named("text").recognises(start) ? "a book" : binary_store_in(file_))
        refuse_replacement(file_, fmt::format("it holds {}", *held));
}

void GameReplacement::add(const Game& game, std::string record) {
    games_.push_back({std::move(record)});
    if (format_.name != "wthor") return;
    games_.back().names = game.info.names;
    games_.back().event = game.info.event.empty() ? game.info.place : game.info.event;
}

Game GameReplacement::read_back(std::size_t index, std::string_view header) const {
    const NewGame& kept = games_[index];
    const std::string text = std::string(header) + kept.record;
    Game game;
    try {
        game = GameReader(file_.string(), text).next().value_or(Game());
    } catch (const Error&) {
        // The transcript of a game without moves is an empty line, which keeps nothing.
        return game;
    }
    if (format_.name != "wthor") return game;
    game.info.names = kept.names;
    game.info.event = kept.event;
    return game;
}

void GameReplacement::compare(std::string_view header, bool only_moves) const {
    if (!has_contents(file_)) return;
    std::multimap<std::string, std::size_t> by_moves;
    const auto loss_of = [&](const Game& old, std::size_t place) -> std::optional<std::string_view> {
        std::optional<std::string_view> loss = "moves";
        const auto is_kept_by = [&](std::size_t index) {
            const std::optional<std::string_view> found = what_is_lost(old, read_back(index, header));
            if (found != "moves") loss = only_moves ? std::nullopt : found;
            return !loss;
        };
        // A game is usually in its old place, and then nothing needs to be searched.
        if (place < games_.size() && is_kept_by(place)) return loss;
        for (std::size_t index = by_moves.size(); index < games_.size(); ++index)
            by_moves.emplace(moves_key(read_back(index, header)), index);
        const std::string key = moves_key(old);
        for (auto found = by_moves.lower_bound(key); found != by_moves.end() && found->first.starts_with(key);
             ++found) {
            if (is_kept_by(found->second)) break;
        }
        return loss;
    };
    std::optional<GameReader> reader;
    while (const std::optional<Game> old = next_old_game(reader, file_)) {
        const std::size_t number = reader->number();
        const std::optional<std::string_view> loss = loss_of(*old, number - 1);
        // A game that has not begun holds nothing.
        if (!loss || !what_is_lost(*old, Game())) continue;
        // One board may take the place of another, since a board alone is not a game.
        const bool is_lone_board =
            format_.name == "board" && number == 1 && old->plies().empty() && !next_old_game(reader, file_);
        if (!is_lone_board) refuse_loss_of(file_, number, *loss);
    }
    if (!only_moves && reader->number() > 0) check_notes_are_kept();
}

/// The reader of pasted text skips the words between the moves, which are someone's notes.
void GameReplacement::check_notes_are_kept() const {
    File file(file_, File::Mode::read);
    LineReader lines(file);
    const std::string_view start = trim(lines.peek(book_head_size));
    if (looks_like_wthor(start) || start.starts_with('[') || start.starts_with("(;") ||
        start.starts_with('{'))
        return;
    std::set<std::string> notes;
    while (const std::optional<TextLine> line = lines.next()) add_prose_words(notes, line->text);
    if (notes.empty()) return;
    std::set<std::string> kept;
    for (const NewGame& game : games_) add_prose_words(kept, game.record);
    for (const std::string& word : notes) {
        if (!kept.contains(word))
            refuse_replacement(
                file_, fmt::format("the text beside its moves, such as {}, would be lost", excerpt(word)));
    }
}

void GameReplacement::check_last() {
    const std::optional<Game> old = next_old_game(old_games_, file_);
    const Game now = read_back(games_.size() - 1, "");
    if (!old || moves_key(*old) != moves_key(now)) return;
    const std::optional<std::string_view> loss = what_is_lost(*old, now);
    if (loss == "values" || loss == "variations") refuse_loss_of(file_, old_games_->number(), *loss);
}

void replace_with_game(const std::filesystem::path& file, const GameFormat& format, const Game& game,
                       Replace replace) {
    if (replace != Replace::by_force && has_contents(file)) {
        GameEncoder encoder(format, std::nullopt);
        GameReplacement replacement(file, format);
        replacement.add(game, encoder.encode(game));
        replacement.check(encoder.header());
    }
    save_game(file, format, game);
}

}  // namespace outflank
