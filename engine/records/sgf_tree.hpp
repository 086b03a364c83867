#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/game/position.hpp"

/// The syntax of SGF, and the names that its reader and its writer share.
namespace outflank {

struct SgfProperty {
    std::string name;
    std::string value;  ///< Unescaped. A property with several values is repeated.

    [[nodiscard]] bool is_move() const { return name.size() == 1 && (name[0] == 'B' || name[0] == 'W'); }
    [[nodiscard]] Colour colour() const { return name[0] == 'B' ? Colour::black : Colour::white; }
};

/// A line of play, which follows the first branch at every fork, and the branches that leave it.
struct SgfLine {
    std::vector<SgfProperty> properties;   ///< Those of all the nodes, in order.
    std::vector<std::size_t> node_starts;  ///< The index of each node's first property.
    std::vector<SgfLine> branches;
    std::size_t fork = 0;  ///< The node of the parent line to which this line is an alternative.

    [[nodiscard]] std::span<const SgfProperty> node(std::size_t number) const {
        const std::size_t end = number + 1 < node_starts.size() ? node_starts[number + 1] : properties.size();
        return std::span(properties).first(end).subspan(node_starts[number]);
    }
};

/// The length of the tree at the front of `text`, or nothing if the tree is incomplete.
[[nodiscard]] std::optional<std::size_t> measure_sgf(std::string_view text);

/// `text` starts with the tree's `(`.
[[nodiscard]] SgfLine parse_sgf_tree(std::string_view text);

using SgfNames = std::pair<std::string_view, std::string_view>;

/// Properties, and the tags that stand for them in `GameInfo::tags`.
constexpr auto sgf_tags = std::to_array<SgfNames>({{"RO", "Round"},
                                                   {"AN", "Annotator"},
                                                   {"SO", "Source"},
                                                   {"GN", "GameName"},
                                                   {"ON", "Opening"},
                                                   {"BT", "BlackTeam"},
                                                   {"WT", "WhiteTeam"},
                                                   {"RU", "Rules"},
                                                   {"US", "User"},
                                                   {"CP", "Copyright"}});

/// Properties that judge a move, and their glyphs.
constexpr auto sgf_glyphs = std::to_array<SgfNames>(
    {{"TE[1]", "!"}, {"TE[2]", "!!"}, {"BM[1]", "?"}, {"BM[2]", "??"}, {"IT[]", "!?"}, {"DO[]", "?!"}});

}  // namespace outflank
