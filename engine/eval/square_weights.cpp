#include "engine/eval/square_weights.hpp"

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

constexpr Envelope squares_envelope{
    .magic = "OFLKSQRS", .version = 1, .description = "file of square weights"};

}  // namespace

Score SquareWeights::evaluate(Board board) const {
    const auto& row = values[static_cast<std::size_t>(board.empty_count())];
    int sum = 0;
    for (const Square square : Squares(board.player)) sum += row[index(square)];
    for (const Square square : Squares(board.opponent)) sum -= row[index(square)];
    return {sum};
}

std::string SquareWeights::encode() const {
    ByteWriter body;
    body.put_text(record);
    body.put(values);
    return squares_envelope.seal(body.bytes());
}

SquareWeights SquareWeights::decode(std::string_view file) {
    ByteReader body(squares_envelope.open(file));
    SquareWeights weights;
    weights.record = body.get_text();
    weights.values = body.get<decltype(values)>();
    if (!body.at_end()) throw Error("the file is damaged: it goes on after its end");
    return weights;
}

SquareWeights SquareWeights::load(const std::filesystem::path& path) {
    const std::string file = read_file(path);
    return at_place(path.string(), [&] { return decode(file); });
}

}  // namespace outflank
