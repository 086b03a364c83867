#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace outflank {

/// The most that is read of a file which must be held whole.
constexpr std::size_t largest_whole_file = std::size_t{256} << 20;

/// An open file. Every failure is an Error that names the path.
class File {
public:
    enum class Mode {
        read,
        append,  ///< Creates the file if need be.
        create   ///< The file must not exist.
    };

    File(std::filesystem::path path, Mode mode);

    [[nodiscard]] static std::unique_ptr<File> standard_input();

    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    /// Waits for some bytes, not for a full buffer. Returns 0 at the end.
    std::size_t read_some(char* buffer, std::size_t size);

    /// Adds all of `bytes` at the end, or none of them.
    void append(std::string_view bytes);

    /// Keeps out other processes that ask for the same, until this one closes the file or dies.
    void lock();

    void truncate(std::size_t size);
    void flush_to_disk();

private:
    File(std::filesystem::path name, int descriptor);

    std::filesystem::path path_;
    int descriptor_;
};

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Replaces the file with `contents`, or leaves it as it was, even if the process is killed.
void save_file(const std::filesystem::path& path, std::string_view contents);

/// Creates a folder and its parents.
void make_folder(const std::filesystem::path& path);

/// Where the user's settings live: `$XDG_CONFIG_HOME/outflank`, else `~/.config/outflank`.
[[nodiscard]] std::filesystem::path config_folder();

}  // namespace outflank
