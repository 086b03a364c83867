#include "engine/base/bytes.hpp"

#include <zlib.h>

#include "engine/base/error.hpp"

namespace outflank {

std::string_view ByteReader::take(std::size_t size) {
    if (size > rest_.size()) throw Error("the file is damaged: it ends too soon");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

std::uint32_t checksum(std::string_view bytes) {
    // Boost.CRC gives the same numbers, but takes a tenth of a second over a large book.
    return static_cast<std::uint32_t>(
        ::crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Envelope Envelope::or_older(std::string_view file) const {
    if (file.size() < magic.size() + sizeof version) return *this;
    const auto found = ByteReader(file.substr(magic.size())).get<std::uint32_t>();
    return {.magic = magic,
            .version = found >= 1 && found < version ? found : version,
            .description = description};
}

std::string Envelope::seal(std::string_view body) const {
    ByteWriter file;
    file.put_all<char>(magic);
    file.put(version);
    file.put_all<char>(body);
    file.put(checksum(file.bytes()));
    return file.bytes();
}

std::string_view Envelope::open_trusted(std::string_view file) const {
    if (!file.starts_with(magic)) throw Error("not an Outflank {}", description);
    ByteReader reader(file.substr(magic.size()));
    const auto found = reader.get<std::uint32_t>();
    if (found != version) {
        throw Error("this {} has version {}, and this release reads version {}", description, found, version);
    }
    reader.get<std::uint32_t>();  // There must be room for the checksum.
    const std::size_t header = magic.size() + sizeof version;
    return file.substr(header, file.size() - header - sizeof(std::uint32_t));
}

std::string_view Envelope::open(std::string_view file) const {
    const std::string_view body = open_trusted(file);
    const std::size_t covered = file.size() - sizeof(std::uint32_t);
    if (ByteReader(file.substr(covered)).get<std::uint32_t>() != checksum(file.substr(0, covered))) {
        throw Error("the {} is damaged: its checksum does not match", description);
    }
    return body;
}

}  // namespace outflank
