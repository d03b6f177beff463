#include "curve_input.hpp"

#include "messages.hpp"

#include <ecmath/curve/notation.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/tasks/messages.hpp>

#include <algorithm>

namespace ecmath::tool {

std::vector<option> with_curve_options(std::vector<option> own) {
    own.insert(
        own.begin(),
        {{"CURVE", "CURVE",
          "A name such as P-256, a JSON, PEM or DER file, an equation, or - for standard input"},
         {"--field", "F", "A prime, a polynomial over F_2 or its exponents, 2^n, or P^K"},
         {"--modulus", "POLY",
          "The modulus of a field P^K, such as t^2+1 (default: a sparse one, in t)"},
         {"--a", "A", "a in y^2 = x^3 + ax + b, or in y^2 + xy = x^3 + ax^2 + b over F_2^n"},
         {"--b", "B", "b in the same equation; numbers are decimal, or hex with 0x"},
         {"--coefficients", "LIST", "a1,a2,a3,a4,a6 of the general form, or the two of --form"},
         {"--equation", "TEXT", "In place of those, an equation such as y^2 = x^3 - 3x + 7"},
         {"--j", "J", "In place of an equation, the j-invariant"},
         {"--form",
          "NAME",
          "The equation of a typed curve",
          {"weierstrass", "montgomery", "twisted-edwards", "edwards"}}});
    return own;
}

std::vector<option> with_parameter_options(std::vector<option> own) {
    own.insert(own.begin(), {{"--generator", "X,Y", "The curve's generator"},
                             {"--order", "N", "The order of the generator"},
                             {"--cofactor", "H", "The number of points divided by that order"},
                             {"--seed", "HEX", "The curve's X9.62 seed"}});
    return with_curve_options(std::move(own));
}

curve_source read_curve_source(const arguments& args) {
    const typed_parameters parameters{args.find("--generator"), args.find("--order"),
                                      args.find("--cofactor"), args.find("--seed")};
    const typed_curve typed{.field = args.find("--field").value_or(""),
                            .a = args.find("--a"),
                            .b = args.find("--b"),
                            .coefficients = args.find("--coefficients"),
                            .form = args.at("--form"),
                            .modulus = args.find("--modulus"),
                            .equation = args.find("--equation"),
                            .j = args.find("--j")};
    const auto given = args.find("CURVE");
    if (!given)
        return args.has("--field") || typed.equation ? curve_source{typed, parameters}
                                                     : curve_source{};
    if (std::error_code ignored;
        !typed.equation && find_curve_text(*given) && !std::filesystem::exists(*given, ignored)) {
        typed_curve whole = typed;
        whole.equation = given;
        return {whole, parameters};
    }
    for (const std::string name :
         {"--field", "--modulus", "--a", "--b", "--coefficients", "--equation", "--j", "--form"}) {
        if (name == "--form" ? typed.form == curve_form::weierstrass : !args.has(name)) continue;
        throw invalid_input("give either " + quoted_text(*given) + " or " + name + ", not both");
    }
    return {*given, parameters};
}

void batch_printer::print(const curve_status& curve, const printed_result& result) {
    const std::string where = curve.place.empty() ? "" : curve.place + ": ";
    for (const std::string& warning : curve.warnings) say("warning: " + (where + warning));
    worst_ = worse(worst_, curve.failure ? report_failure(curve.failure, where) : result.status);
    has_gaps_ = has_gaps_ || curve.failure;
    if (result.text.empty()) return;

    std::string text = result.text;
    const std::string& format = args_.at("--format");
    if (format == "json" && !result.labelled) text = labelled_json(text, curve);
    if (format == "text") {
        if (curve.one_of_many && curve.index && !result.labelled) {
            text.insert(0, "curve " + std::to_string(*curve.index + 1) +
                               (curve.name.empty() ? "" : " " + quoted_text(curve.name)) + '\n');
        }
        if (written_ > 0 && text.find('\n') + 1 < text.size()) text.insert(0, "\n");
    }
    if (!chosen_field_.empty()) say("field: " + chosen_field_);
    out_.write(text);
    ++written_;
}

void batch_printer::show_chosen_modulus(curve_source& source) {
    if (auto* typed = std::get_if<typed_curve>(&source.given)) {
        typed->field.on_chosen_modulus = [this](const field_description& field) {
            chosen_field_ = to_string(field);
        };
    }
}

exit_status batch_printer::finish() {
    if (!has_gaps_ && written_ > 0) {
        out_.finish();
    } else if (const auto kept = out_.keep_unfinished()) {
        say(args_.at("--output") + " is unchanged; the other results are in " + kept->string());
    }
    return worst_;
}

}  // namespace ecmath::tool
