// Curves and their points, with the operations that are too short to leave the caller's thread.
#include "arguments.hpp"

#include <ecmath/analysis/points.hpp>
#include <ecmath/curve/division_polynomial.hpp>
#include <ecmath/curve/twists.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/point.hpp>

#include <random>

namespace ecmath::python {
namespace {

nb::object element_on(const curve_object& curve, any_element value) {
    return wrapped(element_object{curve.field(), std::move(value)});
}

/// For a result of curve_model.
point_object with_coordinates(const curve_object& curve,
                              std::optional<affine_point<any_element>> p) {
    if (p) return {curve, *std::move(p)};
    throw invalid_input(
        "the result is a point at infinity of the Edwards curve, which has no coordinates");
}

/// The point that text, octets or a pair stands for, on the curve or not.
point_description coordinates_from(const field_object& field, const curve_description& curve,
                                   nb::handle given, const char* name, large_number large) {
    if (nb::isinstance<nb::str>(given))
        return naming(name,
                      [&] { return parse_point(curve, text_from(given, name), field.reading()); });
    if (PyObject_CheckBuffer(given.ptr()) != 0) return decode_point(curve, bytes_from(given, name));
    const nb::tuple items = items_from(given, name);
    if (items.size() != 2 &&
        (items.size() != 3 || element_number(field, items[2], "z", large) != 1))
        throw invalid_input(name + std::string(" must be (x, y) or (x, y, 1)"));
    return {element_number(field, items[0], "x", large),
            element_number(field, items[1], "y", large)};
}

/// Coefficients in a sequence, or text that lists them or is the equation.
void read_equation(const field_object& field, nb::handle coefficients, bool check,
                   curve_description& curve) {
    nb::tuple given;
    if (nb::isinstance<nb::str>(coefficients)) {
        const std::string text = text_from(coefficients, "coefficients");
        if (find_curve_text(text)) {
            curve = parse_equation(field.description(), text, field.reading());
            given = nb::tuple(
                to_python(curve.coefficients, scope{.field = &curve.field}.of_elements()));
            curve.coefficients.clear();
        } else {
            std::vector<std::string> pieces = split_list(text);
            given = nb::tuple(to_python(pieces));
        }
    } else {
        given = items_from(coefficients, "coefficients");
    }
    if (curve.form == curve_form::weierstrass && given.size() != 2)
        curve.form = curve_form::general_weierstrass;
    const auto names = coefficient_names(curve.form);
    if (given.size() != names.size()) {
        throw invalid_input("this form of curve has " + std::to_string(names.size()) +
                            " coefficients, not " + std::to_string(given.size()));
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string name(names[i]);
        integer c = element_number(field, given[i], name.c_str(), large_number::warned);
        if (check && field.degree() == 1 && c >= field.p()) {
            warn(name + " is not below p, and is taken modulo p");
            c %= field.p();
        }
        curve.coefficients.push_back(std::move(c));
    }
}

/// `details` has whatever a curve states beside its equation.
curve_object make_curve(const field_object& field, nb::handle form, nb::handle coefficients,
                        nb::handle details, bool check) {
    curve_description curve{field.description(), from_python<curve_form>(form, {"form"})};
    read_equation(field, coefficients, check, curve);
    if (!details.is_none()) {
        arguments args(nb::borrow<nb::dict>(details));
        args.take("order", curve.order).take("cofactor", curve.cofactor).take("name", curve.name);
        if (const nb::handle seed = args.find("seed")) {
            curve.seed = nb::isinstance<nb::str>(seed) ? parse_x962_seed(text_from(seed, "seed"))
                                                       : bytes_from(seed, "seed");
        }
        if (const nb::handle g = args.find("generator"))
            curve.generator =
                coordinates_from(field, curve, g, "the generator", large_number::warned);
    }
    curve_object made(field, std::move(curve));
    if (!check) return made;
    const auto& generator = made.description().generator;
    const curve_model<any_field>& model = made.model();
    if (generator && !model.find_in_form(*generator))
        throw invalid_input("the generator is not on the curve");
    return made;
}

/// A Montgomery curve with b = 1 is its own model too.
const weierstrass_curve<any_field>& own_equation(const curve_object& curve) {
    const curve_model<any_field>& model = curve.model();
    if (!model.is_edwards() && model.scale() == model.field().one()) return model.curve();
    throw invalid_input(
        "this needs a Weierstrass equation: see convert_curve(curve, to='weierstrass')");
}

nb::object random_point(const curve_object& curve, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const curve_model<any_field>& model = curve.model();
    auto p = model.backward(model.curve().random_point(random));
    return wrapped(with_coordinates(curve, p ? std::move(p) : model.backward({})));
}

void add_curve_class(nb::module_& module) {
    nb::class_<curve_object>(module, "Curve")
        .def(
            "__init__",
            [](curve_object* self, const field_object& field, nb::handle form,
               nb::handle coefficients, nb::handle details, bool check) {
                new (self) curve_object(make_curve(field, form, coefficients, details, check));
            },
            nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(), nb::arg())
        .def("__setstate__",
             [](curve_object& self, const nb::dict& state) {
                 new (&self) curve_object(from_members<curve_description>(state));
             })
        .def("__getstate__",
             [](const curve_object& e) {
                 curve_description copy = e.description();
                 return members_of(copy);
             })
        .def(
            "base_field", [](const curve_object& e) { return wrapped(e.field()); }, "Its Field.")
        .def("_member",
             [](const curve_object& e, const char* name) {
                 curve_description copy = e.description();
                 return nb::object(members_of(copy, name)[name]);
             })
        .def("_points", [](const curve_object& e) { return to_python(e.points()); })
        .def("_remember_points",
             [](const curve_object& e, nb::handle points) {
                 e.points() = integer_from(points, "points");
             })
        .def("_has_equation_of", &curve_object::has_equation_of)
        .def(
            "j_invariant",
            [](const curve_object& e) { return element_on(e, e.model().curve().j_invariant()); },
            "j, as an Element.")
        .def(
            "discriminant",
            [](const curve_object& e) { return element_on(e, e.model().curve().discriminant()); },
            "That of its equation or, in another form than Weierstrass's, of its Weierstrass "
            "model.")
        .def(
            "a_invariants",
            [](const curve_object& e) {
                const auto& [a1, a2, a3, a4, a6] = own_equation(e).coefficients();
                return nb::make_tuple(element_on(e, a1), element_on(e, a2), element_on(e, a3),
                                      element_on(e, a4), element_on(e, a6));
            },
            "a1, a2, a3, a4 and a6, as Elements.")
        .def(
            "quadratic_twist",
            [](const curve_object& e) {
                return wrapped(curve_object(e.field(), describe(e.model().curve().quadratic_twist(),
                                                                e.field().description())));
            },
            "The curve whose number of points and this one's add up to 2q + 2, in Weierstrass "
            "form.")
        .def("_neutral", [](const curve_object& e) { return wrapped(point_on(e, std::nullopt)); })
        .def(
            "_point",
            [](const curve_object& e, nb::handle given, bool reduce) {
                const point_description p =
                    coordinates_from(e.field(), e.description(), given, "the point",
                                     reduce ? large_number::reduced : large_number::warned);
                if (std::max(p.x, p.y) >= field_size(e.model().field()))
                    throw invalid_input("a coordinate of the point is too large for the field");
                return wrapped(point_on(e, p));
            },
            nb::arg().none(), nb::arg())
        .def("_random_point", random_point)
        .def("_points_at", [](const curve_object& e, nb::handle given) {
            const any_element x = element_from(e.field(), given, "x");
            std::vector<point_object> found;
            if (!e.model().is_weierstrass()) {
                for (const auto& p : find_points_at(e.description(), to_integer(x)))
                    found.push_back(point_on(e, p));
            } else if (const auto p = e.model().curve().lift_x(x)) {
                found = {{e, *p}, {e, e.model().negate(*p)}};
                if (to_integer(p->y) > to_integer(found[1].value.y)) std::swap(found[0], found[1]);
                if (found[0].value == found[1].value) found.pop_back();
            }
            return to_python(found);
        });
    module.def("curve_from_j", [](const field_object& k, nb::handle j) {
        return wrapped(curve_object(
            k, describe(curve_from_j(k.field(), element_from(k, j, "j")), k.description())));
    });
}

/// Null if `other` is no point. Throws invalid_input if it is on another curve.
const point_object* summand(const point_object& p, nb::handle other) {
    const auto* q = native_if<point_object>(other);
    if (q == nullptr || p.curve.has_equation_of(q->curve)) return q;
    throw invalid_input("the points are on different curves");
}

bool is_integer_zero(nb::handle given) {
    return PyIndex_Check(given.ptr()) != 0 && integer_from(given, "the number") == 0;
}

/// sum() starts from the int 0.
nb::object point_sum(nb::handle self, nb::handle other) {
    const auto& p = nb::cast<const point_object&>(self);
    if (const point_object* q = summand(p, other))
        return wrapped(with_coordinates(p.curve, p.curve.model().add(p.value, q->value)));
    return is_integer_zero(other) ? nb::borrow(self) : not_implemented();
}

bool is_neutral(const point_object& p) {
    return p.value.infinity || p.value == p.curve.model().backward({}).value();
}

point_object multiple(const integer& k, const point_object& p, const described_curve& group) {
    const curve_model<any_field>& model = p.curve.model();
    return with_coordinates(p.curve,
                            model.backward(group.multiply_on_model(k, model.forward(p.value))));
}

/// Work of more than a few milliseconds goes to the package, which gives it a thread.
nb::object point_multiple(nb::handle self, nb::handle scalar) {
    if (PyIndex_Check(scalar.ptr()) == 0) return not_implemented();
    const auto& p = nb::cast<const point_object&>(self);
    const integer k = integer_from(scalar, "the scalar");
    if (bit_length(k) > 4096 || bit_length(field_size(p.curve.model().field())) > 2048)
        return self.attr("_long_multiple")(scalar);
    const described_curve& group = p.curve.group();
    if (bit_length(k) <= 64) return wrapped(multiple(k, p, group));
    point_object product;
    without_gil([&] { product = multiple(k, p, group); });
    return wrapped(std::move(product));
}

void add_point_class(nb::module_& module) {
    const auto coordinate = [](any_element affine_point<any_element>::* which) {
        return [which](const point_object& p) {
            return p.value.infinity ? nb::none()
                                    : plain_element(p.curve.field(), to_integer(p.value.*which));
        };
    };
    nb::class_<point_object>(module, "Point")
        .def(nb::init<const point_object&>())
        .def("__setstate__",
             [](point_object& self, const nb::dict& state) {
                 const auto curve = from_python<curve_object>(state["curve"], {"curve"});
                 const auto xy = from_python<described_curve::point>(
                     state["_xy"], {"xy", &curve.field().description()});
                 new (&self) point_object(point_on(curve, xy));
             })
        .def("__add__", point_sum, nb::arg().none())
        .def("__radd__", point_sum, nb::arg().none())
        .def(
            "__sub__",
            [](const point_object& p, nb::handle other) {
                const point_object* q = summand(p, other);
                if (q == nullptr) return not_implemented();
                const curve_model<any_field>& model = p.curve.model();
                return wrapped(
                    with_coordinates(p.curve, model.add(p.value, model.negate(q->value))));
            },
            nb::arg().none())
        .def("__neg__",
             [](const point_object& p) {
                 return wrapped(point_object{p.curve, p.curve.model().negate(p.value)});
             })
        .def("__mul__", point_multiple, nb::arg().none())
        .def("__rmul__", point_multiple, nb::arg().none())
        .def("__bool__", [](const point_object& p) { return !is_neutral(p); })
        .def(
            "__eq__",
            [](const point_object& p, nb::handle other) {
                if (const auto* q = native_if<point_object>(other))
                    return nb::object(
                        nb::bool_(p.curve.has_equation_of(q->curve) && p.value == q->value));
                return is_integer_zero(other) ? nb::bool_(is_neutral(p)) : not_implemented();
            },
            nb::arg().none())
        .def("__hash__",
             [](const point_object& p) -> Py_hash_t {
                 if (is_neutral(p)) return 0;
                 return nb::hash(python_integer(3 * to_integer(p.value.x) + to_integer(p.value.y)));
             })
        .def("_parent", [](const point_object& p) { return wrapped(p.curve); })
        .def("_x", coordinate(&affine_point<any_element>::x))
        .def("_y", coordinate(&affine_point<any_element>::y))
        .def(
            "xy",
            [](const point_object& p) {
                if (p.value.infinity)
                    throw invalid_input("the point at infinity has no coordinates");
                return nb::make_tuple(element_on(p.curve, p.value.x),
                                      element_on(p.curve, p.value.y));
            },
            "Its two coordinates, as Elements.");
}

/// A multiplication cannot be stopped, so the scalar has the limit of a typed one.
integer scalar_of(arguments& args) {
    const bool typed = nb::isinstance<nb::str>(args.find("scalar"));
    integer k = typed ? parse_scalar(args.get<std::string>("scalar"), std::nullopt)
                      : args.get<integer>("scalar");
    if (bit_length(k) <= input_limits::number_bits) return k;
    throw limit_exceeded("a scalar is limited to " + std::to_string(input_limits::number_bits) +
                         " bits");
}

work scale(arguments& args) {
    const auto p = args.get<point_object>("point");
    return plain([p, group = p.curve.group(), k = scalar_of(args)](const run_options&) {
        return multiple(k, p, group);
    });
}

work mul(arguments& args) {
    const auto p = args.get<point_object>("point");
    mul_request request{.curve = p.curve.description(),
                        .scalar = scalar_of(args),
                        .point = std::string("infinity"),
                        .cache = args.cache()};
    if (const auto finite = p.described()) request.point = *finite;
    args.take("method", request.method).take("coordinates", request.coordinates);
    args.take("window", request.window);
    return plain([curve = p.curve, request = std::move(request)](const run_options& options) {
        return point_on(curve, tasks::mul(request, options).point);
    });
}

work image(arguments& args) {
    const auto p = args.get<point_object>("point");
    const field_description& field = p.curve.field().description();
    return plain([p, field,
                  map = args.get<rational_map>("map", &field)](const run_options&) -> parcel {
        auto found = p.value.infinity ? std::nullopt
                                      : apply_map(map, p.curve.description(), describe(p.value));
        return [=]() mutable { return to_python(found, {.field = &field}); };
    });
}

work division_polynomial_of(arguments& args) {
    const auto curve = args.get<curve_object>("curve");
    return plain([curve, n = args.get<int>("n")](const run_options&) {
        return polynomial_object{curve.field(),
                                 division_polynomial(own_equation(curve), n).coefficients()};
    });
}

}  // namespace

const curve_model<any_field>& curve_object::model() const {
    if (!state_->model)
        state_->model =
            std::make_unique<const curve_model<any_field>>(field().field(), description());
    return *state_->model;
}

const described_curve& curve_object::group() const {
    if (!state_->group) state_->group.emplace(model());
    return *state_->group;
}

bool curve_object::has_equation_of(const curve_object& other) const {
    return state_ == other.state_ ||
           (field() == other.field() && description().form == other.description().form &&
            description().coefficients == other.description().coefficients);
}

point_object point_on(const curve_object& curve, const described_curve::point& p) {
    const curve_model<any_field>& model = curve.model();
    if (!p) return {curve, model.backward({}).value()};
    if (auto own = model.find_in_form(*p)) return {curve, *std::move(own)};
    return {curve, model.to_model(*p)};  // which refuses it, with its coordinates
}

void add_curve_classes(nb::module_& module) {
    add_curve_class(module);
    add_point_class(module);
}

call_table point_calls() {
    return {{"scale", scale},
            {"mul", mul},
            {"apply_map", image},
            {"division_polynomial", division_polynomial_of}};
}

}  // namespace ecmath::python
