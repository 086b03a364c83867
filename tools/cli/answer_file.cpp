#include "tools/cli/answer_file.hpp"

#include <map>

#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/line_reader.hpp"
#include "protocol/transport/console.hpp"

namespace outflank {
namespace {

constexpr std::string_view answers_heading = "outflank answers ";
constexpr std::string_view answers_version = "1";
constexpr std::string_view answers_end = "end";

/// Its length does not depend on the job, which is known only at the end.
std::string heading_of(Shard shard, QueryJob job) {
    return fmt::format("{}{}: shard {}/{}, job {:08x}, positions {:<20}\n", answers_heading, answers_version,
                       shard.number, shard.count, job.checksum, job.positions);
}

class AnswerReader {
public:
    explicit AnswerReader(const std::string& path) : file_(path, File::Mode::read), lines_(file_) {
        at_place(path, [&] { read_heading(lines_.next().value_or(TextLine{}).text); });
    }

    [[nodiscard]] std::string name() const { return file_.path().string(); }

    [[nodiscard]] Reply take(std::uint64_t position) {
        const std::string number = std::to_string(position + 1);
        Reply reply;
        while (std::optional<TextLine> line = lines_.next()) {
            const bool is_output = line->text.starts_with(number + ' ');
            if (!is_output && !line->text.starts_with(number + '!')) {
                lines_.put_back(std::move(*line));
                break;
            }
            (is_output ? reply.output : reply.problem) += line->text.substr(number.size() + 1) + '\n';
        }
        if (reply.output.empty())
            throw Error("{}: the file is damaged: it lacks position {}", name(), number);
        reply.output.pop_back();
        reply.problem = trim(reply.problem);
        return reply;
    }

    void expect_end() {
        if (trim(lines_.next().value_or(TextLine{}).text) != answers_end)
            throw Error("{}: the file is damaged: its last answer is not followed by '{}'", name(),
                        answers_end);
        while (const std::optional<TextLine> line = lines_.next()) {
            if (!trim(line->text).empty())
                throw Error("{}: line {}: the file goes on after its end", name(), line->number);
        }
    }

    Shard shard;
    QueryJob job;

private:
    void read_heading(std::string_view text) {
        if (!text.starts_with(answers_heading)) throw Error("this is not what --shard with --out writes");
        text.remove_prefix(answers_heading.size());
        if (const std::string_view version = split(text, ':').front(); version != answers_version)
            throw Error("the file has version {}, and this release reads version {}", excerpt(version),
                        answers_version);
        const std::vector<std::string> words = split_words(text);
        const auto checksum = words.size() == 7 ? to_checksum(split(words[4], ',').front()) : std::nullopt;
        if (!checksum) throw Error("the file is damaged: its heading is not whole");
        job.checksum = *checksum;
        shard = parse_shard(split(words[2], ',').front());
        job.positions = static_cast<std::uint64_t>(parse_int64(words[6], 0, INT64_MAX));
    }

    File file_;
    LineReader lines_;
};

/// Returns the shards by their numbers, and sees that none is missing.
std::map<int, std::unique_ptr<AnswerReader>> open_shards(const std::vector<std::string>& paths) {
    std::map<int, std::unique_ptr<AnswerReader>> shards;
    for (const std::string& path : paths) {
        auto reader = std::make_unique<AnswerReader>(path);
        const Shard shard = reader->shard;
        const AnswerReader& other = shards.empty() ? *reader : *shards.begin()->second;
        if (other.job != reader->job || other.shard.count != shard.count)
            throw Error(
                "{} and {} differ in their positions, options, weights, book, release or number of shards",
                other.name(), path);
        if (const auto [place, is_new] = shards.try_emplace(shard.number, std::move(reader)); !is_new)
            throw Error("shard {}/{} is there twice: {} and {}", shard.number, shard.count,
                        place->second->name(), path);
    }
    const int count = shards.begin()->second->shard.count;
    for (int number = 1; number <= count; ++number) {
        if (!shards.contains(number))
            throw Error("shard {}/{} is missing: it is lost or unfinished", number, count);
    }
    return shards;
}

}  // namespace

void print_reply(const Reply& reply) {
    if (!reply.problem.empty()) print_diagnostic("outflank: " + reply.problem);
    print_line(reply.output);
}

AnswerFile::AnswerFile(const std::filesystem::path& path, Shard shard, bool may_replace_any)
    : lock_(WriterLock::on_file(path)), draft_(path), shard_(shard) {
    if (draft_.is_device()) throw Error("{}: a shard needs an ordinary file", path.string());
    if (!may_replace_any && exists(path) && file_size(path) > 0) {
        File old(path, File::Mode::read);
        if (!LineReader(old).next().value_or(TextLine{}).text.starts_with(answers_heading))
            throw Error("{} is not a shard's answers; name another file, or add --force to replace it",
                        path.string());
    }
    draft_.append(heading_of(shard_, {}));
}

void AnswerFile::add(std::uint64_t position, const Reply& reply) {
    std::string text =
        reply.problem.empty() ? "" : fmt::format("{}!{}\n", position + 1, one_line(reply.problem));
    for (const std::string_view line : split(reply.output, '\n'))
        text += fmt::format("{} {}\n", position + 1, line);
    draft_.append(text);
}

void AnswerFile::commit(QueryJob job) {
    draft_.append(fmt::format("{}\n", answers_end));
    draft_.overwrite_start(heading_of(shard_, job));
    draft_.commit();
}

bool merge_answer_files(const std::vector<std::string>& paths, bool needs_json) {
    const auto shards = open_shards(paths);
    bool all_went_well = true;
    for (std::uint64_t position = 0; position < shards.at(1)->job.positions; ++position) {
        const Reply reply = shards.at(1 + static_cast<int>(position % shards.size()))->take(position);
        if (needs_json && !reply.output.starts_with('{'))
            throw Error("the shards hold text; for JSON, give --json to each shard");
        print_reply(reply);
        all_went_well = all_went_well && reply.problem.empty();
    }
    for (const auto& [number, reader] : shards) reader->expect_end();
    return all_went_well;
}

}  // namespace outflank
