// What a file says beside the parameters of a curve, such as a public key, and the checks of that.
#pragma once

#include <ecmath/audit/report.hpp>
#include <ecmath/core/backend.hpp>
#include <ecmath/curve/description.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {

class described_curve;

/// The public part of a key, as it was written. A private key may come with neither member.
struct key_description {
    std::optional<point_description> point{};  ///< The key's point, which may be off the curve.
    std::string fault{};                       ///< Why its bytes encode no point.

    friend bool operator==(const key_description&, const key_description&) = default;
};

/// What a file says beside a curve's parameters. read_curves gives these with each curve, and
/// nothing here has been judged.
struct curve_claims {
    /// The public key. It is set if the curve came from a key, a certificate or a request for one.
    std::optional<key_description> key{};
    std::string subject{};  ///< A certificate's subject, or another key's comment or identifier.

    std::optional<integer> j{};                 ///< The stated j-invariant.
    std::optional<integer> trace{};             ///< The stated trace of Frobenius.
    std::optional<integer> embedding_degree{};  ///< The stated embedding degree.
    std::optional<bool> anomalous{};  ///< Whether the file calls the curve anomalous, if it says.
    /// Whether the file calls the curve supersingular, if it says.
    std::optional<bool> supersingular{};

    /// Values that were not elements of the field as written. The description has their residues.
    std::vector<std::string> unreduced{};
    /// Statements that contradict the rest of the record.
    std::vector<std::string> contradictions{};
    /// The names of stated values that no check covers.
    std::vector<std::string> unchecked{};

    friend bool operator==(const curve_claims&, const curve_claims&) = default;
};

/// A curve that has been audited once, against which any number of keys can then be checked. It is
/// a handle: copies are cheap, and threads may share one.
class claim_checker {
public:
    /// `report` is the audit of `curve`.
    ECMATH_API claim_checker(curve_description curve, audit_report report,
                             backend choice = backend::automatic);
    /// A checker for a curve of genus 2, which has no keys.
    ECMATH_API explicit claim_checker(audit_report report);

    /// The report, with the checks `public-key`, `stated-values` and `unchecked` where they apply.
    /// A key makes `lookalike` fail, and an unreduced value `coefficients`.
    [[nodiscard]] ECMATH_API audit_report check(const curve_claims& claims) const;

    /// The audit of the curve alone.
    [[nodiscard]] const audit_report& report() const { return report_; }

private:
    curve_description curve_;
    audit_report report_;
    std::shared_ptr<const described_curve> group_;  // null if the curve has none
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/audit/detail/claims_impl.hpp>
#endif
