// The library's plain structs, member by member, under the names of their Python classes.
// convert.hpp reads each table in both directions. `elements` marks integers that are elements of
// the field of the last curve or field before them.
#pragma once

#include <ecmath/tasks.hpp>

#include <array>
#include <string_view>
#include <tuple>

namespace ecmath::python {

using namespace std::string_view_literals;

// The names of the enumerators, in order.
constexpr auto names_of(demand) { return std::array{"none"sv, "advised"sv, "required"sv}; }
constexpr auto names_of(backend) {
    using enum backend;
    return std::array{name(automatic), name(portable), name(avx2), name(avx512)};
}
constexpr auto names_of(check_status) {
    using enum check_status;
    return std::array{name(pass), name(warning), name(unverified), name(fail)};
}

/// A field_description without its variant.
struct flat_field {
    integer characteristic;
    int degree = 1;
    std::vector<int> exponents{};
    std::vector<integer> modulus{};
};

void members(auto& v, flat_field& r) {
    v.record("Field").value("characteristic", r.characteristic).value("degree", r.degree);
    v.value("exponents", r.exponents).value("modulus", r.modulus);
}

void members(auto& v, curve_description& r) {
    v.record("Curve").value("field", r.field).value("form", r.form);
    v.elements("coefficients", r.coefficients).value("_generator", r.generator);
    v.value("order", r.order).value("cofactor", r.cofactor).value("seed", r.seed);
    v.value("index", r.index).value("cm_discriminant", r.cm_discriminant);
    v.value("parameter", r.parameter).value("name", r.name).value("category", r.category);
    v.value("comment", r.comment).value("oid", r.oid).value("aliases", r.aliases);
    auto version = static_cast<std::uint8_t>(r.seed_gives);
    v.value("_seed_gives", version);
    r.seed_gives = static_cast<seed_scope>(version);
}

void members(auto& v, field_polynomial& r) {
    v.record("FieldPolynomial").value("modulus", r.modulus).value("sqrt_x", r.sqrt_x);
    v.value("ssrf_type", r.ssrf_type);
}

void members(auto& v, point_count& r) {
    v.record("PointCount").value("points", r.points).value("trace", r.trace);
    v.value("twist_points", r.twist_points).value("method", r.method);
}

void members(auto& v, classpoly_result& r) {
    v.record("ClassPolynomial").value("discriminant", r.discriminant);
    v.value("invariant", r.invariant).value("coefficients", r.coefficients);
    v.value("base", r.base).value("numerators", r.numerators);
}

// Genus 2

void members(auto& v, surface_description& r) {
    v.record("KummerSurface").value("rosenhain", r.rosenhain).value("theta", r.theta);
    v.value("base", r.base);
}

void members(auto& v, family_member& r) {
    v.record("FamilyMember").value("family", r.family).value("parameters", r.parameters);
}

void members(auto& v, genus2_description& r) {
    v.record("Genus2Curve").value("p", r.p).value("f", r.f).value("points", r.points);
    v.value("twist_points", r.twist_points).value("surface", r.surface);
    std::optional<std::array<std::int64_t, 3>> k;
    if (r.cm_field) k = {r.cm_field->discriminant(), r.cm_field->d0(), r.cm_field->d1()};
    v.value("cm_field", k).value("index", r.index);
    if (k) r.cm_field = std::make_from_tuple<quartic_cm_field>(*k);
    v.value("h", r.h).value("modulus", r.modulus).value("family", r.family);
}

void members(auto& v, count_genus2_result& r) {
    v.record("Genus2Count").value("curve", r.curve).value("method", r.method);
}

// Proofs and audits

void members(auto& v, certificate_step& r) {
    v.record("CertificateStep").value("n", r.n).value("t", r.t).value("s", r.s).value("a", r.a);
    v.value("x", r.x).value("y", r.y);
}

void members(auto& v, prime_certificate& r) {
    v.record("PrimeCertificate").value("number", r.number).value("steps", r.steps);
}

void members(auto& v, verify_result::entry& r) {
    v.record("VerifiedNumber").value("number", r.number).value("valid", r.valid);
    v.value("detail", r.detail);
}

void members(auto& v, verify_result& r) {
    v.record("Verification").value("numbers", r.numbers).value("valid", r.valid);
}

void members(auto& v, audit_profile& r) {
    v.record("AuditProfile").value("name", r.name).value("known_attacks", r.known_attacks);
    v.value("min_order", r.min_order).value("min_embedding_degree", r.min_embedding_degree);
    v.value("max_embedding_index", r.max_embedding_index).value("prime_field", r.prime_field);
    v.value("large_subgroup", r.large_subgroup).value("small_cofactor", r.small_cofactor);
    v.value("large_discriminant", r.large_discriminant).value("secure_twist", r.secure_twist);
    v.value("sec1_advice", r.sec1_advice).value("brainpool_rules", r.brainpool_rules);
    v.value("safecurves_rules", r.safecurves_rules).value("pairing_rules", r.pairing_rules);
    v.value("factor_time", r.factor_time).value("level_by_order", r.level_by_order);
}

void members(auto& v, check_result& r) {
    v.record("CheckResult").value("name", r.name).value("status", r.status);
    v.value("detail", r.detail).value("advisory", r.advisory);
}

void members(auto& v, checked_curve& r) {
    check_status verdict = r.verdict();
    v.record("AuditReport").value("verdict", verdict).value("profile", r.profile);
    v.value("curve_name", r.curve_name).value("checks", r.checks).value("caveat", r.caveat);
    v.value("factors", r.factors).value("primes", r.primes).value("certificates", r.certificates);
    v.value("source", r.source)
        .value("subject", r.subject)
        .value("standard_curve", r.standard_curve);
}

// Facts

void members(auto& v, factorization& r) {
    v.record("Factorization").value("primes", r.primes).value("composites", r.composites);
}

void members(auto& v, bounded_integer& r) {
    v.record("BoundedInteger").value("least", r.least).value("most", r.most);
}

void members(auto& v, group_structure& r) {
    v.record("GroupStructure").value("orders", r.orders).value("generators", r.generators);
    v.value("generators_proved", r.generators_proved);
}

void members(auto& v, curve_facts::twist& r) {
    v.record("TwistFacts").value("curve", r.curve).value("points", r.points);
    v.value("factors", r.factors);
}

void members(auto& v, curve_facts& r) {
    v.record("CurveFacts").value("curve", r.curve).value("points", r.points);
    v.value("trace", r.trace).value("factors", r.factors).elements("j", r.j);
    v.elements("discriminant", r.discriminant).value("supersingular", r.supersingular);
    v.value("structure", r.structure).value("frobenius_discriminant", r.frobenius_discriminant);
    v.value("cm_discriminant", r.cm_discriminant).value("subgroup_order", r.subgroup_order);
    v.value("embedding_degree", r.embedding_degree).value("twists", r.twists);
    v.value("generator_order", r.generator_order).value("point_order", r.point_order);
    v.value("conductor", r.conductor);
}

// Maps and isogenies

void members(auto& v, rational_function::term& r) {
    v.record("MapTerm").elements("coefficient", r.coefficient);
    v.value("x_power", r.x_power).value("y_power", r.y_power);
}

void members(auto& v, rational_function& r) {
    v.record("RationalFunction").value("numerator", r.numerator);
    v.value("denominator", r.denominator);
}

void members(auto& v, rational_map& r) { v.record("RationalMap").value("x", r.x).value("y", r.y); }

/// Its content, which need not be text, travels beside it.
void members(auto& v, converted_curve& r) {
    v.record("ConvertedCurve").value("curve", r.curve).value("forward", r.forward);
    v.value("inverse", r.inverse);
}

void members(auto& v, isogeny_formulas& r) {
    v.record("IsogenyFormulas").elements("x_numerator", r.x_numerator);
    v.elements("x_denominator", r.x_denominator).elements("y_numerator", r.y_numerator);
    v.elements("y_offset", r.y_offset).elements("y_denominator", r.y_denominator);
}

void members(auto& v, described_isogeny& r) {
    v.record("Isogeny").value("codomain", r.codomain).elements("kernel", r.kernel);
    v.value("map", r.map).elements("j", r.j);
}

void members(auto& v, isogeny_list& r) {
    v.record("IsogenyList").value("domain", r.domain).value("degree", r.degree);
    v.value("isogenies", r.isogenies);
}

// Constants

void members(auto& v, prime_constants& r) {
    v.record("PrimeConstants").value("modulus", r.modulus).value("two_adicity", r.two_adicity);
    v.value("non_residue", r.non_residue).value("generator", r.generator);
    v.value("root_of_unity", r.root_of_unity).value("root_of_unity_base", r.root_of_unity_base);
    v.value("cube_root_of_unity", r.cube_root_of_unity).value("words", r.words).value("r", r.r);
    v.value("r_squared", r.r_squared).value("minus_inverse", r.minus_inverse);
}

void members(auto& v, glv_constants& r) {
    v.record("GLVConstants").value("order", r.order).elements("beta", r.beta);
    v.value("lambda_", r.lambda).value("basis", r.basis);
    v.elements("other_beta", r.other_beta).value("other_lambda", r.other_lambda);
    v.value("map", r.map);
}

void members(auto& v, hashing_constants& r) {
    v.record("HashingConstants").value("method", r.method).elements("z", r.z);
    v.elements("a", r.a).elements("b", r.b).value("isogeny", r.isogeny).value("map", r.map);
    v.elements("svdw_z", r.svdw_z).value("h_eff", r.h_eff);
}

void members(auto& v, pairing_twist& r) {
    v.record("PairingTwist").value("g2", r.g2).value("degree", r.degree).elements("xi", r.xi);
    v.value("type", r.type).value("cofactor_inverse", r.cofactor_inverse);
    v.elements("base_frobenius", r.base_frobenius).elements("frobenius", r.frobenius);
    v.elements("psi", r.psi).value("hash_to_curve", r.hash_to_curve);
}

void members(auto& v, pairing_constants& r) {
    v.record("PairingConstants").value("embedding_degree", r.embedding_degree);
    v.value("family", r.family).value("parameter", r.parameter).value("twist", r.twist);
}

void members(auto& v, curve_constants& r) {
    v.record("CurveConstants").value("curve", r.curve).value("weierstrass", r.weierstrass);
    v.value("base_field", r.base_field).value("scalar_field", r.scalar_field).value("glv", r.glv);
    v.value("hash_to_curve", r.hash_to_curve).value("pairing", r.pairing).value("notes", r.notes);
    v.value("cofactor_inverse", r.cofactor_inverse);
}

}  // namespace ecmath::python
