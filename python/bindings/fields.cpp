// Fields and their elements.
#include "arguments.hpp"

#include <ecmath/field/algorithms.hpp>

#include <array>
#include <map>

namespace ecmath::python {
namespace {

using shared_field = std::shared_ptr<std::optional<any_field>>;

/// The place of a field's arithmetic. It lasts while Python holds an object over that field, or the
/// field is among the last few that were met.
shared_field share_field(const field_description& description) {
    static std::map<std::vector<integer>, shared_field::weak_type> known;
    static std::array<shared_field, 32> recent;
    static std::size_t made = 0, next_sweep = 64;
    const std::vector<integer> key = visit_field(
        description,
        [](const binary_field_description& k) {
            std::vector<integer> all{0};
            all.insert(all.end(), k.exponents.begin(), k.exponents.end());
            return all;
        },
        [](const prime_field_description& k) { return std::vector<integer>{1, k.p}; },
        [](const extension_field_description& k) {
            std::vector<integer> all{2, k.p};
            all.insert(all.end(), k.modulus.begin(), k.modulus.end());
            return all;
        });
    if (known.size() >= next_sweep) {
        std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
        next_sweep = 2 * known.size() + 64;
    }
    auto& place = known[key];
    shared_field field = place.lock();
    if (!field)
        place = field = recent.at(made++ % recent.size()) =
            std::make_shared<std::optional<any_field>>();
    return field;
}

bool is_packed_bits(const field_object& field) { return field.p() == 2 && field.degree() > 1; }

integer constant_of(const field_object& field, const integer& n, const char* name,
                    large_number large) {
    if (n >= field.p() && large == large_number::warned)
        warn(name + std::string(" is not below p, and is taken modulo p"));
    return mod(n, field.p());
}

any_element quotient(const any_element& a, const any_element& b) {
    require_nonzero(is_zero(b));
    return a / b;
}

/// A slot of the type itself, which Python calls with no look-up and no tuple of arguments. One of
/// the two operands is an element.
template <auto operation>
PyObject* element_operator(PyObject* left, PyObject* right) {
    try {
        const auto* a = native_if<element_object>(left);
        const auto* b = native_if<element_object>(right);
        if (a == nullptr && b == nullptr) return not_implemented().release().ptr();
        const field_object& field = (a != nullptr ? a : b)->parent;
        const auto result = [&](const any_element& x, const any_element& y) {
            return wrapped_result([&] { return element_object{field, operation(x, y)}; })
                .release()
                .ptr();
        };
        if (a != nullptr && b != nullptr && field == b->parent) return result(a->value, b->value);
        const auto other = operand_from(field, a != nullptr ? right : left);
        if (!other) return not_implemented().release().ptr();
        return a != nullptr ? result(a->value, *other) : result(*other, b->value);
    } catch (...) {
        raise_in_python(std::current_exception());
        return nullptr;
    }
}

nb::object element_power(const element_object& a, nb::handle exponent) {
    integer n = integer_from(exponent, "the exponent");
    const any_field& field = a.parent.field();
    require_nonzero(n < 0 && is_zero(a.value));
    if (n >= field_size(field)) n = (n - 1) % (field_size(field) - 1) + 1;
    if (n <= -field_size(field)) n %= field_size(field) - 1;
    return wrapped(element_object{a.parent, pow(a.value, n)});
}

nb::object element_equals(const element_object& a, nb::handle other) {
    if (const auto* b = native_if<element_object>(other))
        return nb::bool_(a.parent == b->parent && a.value == b->value);
    if (PyIndex_Check(other.ptr()) == 0 || nb::hasattr(other, "polynomial"))
        return not_implemented();
    const integer n = integer_from(other, "the number");
    if (is_packed_bits(a.parent) && n >= 0) return nb::bool_(to_integer(a.value) == n);
    return nb::bool_(a.value == operand_from(a.parent, other).value());
}

void add_field_class(nb::module_& module) {
    const auto in = [](const field_object& k, any_element a) {
        return wrapped(element_object{k, std::move(a)});
    };
    nb::class_<field_object>(module, "Field")
        .def(nb::init<const field_object&>())
        .def("__setstate__",
             [](field_object& self, const nb::dict& state) {
                 new (&self) field_object(described(from_members<flat_field>(state)));
             })
        .def("__getstate__",
             [](const field_object& k) {
                 flat_field flat = flattened(k.description());
                 return members_of(flat);
             })
        .def(
            "__eq__",
            [](const field_object& k, nb::handle other) {
                const auto* same = native_if<field_object>(other);
                return same == nullptr ? not_implemented() : nb::bool_(k == *same);
            },
            nb::arg().none())
        .def("__hash__",
             [](const field_object& k) { return nb::hash(python_integer(k.p())) ^ k.degree(); })
        .def("_characteristic", [](const field_object& k) { return python_integer(k.p()); })
        .def("_degree", &field_object::degree)
        .def("_bits", [](const field_object& k) { return bit_length(k.p() - 1) * k.degree(); })
        .def("_text", [](const field_object& k) { return python_text(to_string(k.description())); })
        .def(
            "_element",
            [=](const field_object& k, nb::handle given) {
                return in(k, element_from(k, given, "an element"));
            },
            nb::arg().none())
        .def("_numbered", [=](const field_object& k, nb::handle number) {
            const integer n = bounded_from(number, "the number", 0, field_size(k.field()) - 1);
            return in(k, to_element(k.field(), n));
        });
}

void add_element_class(nb::module_& module) {
    static const std::array<PyType_Slot, 5> slots{
        {{Py_nb_add, reinterpret_cast<void*>(element_operator<std::plus{}>)},
         {Py_nb_subtract, reinterpret_cast<void*>(element_operator<std::minus{}>)},
         {Py_nb_multiply, reinterpret_cast<void*>(element_operator<std::multiplies{}>)},
         {Py_nb_true_divide, reinterpret_cast<void*>(element_operator<quotient>)},
         {0, nullptr}}};
    nb::class_<element_object> type(module, "Element", nb::type_slots(slots.data()));
    const auto like = [](const element_object& a, any_element value) {
        return wrapped(element_object{a.parent, std::move(value)});
    };
    const auto number = [](const element_object& a) { return python_integer(to_integer(a.value)); };
    type.def(nb::init<const element_object&>())
        .def("__neg__", [=](const element_object& a) { return like(a, -a.value); })
        .def("__pow__", element_power)
        .def("__eq__", element_equals, nb::arg().none())
        .def("__hash__", [=](const element_object& a) { return nb::hash(number(a)); })
        .def("__bool__", [](const element_object& a) { return !is_zero(a.value); })
        .def("to_integer", number,
             "The number whose digit i in base p is the coefficient of the generator's i-th power.")
        .def(
            "parent", [](const element_object& a) { return wrapped(a.parent); }, "Its Field.")
        .def(
            "is_square", [](const element_object& a) { return is_square_vartime(a.value); },
            "Whether it has a square root in its field. Zero has.")
        .def("_plain",
             [](const element_object& a) { return plain_element(a.parent, to_integer(a.value)); })
        .def("_text",
             [](const element_object& a) {
                 const integer n = to_integer(a.value);
                 if (a.parent.degree() == 1) return python_text(n.str());
                 if (a.parent.p() != 2)
                     return python_text(format_element(a.parent.description(), n));
                 const std::string& name = a.parent.reading().variable;
                 const extension_field_description digits{
                     2, std::vector<integer>(a.parent.degree() + 1)};
                 return python_text(
                     format_polynomial(split_coefficients(digits, n), name.empty() ? "t" : name));
             })
        .def("_root",
             [=](const element_object& a) {
                 const auto root = sqrt_vartime(a.value);
                 return root ? like(a, *root) : nb::none();
             })
        .def("_trace",
             [](const element_object& a) {
                 return python_integer(absolute_trace(a.parent.field(), a.value));
             })
        .def("_norm", [](const element_object& a) {
            return python_integer(absolute_norm(a.parent.field(), a.value));
        });
}

/// A field from its size or its text, and set up unless `check` is false.
work make_field(arguments& args) {
    const nb::handle given = args.find("field");
    const bool typed = nb::isinstance<nb::str>(given);
    return plain([text = typed ? args.get<std::string>("field") : "",
                  size = typed ? integer() : args.get<integer>("field"),
                  modulus = args.get<std::optional<std::string>>("modulus"),
                  check = args.get<bool>("check"), typed](const run_options& options) -> parcel {
        const bool prime =
            !modulus && size > 2 && bit_length(size) <= input_limits::prime_bits && is_prime(size);
        const std::string shown =
            typed || prime ? text
                           : "GF(" + (bit_length(size) < 256 ? size.str() : to_hex(size)) + ')';
        field_declaration declared =
            prime ? field_declaration{.p = size, .field = prime_field_description{size}}
                  : parse_field_declaration(shown, modulus);
        field_description description = settle_modulus(declared, options);
        require_known_modulus(declared);
        if (check && !prime && declared.degree == 1) require_prime_size(declared.p, shown);
        const auto field = check ? std::optional{any_field(description)} : std::nullopt;
        return [=] {
            return wrapped(field_object(description, {declared.origin, declared.variable}, field));
        };
    });
}

}  // namespace

field_object::field_object(field_description description, element_reading reading,
                           const std::optional<any_field>& at_hand) {
    shared_field shared = share_field(description);
    if (!*shared) *shared = at_hand;
    if (reading.variable.empty() && field_if<extension_field_description>(description) != nullptr)
        reading.variable = "t";
    reading.on_warning = [](std::string_view text) { warn(text); };
    const integer p = characteristic(description);
    const int k = field_degree(description);
    state_ = std::make_shared<const state>(
        state{std::move(description), std::move(reading), p, k, std::move(shared)});
}

const any_field& field_object::field() const {
    std::optional<any_field>& shared = *state_->shared;
    if (!shared) shared.emplace(description());
    return *shared;
}

void refuse_mixing(const field_object& own, const field_object& other) {
    throw invalid_input("the fields differ: one is " + quoted_text(to_string(own.description())) +
                        " and the other is " + quoted_text(to_string(other.description())));
}

void require_nonzero(bool zero) {
    if (!zero) return;
    PyErr_SetString(package_class("DivisionByZero").ptr(), "division by zero in a finite field");
    throw nb::python_error();
}

integer element_number(const field_object& field, nb::handle given, const char* name,
                       large_number large) {
    if (const auto* a = native_if<element_object>(given)) {
        if (a->parent != field && (a->parent.degree() != 1 || a->parent.p() != field.p()))
            refuse_mixing(field, a->parent);
        return to_integer(a->value);
    }
    if (nb::isinstance<nb::str>(given)) {
        return naming(name, [&] {
            return parse_element(field.description(), text_from(given, name), field.reading());
        });
    }
    if (nb::isinstance<nb::list>(given) || nb::isinstance<nb::tuple>(given)) {
        std::vector<integer> digits;
        const field_object base(prime_field_description{field.p()});
        for (const nb::handle c : nb::tuple(given)) {
            if (nb::isinstance<nb::list>(c) || nb::isinstance<nb::tuple>(c))
                refuse_type(c, "a coefficient", "an integer");
            const auto* a = native_if<element_object>(c);
            digits.push_back(
                a != nullptr && a->parent.degree() == 1 && a->parent.p() == field.p()
                    ? to_integer(a->value)
                    : constant_of(field, element_number(base, c, name, large), name, large));
        }
        if (std::ssize(digits) <= field.degree()) return join_coefficients({field.p(), {}}, digits);
        throw invalid_input(name +
                            (" has more than " + std::to_string(field.degree()) + " coefficients"));
    }
    if (PyLong_Check(given.ptr()) == 0) {
        const nb::object own = package_class("_foreign_element")(wrapped(field), given, name);
        return element_number(field, own, name, large);
    }
    integer n = integer_from(given, name);
    if (is_packed_bits(field)) {
        if (n >= 0) return n;
        if (n == -1) return 1;
        throw invalid_input(
            name +
            std::string(
                " cannot be negative: over F_2^n, bit i of an int is the coefficient of t^i"));
    }
    const bool kept =
        large == large_number::warned && n >= 0 && field.degree() == 1 && field.p() != 2;
    return kept ? n : constant_of(field, n, name, large);
}

any_element element_from(const field_object& field, nb::handle given, const char* name) {
    const auto* own = native_if<element_object>(given);
    if (own != nullptr && own->parent == field) return own->value;
    return to_element(field.field(), element_number(field, given, name, large_number::reduced));
}

std::optional<any_element> operand_from(const field_object& field, nb::handle given) {
    if (const auto* a = native_if<element_object>(given)) {
        if (a->parent != field) refuse_mixing(field, a->parent);
        return a->value;
    }
    if (PyLong_Check(given.ptr()) != 0) {
        int overflow = 0;
        const long small = PyLong_AsLongAndOverflow(given.ptr(), &overflow);
        if (overflow == 0) return field.field().from_int(small);
        return to_element(field.field(), mod(integer_from(given, "the number"), field.p()));
    }
    if (PyIndex_Check(given.ptr()) == 0 && !nb::hasattr(given, "denominator")) return std::nullopt;
    return operand_from(field,
                        package_class("_foreign_element")(wrapped(field), given, "the operand"));
}

nb::object plain_element(const field_object& field, const integer& number) {
    integer value = number;
    return to_python(value, scope{.field = &field.description()}.of_elements());
}

void add_field_classes(nb::module_& module) {
    add_field_class(module);
    add_element_class(module);
}

call_table field_calls() { return {{"make_field", make_field}}; }

}  // namespace ecmath::python
