#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// The syntax of SGF, and the names that its reader and its writer share.
namespace outflank {

struct SgfProperty {
    std::string name;
    std::string value;  ///< Unescaped. A property with several values is repeated.
};

using SgfNode = std::vector<SgfProperty>;

/// A line of play, which follows the first branch at every fork, and the branches that leave it.
struct SgfLine {
    std::vector<SgfNode> nodes;
    std::vector<SgfLine> branches;
    std::size_t fork = 0;  ///< The node of the parent line to which this line is an alternative.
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
