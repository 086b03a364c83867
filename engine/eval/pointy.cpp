#include "engine/eval/pointy.hpp"

#include <utility>

#include "engine/eval/pointy_terms.hpp"

namespace outflank {

Pointy::Pointy(Parameters parameters) : weights_(std::move(parameters)) {}

std::size_t Pointy::weights_per_stage() {
    return pointy_terms::stage_size;
}

std::array<Pointy::Term, Pointy::term_count> Pointy::terms(const IndexedBoard& node, Mobility mobility) {
    std::array<Term, term_count> result{};
    std::size_t size = 0;
    pointy_terms::for_each_term(node, mobility, [&](Term term) { result[size++] = term; });
    return result;
}

}  // namespace outflank
