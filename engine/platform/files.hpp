#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "engine/platform/system.hpp"

namespace outflank {

/// The most that is read of a file which must be held whole.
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

    /// Waits for some bytes, not for a full buffer. Returns 0 at the end.
    std::size_t read_some(char* buffer, std::size_t size);

    /// Reads the rest. More than `largest_whole_file` is an Error.
    [[nodiscard]] std::string read_all();

    /// Adds all of `bytes` at the end, or none of them.
    void append(std::string_view bytes);

    /// The file must have been opened with `Mode::create`.
    void overwrite_start(std::string_view bytes);

    /// Keeps out others that ask for the same, until this file is closed or the process dies. It is an Error
    /// if another has the lock. A file system without locks refuses nobody.
    void lock();
    void wait_for_lock() const;

    void truncate(std::size_t size);
    void flush_to_disk();

private:
    std::filesystem::path path_;
    int descriptor_;
};

/// While one lives, other processes that lock the same folder wait. It guards a file that is read and then
/// replaced, where a lock on the file itself would be replaced along with it.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);

private:
    File folder_;
};

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// A file's next contents, written piece by piece. The file stays as it was until `commit`, even if the
/// process is killed. A device or a pipe is written to, never replaced.
class FileDraft {
public:
    explicit FileDraft(const std::filesystem::path& path);
    FileDraft(const FileDraft&) = delete;
    FileDraft& operator=(const FileDraft&) = delete;
    ~FileDraft();

    [[nodiscard]] bool is_device() const { return draft_.empty(); }

    void append(std::string_view bytes) { file_->append(bytes); }

    /// A device cannot do this.
    void overwrite_start(std::string_view bytes) { file_->overwrite_start(bytes); }

    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::unique_ptr<File> file_;
};

/// Replaces the file with `contents`, or leaves it as it was, even if the process is killed.
void save_file(const std::filesystem::path& path, std::string_view contents);

/// Creates a folder and its parents.
void make_folder(const std::filesystem::path& path);

/// Where the user's settings live: `outflank` in `$XDG_CONFIG_HOME`, else in `~/.config` or `%APPDATA%`.
[[nodiscard]] std::filesystem::path config_folder();

}  // namespace outflank
