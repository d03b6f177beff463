// What Python's fields, elements, polynomials, curves, points and isogenies hold. Each is a handle
// or a value of the library's with no Python object in it, so a thread without the GIL may copy and
// read it. What is made on first use is made with the GIL, when an argument is converted.
#pragma once

#include "values.hpp"

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/curve/described_curve.hpp>
#include <ecmath/io/field.hpp>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace ecmath::python {

class field_object {
public:
    static constexpr const char* class_name = "Field";

    field_object() = default;
    /// Equal fields share one any_field, so it is set up once, and their elements mix.
    explicit field_object(field_description description, element_reading reading = {},
                          const std::optional<any_field>& at_hand = {});

    [[nodiscard]] const field_description& description() const { return state_->description; }
    [[nodiscard]] const element_reading& reading() const { return state_->reading; }
    [[nodiscard]] const integer& p() const { return state_->p; }
    [[nodiscard]] int degree() const { return state_->degree; }
    /// Throws invalid_input if the description is of no field, as one for an audit may be.
    [[nodiscard]] const any_field& field() const;

    friend bool operator==(const field_object& a, const field_object& b) {
        return a.state_->shared == b.state_->shared;
    }

private:
    struct state {
        field_description description;
        element_reading reading;
        integer p;
        int degree;
        std::shared_ptr<std::optional<any_field>> shared;
    };
    std::shared_ptr<const state> state_;
};

struct element_object {
    static constexpr const char* class_name = "Element";
    field_object parent;
    any_element value;
};

struct polynomial_object {
    static constexpr const char* class_name = "Polynomial";
    field_object parent;
    std::vector<any_element> terms;  ///< from the constant term, with no leading zero

    [[nodiscard]] polynomial<any_field> value() const {
        return polynomial<any_field>(parent.field(), terms);
    }
};

class curve_object {
public:
    static constexpr const char* class_name = "Curve";

    curve_object() = default;
    curve_object(field_object field, curve_description description)
        : state_(std::make_shared<state>(std::move(field), std::move(description))) {}
    explicit curve_object(const curve_description& description)
        : curve_object(field_object(description.field), description) {}

    [[nodiscard]] const field_object& field() const { return state_->field; }
    [[nodiscard]] const curve_description& description() const { return state_->description; }
    /// Throws invalid_input if the curve is singular.
    [[nodiscard]] const curve_model<any_field>& model() const;
    /// The same on the tuned types, which multiply points faster.
    [[nodiscard]] const described_curve& group() const;
    /// The number of points, once Python has asked for it.
    [[nodiscard]] std::optional<integer>& points() const { return state_->points; }

    [[nodiscard]] bool has_equation_of(const curve_object& other) const;

private:
    struct state {
        state(field_object k, curve_description e)
            : field(std::move(k)), description(std::move(e)) {}

        field_object field;
        curve_description description;
        std::unique_ptr<const curve_model<any_field>> model;
        std::optional<described_curve> group;
        std::optional<integer> points;
    };
    std::shared_ptr<state> state_;
};

struct point_object {
    static constexpr const char* class_name = "Point";
    curve_object curve;
    affine_point<any_element> value;  ///< in the curve's own form

    [[nodiscard]] described_curve::point described() const {
        return value.infinity ? std::nullopt : std::optional{describe(value)};
    }
};

struct isogeny_object {
    static constexpr const char* class_name = "_IsogenyChain";
    std::shared_ptr<const curve_isogeny> map;
};

template <class T>
concept native_object = requires { T::class_name; };

/// The package's class, which derives from the one that is bound to T. The GIL guards the variable:
/// a lock of C++'s own could be waited for by a thread that holds the GIL.
template <native_object T>
nb::handle package_class_of() {
    static constinit PyObject* type = nullptr;
    if (type == nullptr) type = package_class(T::class_name).release().ptr();
    return type;
}

/// An instance of that class, which holds make().
template <class Make>
nb::object wrapped_result(const Make& make) {
    using T = decltype(make());
    nb::object instance = nb::inst_alloc(package_class_of<T>());
    new (nb::inst_ptr<T>(instance)) T(make());
    nb::inst_mark_ready(instance);
    return instance;
}

template <native_object T>
nb::object wrapped(T value) {
    return wrapped_result([&] { return std::move(value); });
}

/// Null if the object is of another class.
template <native_object T>
const T* native_if(nb::handle object) {
    static const nb::handle type = nb::type<T>();
    const bool is_one =
        PyObject_TypeCheck(object.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
    return is_one && nb::inst_ready(object) ? nb::inst_ptr<T>(object) : nullptr;
}

inline nb::object not_implemented() { return nb::borrow(Py_NotImplemented); }

[[noreturn]] void refuse_mixing(const field_object& own, const field_object& other);

/// Raises DivisionByZero, which is a ZeroDivisionError, if the divisor is zero.
void require_nonzero(bool zero);

/// What becomes of an int that is p or more.
enum class large_number : std::uint8_t {
    reduced,  ///< in silence, as arithmetic does
    warned,   ///< reduced with a warning, but over F_p kept for the caller to judge
};

/// The integer by which a description holds the element that `given` stands for.
integer element_number(const field_object& field, nb::handle given, const char* name,
                       large_number large);
any_element element_from(const field_object& field, nb::handle given, const char* name);

/// The other operand of an operator: an element of this field, or an integer, which is a sum of
/// ones. There is no result for another type. Throws invalid_input for another field's element.
std::optional<any_element> operand_from(const field_object& field, nb::handle given);

/// An int or, over F_p^k, a tuple.
nb::object plain_element(const field_object& field, const integer& number);

/// The point with these coordinates, or the neutral element. Throws invalid_input if the curve does
/// not contain it.
point_object point_on(const curve_object& curve, const described_curve::point& p);

void add_field_classes(nb::module_& module);
void add_polynomial_class(nb::module_& module);
void add_curve_classes(nb::module_& module);
void add_isogeny_class(nb::module_& module);
void add_attribute_class(nb::module_& module);

}  // namespace ecmath::python
