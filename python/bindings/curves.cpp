// The calls that read and write curves, and that write results.
#include "arguments.hpp"

#include <ecmath/curve/named.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/io/write.hpp>

#include <sstream>

namespace ecmath::python {
namespace {

work curve_by_name(arguments& args) {
    return plain(
        [name = args.get<std::string>("name")](const run_options&) { return named_curve(name); });
}

/// A list of curves of either genus.
work parse_content(arguments& args) {
    return plain(
        [content = args.get<byte_string>("content")](const run_options& options) -> parcel {
            std::istringstream in(std::string(content.begin(), content.end()));
            std::vector<parcel> curves;
            read_curves(in, [&](curve_entry entry) {
                if (options.stop != nullptr && *options.stop) throw interrupted("interrupted");
                const std::string place = entry.place().empty() ? "" : entry.place() + ": ";
                if (!entry.curve && !entry.genus2) throw invalid_input(place + entry.problem);
                for (const std::string& warning : entry.warnings)
                    options.on_warning(place + warning);
                curves.push_back(entry.genus2 ? packed(*std::move(entry.genus2))
                                              : packed(*std::move(entry.curve)));
            });
            return [curves = std::move(curves)]() -> nb::object {
                nb::list all;
                for (const parcel& curve : curves) all.append(curve());
                return all;
            };
        });
}

work convert(arguments& args) {
    convert_request request{.curve = args.get<curve_description>("curve"),
                            .factoring = args.factoring(),
                            .cache = args.cache()};
    args.take("format", request.format).take("to_field", request.to_field);
    if (args.find("to")) request.to = args.get<std::string>("to");
    args.take("complete", request.complete);
    return plain([request = std::move(request)](const run_options& options) -> parcel {
        return [result = tasks::convert(request, options),
                binary = request.format == curve_format::der]() mutable {
            const std::string& content = result.content;
            return nb::object(
                nb::make_tuple(to_python(result), binary ? nb::bytes(content.data(), content.size())
                                                         : python_text(content)));
        };
    });
}

template <class Record>
work write(arguments& args) {
    return plain([record = args.get<Record>("record"),
                  name = args.get<std::string>("format")](const run_options&) -> std::string {
        if constexpr (requires { to_arkworks(record); }) {
            if (name == "arkworks") return to_arkworks(record);
        }
        const curve_format format = parse_curve_format(name);
        if (format == curve_format::json) return to_json(record);
        if (format == curve_format::text) return to_text(record);
        if constexpr (requires { to_gp(record); }) {
            if (format == curve_format::gp) return to_gp(record);
        }
        if constexpr (requires { to_sage(record); }) {
            if (format == curve_format::sage) return to_sage(record);
            if (format == curve_format::cpp) return to_cpp(record);
        }
        throw invalid_input("this result cannot be written in the format " + quoted_text(name));
    });
}

template <auto names>
work listed(arguments&) {
    return plain([](const run_options&) { return names(); });
}

std::vector<backend> supported_backends() {
    std::vector<backend> supported;
    for (const backend b : all_backends) {
        if (is_supported(b)) supported.push_back(b);
    }
    return supported;
}

}  // namespace

call_table curve_calls() {
    return {{"named_curve", curve_by_name},
            {"parse_curves", parse_content},
            {"convert", convert},
            {"curve_names", listed<curve_names>},
            {"count_method_names", listed<count_method_names>},
            {"class_invariant_names", listed<choice<invariant_kind>::names>},
            {"profile_names", listed<profile_names>},
            {"backend_names", listed<supported_backends>},
            {"write AuditReport", write<checked_curve>},
            {"write ClassPolynomial", write<classpoly_result>},
            {"write ConvertedCurve", write<converted_curve>},
            {"write Curve", write<curve_description>},
            {"write CurveConstants", write<curve_constants>},
            {"write CurveFacts", write<curve_facts>},
            {"write Genus2Count", write<count_genus2_result>},
            {"write Genus2Curve", write<genus2_description>},
            {"write IsogenyList", write<isogeny_list>},
            {"write PointCount", write<point_count>},
            {"write PrimeCertificate", write<prime_certificate>},
            {"write Verification", write<verify_result>}};
}

}  // namespace ecmath::python
