#pragma once

#include <string>
#include <string_view>

#include <boost/crc.hpp>
#include <fmt/format.h>

namespace outflank {

/// Tells the contents of files apart. It is CRC-64/XZ. A CRC-32 would be the same for all our binary files,
/// because each ends in its own.
class ContentHash {
public:
    void add(std::string_view bytes) { crc_.process_bytes(bytes.data(), bytes.size()); }

    /// Returns 16 hexadecimal digits.
    [[nodiscard]] std::string text() const { return fmt::format("{:016x}", crc_.checksum()); }

private:
    boost::crc_optimal<64, 0x42f0e1eba9ea3693, ~0ULL, ~0ULL, true, true> crc_;
};

[[nodiscard]] inline std::string hash_of(std::string_view contents) {
    ContentHash hash;
    hash.add(contents);
    return hash.text();
}

}  // namespace outflank
