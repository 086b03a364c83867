#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/book/draft.hpp"

/// What the readers and writers of other engines' books share.
namespace outflank {

/// A binary file that is read once from start to end, in constant memory, since a book can run to gigabytes.
class RecordStream {
public:
    /// Reads into a buffer, and returns the number of bytes read. It returns 0 at the end.
    using Source = std::function<std::size_t(char* buffer, std::size_t size)>;

    explicit RecordStream(Source source) : source_(std::move(source)) {}
    explicit RecordStream(std::string contents) : buffer_(std::move(contents)) {}

    /// Returns the next `size` bytes, or as many as there are, and leaves them to be read.
    [[nodiscard]] std::string_view peek(std::size_t size);
    [[nodiscard]] bool at_end() { return peek(1).empty(); }

    void skip(std::size_t size) { take(size); }

    template <class Plain>
    Plain get() {
        return ByteReader(take(sizeof(Plain))).get<Plain>();
    }

    /// Reads the mover's discs and the opponent's, and checks them with `is_from_a_game`.
    Board get_board();

    /// Reads a 32-bit number of records.
    std::size_t get_count();

    /// Reads a signed byte.
    int get_small() { return get<std::int8_t>(); }

    /// Returns the Error for a fault in the field that was read last.
    [[nodiscard]] Error damage(std::string_view fault) const;

    /// Throws an Error if any bytes are left.
    void check_end();

private:
    std::string_view take(std::size_t size);

    Source source_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::uint64_t offset_ = 0;
    std::uint64_t field_offset_ = 0;
};

/// Whether no square has two discs, and the four in the centre have one each.
[[nodiscard]] bool is_from_a_game(Board board);

[[nodiscard]] bool is_legal(Board board, Move move);
[[nodiscard]] bool is_in_range(int discs);

/// The best of the moves that lead out of a book, in whole discs. We call it the spare move.
struct Leaf {
    Square move;
    int score;
};

/// A position as another engine's book has it, in any orientation. The mover may have no move.
struct ForeignRecord {
    Board board;
    int value;
    int level;
    std::optional<Leaf> leaf{};
    bool is_proven = false;
    bool is_by_person = false;
};

/// The entries read from a file, with counts of its faulty records.
struct ImportedBook {
    std::vector<BookEntry> entries;
    std::size_t without_value = 0;   ///< These records were left out.
    std::size_t illegal_leaves = 0;  ///< These were kept without their leaves.
    bool is_foreign = false;
};

/// Turns records into entries. If a position has several records, the highest level takes precedence.
class RecordCollector {
public:
    void add(const ForeignRecord& record);
    [[nodiscard]] ImportedBook finished() &&;

private:
    ImportedBook book_{.entries = {}, .is_foreign = true};

    /// Records with a forced pass. Each is used only if the position after the pass has no record of its own.
    std::vector<BookEntry> after_passes_;
};

/// A position to write to another engine's book.
struct ExportedPosition {
    BookEntry entry;
    std::vector<Link> links;  ///< None leads to a position that the user has removed.
    std::optional<Leaf> leaf;
    Bitboard removed_moves = 0;
};

[[nodiscard]] int in_whole_discs(ValueBounds bounds);

/// Visits the positions of the own layer, and those of the base that can be reached from them or from the
/// start. A position is visited after every position that its moves lead to.
void for_each_exported(const Book& book, const std::function<void(const ExportedPosition&)>& visit);

}  // namespace outflank
