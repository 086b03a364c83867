#include <random>
#include <system_error>
#include <thread>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

namespace fs = std::filesystem;

// Temporary files and lock files have hidden names. The process that made one keeps it locked while it runs.
constexpr std::string_view hidden_prefix = ".outflank-";
constexpr std::string_view draft_extension = ".tmp";
constexpr std::string_view lock_extension = ".lock";

fs::path hidden_name(std::uint32_t number, std::string_view extension) {
    return fmt::format("{}{:08x}{}", hidden_prefix, number, extension);
}

bool is_hidden_name(const fs::path& name) {
    const std::string stem = name.stem().string();
    return stem.starts_with(hidden_prefix) && stem.size() == hidden_prefix.size() + 8 &&
           stem.find_first_not_of("0123456789abcdef", hidden_prefix.size()) == std::string::npos &&
           (name.extension() == draft_extension || name.extension() == lock_extension);
}

/// Removes the hidden files whose owners have been killed.
void clear_leftovers(const fs::path& folder) {
    std::error_code problem;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, problem); !problem && entry != end(entry);
         entry.increment(problem)) {
        if (!is_hidden_name(entry->path().filename()) || !is_regular_file(entry->symlink_status(ignored)))
            continue;
        try {
            const File leftover(entry->path(), File::Mode::read);
            if (leftover.has_no_writer() && !leftover.is_removed()) fs::remove(entry->path(), ignored);
        } catch (const Error&) {
            // The file has been removed meanwhile, or belongs to another user.
        }
    }
}

/// On Windows a file cannot be replaced while another engine or a virus scanner has it open, so this retries.
std::error_code rename_patiently(const fs::path& from, const fs::path& to) {
    constexpr int attempts = 40;
    std::error_code problem;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        fs::rename(from, to, problem);
        if (problem != std::errc::permission_denied && problem != std::errc::device_or_resource_busy) break;
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
    return problem;
}

}  // namespace

fs::path real_path(fs::path path) {
    constexpr int most_links = 40;
    std::error_code problem;
    // std::filesystem does not follow a link whose target does not exist yet.
    for (int links = 0; links < most_links && is_symlink(path, problem); ++links)
        path = path.parent_path() / read_symlink(path, problem);
    const fs::path real = weakly_canonical(absolute(path, problem), problem);
    return problem ? path : real;
}

bool is_same_file(const fs::path& output, const fs::path& input) {
    const fs::path written = output == "-" ? system::path_of(1) : output;
    std::error_code absent;
    return is_regular_file(written, absent) &&
           equivalent(written, input == "-" ? system::path_of(0) : input, absent);
}

void check_not_an_input(const fs::path& output, const std::vector<fs::path>& inputs) {
    for (const fs::path& input : inputs) {
        if (!is_same_file(output, input)) continue;
        throw Error("{}: the output is also an input ({}); name another file",
                    output == "-" ? "stdout" : output.string(), input == "-" ? "stdin" : input.string());
    }
}

void check_output(const fs::path& output, const std::vector<fs::path>& inputs) {
    check_not_an_input(output, inputs);
    // Opening a pipe only to close it would tell its reader that nothing is coming.
    if (std::error_code absent; output != "-" && !is_other(output, absent)) const FileDraft trial(output);
}

FileDraft::FileDraft(const fs::path& path) {
    if (path.empty()) throw Error("the name of the output is empty");
    std::error_code problem;
    const fs::file_status old = fs::status(path, problem);
    if (!fs::status_known(old)) throw Error("{}: {}", path.string(), problem.message());
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        file_ = std::make_unique<File>(path, File::Mode::append);
        return;
    }
    // Saving through a symbolic link replaces its target and keeps the link.
    target_ = real_path(path);
    clear_leftovers(target_.parent_path());
    // Until the temporary file is locked, another process may delete it as abandoned.
    do {
        draft_ = target_.parent_path() / hidden_name(std::random_device{}(), draft_extension);
        file_ = std::make_unique<File>(path, [&] { return system::open(draft_, File::Mode::create); });
        file_->wait_for_lock();
    } while (file_->is_removed());
    if (fs::exists(old)) fs::permissions(draft_, old.permissions(), problem);
}

FileDraft::~FileDraft() {
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void FileDraft::commit() {
    if (is_device()) return;
    file_->flush_to_disk();
    if (const std::error_code problem = rename_patiently(draft_, target_))
        throw Error("{}: {}", file_->path().string(), problem.message());
    draft_.clear();
    file_.reset();
}

void save_file(const fs::path& path, std::string_view contents) {
    FileDraft draft(path);
    draft.append(contents);
    draft.commit();
}

ReplacementLock::ReplacementLock(const fs::path& file)
    : folder_(file, [&] { return system::open_to_lock(real_path(file).parent_path()); }) {
    folder_.wait_for_lock();
}

WriterLock WriterLock::on_file(const fs::path& file) {
    const fs::path real = real_path(file);
    return {file, real.parent_path(), real.filename().string()};
}

WriterLock WriterLock::on_folder(const fs::path& folder, Shard shard) {
    make_folder(folder);
    // No file can have this name.
    return {folder, real_path(folder / "."), fmt::format("{}/{}", shard.number, shard.count)};
}

WriterLock::WriterLock(const fs::path& subject, const fs::path& folder, std::string_view name)
    : path_(folder / hidden_name(checksum(name), lock_extension)) {
    if (std::error_code absent; is_other(subject, absent)) return;
    clear_leftovers(folder);
    // The lock may be held for a moment by a process that is dying, or by one that is removing abandoned
    // files.
    constexpr int attempts = 10;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        file_ = std::make_unique<File>(subject, [&] { return system::open(path_, File::Mode::append); });
        if (file_->try_lock() && !file_->is_removed()) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    throw Error("{}: another process is writing to it", subject.string());
}

WriterLock::~WriterLock() {
    std::error_code ignored;
    if (file_) fs::remove(path_, ignored);
}

}  // namespace outflank
