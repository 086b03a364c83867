#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

#include <doctest/doctest.h>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/game/game.hpp"
#include "engine/platform/files.hpp"

namespace outflank::test {

using doctest::Contains;

/// White must pass after these moves, and a7 is legal for Black only.
constexpr std::string_view forced_pass_game =
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";

/// The two example games of the page that describes the classic strategies.
constexpr std::string_view example_grid =
    "36 35 23 24 48 39 40 16 54 50 15 12 38 27 9 19 31 26 22 1 4 8 14 32 37 34 5 0 0 7 17 25 "
    "52 49 2 0 0 45 55 20 13 10 3 6 21 41 46 47 51 11 29 28 30 42 59 60 18 43 44 33 53 56 57 58";
constexpr std::string_view example_moves =
    "F5D6C3D3C4F4F6F3E6E7D7G6G5C5C6H6D8E8F8G4F7B3E3B4H4H5H7B5B6C7H3G3C2C8A5A4A6E2D2A3F1G8H2F2A2B7E1G2A8A7B8A1"
    "H8G7G1B1B2C1D1H1";

/// A file of the project, by its path from the root.
[[nodiscard]] std::filesystem::path project_file(std::string_view name);

/// A file of the reference data that lies beside the project, if it is there.
[[nodiscard]] std::filesystem::path shared_file(std::string_view name);
[[nodiscard]] bool lacks_shared_data();

/// Every game of a file that holds `text`.
[[nodiscard]] std::vector<Game> read_any(std::string_view text);

[[nodiscard]] Board board_of(std::string_view position);

/// Random play until there are so many empties or the game ends.
[[nodiscard]] Game random_game(Random& random, int empties = 0, Position start = {});

/// A position from random play that is not over.
[[nodiscard]] Board random_board(Random& random, int empties);

/// Discs strewn at random, of which the mover has the share `own`. No game need lead to it.
[[nodiscard]] Board strewn_board(Random& random, int empties, double own);

[[nodiscard]] std::vector<std::string> lines_of(std::string_view text);
[[nodiscard]] bool has(std::string_view text, std::string_view part);

/// A folder that lasts as long as this object.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string path(std::string_view name) const { return (folder_ / name).string(); }

    /// Returns the path.
    [[nodiscard]] std::string write(std::string_view name, std::string_view contents) const;

private:
    std::filesystem::path folder_;
};

}  // namespace outflank::test
