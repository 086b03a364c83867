#include "tools/train/games.hpp"

#include <array>
#include <cmath>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"

namespace outflank {
namespace {

constexpr Envelope games_envelope{.magic = "OFSELFPL", .version = 1, .description = "self-play file"};

// A game is its number of plies in one byte. Each ply is a square, with this bit if it was random, and then
// a 16-bit score.
constexpr unsigned random_flag = 0x80;
constexpr std::size_t bytes_per_ply = 3;

bool is_legal(std::string_view game) {
    Board board = start_board;
    for (std::size_t i = 0; i < position_count(game); ++i) {
        if (board.moves() == 0) board = board.swapped();
        if (!contains(board.moves(), ply_at(game, i).move)) return false;
        board = board.after(ply_at(game, i).move);
    }
    return true;
}

}  // namespace

void pack_game(std::span<const ScoredPly> game, std::string& packed) {
    packed += static_cast<char>(game.size());
    for (const ScoredPly& ply : game) {
        packed += static_cast<char>(index(ply.move) | (ply.is_random ? random_flag : 0));
        packed += static_cast<char>(ply.score.value & 0xff);
        packed += static_cast<char>(ply.score.value >> 8);
    }
}

std::string seal_games(std::string_view packed) {
    return games_envelope.seal(packed);
}

std::vector<std::string_view> open_games(std::string_view file) {
    ByteReader in(games_envelope.open(file));
    std::vector<std::string_view> games;
    while (!in.at_end()) {
        games.push_back(in.take(in.get<std::uint8_t>() * bytes_per_ply));
        if (!is_legal(games.back())) throw Error("game {} has an illegal move", games.size());
    }
    return games;
}

std::size_t position_count(std::string_view game) {
    return game.size() / bytes_per_ply;
}

ScoredPly ply_at(std::string_view game, std::size_t number) {
    const auto byte = [&](std::size_t i) {
        return static_cast<std::uint8_t>(game[number * bytes_per_ply + i]);
    };
    return {.move = static_cast<Square>(byte(0) % square_count),
            .is_random = (byte(0) & random_flag) != 0,
            .score = {static_cast<std::int16_t>(byte(1) | byte(2) << 8)}};
}

void label_game(std::string_view game, double lambda, std::vector<Sample>& samples) {
    const std::size_t first = samples.size();
    const std::size_t plies = position_count(game);
    std::array<bool, square_count> moves_again{};
    Board board = start_board;
    for (std::size_t i = 0; i < plies; ++i) {
        const ScoredPly ply = ply_at(game, i);
        samples.push_back({.board = board, .label = {}, .best = ply.is_random ? Move::none : ply.move});
        board = board.after(ply.move);
        moves_again[i] = board.moves() == 0;
        if (moves_again[i]) board = board.swapped();
    }
    double label = 0;
    for (std::size_t i = plies; i-- > 0;) {
        const ScoredPly ply = ply_at(game, i);
        const double trust = ply.is_random || i + 1 == plies ? 0.0 : lambda;
        label = (1 - trust) * ply.score.value + trust * (moves_again[i] ? label : -label);
        samples[first + i].label = {static_cast<int>(std::lround(label))};
    }
}

}  // namespace outflank
