// Work in a group: orders, logarithms, pairings, torsion, extensions and isogenies.
#include "arguments.hpp"

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/analysis/logarithm.hpp>
#include <ecmath/analysis/points.hpp>
#include <ecmath/curve/base_change.hpp>
#include <ecmath/curve/logarithm.hpp>
#include <ecmath/curve/pairing.hpp>
#include <ecmath/curve/point_order.hpp>
#include <ecmath/curve/twists.hpp>

namespace ecmath::python {
namespace {

/// Counts only if Python has not yet asked for the curve's number of points.
count_function counter_for(const curve_object& curve, arguments& args) {
    if (!curve.points()) return args.cache().counter();
    return [points = *curve.points()](const curve_description& e, const run_options&) {
        const integer q = field_size(e.field);
        return point_count::from_trace(q, q + 1 - points, {});
    };
}

point_object second_point(arguments& args, const point_object& first) {
    auto other = args.get<point_object>("other");
    if (first.curve.has_equation_of(other.curve)) return other;
    throw invalid_input("the points are on different curves");
}

affine_point<any_element> on_model(const point_object& p) {
    return p.curve.model().forward(p.value);
}

/// Points at infinity of an Edwards curve have no coordinates, and are left out.
std::vector<point_object> points_on(const curve_object& curve, const described_points& found) {
    std::vector<point_object> points;
    for (const auto& p : found) {
        if (p || !curve.model().is_edwards()) points.push_back(point_on(curve, p));
    }
    return points;
}

work order_of_point(arguments& args) {
    return plain([p = args.get<point_object>("point"),
                  multiple = args.get<prime_powers>("multiple")](const run_options&) {
        return point_order(p.curve.model().curve(), on_model(p), multiple);
    });
}

/// `multiple` is the order of the base, so nothing is counted or factored again.
work point_logarithm(arguments& args) {
    const auto target = args.get<point_object>("point");
    const auto base = second_point(args, target);
    curve_description curve = target.curve.description();
    factoring_options known;
    curve.order = 1;
    curve.generator.reset();
    curve.cofactor.reset();
    for (const auto& [prime, exponent] : args.get<prime_powers>("multiple")) {
        known.factors.push_back(prime);
        *curve.order *= pow(prime, static_cast<unsigned>(exponent));
    }
    if (known.factors.empty()) curve.order.reset();
    log_problem problem{base.described(), target.described()};
    if (const auto ends = args.get<std::optional<std::array<integer, 2>>>("bounds"))
        problem.range = {(*ends)[0], (*ends)[1]};
    return plain([=, count = counter_for(target.curve, args)](const run_options& options) {
        const log_report found = find_logarithm(curve, problem, count, known, options);
        if (found.value) return *found.value;
        if (found.verdict == log_verdict::out_of_reach) throw limit_exceeded(found.reason);
        throw invalid_input(found.reason);
    });
}

/// The logarithm, if there is one, and the order of the base.
work unit_logarithm(arguments& args) {
    const auto base = args.get<element_object>("base");
    return plain(
        [base, target = element_from(base.parent, args.find("target"), "the element"),
         multiple = factorization{args.get<prime_powers>("multiple")}](const run_options& options) {
            const logarithm found =
                discrete_log(base.parent.field(), base.value, target, multiple, {}, options);
            return std::pair{found.value, found.modulus};
        });
}

work pairing(arguments& args) {
    const auto p = args.get<point_object>("point");
    return plain([p, q = second_point(args, p), n = args.get<integer>("n"),
                  weil = args.get<bool>("weil")](const run_options&) {
        const auto& curve = p.curve.model().curve();
        return element_object{p.curve.field(),
                              weil ? weil_pairing(curve, n, on_model(p), on_model(q))
                                   : tate_pairing(curve, n, on_model(p), on_model(q))};
    });
}

work all_points(arguments& args) {
    return plain([curve = args.get<curve_object>("curve")](const run_options& options) {
        return points_on(curve, list_points(curve.description(), options));
    });
}

work torsion(arguments& args) {
    const auto curve = args.get<curve_object>("curve");
    return plain([curve, n = args.get<integer>("n"),
                  count = counter_for(curve, args)](const run_options& options) {
        auto basis = points_on(curve, find_torsion_basis(curve.description(), n, count, options));
        if (basis.size() == 2) return basis;
        throw invalid_input(
            "a point of the basis is at infinity of the Edwards curve, and has no coordinates");
    });
}

work divide(arguments& args) {
    const auto p = args.get<point_object>("point");
    return plain([p, n = args.get<integer>("n"),
                  count = counter_for(p.curve, args)](const run_options& options) {
        return points_on(
            p.curve, find_division_points(p.curve.description(), n, p.described(), count, options));
    });
}

/// The images of the elements, in the `larger` field or in the default one of this `degree`.
work embed(arguments& args) {
    const auto elements = args.get<std::vector<element_object>>("elements");
    return plain(
        [elements, larger = args.get<std::optional<field_object>>("larger"),
         degree = args.get<std::optional<int>>("degree")](const run_options& options) -> parcel {
            const any_field& own = elements.at(0).parent.field();
            const field_embedding into = larger ? field_embedding(own, larger->field(), options)
                                                : field_embedding(own, degree.value(), options);
            std::vector<integer> images;
            images.reserve(elements.size());
            for (const element_object& a : elements) images.push_back(to_integer(into(a.value)));
            return [=] {
                const field_object field =
                    larger ? *larger : field_object(describe(into.field()), {}, into.field());
                std::vector<element_object> moved;
                moved.reserve(images.size());
                for (const integer& a : images)
                    moved.push_back({field, to_element(field.field(), a)});
                return to_python(moved);
            };
        });
}

work isomorphic(arguments& args) {
    return plain([e = args.get<curve_object>("curve"),
                  f = args.get<curve_object>("other")](const run_options&) {
        return e.field() == f.field() && are_isomorphic(e.model().curve(), f.model().curve());
    });
}

work modular_polynomial(arguments& args) {
    return plain([j = args.get<element_object>("j"),
                  l = args.get<int>("level")](const run_options& options) {
        return polynomial_object{
            j.parent,
            classical_modular_polynomial(j.parent.field(), l, options).at(j.value).coefficients()};
    });
}

isogeny_object held(curve_isogeny map) {
    return {std::make_shared<const curve_isogeny>(std::move(map))};
}

work isogeny_of_point(arguments& args) {
    const auto p = args.get<point_object>("point");
    return plain([p, count = counter_for(p.curve, args)](const run_options& options) {
        return held({p.curve.description(), p.described(), count, options});
    });
}

work isogeny_of_polynomial(arguments& args) {
    const auto curve = args.get<curve_object>("curve");
    std::vector<integer> kernel;
    for (const nb::handle c : items_from(args.find("kernel"), "the kernel"))
        kernel.push_back(to_integer(element_from(curve.field(), c, "a coefficient")));
    return plain(
        [=](const run_options& options) { return held({curve.description(), kernel, options}); });
}

work dual(arguments& args) {
    return plain([phi = args.get<isogeny_object>("isogeny")](const run_options& options) {
        return held(phi.map->dual(options));
    });
}

work isogeny_image(arguments& args) {
    return plain([phi = args.get<isogeny_object>("isogeny"), p = args.get<point_object>("point"),
                  codomain = args.get<curve_object>("codomain")](const run_options&) {
        return point_on(codomain, (*phi.map)(p.described()));
    });
}

}  // namespace

void add_isogeny_class(nb::module_& module) {
    nb::class_<isogeny_object>(module, "IsogenyChain")
        .def("_ends",
             [](const isogeny_object& phi, const field_object& field) {
                 return nb::make_tuple(wrapped(curve_object(field, phi.map->domain())),
                                       wrapped(curve_object(field, phi.map->codomain())));
             })
        .def("_degree", [](const isogeny_object& phi) { return python_integer(phi.map->degree()); })
        .def("_then", [](const isogeny_object& phi, const isogeny_object& next) {
            return wrapped(held(phi.map->then(*next.map)));
        });
}

call_table group_calls() {
    return {{"point_order", order_of_point},
            {"point_log", point_logarithm},
            {"unit_log", unit_logarithm},
            {"pairing", pairing},
            {"points", all_points},
            {"torsion_basis", torsion},
            {"division_points", divide},
            {"embed", embed},
            {"is_isomorphic", isomorphic},
            {"modular_polynomial", modular_polynomial},
            {"isogeny_of_point", isogeny_of_point},
            {"isogeny_of_polynomial", isogeny_of_polynomial},
            {"dual", dual},
            {"isogeny_image", isogeny_image}};
}

}  // namespace ecmath::python
