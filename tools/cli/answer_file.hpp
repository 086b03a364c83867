#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/base/content_hash.hpp"
#include "engine/base/fingerprint.hpp"
#include "engine/base/shard.hpp"
#include "engine/platform/files.hpp"

/// The answers of one shard of `hint` or `solve`, as they wait for the merge. After a heading, each line is a
/// position's number among all of the job's, a space, and a line for stdout; with `!` for the space, it is
/// for stderr.
///
///     outflank answers 2: {"shard":"2/4","positions":100,"job.moves":"1","job.black.depth":"8", ...}
///     2 a2 38 exact 20 a2 b1
///     ...
///     end
namespace outflank {

/// The output for one position.
struct Reply {
    std::string output;
    std::string problem{};  ///< It goes to stderr, and makes the exit status 1.
};

void print_reply(const Reply& reply);

/// The file appears only when the shard is done. Without `may_replace_any`, it replaces only an empty file
/// or a shard's answers.
class AnswerFile {
public:
    AnswerFile(const std::filesystem::path& path, Shard shard, bool may_replace_any, Fingerprint job);

    /// Call this for every position of the input, in order, including those of other shards.
    void note_position(std::string_view line);

    /// `position` counts from 0.
    void add(std::uint64_t position, const Reply& reply);
    void commit();

private:
    [[nodiscard]] std::string heading() const;

    WriterLock lock_;
    FileDraft draft_;
    Shard shard_;
    Fingerprint job_;
    ContentHash input_;
    std::uint64_t positions_ = 0;
};

/// Prints what one process would have, and returns whether no position had a problem. A shard that is
/// missing, there twice, or of another job is an Error before anything is printed. So are answers in text, if
/// JSON is needed.
bool merge_answer_files(const std::vector<std::string>& paths, bool needs_json);

}  // namespace outflank
