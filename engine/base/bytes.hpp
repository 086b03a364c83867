#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace outflank {

static_assert(std::endian::native == std::endian::little, "our binary files are little-endian");

/// Builds the contents of a binary file.
class ByteWriter {
public:
    template <class Plain>
    void put(const Plain& value) {
        put_all(std::span<const Plain>(&value, 1));
    }

    template <class Plain>
    void put_all(std::span<const Plain> values) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    }

    void put_text(std::string_view text) {
        put(static_cast<std::uint32_t>(text.size()));
        bytes_ += text;
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// Reads what a ByteWriter wrote. Running off the end is an Error.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <class Plain>
    Plain get() {
        Plain value;
        get_all(std::span<Plain>(&value, 1));
        return value;
    }

    template <class Plain>
    void get_all(std::span<Plain> values) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        if (!values.empty())
            std::memcpy(values.data(), take(values.size_bytes()).data(), values.size_bytes());
    }

    std::string_view get_text() { return take(get<std::uint32_t>()); }
    std::string_view take(std::size_t size);
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

private:
    std::string_view rest_;
};

/// The frame round each of our binary files: an 8-byte magic, a version, the body, and a CRC-32.
struct Envelope {
    std::string_view magic;
    std::uint32_t version;
    std::string_view description;  ///< Messages call such a file by this name.

    /// Returns the envelope for the version that `file` claims, if that is older than this one. Any other
    /// file gets this envelope, whose `open` refuses an unknown version.
    [[nodiscard]] Envelope or_older(std::string_view file) const;

    [[nodiscard]] std::string seal(std::string_view body) const;

    /// Returns the body. It is an Error if the file is of another kind, from a later release, or damaged.
    [[nodiscard]] std::string_view open(std::string_view file) const;

    /// This skips the checksum, for data inside the program, where start-up time counts.
    [[nodiscard]] std::string_view open_trusted(std::string_view file) const;
};

[[nodiscard]] std::uint32_t checksum(std::string_view bytes);

}  // namespace outflank
