// Arithmetic in F_2^233, Diffie-Hellman on B-233, and halve-and-add in a square-root-friendly
// basis.
#include <ecmath/curve/binary_basis.hpp>
#include <ecmath/curve/binary_multiply.hpp>
#include <ecmath/curve/named.hpp>

#include <iostream>

namespace binary_arithmetic {

bool fields() {
    const ecmath::binary_field<ecmath::trinomial<233, 74>> k;
    const auto a = k.parse("0x2b");
    const auto z = solve_quadratic(square(a) + a);  // a or a + 1
    std::cout << "sqrt(x) = " << sqrt(k.x()) << "\nz = " << z.value() << '\n';

    const ecmath::binary_field<> given({233, 74, 0});  // the same field, chosen at run time
    return inverse(given.adopt(a)) == given.adopt(k.one() / a);
}

bool diffie_hellman() {
    const auto group = ecmath::make_binary_group(ecmath::named_curve("B-233"));
    const auto alice = group.random_secret(), bob = group.random_secret();
    const auto message =
        encode_point(group.curve(), group.public_key(bob), ecmath::point_format::compressed);
    const auto shared = group.shared_secret(alice, message);  // throws unless the key is valid

    return shared == group.shared_secret(bob, group.public_key(alice));
}

bool halving() {
    const auto nist = ecmath::make_binary_group(ecmath::named_curve("B-233"));
    const ecmath::basis_change change(nist.curve().field(),
                                      ecmath::binary_field<ecmath::ssrf<233, 159>>());
    const ecmath::binary_group friendly(change.forward(nist.curve()),
                                        change.forward(nist.generator()), nist.order(), 2);
    const ecmath::integer k = nist.order() / 3;
    const auto q = multiply(friendly, k, friendly.generator(), ecmath::halve_and_add_vartime{});
    std::cout << "kG = " << change.backward(q) << '\n';

    return change.backward(q) == multiply(nist, k, nist.generator());
}

}  // namespace binary_arithmetic

int main() {
    using namespace binary_arithmetic;
    return fields() && diffie_hellman() && halving() ? 0 : 1;
}
