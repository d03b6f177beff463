// The request that cm_options imply.
#pragma once

#include <ecmath/io/class_polynomial.hpp>
#include <ecmath/tasks/cm.hpp>
#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/detail/input_file.hpp>
#include <ecmath/tasks/detail/refusal.hpp>

#include <algorithm>
#include <utility>

namespace ecmath {
namespace detail {

template <class Value>
Value taken(Value& member) {
    return std::exchange(member, {});
}

inline integer taken_prime(cm_options& o) {
    return in_member("field", [&] {
        return load_prime(taken(o.field).value(),
                          "CM needs a prime field; for another kind, use ecmath generate",
                          {.as_written = true});
    });
}

inline cm_request::any_search take_family(cm_options& o, std::optional<i64> d) {
    const choice<cm_family> family = *taken(o.family);
    const auto require = [&](bool holds, const std::string& what) {
        if (!holds) refuse_request("`family` " + family.name() + " " + what);
    };
    const std::optional<int> degree = taken(o.embedding_degree);
    if (family == cm_family::cocks_pinch) {
        require(o.bits || o.order, "needs `bits` or `order`");
        return cocks_pinch_family{taken(o.bits).value_or(0), degree.value_or(12), d.value_or(3),
                                  taken(o.order)};
    }
    const std::optional<integer> x = taken(o.parameter);
    if (family >= cm_family::mnt) {
        const int k = family == cm_family::mnt3   ? 3
                      : family == cm_family::mnt4 ? 4
                      : family == cm_family::mnt6 ? 6
                                                  : degree.value_or(6);
        require(degree.value_or(k) == k, "has embedding degree " + std::to_string(k));
        if (x) return mnt_family{.embedding_degree = k, .discriminant = d, .parameter = x};
        require(d || o.bits, "needs `bits` or `discriminant`");
        const int most = taken(o.max_bits).value_or(o.bits ? 0 : prime_field::max_bits);
        return mnt_family{taken(o.bits).value_or(3), k, d, most};
    }
    const auto known = static_cast<pairing_family>(cm_family{family});
    const i64 own_d = family_discriminant(known);
    const int k = family_embedding_degree(known);
    require(x || o.bits, "needs `bits` or `parameter`");
    require(d.value_or(own_d) == own_d && degree.value_or(k) == k,
            "has D = " + std::to_string(own_d) + " and embedding degree " + std::to_string(k));
    const int bits = taken(o.bits).value_or(0);
    const bool sparse = taken(o.low_weight) || o.two_adicity;
    if (known == pairing_family::bn && !sparse) return bn_family{bits, x};
    if (known == pairing_family::bls12 && !sparse) return bls12_family{bits, x};
    return sparse_family{known, bits, x, taken(o.two_adicity).value_or(0)};
}

/// The search, with the members that chose it. It clears each member that it uses.
inline std::pair<cm_request::any_search, std::string> take_method(cm_options& o,
                                                                  std::optional<i64> d) {
    if (o.cycle) {
        if (o.family) refuse_request("`family` does not go with `cycle`");
        if (o.bits.has_value() == o.field.has_value())
            refuse_request("`cycle` needs either `bits` N or `field` P");
        return {cycle_search{taken(o.bits).value_or(0), taken(o.two_adicity).value_or(0), d,
                             o.field ? std::optional{taken_prime(o)} : std::nullopt},
                "`cycle`"};
    }
    if (o.family) return {take_family(o, d), "this use of `family`"};
    if (o.order && o.field) {
        return {given_field_and_order{taken_prime(o), *taken(o.order), d, taken(o.factors)},
                "`field` and `order`"};
    }
    if (o.order) return {given_order{*taken(o.order), d, taken(o.factors)}, "`order`"};
    if (o.field) return {given_prime{taken_prime(o), d}, "`field`"};
    if (!o.bits || !d) {
        refuse_request(
            "give `bits` N with `discriminant` D, or `field` P, or `order` N, or "
            "`family` NAME with `bits` N");
    }
    if (taken(o.prime_search).value_or(prime_finder::uv) == prime_finder::random)
        return {random_prime{*taken(o.bits), *d}, "`bits`"};
    return {chosen_uv{*taken(o.bits), *d}, "`bits`"};
}

inline cm_request::any_search implied_method(cm_options o, std::optional<i64> d) {
    auto [method, chosen_by] = take_method(o, d);
    for (const auto& [member, unused] : std::initializer_list<std::pair<std::string, bool>>{
             {"`bits`", o.bits.has_value()},
             {"`max_bits`", o.max_bits.has_value()},
             {"`field`", o.field.has_value()},
             {"`order`", o.order.has_value()},
             {"`factors`", !o.factors.empty()},
             {"`parameter`", o.parameter.has_value()},
             {"`embedding_degree`", o.embedding_degree.has_value()},
             {"`low_weight`", o.low_weight},
             {"`two_adicity`", o.two_adicity.has_value()},
             {"a search for p by uv or at random", o.prime_search.has_value()}}) {
        if (unused) refuse_request((member + " does not go with ").append(chosen_by));
    }
    return std::move(method);
}

inline std::optional<split_class_polynomial> polynomial_at_hand(const cm_options& given) {
    if (const auto* f = std::get_if<classpoly_result>(&given.polynomial)) {
        const any_invariant invariant = named_invariant(f->invariant);
        if (f->base.empty()) return as_split({f->discriminant, invariant, f->coefficients});
        const auto fits = [&](const auto& row) { return row.size() + 1 == f->base.size(); };
        if (f->base.size() < 2 || f->numerators.size() < 2 ||
            !std::ranges::all_of(f->numerators, fits)) {
            refuse_request("`polynomial` does not have the shape of a split class polynomial");
        }
        return split_class_polynomial{f->discriminant, invariant, f->base, f->numerators};
    }
    const auto* path = std::get_if<std::filesystem::path>(&given.polynomial);
    if (path == nullptr) return std::nullopt;
    return in_context(printable(path->string()), [&] {
        if (std::error_code ignored;
            *path != "-" && std::filesystem::is_directory(*path, ignored)) {
            throw invalid_input("this is a directory, not a saved class polynomial");
        }
        input_file file(*path);
        return read_split_class_polynomial(file.stream());
    });
}

}  // namespace detail

ECMATH_API search_result tasks::cm(const cm_options& given, const run_options& options) {
    using namespace detail;
    std::optional<i64> d;
    if (given.discriminant)
        d = in_member("discriminant",
                      [&] { return detail::checked_discriminant(*given.discriminant); });
    class_polynomial_source source;
    if (const auto invariant = chosen_invariant(given.invariant)) {
        if (!std::holds_alternative<std::monostate>(given.polynomial))
            refuse_request("`polynomial` brings its own invariant");
        source = *invariant;
    }
    const std::optional<split_class_polynomial> saved = polynomial_at_hand(given);
    if (saved) {
        require_discriminant(*saved, d.value_or(saved->discriminant));
        source = *saved;
        d = detail::checked_discriminant(saved->discriminant);
    }
    return cm(cm_request{implied_method(given, d), given.rule, given.min_class_number, source,
                         given.search},
              options);
}

}  // namespace ecmath
