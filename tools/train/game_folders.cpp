#include "tools/train/game_folders.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/base/values.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/search/batch_search.hpp"

namespace outflank {
namespace {

constexpr std::string_view job_file = "selfplay.txt";
constexpr std::string_view job_heading = "outflank selfplay 1: ";

/// Reads a file that `claim_folder` wrote.
Fingerprint read_job(const std::filesystem::path& file, std::string_view heading) {
    const std::string text = read_text(file);
    if (!text.starts_with(heading))
        throw Error("{}: it does not start with '{}'", file.string(), trim(heading));
    return Fingerprint::from_text(std::string_view(text).substr(heading.size()));
}

Fingerprint job_in(const std::filesystem::path& folder) {
    return read_job(folder / job_file, job_heading);
}

/// Every file of the job, whether or not it is there.
Paths files_of_job(const std::filesystem::path& folder) {
    const Fingerprint job = job_in(folder);
    const auto games = [&] { return parse_int(job.fields().front().value, 1, most_training_games); };
    return self_play_files(folder, at_place((folder / job_file).string(), games));
}

Paths games_in_folder(const std::filesystem::path& folder) {
    Paths files = files_of_job(folder);
    for (const auto& file : files) {
        if (!exists(file)) throw Error("{} is missing: a shard of its job has not finished", file.string());
    }
    return files;
}

std::filesystem::path only_copy(const Paths& folders, const std::filesystem::path& name) {
    Paths copies;
    for (const auto& folder : folders) {
        if (exists(folder / name)) copies.push_back(folder / name);
    }
    if (copies.empty()) throw Error("{} is missing: a shard is lost or unfinished", name.string());
    if (copies.size() > 1)
        throw Error("{} is there twice, as {}: was a shard run or named twice?", copies[0].string(),
                    copies[1].string());
    return copies.front();
}

/// The numbers of the files to play, with the shard's own first. Each shard takes the others' in an order of
/// its own, so that two seldom play the same one.
std::vector<std::size_t> playing_order(const SelfPlayJob& job, std::size_t files) {
    std::vector<std::size_t> own;
    std::vector<std::size_t> others;
    for (std::size_t number = 0; number < files; ++number)
        (job.shard.owns(number) ? own : others).push_back(number);
    if (!job.finishes_job) return own;
    Random(static_cast<std::uint64_t>(job.shard.number)).shuffle(others);
    own.insert(own.end(), others.begin(), others.end());
    return own;
}

bool is_games_file(std::string_view name) {
    return name.starts_with("part-") && name.ends_with(".games");
}

}  // namespace

void claim_folder(const std::filesystem::path& file, std::string_view heading, const Fingerprint& job,
                  bool (*is_output)(std::string_view name)) {
    // Shards that share the folder may start at the same moment.
    const ReplacementLock lock(file);
    if (exists(file)) {
        const Fingerprint found = read_job(file, heading);
        const std::string differences = found.differences_from(job);
        if (differences.empty()) return;
        throw Error("{}: the folder holds '{}{}', not '{}': {}; choose another", file.string(), heading,
                    printable(found.text().substr(0, 2 * job.text().size())), job.text(), differences);
    }
    for (const auto& entry : std::filesystem::directory_iterator(file.parent_path())) {
        if (is_output(entry.path().filename().string()))
            throw Error("{} is not from this job, which has no {} there; choose another folder",
                        entry.path().string(), file.filename().string());
    }
    save_file(file, fmt::format("{}{}\n", heading, job.text()));
}

Paths self_play_files(const std::filesystem::path& folder, int games) {
    Paths files;
    for (int first = 0; first < games; first += games_per_file) {
        files.push_back(folder / fmt::format("part-{:06}.games", files.size() + 1));
    }
    return files;
}

SelfPlayFolder::SelfPlayFolder(const std::filesystem::path& folder, const SelfPlayJob& job,
                               const std::string& player)
    : lock_(WriterLock::on_folder(folder, job.shard)), job_(job) {
    Fingerprint fingerprint{{"games", fmt::to_string(job.games)}};
    fingerprint.include(Fingerprint::from_text(to_string(job.style)));
    fingerprint.add("seed", fmt::to_string(job.seed));
    fingerprint.add("weights", player);
    claim_folder(folder / job_file, job_heading, fingerprint, is_games_file);
    const Paths paths = self_play_files(folder, job.games);
    for (const std::size_t number : playing_order(job, paths.size())) {
        const int first = static_cast<int>(number) * games_per_file;
        files_.push_back({paths[number], first, std::min(games_per_file, job.games - first)});
    }
}

void run_self_play(const std::shared_ptr<const Weights>& weights, const SelfPlayJob& job,
                   const std::filesystem::path& folder, const TrainingContext& context) {
    const SelfPlayFolder claimed(folder, job, weights->source);
    const auto play_file = [&](std::size_t turn, Search& search) {
        const GameFile& file = claimed.files()[turn];
        if (exists(file.path)) return;
        std::string packed;
        for (int game = 0; game < file.games; ++game)
            pack_game(play_training_game(search, job.style, claimed.seed_of(file, game)), packed);
        save_file(file.path, seal_games(packed));
    };
    BatchSearch(weights, context.threads).for_each(claimed.files().size(), play_file, [&](double done) {
        context.on_progress("self-play", done);
    });
}

std::size_t merge_self_play(const Paths& folders, const std::filesystem::path& target) {
    const Fingerprint job = job_in(folders.front());
    for (const auto& folder : folders) {
        if (const std::string differences = job_in(folder).differences_from(job); !differences.empty())
            throw Error("{} and {} hold different jobs: in the second, {}", folders.front().string(),
                        folder.string(), differences);
    }
    Paths sources;
    std::size_t games = 0;
    for (const auto& file : files_of_job(folders.front())) {
        const auto& source = sources.emplace_back(only_copy(folders, file.filename()));
        const std::string contents = read_file(source);
        games += at_place(source.string(), [&] { return open_games(contents).size(); });
    }
    std::error_code absent;
    std::erase_if(sources,
                  [&](const auto& source) { return equivalent(source.parent_path(), target, absent); });
    if (sources.empty()) return games;
    const WriterLock lock = WriterLock::on_folder(target);
    claim_folder(target / job_file, job_heading, job, is_games_file);
    for (const auto& source : sources) save_file(target / source.filename(), read_file(source));
    return games;
}

Paths find_games(const Paths& names) {
    Paths files;
    for (const auto& name : names) {
        const Paths found = is_directory(name) ? games_in_folder(name) : Paths{name};
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

int exact_empties_of(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.parent_path();
    if (!is_games_file(file.filename().string()) || !exists(folder / job_file)) return 0;
    const Fingerprint job = job_in(folder);
    const auto field = std::ranges::find(job.fields(), "exact-empties", &Fingerprint::Field::name);
    if (field == job.fields().end()) return 0;
    return at_place((folder / job_file).string(), [&] { return parse_int(field->value, 0, square_count); });
}

Paths files_read_for(const Paths& names) {
    Paths files = find_games(names);
    for (const auto& name : names) {
        if (is_directory(name)) files.push_back(name / job_file);
    }
    return files;
}

std::string describe_games(const Paths& names) {
    std::string lines;
    for (const auto& name : names) {
        if (is_directory(name)) lines += fmt::format("self-play: {}\n", printable(job_in(name).text()));
    }
    return lines;
}

}  // namespace outflank
