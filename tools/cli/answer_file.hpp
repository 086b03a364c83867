#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/base/shard.hpp"
#include "engine/platform/files.hpp"

/// The answers of one shard of `hint` or `solve`, as they wait for the merge. After a heading, each line is a
/// position's number among all of the job's, a space, and a line for stdout; with `!` for the space, it is
/// for stderr.
///
///     outflank answers 1: shard 2/4, job 5d41402a, positions 100
///     2 a2 38 exact 20 a2 b1
///     ...
///     end
namespace outflank {

/// What a position has to say.
struct Reply {
    std::string output;
    std::string problem{};  ///< It goes to stderr, and makes the exit status 1.
};

void print_reply(const Reply& reply);

/// What all the shards of a job have in common.
struct QueryJob {
    std::uint32_t checksum = 0;  ///< It covers the options, the players' fingerprints and every position.
    std::uint64_t positions = 0;

    bool operator==(const QueryJob&) const = default;
};

/// The file appears only when the shard is done. Unless it `may_replace_any`, it replaces only an empty file
/// or a shard's answers.
class AnswerFile {
public:
    AnswerFile(const std::filesystem::path& path, Shard shard, bool may_replace_any);

    /// `position` counts from 0.
    void add(std::uint64_t position, const Reply& reply);
    void commit(QueryJob job);

private:
    WriterLock lock_;
    FileDraft draft_;
    Shard shard_;
};

/// Prints what one process would have, and returns whether no position had a problem. A shard that is
/// missing, there twice, or of another job is an Error before anything is printed. So are answers in text, if
/// JSON is needed.
bool merge_answer_files(const std::vector<std::string>& paths, bool needs_json);

}  // namespace outflank
