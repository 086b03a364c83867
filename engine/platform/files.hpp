#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/shard.hpp"
#include "engine/platform/system.hpp"

namespace outflank {

/// The size limit for a file that is read into memory in one piece.
constexpr std::size_t largest_whole_file = std::size_t{256} << 20;

/// An open file. Every failure is an Error that names the path.
class File {
public:
    using Mode = system::Access;

    File(const std::filesystem::path& path, Mode mode);

    /// Takes over the descriptor that `open` returns. Messages call the file `name`.
    File(std::filesystem::path name, const std::function<int()>& open);

    [[nodiscard]] static std::unique_ptr<File> standard_input();

    /// Opens a file for reading, where `-` is stdin.
    [[nodiscard]] static std::unique_ptr<File> open_input(const std::filesystem::path& path);

    /// Opens a file for appending, where `-` is stdout.
    [[nodiscard]] static std::unique_ptr<File> open_output(const std::filesystem::path& path);

    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Returns as soon as any bytes are available. Returns 0 at the end.
    std::size_t read_some(char* buffer, std::size_t size);

    /// Returns `size` bytes from `offset` on, or as many as there are. Do not mix it with other reads.
    [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t size) const;

    /// Reads the rest. More than `largest_whole_file` is an Error.
    [[nodiscard]] std::string read_all();

    /// Adds all of `bytes` at the end, or none of them.
    void append(std::string_view bytes);

    /// The file must have been opened with `Mode::create`.
    void overwrite_start(std::string_view bytes);

    /// The lock is advisory, and lasts until the file is closed or the process dies. On a file system without
    /// locks, every attempt succeeds.
    [[nodiscard]] bool try_lock() const;
    void wait_for_lock() const;

    /// Whether it is certain that nobody holds a lock. If so, nobody can take one until the file is closed.
    [[nodiscard]] bool has_no_writer() const;

    [[nodiscard]] bool is_removed() const;

    void truncate(std::size_t size);
    void flush_to_disk();

private:
    std::filesystem::path path_;
    int descriptor_;
};

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Replaces a file atomically, by writing to a temporary file and renaming it in `commit`. If the process is
/// killed first, the next draft in that folder deletes the temporary file. A device or a pipe is written to
/// directly.
class FileDraft {
public:
    explicit FileDraft(const std::filesystem::path& path);
    FileDraft(const FileDraft&) = delete;
    FileDraft& operator=(const FileDraft&) = delete;
    ~FileDraft();

    [[nodiscard]] bool is_device() const { return draft_.empty(); }

    void append(std::string_view bytes) { file_->append(bytes); }

    /// This fails for a device or a pipe.
    void overwrite_start(std::string_view bytes) { file_->overwrite_start(bytes); }

    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::unique_ptr<File> file_;
};

/// Replaces the file with `contents`, or leaves it as it was, even if the process is killed.
void save_file(const std::filesystem::path& path, std::string_view contents);

/// Follows every symbolic link in a path. The file need not exist.
[[nodiscard]] std::filesystem::path real_path(std::filesystem::path path);

/// Whether both paths lead to the same regular file. `-` means the file behind stdout or stdin.
[[nodiscard]] bool is_same_file(const std::filesystem::path& output, const std::filesystem::path& input);

/// It is an Error if `output` is the same file as one of `inputs`.
void check_not_an_input(const std::filesystem::path& output,
                        const std::vector<std::filesystem::path>& inputs);

/// Call this before the work. It is an Error if `output` is one of `inputs`, or cannot be saved.
void check_output(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs = {});

/// Locks a file for a read-modify-write. Others wait, even if they name the file through a link. The lock is
/// on the file's folder, because a lock on the file itself would be lost when the file is replaced.
class ReplacementLock {
public:
    explicit ReplacementLock(const std::filesystem::path& file);

private:
    File folder_;
};

/// Keeps two long jobs from writing the same output. It is an Error if another job has claimed it.
class WriterLock {
public:
    [[nodiscard]] static WriterLock on_file(const std::filesystem::path& file);

    /// Makes the folder if need be. Different shards of a job may share it.
    [[nodiscard]] static WriterLock on_folder(const std::filesystem::path& folder, Shard shard = {});

    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;
    ~WriterLock();

private:
    WriterLock(const std::filesystem::path& subject, const std::filesystem::path& folder,
               std::string_view name);

    std::filesystem::path path_;
    std::unique_ptr<File> file_;
};

/// Creates a folder and its parents.
void make_folder(const std::filesystem::path& path);

/// The user's settings live in `outflank`, in an absolute `$XDG_CONFIG_HOME`, `~/.config` or `%APPDATA%`.
[[nodiscard]] std::filesystem::path config_folder();

/// Large data lives in `outflank` in the user's data folder, such as `$XDG_DATA_HOME` or `~/.local/share`.
[[nodiscard]] std::filesystem::path data_folder();

}  // namespace outflank
