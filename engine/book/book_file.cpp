#include "engine/book/book_file.hpp"

#include <algorithm>
#include <cstring>

#include "engine/base/bytes.hpp"
#include "engine/base/content_hash.hpp"
#include "engine/base/error.hpp"
#include "engine/book/book_blocks.hpp"
#include "engine/data/embedded.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// Version 1 is just the entries. Books are written as version 2, which BookBlocks describes.
constexpr Envelope book_envelope{.magic = book_magic, .version = 1, .description = "book"};

}  // namespace

BookFile::BookFile(std::vector<BookEntry> entries) {
    if (!std::ranges::is_sorted(entries, {}, &BookEntry::board))
        std::ranges::sort(entries, {}, &BookEntry::board);
    const auto kept = std::make_shared<const std::vector<BookEntry>>(std::move(entries));
    storage_ = kept;
    entries_ = {reinterpret_cast<const char*>(kept->data()), kept->size() * sizeof(BookEntry)};
}

BookFile BookFile::decode(std::string file) {
    BookFile book;
    if (BookBlocks::size_in(file)) {
        const auto read = [&](std::uint64_t offset, std::size_t size) {
            return offset < file.size() ? file.substr(static_cast<std::size_t>(offset), size) : "";
        };
        book.blocks_ = std::make_shared<const BookBlocks>(read, "");
        return book.in_memory();
    }
    const auto kept = std::make_shared<const std::string>(std::move(file));
    book.storage_ = kept;
    book.entries_ = book_envelope.open(*kept);
    if (book.entries_.size() % sizeof(BookEntry) != 0)
        throw Error("the book is damaged: it ends in mid-entry");
    for (std::size_t i = 0; i < book.size(); ++i) {
        if (!book[i].is_valid() || (i > 0 && book[i].board <= book[i - 1].board)) {
            throw Error("the book is damaged at entry {}", i + 1);
        }
    }
    return book;
}

BookFile BookFile::load(const std::filesystem::path& path) {
    if (std::error_code unreachable; is_regular_file(path, unreachable)) {
        const auto open = std::make_shared<const File>(path, File::Mode::read);
        const std::string head = open->read_at(0, BookBlocks::head_size);
        if (at_place(path.string(), [&] { return BookBlocks::size_in(head); }).value_or(0) >
            most_entries_read_whole) {
            const auto read = [open](std::uint64_t offset, std::size_t size) {
                return open->read_at(offset, size);
            };
            const auto blocks =
                at_place(path.string(), [&] { return std::make_shared<BookBlocks>(read, path.string()); });
            // Where an open file cannot be replaced, it must be closed soon, or nobody could save the book.
            if (!system::can_replace_open_file()) blocks->read_in_background();
            BookFile book;
            book.blocks_ = blocks;
            return book;
        }
    }
    std::string file = read_file(path);
    return at_place(path.string(), [&] { return decode(std::move(file)); });
}

BookFile BookFile::load_if_there(const std::filesystem::path& path) {
    std::error_code unreachable;
    return exists(path, unreachable) ? load(path) : BookFile();
}

BookFile BookFile::embedded() {
    BookFile book;
    const std::string_view file = embedded::book();
    const std::optional<std::size_t> size = BookBlocks::size_in(file);
    book.entries_ =
        size ? file.substr(file.size() - *size * sizeof(BookEntry)) : book_envelope.open_trusted(file);
    return book;
}

std::string BookFile::encode() const {
    const BookFile whole = in_memory();
    return BookBlocks::index_of(whole.entries_).append(whole.entries_);
}

std::string BookFile::content_hash() const {
    // Stored match files hold this hash, so the entries are always framed as in version 1.
    return hash_of(book_envelope.seal(in_memory().entries_));
}

void BookFile::save(const std::filesystem::path& path) const {
    if (size() > most_book_positions) throw Error("a book holds at most {} positions", most_book_positions);
    const BookFile whole = in_memory();
    FileDraft draft(path);
    draft.append(BookBlocks::index_of(whole.entries_));
    draft.append(whole.entries_);
    draft.commit();
}

BookFile BookFile::in_memory() const {
    if (!blocks_) return *this;
    std::vector<BookEntry> entries(size());
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = (*this)[i];
    return BookFile(std::move(entries));
}

std::size_t BookFile::size() const {
    return blocks_ ? blocks_->size() : entries_.size() / sizeof(BookEntry);
}

BookEntry BookFile::operator[](std::size_t number) const {
    if (blocks_) return (*blocks_)[number];
    BookEntry entry{};
    std::memcpy(&entry, &entries_[number * sizeof entry], sizeof entry);
    return entry;
}

std::optional<BookEntry> BookFile::find(Board canonical_board) const {
    if (blocks_) return blocks_->find(canonical_board);
    for (std::size_t first = 0, last = size(); first < last;) {
        const std::size_t middle = (first + last) / 2;
        const BookEntry entry = (*this)[middle];
        if (entry.board == canonical_board) return entry;
        if (entry.board < canonical_board) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return std::nullopt;
}

}  // namespace outflank
