#include "engine/eval/weights.hpp"

#include <tuple>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/data/embedded.hpp"
#include "engine/eval/network/network_file.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// Version 1 has no policy, version 2 always has one, and version 3 says whether it has. Only version 3
/// states the shape of its network.
constexpr Envelope weights_envelope{.magic = "OFWEIGHT", .version = 3, .description = "weights file"};

/// Most of a linear table is configurations that never occur, so runs of zeros are stored as their length.
void put_sparse(ByteWriter& out, std::span<const std::int16_t> values) {
    for (std::size_t i = 0; i < values.size();) {
        out.put(values[i]);
        if (values[i++] != 0) continue;
        std::uint8_t more = 0;
        for (; more < UINT8_MAX && i < values.size() && values[i] == 0; ++i) ++more;
        out.put(more);
    }
}

std::vector<std::int16_t> get_sparse(ByteReader& in, std::size_t size) {
    std::vector<std::int16_t> values(size);
    for (std::size_t i = 0; i < size; ++i) {
        values[i] = in.get<std::int16_t>();
        if (values[i] == 0) i += in.get<std::uint8_t>();
    }
    return values;
}

std::variant<Network, Pointy> get_evaluation(ByteReader& in, Model model, std::uint32_t version) {
    if (model == Model::pointy) return Pointy(get_sparse(in, Pointy::stages * Pointy::weights_per_stage()));
    if (model != Model::network) throw Error("the weights are of a kind that this release does not know");
    return version < 3 ? get_narrow_network(in) : get_network(in);
}

/// The file's frame must have been checked.
Weights decode_body(std::string_view file) {
    const Envelope envelope = weights_envelope.or_older(file);
    ByteReader in(envelope.open_trusted(file));
    const auto model = in.get<Model>();
    const std::string record(in.get_text());
    const auto errors = in.get<ErrorModel>();
    Weights weights{.evaluation = get_evaluation(in, model, envelope.version),
                    .errors = errors,
                    .record = record,
                    .source = weights_name(file)};
    if (envelope.version < 3 ? envelope.version == 2 : in.get<std::uint8_t>() != 0) {
        Policy::Parameters parameters;
        in.get_all<PolicyRow>(parameters.rows);
        in.get_all<PolicyHead>(parameters.heads);
        weights.policy = std::make_shared<const Policy>(parameters);
    }
    if (!in.at_end()) throw Error("the weights file is damaged: it is too long");
    return weights;
}

template <Model Kind>
std::shared_ptr<const Weights> unpacked_once() {
    static const auto weights = [] {
        const std::string_view file = embedded_weights_file(Kind);
        auto unpacked = std::make_shared<const Weights>(decode_body(file));
        evict_program_data(file);
        return unpacked;
    }();
    return weights;
}

}  // namespace

std::string_view to_string(Model model) {
    return model == Model::network ? "master" : "pointy";
}

Model parse_model(std::string_view name) {
    if (name != "master" && name != "pointy") throw Error("{} is not master or pointy", excerpt(name));
    return name == "master" ? Model::network : Model::pointy;
}

Weights blank_weights(Model model) {
    // The folders of stored training runs record the blank network under this name.
    if (model == Model::network)
        return {.evaluation = Network(), .errors = {}, .record = {}, .source = "264a2b2c"};
    return {.evaluation = Pointy(Pointy::Parameters(Pointy::stages * Pointy::weights_per_stage())),
            .errors = {},
            .record = {}};
}

std::string encode_weights(const Weights& weights) {
    ByteWriter out;
    out.put(weights.model());
    out.put_text(weights.record);
    out.put(weights.errors);
    if (const auto* network = std::get_if<Network>(&weights.evaluation)) {
        put_network(out, *network);
    } else {
        put_sparse(out, std::get<Pointy>(weights.evaluation).parameters());
    }
    out.put(static_cast<std::uint8_t>(weights.policy != nullptr));
    if (weights.policy) {
        const Policy::Parameters parameters = weights.policy->parameters();
        out.put_all<PolicyRow>(parameters.rows);
        out.put_all<PolicyHead>(parameters.heads);
    }
    return weights_envelope.seal(out.bytes());
}

Weights decode_weights(std::string_view file) {
    std::ignore = weights_envelope.or_older(file).open(file);
    return decode_body(file);
}

Weights load_weights(const std::filesystem::path& path) {
    const std::string file = read_file(path);
    return at_place(path.string(), [&] { return decode_weights(file); });
}

std::shared_ptr<const Weights> embedded_weights(Model model) {
    return model == Model::network ? unpacked_once<Model::network>() : unpacked_once<Model::pointy>();
}

std::string_view embedded_weights_file(Model model) {
    return model == Model::network ? embedded::master_weights() : embedded::pointy_weights();
}

std::string weights_name(std::string_view file) {
    return fmt::format("{:08x}", ByteReader(file.substr(file.size() - 4)).get<std::uint32_t>());
}

}  // namespace outflank
