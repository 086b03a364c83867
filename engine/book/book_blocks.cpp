#include "engine/book/book_blocks.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"

namespace outflank {
namespace {

constexpr Envelope index_envelope{.magic = book_magic, .version = 2, .description = "book"};

constexpr std::size_t entries_per_block = 128;
constexpr std::size_t bytes_per_block = entries_per_block * sizeof(BookEntry);

std::size_t block_count(std::size_t entries) {
    return (entries + entries_per_block - 1) / entries_per_block;
}

std::size_t index_size(std::size_t entries) {
    constexpr std::size_t checksum_size = sizeof(std::uint32_t);
    return BookBlocks::head_size + block_count(entries) * (sizeof(Board) + checksum_size) + checksum_size;
}

}  // namespace

std::optional<std::size_t> BookBlocks::size_in(std::string_view head) {
    if (head.size() < head_size || !head.starts_with(book_magic)) return std::nullopt;
    ByteReader reader(head.substr(book_magic.size()));
    const auto version = reader.get<std::uint32_t>();
    if (version > index_envelope.version)
        throw Error("this book has version {}, and this release reads versions 1 and 2", version);
    if (version < index_envelope.version) return std::nullopt;
    const auto size = reader.get<std::uint32_t>();
    if (size > most_book_positions) throw Error("the book is damaged: it claims {} positions", size);
    return size;
}

std::string BookBlocks::index_of(std::string_view entries) {
    ByteWriter index;
    index.put(static_cast<std::uint32_t>(entries.size() / sizeof(BookEntry)));
    for (std::size_t start = 0; start < entries.size(); start += bytes_per_block) {
        const std::string_view block = entries.substr(start, bytes_per_block);
        index.put(ByteReader(block).get<Board>());
        index.put(checksum(block));
    }
    return index_envelope.seal(index.bytes());
}

BookBlocks::BookBlocks(Source source, std::string name)
    : name_(std::move(name)), size_(size_in(source(0, head_size)).value_or(0)), source_(std::move(source)) {
    const std::uint64_t length = index_size(size_) + std::uint64_t{size_} * sizeof(BookEntry);
    if (source_(length - 1, 2).size() != 1)
        throw Error("the book is damaged: it is not {} bytes long", length);
    const std::string index = source_(0, index_size(size_));
    ByteReader reader(index_envelope.open(index));
    reader.get<std::uint32_t>();
    while (!reader.at_end()) {
        first_boards_.push_back(reader.get<Board>());
        checksums_.push_back(reader.get<std::uint32_t>());
    }
    if (first_boards_.size() != block_count(size_) || !std::ranges::is_sorted(first_boards_))
        throw Error("the book is damaged: its index is out of order");
    blocks_.resize(first_boards_.size());
}

BookBlocks::~BookBlocks() {
    is_closing_ = true;
    if (reader_.joinable()) reader_.join();
}

void BookBlocks::read_in_background() {
    reader_ = std::thread([this] {
        try {
            for (std::size_t i = 0; i < first_boards_.size() && !is_closing_; ++i) std::ignore = block(i);
        } catch (const std::exception&) {
            // Whoever needs that block will meet the same error, and can report it.
        }
    });
}

BookEntry BookBlocks::operator[](std::size_t number) const {
    return block(number / entries_per_block)[number % entries_per_block];
}

std::optional<BookEntry> BookBlocks::find(Board canonical_board) const {
    const auto next = std::ranges::upper_bound(first_boards_, canonical_board) - first_boards_.begin();
    if (next == 0) return std::nullopt;
    const std::span<const BookEntry> entries = block(static_cast<std::size_t>(next - 1));
    const auto found = std::ranges::lower_bound(entries, canonical_board, {}, &BookEntry::board);
    return found != entries.end() && found->board == canonical_board ? std::optional(*found) : std::nullopt;
}

std::span<const BookEntry> BookBlocks::block(std::size_t number) const {
    const std::scoped_lock lock(mutex_);
    if (blocks_[number].empty()) {
        blocks_[number] = read_block(number);
        if (++blocks_read_ == blocks_.size()) source_ = nullptr;
    }
    return blocks_[number];
}

std::vector<BookEntry> BookBlocks::read_block(std::size_t number) const {
    std::vector<BookEntry> entries(std::min(entries_per_block, size_ - number * entries_per_block));
    const std::uint64_t offset = index_size(size_) + std::uint64_t{number} * bytes_per_block;
    const std::string bytes = source_(offset, std::span(entries).size_bytes());
    const auto is_whole = [&] {
        if (bytes.size() != std::span(entries).size_bytes() || checksum(bytes) != checksums_[number])
            return false;
        ByteReader(bytes).get_all<BookEntry>(entries);
        return std::ranges::all_of(entries, &BookEntry::is_valid) &&
               std::ranges::adjacent_find(entries, std::greater_equal{}, &BookEntry::board) ==
                   entries.end() &&
               entries.front().board == first_boards_[number] &&
               (number + 1 == first_boards_.size() || entries.back().board < first_boards_[number + 1]);
    };
    if (is_whole()) return entries;
    if (name_.empty()) throw Error("the book is damaged in the block at offset {}", offset);
    throw Error("{}: the book is damaged in the block at offset {}, or was overwritten while in use", name_,
                offset);
}

}  // namespace outflank
