// The bodies of tasks/info.hpp.
#pragma once

#include <ecmath/tasks/detail/count_limit.hpp>
#include <ecmath/tasks/detail/element_output.hpp>
#include <ecmath/tasks/detail/given_point.hpp>
#include <ecmath/tasks/info.hpp>

namespace ecmath {
namespace detail {

inline nlohmann::ordered_json factors_as_json(const factorization& factors) {
    auto list = nlohmann::ordered_json::array();
    for (const auto& [n, e] : factors.primes) list.push_back({{"prime", n.str()}, {"exponent", e}});
    for (const auto& [n, e] : factors.composites) {
        list.push_back({{"composite", n.str()}, {"exponent", e}});
    }
    return list;
}

inline std::string factors_as_text(const factorization& factors) {
    const auto power = [](int e) { return e > 1 ? "^" + std::to_string(e) : ""; };
    std::vector<std::string> parts;
    parts.reserve(factors.primes.size() + factors.composites.size());
    for (const auto& [n, e] : factors.primes) parts.push_back(n.str() + power(e));
    for (const auto& [n, e] : factors.composites) {
        parts.push_back("(composite " + n.str() + ")" + power(e));
    }
    if (parts.size() == 1 && factors.complete() && factors.primes.begin()->second == 1) {
        return parts[0] + " (prime)";
    }
    return parts.empty() ? "1" : joined(parts, " * ");
}

inline std::string bounds_as_text(const bounded_integer& n,
                                  const std::string& why = "not factored") {
    if (n.exact()) return n.most.str();
    return why + ": between " + n.least.str() + " and " + n.most.str();
}

}  // namespace detail

ECMATH_API curve_facts tasks::info(const info_request& request, const run_options& options) {
    const curve_description curve =
        detail::load_countable_curve(request.curve, request.cache, options);
    const bool asked = detail::is_given(request.point);
    const auto point =
        asked ? detail::given_point(request.point, request.curve, curve, options) : std::nullopt;
    curve_facts facts =
        analyse_curve(curve, request.cache.counter(), request.factoring, point, options);
    if (asked && !point) facts.point_order = {1, 1};
    return facts;
}

ECMATH_API std::string to_json(const curve_facts& facts) {
    using json = nlohmann::ordered_json;
    const auto element = [&](const integer& a) {
        return detail::element_as_json(facts.curve.field, a);
    };
    json out{{"points", facts.points.str()},
             {"trace", facts.trace.str()},
             {"twist_points", integer(facts.points + 2 * facts.trace).str()},
             {"factors", detail::factors_as_json(facts.factors)},
             {"factored", facts.factors.complete()},
             {"j", element(facts.j)},
             {"discriminant", element(facts.discriminant)},
             {"supersingular", facts.supersingular},
             {"structure", nullptr},
             {"generators", nullptr}};
    if (facts.structure) {
        for (const integer& n : facts.structure->orders) out["structure"].push_back(n.str());
        for (const auto& g : facts.structure->generators) {
            out["generators"].push_back(detail::point_as_json(facts.curve.field, g));
        }
        out["generators_proved"] = facts.structure->generators_proved;
    }
    const auto bounded = [&](const std::string& key, const std::optional<bounded_integer>& n) {
        out[key] = n && n->exact() ? json(n->most.str()) : json();
        if (n && !n->exact()) out[key + "_bounds"] = json::array({n->least.str(), n->most.str()});
    };
    out["frobenius_discriminant"] = facts.frobenius_discriminant.str();
    bounded("cm_discriminant", facts.cm_discriminant);
    bounded("conductor", facts.conductor);
    out["subgroup_order"] = facts.subgroup_order ? json(facts.subgroup_order->str()) : json();
    bounded("embedding_degree", facts.embedding_degree);
    out["twists"] = json::array();
    for (const curve_facts::twist& twist : facts.twists) {
        out["twists"].push_back({{"points", twist.points.str()},
                                 {"factors", detail::factors_as_json(twist.factors)},
                                 {"curve", detail::curve_as_json(twist.curve)}});
    }
    if (facts.generator_order) bounded("generator_order", facts.generator_order);
    if (facts.point_order) bounded("point_order", facts.point_order);
    return detail::json_line(out);
}

ECMATH_API std::string to_text(const curve_facts& facts) {
    using namespace detail;
    std::string text;
    const auto line = [&](const std::string& label, const std::string& value) {
        text += labelled_line(label, value, 18);
    };
    const auto element = [&](const integer& a) { return format_element(facts.curve.field, a); };
    line("points", facts.points.str());
    line("factors", factors_as_text(facts.factors));
    line("trace", facts.trace.str() + (facts.supersingular ? " (supersingular)" : ""));
    line("j", element(facts.j));
    line("discriminant", element(facts.discriminant));
    if (const auto& group = facts.structure) {
        line("structure",
             "Z/" + group->orders.front().str() +
                 (group->orders.size() > 1 ? " x Z/" + group->orders.back().str() : ""));
        for (const auto& g : group->generators) {
            line("generator", point_as_text(facts.curve.field, g) +
                                  (group->generators_proved ? "" : " (probable: not factored)"));
        }
    } else {
        line("structure", "unknown: not factored");
    }
    line("CM discriminant",
         facts.cm_discriminant ? bounds_as_text(*facts.cm_discriminant) : "none: t^2 = 4q");
    if (facts.conductor) line("conductor", bounds_as_text(*facts.conductor, "not settled"));
    if (facts.subgroup_order) {
        line("subgroup order", facts.subgroup_order->str());
        line("embedding degree", facts.embedding_degree ? bounds_as_text(*facts.embedding_degree)
                                                        : "none: the order divides q");
    } else if (facts.points > 1) {
        line("embedding degree", "unknown: not factored");
    }
    for (const curve_facts::twist& twist : facts.twists) {
        const std::string factors = factors_as_text(twist.factors);
        const std::string points = twist.points.str();
        line("twist points",
             factors.starts_with(points) ? factors : (points + " = ").append(factors));
    }
    if (facts.generator_order) line("order of G", bounds_as_text(*facts.generator_order));
    if (facts.point_order) line("point order", bounds_as_text(*facts.point_order));
    return text;
}

}  // namespace ecmath
