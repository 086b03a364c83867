#include "engine/book/book_file.hpp"

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/data/embedded.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

constexpr Envelope book_envelope{.magic = "OFLKBOOK", .version = 1, .description = "book"};

}  // namespace

BookFile::BookFile(std::vector<BookEntry> entries) {
    std::ranges::sort(entries, {}, &BookEntry::board);
    ByteWriter writer;
    writer.put_all<BookEntry>(entries);
    storage_ = std::make_shared<const std::string>(writer.bytes());
    entries_ = *storage_;
}

BookFile BookFile::decode(std::string file) {
    BookFile book;
    book.storage_ = std::make_shared<const std::string>(std::move(file));
    book.entries_ = book_envelope.open(*book.storage_);
    if (book.entries_.size() % sizeof(BookEntry) != 0)
        throw Error("the book is damaged: it ends in mid-entry");
    for (std::size_t i = 0; i < book.size(); ++i) {
        if (!book[i].is_sound() || (i > 0 && book[i].board <= book[i - 1].board)) {
            throw Error("the book is damaged at entry {}", i + 1);
        }
    }
    return book;
}

BookFile BookFile::load(const std::filesystem::path& path) {
    std::string file = read_file(path);
    return at_place(path.string(), [&] { return decode(std::move(file)); });
}

BookFile BookFile::load_if_there(const std::filesystem::path& path) {
    std::error_code unreachable;
    return exists(path, unreachable) ? load(path) : BookFile();
}

BookFile BookFile::embedded() {
    BookFile book;
    book.entries_ = book_envelope.open_trusted(embedded::book());
    return book;
}

std::string BookFile::encode() const {
    return book_envelope.seal(entries_);
}

BookEntry BookFile::operator[](std::size_t number) const {
    BookEntry entry{};
    std::memcpy(&entry, &entries_[number * sizeof entry], sizeof entry);
    return entry;
}

std::optional<BookEntry> BookFile::find(Board canonical_board) const {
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
