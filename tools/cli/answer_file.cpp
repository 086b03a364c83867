#include "tools/cli/answer_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/line_reader.hpp"
#include "protocol/report/json.hpp"
#include "protocol/transport/console.hpp"

namespace outflank {
namespace {

constexpr std::string_view answers_heading = "outflank answers ";
constexpr std::string_view answers_version = "2";
constexpr std::string_view answers_end = "end";

/// Converts `shard 2/4, job 5d41402a, positions 100` to the members of version 2. Null if it is not whole.
json::Value version_1_heading(std::string_view text) {
    const std::vector<Fingerprint::Field> fields = Fingerprint::from_text(text).fields();
    if (fields.size() != 3) return {};
    return {{"shard", fields[0].value},
            {"job.checksum", fields[1].value},
            {"positions", static_cast<std::uint64_t>(parse_int64(fields[2].value, 0, INT64_MAX))}};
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
    Fingerprint job;
    std::uint64_t positions = 0;

private:
    void read_heading(std::string_view text) {
        if (!text.starts_with(answers_heading)) throw Error("this is not what --shard with --out writes");
        text.remove_prefix(answers_heading.size());
        const std::string_view version = split(text, ':').front();
        if (version != "1" && version != answers_version)
            throw Error("the file has version {}, and this release reads versions up to {}", excerpt(version),
                        answers_version);
        text.remove_prefix(std::min(version.size() + 1, text.size()));
        json::Value heading =
            version == "1" ? version_1_heading(text) : json::Value::parse(text, nullptr, false);
        if (!heading.is_object() || !heading["shard"].is_string() ||
            !heading["positions"].is_number_unsigned())
            throw Error("the file is damaged: its heading is not whole");
        shard = parse_shard(heading["shard"].get<std::string>());
        positions = heading["positions"].get<std::uint64_t>();
        job = Fingerprint::from_json(heading, "job.");
        job.add("shards", fmt::to_string(shard.count));
        job.add("positions", fmt::to_string(positions));
    }

    File file_;
    LineReader lines_;
};

/// Returns the shards by their numbers, and checks that none is missing.
std::map<int, std::unique_ptr<AnswerReader>> open_shards(const std::vector<std::string>& paths) {
    std::map<int, std::unique_ptr<AnswerReader>> shards;
    for (const std::string& path : paths) {
        auto reader = std::make_unique<AnswerReader>(path);
        const Shard shard = reader->shard;
        const AnswerReader& other = shards.empty() ? *reader : *shards.begin()->second;
        if (const std::string differences = reader->job.differences_from(other.job); !differences.empty())
            throw Error(
                "{} and {} differ in their positions, options, weights, book or release: in the second, {}",
                other.name(), path, differences);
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

AnswerFile::AnswerFile(const std::filesystem::path& path, Shard shard, bool may_replace_any, Fingerprint job)
    : lock_(WriterLock::on_file(path)), draft_(path), shard_(shard), job_(std::move(job)) {
    if (draft_.is_device()) throw Error("{}: a shard needs an ordinary file", path.string());
    if (!may_replace_any && exists(path) && file_size(path) > 0) {
        File old(path, File::Mode::read);
        if (!LineReader(old).next().value_or(TextLine{}).text.starts_with(answers_heading))
            throw Error("{} is not a shard's answers; name another file, or add --force to replace it",
                        path.string());
    }
    draft_.append(heading());
}

/// The heading is written first and corrected last, so it is padded to a length that the count cannot change.
std::string AnswerFile::heading() const {
    json::Value object{{"shard", fmt::format("{}/{}", shard_.number, shard_.count)},
                       {"positions", json::number(fmt::format("{:<20}", positions_))}};
    job_.write_json(object, "job.");
    object["job.input"] = input_.text();
    return fmt::format("{}{}: {}\n", answers_heading, answers_version, json::dump(object));
}

void AnswerFile::note_position(std::string_view line) {
    input_.add(line);
    input_.add("\n");
    ++positions_;
}

void AnswerFile::add(std::uint64_t position, const Reply& reply) {
    std::string text =
        reply.problem.empty() ? "" : fmt::format("{}!{}\n", position + 1, one_line(reply.problem));
    for (const std::string_view line : split(reply.output, '\n'))
        text += fmt::format("{} {}\n", position + 1, line);
    draft_.append(text);
}

void AnswerFile::commit() {
    draft_.append(fmt::format("{}\n", answers_end));
    draft_.overwrite_start(heading());
    draft_.commit();
}

bool merge_answer_files(const std::vector<std::string>& paths, bool needs_json) {
    const auto shards = open_shards(paths);
    bool all_went_well = true;
    for (std::uint64_t position = 0; position < shards.at(1)->positions; ++position) {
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
