// ecmath mul: a multiple of a point, over either kind of field.
#include "counting.hpp"
#include "curve_input.hpp"

#include <ecmath/curve/binary_multiply.hpp>
#include <ecmath/curve/prime_model.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/number.hpp>

namespace ecmath::tool::mul_command {
namespace {

/// Nothing stands for the neutral element, where that is not a finite point.
using any_point = std::optional<point_description>;

struct request {
    integer scalar;
    std::string method;
    std::string coordinates;
    int window = 0;
    count_function count;
};

request read_request(const arguments& args) {
    request r{detail::in_context("--scalar", [&] { return parse_integer(args.at("--scalar")); }),
              args.at("--method"), args.at("--coordinates"), 0, shared_counter(args)};
    if (const auto text = args.find("--window")) {
        r.window = static_cast<int>(
            detail::in_context("--window", [&] { return parse_bounded(*text, 2, 10); }));
    }
    if (r.method == "auto") r.method = "ladder";
    if (r.method == "ladder" && (r.window != 0 || r.coordinates != "lambda")) {
        throw invalid_input("--window and --coordinates need --method double or --method halve");
    }
    return r;
}

any_point read_point(const arguments& args, const curve_description& curve) {
    const auto text = args.find("--point");
    if (!text) {
        if (!curve.generator) throw invalid_input("the curve has no generator: give --point X,Y");
        detail::require_element(curve.field, "the generator's x", curve.generator->x);
        detail::require_element(curve.field, "the generator's y", curve.generator->y);
        return curve.generator;
    }
    return detail::in_context("--point", [&]() -> any_point {
        if (detail::plain_formula(*text) == "infinity") return std::nullopt;
        point_description p = parse_point(curve.field, *text);
        detail::require_element(curve.field, "x", p.x);
        detail::require_element(curve.field, "y", p.y);
        return p;
    });
}

template <class Coordinates>
binary_point<> by_windows(const request& r, const binary_curve<>& curve, const binary_point<>& p,
                          const integer& points) {
    if (r.method == "double") {
        return multiply(curve, r.scalar, p, double_and_add_vartime<Coordinates>{r.window});
    }
    return multiply(curve, r.scalar, p, halve_and_add_vartime<Coordinates>{r.window, points});
}

any_point over_binary_field(const request& r, const curve_description& description,
                            const any_point& given, const run_options& run) {
    const binary_model model(description, run.backend);
    const binary_curve<>& curve = model.curve();
    const binary_point<> p = given ? model.to_model(*given) : binary_point<>{};
    if (r.method == "ladder") return model.from_model(multiply(curve, r.scalar, p));
    integer points = 0;
    if (r.method == "halve" && supports_halving(curve)) {
        points = description.order && description.cofactor
                     ? *description.order * *description.cofactor
                     : r.count(description, run).points;
    }
    return model.from_model(
        r.coordinates == "lambda"   ? by_windows<lambda_coordinates>(r, curve, p, points)
        : r.coordinates == "affine" ? by_windows<affine_coordinates>(r, curve, p, points)
                                    : by_windows<lopez_dahab_coordinates>(r, curve, p, points));
}

any_point over_prime_field(const request& r, const curve_description& description,
                           const any_point& given) {
    if (r.method == "halve") throw invalid_input("halving applies only to curves over F_2^n");
    if (r.window != 0 || r.coordinates != "lambda") {
        throw invalid_input("--window and --coordinates apply only to curves over F_2^n");
    }
    const prime_model model(description);
    const auto p = given ? model.to_model(*given) : prime_point{};
    if (!p) {
        throw invalid_input("the point (" + to_hex(given->x) + ", " + to_hex(given->y) +
                            ") is not on the curve");
    }
    const prime_curve& curve = model.curve();
    return model.from_model(r.method == "ladder" ? curve.multiply_ladder(r.scalar, *p)
                                                 : curve.multiply_vartime(r.scalar, *p));
}

std::string render(const any_point& p, bool json) {
    if (!p) return json ? "{\"infinity\":true}\n" : "infinity\n";
    if (json) return R"({"x":")" + to_hex(p->x) + R"(","y":")" + to_hex(p->y) + "\"}\n";
    return "x  " + to_hex(p->x) + "\ny  " + to_hex(p->y) + '\n';
}

exit_status run_mul(const arguments& args) {
    const request r = read_request(args);
    return for_each_curve(args, [&](const curve_description& curve, const run_options& run) {
        const any_point p = read_point(args, curve);
        const any_point q = detail::is_binary(curve.field) ? over_binary_field(r, curve, p, run)
                                                           : over_prime_field(r, curve, p);
        return curve_result{render(q, args.at("--format") == "json")};
    });
}

const registration mul_registration([] {
    return command{
        "mul",
        "Multiply a point by an integer",
        with_curve_options(
            {{"--scalar", "K", "The integer, of any sign and size", {}, true},
             {"--point", "X,Y", "The point, or `infinity` (default: the curve's generator)"},
             {"--method",
              "METHOD",
              "The constant-time ladder, which is the default, or in variable time double-and-add "
              "or, over F_2^n, halve-and-add",
              {"auto", "ladder", "double", "halve"}},
             {"--coordinates",
              "NAME",
              "The coordinates of double and halve over F_2^n",
              {"lambda", "lopez-dahab", "affine"}},
             {"--window", "W", "Their window, from 2 to 10 bits (default: by the size)"}}),
        {"text", "json"},
        {"ecmath mul B-233 --scalar 12345", "ecmath mul K-283 --scalar 2^200+1 --method halve",
         "ecmath mul --field 97 --a 2 --b 3 --point 3,6 --scalar 2"},
        run_mul};
});

}  // namespace
}  // namespace ecmath::tool::mul_command
