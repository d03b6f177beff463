// Calls into every layer, on different fields, from threads that run at once. scripts/portability
// also builds this program with other compilers, with sanitizers and for other CPUs.
#include <ecmath/audit/audit.hpp>
#include <ecmath/cm/class_polynomial.hpp>
#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/generate/binary.hpp>
#include <ecmath/generate/cm.hpp>
#include <ecmath/generate/prime.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/io/write.hpp>
#include <ecmath/kummer/gaudry_schost.hpp>
#include <ecmath/kummer/x25519.hpp>

#include <NTL/GF2E.h>
#include <NTL/GF2XFactoring.h>
#include <NTL/ZZ_p.h>
#include <NTL/lzz_p.h>
#include <mpfr.h>

#include <cfenv>
#include <future>
#include <iostream>
#include <string>
#include <vector>

namespace {

using namespace ecmath;

struct call {
    std::string name;
    std::function<bool()> is_right;
};

/// Gives the thread unusual settings first, and looks at them afterwards.
bool keeps_settings(const call& c) {
    const NTL::GF2X polynomial = NTL::BuildSparseIrred_GF2X(7);
    NTL::ZZ_p::init(NTL::ZZ(101));
    NTL::zz_p::init(103);
    NTL::GF2E::init(polynomial);
    mpfr_set_default_prec(17);
    mpfr_set_default_rounding_mode(MPFR_RNDU);
    const mpfr_exp_t largest_exponent = mpfr_get_emax();
    const bool right = c.is_right();
    const bool kept = (NTL::ZZ_p::modulus() == 101) != 0 && NTL::zz_p::modulus() == 103 &&
                      (NTL::GF2E::modulus().val() == polynomial) != 0 &&
                      mpfr_get_default_prec() == 17 && mpfr_get_emax() == largest_exponent &&
                      mpfr_get_default_rounding_mode() == MPFR_RNDU &&
                      std::fegetround() == FE_TONEAREST;
    mpfr_free_cache();
    return right && kept;
}

std::vector<call> calls(const point_counter& counter) {
    static const run_options two{.threads = 2};
    const auto has_its_order = [&counter](const curve_description& curve) {
        return counter.count(curve, two).points == *curve.order * *curve.cofactor;
    };
    std::vector<call> all;
    all.push_back({"a standard polynomial",
                   [] { return standard_polynomial(1009) == std::vector{1009, 55, 0}; }});
    for (const char* name : {"B-163", "sect163r1", "B-233", "secp128r1"}) {
        all.push_back(
            {std::string("count ") + name, [=] { return has_its_order(named_curve(name)); }});
    }
    all.push_back({"binary search", [] {
                       const auto curve =
                           generate_curve(binary_field<>({131, 8, 3, 2, 0}), {}, "a", two);
                       return *curve.order == integer("0x40000000000000002495c1cbe42d01603");
                   }});
    all.push_back({"prime search", [=] {
                       const prime_field k = make_prime_field(detail::power_of_two(61) - 1);
                       return has_its_order(generate_curve(k, {}, "a", two));
                   }});
    all.push_back({"class polynomial", [] {
                       return compute_class_polynomial(-23, hilbert{}, two).coefficients ==
                              std::vector<integer>{12771880859375, -5151296875, 3491750, 1};
                   }});
    all.push_back({"CM search", [=] {
                       const chosen_uv search{.bits = 80, .discriminant = 10019};
                       return has_its_order(generate_cm_curve(search, {}, "a", two));
                   }});
    all.push_back({"audit through PEM", [] {
                       const auto curves = parse_curves(to_pem(named_curve("B-163")));
                       return audit_curve(curves.at(0)).verdict() != check_status::fail;
                   }});
    all.push_back({"X25519", [] {
                       const auto a = x25519::generate_key_pair();
                       const auto b = x25519::generate_key_pair();
                       return x25519::shared_secret(a.secret_key, b.public_key) ==
                              x25519::shared_secret(b.secret_key, a.public_key);
                   }});
    all.push_back({"Kummer", [] {
                       const auto& kummer = gaudry_schost();
                       const auto a = kummer.generate_key_pair();
                       const auto b = kummer.generate_key_pair();
                       return kummer.shared_secret(a.secret_key, b.public_key) ==
                              kummer.shared_secret(b.secret_key, a.public_key);
                   }});
    return all;
}

/// Makes each call twice, all at once, and names those that were wrong or changed a setting.
std::vector<std::string> failures() {
    const point_counter counter;
    const std::vector<call> all = calls(counter);
    std::vector<std::future<bool>> results;
    results.reserve(2 * all.size());
    for (std::size_t i = 0; i < 2 * all.size(); ++i) {
        results.push_back(std::async(std::launch::async, keeps_settings, all[i / 2]));
    }
    std::vector<std::string> failed;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (!results[i].get()) failed.push_back(all[i / 2].name);
    }
    return failed;
}

}  // namespace

int main() {
    auto failed = failures();
#if defined(__aarch64__) && defined(__linux__)
    const bool has_pmull = (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
    if (binary_field<>({163, 7, 6, 3, 0}).uses_carryless_multiply() != has_pmull) {
        failed.emplace_back("the use of PMULL");
    }
#endif
    for (const std::string& name : failed) std::cout << "FAILED: " << name << '\n';
    if (failed.empty()) std::cout << "every concurrent call was right\n";
    return failed.empty() ? 0 : 1;
}
