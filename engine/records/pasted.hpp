#pragma once

#include <filesystem>
#include <vector>

#include "engine/records/passage.hpp"

/// Transcripts, boards and tables as people save and paste them, and how they divide into games.
namespace outflank {

/// How a pasted text is arranged, judged from its first passages.
struct Layout {
    Division division = Division::lines;
    bool is_list = false;  ///< Each game is one line.
    bool has_title = false;
    bool has_details = false;     ///< There are lines such as `Black: Ada Moss`.
    bool details_follow = false;  ///< Those lines come after their game.

    /// From this line on, prose is an error. Before it, prose is skipped or taken for a title.
    std::size_t first_strict_line = SIZE_MAX;

    std::vector<std::string> notes{};  ///< What the user should be told about this layout.
};

/// Judges by the passages in the queue. `is_whole_file` says that no others follow them.
[[nodiscard]] Layout judge_layout(PassageReader& passages, bool is_whole_file,
                                  const std::filesystem::path& path, const ReadOptions& options);

/// Reads a full sample into the queue, and judges by that.
[[nodiscard]] Layout sample_layout(PassageReader& passages, const std::filesystem::path& path,
                                   const ReadOptions& options);

struct PastedGame {
    Game game;
    std::string fault;  ///< If this is not empty, the game is bad.
    TextLine line;      ///< The line of the fault or of the last move. It has text only in a list.
};

enum class PreviousGame : std::uint8_t { none, unfinished, finished };

/// Puts passages together into games.
class PastedReader {
public:
    PastedReader(PassageReader passages, Layout layout, Notes& notes);

    [[nodiscard]] std::optional<PastedGame> next();

    [[nodiscard]] PassageReader& passages() { return passages_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }

    /// True if `passage` is sure to give a game or a fault, and cannot be a title or a detail.
    [[nodiscard]] bool is_record(const Passage& passage) const;

private:
    [[nodiscard]] bool is_strict(const Passage& passage) const {
        return passage.line.number >= layout_.first_strict_line;
    }

    PassageReader passages_;
    Layout layout_;
    Notes* notes_;
    PreviousGame previous_ = PreviousGame::none;
};

/// Reads a sample of the text to find its layout. `path` is empty if the text is not from a file.
[[nodiscard]] PastedReader open_pasted(LineReader& lines, Notes& notes, const std::filesystem::path& path,
                                       const ReadOptions& options);

}  // namespace outflank
