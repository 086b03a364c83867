#include "engine/storage/replacement.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/book/book_blocks.hpp"
#include "engine/book/book_formats.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/game_file.hpp"
#include "engine/storage/game_replacement.hpp"

namespace outflank {
namespace {

bool starts_binary_book(std::string_view start) {
    return start.starts_with(book_magic) || book_format_named("edax").recognises(start) ||
           book_format_named("egaroucid").recognises(start);
}

/// Another engine's position is kept only if it has the same depth, as in an earlier export of this book. Its
/// value may have been backed up again since then, unless a person chose it.
bool keeps_entry(const BookEntry& now, const BookEntry& old) {
    if (now.games < old.games || (old.mark != Mark::none && now.mark != old.mark)) return false;
    if (!old.is_imported() || !now.is_imported()) return now.depth >= old.depth;
    if (old.origin == Origin::person)
        return now.origin == Origin::person && now.given_discs == old.given_discs;
    return now.depth == old.depth || now.origin == Origin::person;
}

}  // namespace

bool has_contents(const std::filesystem::path& file) {
    std::error_code unreachable;
    return file != "-" && is_regular_file(file, unreachable) && file_size(file, unreachable) > 0;
}

void refuse_replacement(const std::filesystem::path& file, std::string_view loss) {
    throw Error("{}: left as it was, because {}; name another file, or add --force", file.string(), loss);
}

std::optional<std::string_view> binary_store_in(const std::filesystem::path& file) {
    constexpr auto stores = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"SQLite format 3", "a database of games"},
         {"OFSELFPL", "self-play games"},
         {"OFTRAINR", "a training checkpoint"},
         {"OFWEIGHT", "weights"},
         {"OFLKSQRS", "weights"},
         {"OFLKEVOL", "a checkpoint"}});
    const std::string start = start_of(file);
    for (const auto& [magic, description] : stores) {
        if (start.starts_with(magic)) return description;
    }
    if (starts_binary_book(start)) return "a book";
    return looks_like_wthor(start) ? std::optional<std::string_view>("WTHOR records") : std::nullopt;
}

void check_holds_no_data(const std::filesystem::path& file, const std::vector<std::string_view>& own_starts) {
    const std::string start = start_of(file);
    if (std::ranges::any_of(own_starts, [&](std::string_view own) { return start.starts_with(own); })) return;
    GameReplacement(file, format_named("moves")).check();
}

void check_book_is_kept(const std::filesystem::path& file, std::string contents) {
    const std::string start = start_of(file);
    if (!starts_binary_book(start) && !book_format_named("text").recognises(start))
        return check_holds_no_data(file);
    std::vector<BookEntry> old;
    try {
        File input(file, File::Mode::read);
        RecordStream stream([&](char* buffer, std::size_t size) { return input.read_some(buffer, size); });
        old = read_any_book(stream).entries;
    } catch (const Error& error) {
        refuse_replacement(file, fmt::format("it holds a book that cannot be read ({})", error.what()));
    }
    RecordStream stream(std::move(contents));
    std::vector<BookEntry> now = read_any_book(stream).entries;
    std::ranges::sort(now, {}, &BookEntry::board);
    const auto lost = std::ranges::count_if(old, [&](const BookEntry& entry) {
        return std::none_of(std::ranges::lower_bound(now, entry.board, {}, &BookEntry::board),
                            std::ranges::upper_bound(now, entry.board, {}, &BookEntry::board),
                            [&](const BookEntry& each) { return keeps_entry(each, entry); });
    });
    if (lost > 0)
        refuse_replacement(
            file, fmt::format("{} of its {} book positions would be lost or changed", lost, old.size()));
}

void check_may_take_log(const std::filesystem::path& file) {
    std::optional<std::string_view> held = binary_store_in(file);
    const std::string start = start_of(file);
    if (book_format_named("text").recognises(start)) held = "a book";
    // An earlier log starts with the mark of a direction, whatever its name.
    if (!held && has_contents(file) && format_for(file).name != "moves" && !start.starts_with("> "))
        held = "games";
    if (held) throw Error("{}: a log would spoil this file, which holds {}", file.string(), *held);
}

std::string start_of(const std::filesystem::path& file) {
    return has_contents(file) ? File(file, File::Mode::read).read_at(0, book_head_size) : "";
}

}  // namespace outflank
