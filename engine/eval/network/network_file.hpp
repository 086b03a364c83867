#pragma once

#include "engine/base/bytes.hpp"
#include "engine/eval/network/network.hpp"

/// The network's part of a weights file. A smaller network than ours is padded with zeros, which leaves its
/// scores as they were.
namespace outflank {

/// Writes, in this order: the shape; the tempo; the heads; a bit for each stored row, set if the row is not
/// all zero; and those rows.
void put_network(ByteWriter& out, const Network& network);

[[nodiscard]] Network get_network(ByteReader& in);

/// Reads the network of versions 1 and 2 of the file, which all have one shape and do not state it.
[[nodiscard]] Network get_narrow_network(ByteReader& in);

}  // namespace outflank
