// The bodies of analysis/forms.hpp.
#pragma once

#include <ecmath/analysis/detail/form_search.hpp>
#include <ecmath/analysis/detail/map_values.hpp>
#include <ecmath/analysis/forms.hpp>

#include <random>

namespace ecmath {
namespace detail {

/// The coefficients of 1, x, y and xy.
template <class Element>
struct bilinear {
    std::array<Element, 4> c;

    friend bilinear operator+(bilinear f, const bilinear& g) {
        for (std::size_t i = 0; i < 4; ++i) f.c[i] += g.c[i];
        return f;
    }
    friend bilinear operator*(const Element& k, bilinear f) {
        for (Element& term : f.c) term *= k;
        return f;
    }
};

/// Without a common factor x, and with 1 as the last coefficient of the denominator.
template <class Element>
rational_function as_function(const bilinear<Element>& top, const bilinear<Element>& bottom) {
    const auto has_x = [](const auto& f) { return is_zero(f.c[0]) && is_zero(f.c[2]); };
    const int common = has_x(top) && has_x(bottom) ? 1 : 0;
    const Element scale = inverse(*std::find_if(bottom.c.rbegin(), bottom.c.rend(),
                                                [](const Element& c) { return !is_zero(c); }));
    const auto terms = [&](const bilinear<Element>& f) {
        std::vector<rational_function::term> list;
        for (const int i : {3, 1, 2, 0}) {
            const Element& c = f.c[static_cast<std::size_t>(i)];
            if (!is_zero(c)) list.push_back({to_integer(c * scale), i % 2 - common, i / 2});
        }
        return list;
    };
    return {terms(top), terms(bottom)};
}

/// The formulas of: into the Weierstrass model (X/Z, Y/Z) of one form, across by `step`, and out of
/// the model of the other. X, Y and Z are bilinear in x and y, and the later steps are linear.
template <finite_field Field>
rational_map composed_map(const curve_model<Field>& from, const isomorphism<element_t<Field>>& step,
                          const curve_model<Field>& to) {
    using function = bilinear<element_t<Field>>;
    const auto zero = from.field().zero(), one = from.field().one();
    const auto &b = from.scale(), &c = from.edwards_c();
    function x{{zero, one, zero, zero}}, y{{zero, zero, one, zero}}, z{{b, zero, zero, zero}};
    if (from.is_edwards()) {
        x = {{zero, c, zero, one}};
        y = {{square(c), zero, c, zero}};
        z = {{zero, b * c, zero, -b}};
    }
    const auto v = inverse(step.u);
    x = x + -step.r * z;
    y = to.scale() * square(v) * v * (y + -step.s * x + -step.t * z);
    x = to.scale() * square(v) * x;
    if (!to.is_edwards()) return {as_function(x, z), as_function(y, z)};
    return {as_function(to.edwards_c() * x, y),
            as_function(to.edwards_c() * (x + -one * z), x + z)};
}

template <finite_field Field>
curve_description in_target_form(const curve_model<Field>& model, curve_description curve,
                                 target_form target) {
    const Field& field = model.field();
    const auto set = [&](curve_form form, const element_pair<Field>& c) {
        curve.form = form;
        curve.coefficients = {to_integer(c[0]), to_integer(c[1])};
    };
    const auto montgomery = [&](const char* form) {
        return montgomery_forms(model.curve(), model.scale(), form);
    };
    if (target == target_form::weierstrass) {
        set(curve_form::weierstrass, short_weierstrass_form(model.curve()));
    } else if (target == target_form::a_minus_three) {
        set(curve_form::weierstrass, minus_three_form(model.curve()));
    } else if (target == target_form::montgomery && curve.form != curve_form::montgomery) {
        set(curve_form::montgomery, best_montgomery_form(field, montgomery("Montgomery")));
    } else if (target == target_form::twisted_edwards &&
               curve.form != curve_form::twisted_edwards) {
        set(curve_form::twisted_edwards, best_edwards_form(field, montgomery("twisted Edwards")));
    }
    return curve;
}

template <finite_field Field>
form_change change_form_of(const curve_model<Field>& model, const curve_description& curve,
                           target_form target, const run_options& options) {
    const Field& field = model.field();
    form_change change{in_target_form(model, curve, target)};
    const auto generator =
        curve.generator ? model.to_model(*curve.generator) : typename curve_model<Field>::point{};
    if (change.curve == curve) {
        change.forward = change.inverse = {{{{1, 1, 0}}, {{1, 0, 0}}}, {{{1, 0, 1}}, {{1, 0, 0}}}};
        return change;
    }
    change.curve.oid.clear();
    change.curve.aliases.clear();

    const curve_model<Field> image(field, change.curve);
    const auto inverse_of = [](const isomorphism<element_t<Field>>& f) {
        const auto v = inverse(f.u);
        return isomorphism<element_t<Field>>{v, -f.r * square(v), -f.s * v,
                                             (f.r * f.s - f.t) * square(v) * v};
    };
    // There are two isomorphisms, of opposite signs. From Montgomery's form to Edwards's it is the
    // inverse of the one that leads back, so that a round trip keeps the generator.
    const bool backwards = curve.form == curve_form::montgomery && image.is_edwards();
    const auto all = backwards ? isomorphisms(image.curve(), model.curve())
                               : isomorphisms(model.curve(), image.curve());
    if (all.empty()) throw internal_error("the new form is not isomorphic to the curve");
    const auto step = target == target_form::weierstrass
                          ? find_short_form(field, model.curve().coefficients()).value()
                      : backwards ? inverse_of(all.front())
                                  : all.front();
    change.forward = composed_map(model, step, image);
    change.inverse = composed_map(image, inverse_of(step), model);

    std::mt19937_64 random;
    for (int trial = 0; trial < 3; ++trial) {
        const auto p = model.curve().random_point(random);
        const auto here = model.from_model(p), there = image.from_model(step(p));
        if (!here || !there) continue;
        if (map_value(field, change.forward, *here).value_or(*there) != *there ||
            map_value(field, change.inverse, *there).value_or(*here) != *here) {
            throw internal_error("the maps between the forms fail on a point");
        }
    }
    change.curve.generator = curve.generator ? image.from_model(step(generator)) : std::nullopt;
    if (curve.generator && !change.curve.generator) {
        warn(options, "the generator's image is at infinity, so the new curve has no generator");
    }
    return change;
}

template <finite_field Field>
curve_description twist_of(const curve_model<Field>& model, const curve_description& curve,
                           const run_options& options) {
    const Field& field = model.field();
    const auto quadratic = model.curve().quadratic_twist();
    if (are_isomorphic(model.curve(), quadratic)) {
        if (characteristic(field) > 3 && integer(field_size(field)) % 4 == 3) {
            return describe(all_twists(model.curve()).at(1), curve.field);
        }
        warn(options, "the curve has trace 0 and is isomorphic to its own quadratic twist");
    }
    if (model.is_weierstrass()) return describe(quadratic, curve.field);

    const auto c = non_residue(field);
    auto first = to_element(field, curve.coefficients[0]);
    auto second = to_element(field, curve.coefficients[1]);
    if (curve.form == curve_form::edwards)
        second *= square(square(std::exchange(first, field.one())));
    const bool edwards = model.is_edwards();
    return {curve.field,
            edwards ? curve_form::twisted_edwards : curve_form::montgomery,
            {to_integer(edwards ? first * c : first), to_integer(second * c)}};
}

}  // namespace detail

ECMATH_API form_change change_form(const curve_description& curve, target_form form,
                                   const run_options& options) {
    return detail::change_form_of(make_curve_model(curve, options.backend), curve, form, options);
}

ECMATH_API curve_description detail::weierstrass_model(const curve_description& curve,
                                                       const run_options& options) {
    const auto model = make_curve_model(curve, options.backend);
    if (find_short_form(model.field(), model.curve().coefficients())) {
        return detail::change_form_of(model, curve, target_form::weierstrass, options).curve;
    }
    curve_description general = curve;
    general.form = curve_form::general_weierstrass;
    general.coefficients = describe(model.curve(), curve.field).coefficients;
    general.generator.reset();
    if (const auto g =
            curve.generator ? std::optional{model.to_model(*curve.generator)} : std::nullopt;
        g && !g->infinity) {
        general.generator = describe(*g);
    }
    return general;
}

ECMATH_API curve_description twist_curve(const curve_description& curve,
                                         const run_options& options) {
    curve_description twist =
        detail::twist_of(make_curve_model(curve, options.backend), curve, options);
    if (!curve.name.empty()) twist.name = curve.name + "-twist";
    twist.cm_discriminant = curve.cm_discriminant;
    return twist;
}

}  // namespace ecmath
