"""The names of the benchmark's cases, JOB/WHO/SIZE, in words for a reader."""

import re

RIVALS = {
    "pari": "PARI",
    "cypari2": "cypari2",
    "ntl": "NTL",
    "arb": "Arb",
    "openssl": "OpenSSL",
    "libsodium": "libsodium",
    "libsecp256k1": "libsecp256k1",
}

# What each job does. Its input takes the place of {}.
WORK = {
    "count": "count over F_2^{}",
    "count_first": "count over F_2^{}, cold",
    "count_word": "count over a prime of {} bits",
    "count_prime": "count over a prime of {} bits",
    "count_special": "count {}",
    "count_extension": "count over {}",
    "sweep_count": "count over {}",
    "tool_count": "through the tool, count over {}",
    "tool_generate": "through the tool, find a secure curve over F_2^{}",
    "traces": "trace at one prime of {} bits",
    "generate": "find a secure curve over F_2^{}",
    "generate_first": "find a secure curve over F_2^{}, cold",
    "generate_threads": "find a secure curve over F_2^{}",
    "generate_prime": "try one candidate for a prime order, {} bits",
    "generate_montgomery": "try one candidate for a Montgomery curve, {} bits",
    "brainpool": "rebuild Brainpool's curve of {} bits",
    "cm_curve": "build a 256-bit curve by CM, D = {}",
    "cycle": "build a cycle of two {}-bit curves",
    "hilbert": "Hilbert's class polynomial, D = {}",
    "weber": "Weber's class polynomial, D = {}",
    "prove": "prove a prime of {} bits",
    "verify": "verify a certificate of {} bits",
    "info": "`info` on {}",
    "isogenies": "list the isogenies of {}",
    "isogeny_chain": "isogeny of degree {}",
    "isogeny_codomain": "codomain of an isogeny of degree {}",
    "isogeny_image": "codomain and one image, degree {}",
    "modpoly": "modular polynomial at j, level {}",
    "weil_pairing": "Weil's pairing on {}",
    "tate_pairing": "Tate's pairing on {}",
    "log": "logarithm in a group of {}",
    "field_multiply": "product in F_2^{}",
    "ecdh_binary": "ECDH on B-{}",
    "multiply_prime": "secret multiple on {}",
    "multiply_g2": "public multiple in G2, {} bits",
    "sweep_multiply": "public multiple over {}",
    "add_points": "P + Q on {}",
    "x25519": "X25519",
    "x25519_batch": "X25519 in a batch",
    "x25519_public_key": "X25519 public key",
    "kummer": "key exchange on a Kummer surface",
    "kummer_batch": "key exchange on a Kummer surface, in a batch",
    "polynomial_product": "product of polynomials of {}",
    "polynomial_factors": "factors of a polynomial of {}",
    "polynomial_roots": "roots of a polynomial of {}",
    "factor": "factor a number of {} bits",
    "jacobian_odd": "count in genus 2 over {}",
    "call": "from Python, {}",
    "object": "from Python, {}",
}

# How ecmath ran, for each WHO that needs no choice of algorithm from the user.
SETTINGS = {
    "ecmath": "",
    "python": "",
    "ecmath_cold": "cold",
    "ecmath_fixed": "field fixed at compile time",
    "ecmath_runtime": "field given at run time",
    "ecmath_2": "two threads",
    "ecmath_avx512": "AVX-512",
    "ecmath_avx2": "AVX2",
    "ecmath_avx2_cold": "AVX2, cold",
    "ecmath_mulx_words": "AVX2",
    "ecmath_portable": "portable back end",
    "ecmath_portable_words": "portable back end",
}

PYTHON_CALLS = {
    "add": "a sum on P-256",
    "multiply": "a multiple on P-256",
    "count_1009": "a count over F_1009",
    "count_61": "a count over 2^61 - 1",
    "count_163": "a count over F_2^163",
    "classpoly": "Hilbert's class polynomial, D = 71",
}

PYTHON_OBJECTS = {
    "curve": "making a curve over P-256's field",
    "element_sum": "a sum of elements",
    "element_product": "a product of elements",
    "element_quotient": "a quotient of elements",
    "point_sum_weierstrass": "P + Q on P-256",
    "point_sum_binary": "P + Q on B-233",
    "point_sum_montgomery": "P + Q on Curve25519",
    "point_sum_edwards": "P + Q on Ed25519",
    "count_loop": "making and counting 10^4 curves of 31 bits",
}

# A pattern of JOB/SIZE, and the input in words. The first that fits is taken.
_INPUTS = [
    (r"count_special/255", "a 255-bit curve of discriminant -8"),
    (r"count_special/512", "a supersingular 512-bit curve"),
    (r"\w+/babybear_7", "F_p^7, p = 2^31 - 2^27 + 1"),
    (r"tool_count/prime_(\d+)", r"a prime of \1 bits"),
    (r"count_extension/m127_2", "F_p^2, p = 2^127 - 1"),
    (r"count_extension/j(\d+)_bls12_2", r"BLS12-381's F_p^2, with j = \1"),
    (r"count_extension/j0_bn254_12", "BN254's F_p^12, with j = 0"),
    (r"count_extension/subfield_m61_5", "F_p^5, p = 2^61 - 1, of a curve over F_p"),
    (r"count_extension/subfield_7_101", "F_7^101, of a curve over F_7"),
    (r"sweep_\w+/p2_(\d+)", r"F_3^\1"),
    (r"sweep_\w+/p(\d+)_1", r"a prime of \1 bits"),
    (r"sweep_\w+/p(\d+)_(\d+)", r"F_p^\2, p of \1 bits"),
    (r"isogenies/(.+)_(\d+)", r"degree \2, on \1"),
    (r"log/(\d+)", r"\1 bits"),
    (r"log/(\d+)_in_binary_(\d+)", r"\1 bits, over F_2^\2"),
    (r"log/(\d+)_in_(\d+)", r"\1 bits, over a prime of \2 bits"),
    (r"polynomial_\w+/(\d+)/(\d+)", r"degree \2, p of \1 bits"),
    (r"\w+/supersingular_248", "a supersingular curve, order 2^248"),
    (r"\w+/(\d+)_(\d+)", r"F_\1^\2"),
    (r"jacobian_odd/(\d+)", r"F_\1"),
]


def split(case: str) -> tuple[str, str, str]:
    """JOB, WHO and SIZE, which may be empty."""
    job, who, *size = case.split("/", 2)
    return job, who, "".join(size)


def describe(case: str) -> str:
    """A job or an input that has no words here keeps the name that the benchmark gives it."""
    job, who, size = split(case)
    words = (PYTHON_CALLS | PYTHON_OBJECTS).get(size, size)
    for pattern, template in _INPUTS:
        if found := re.fullmatch(pattern, f"{job}/{size}"):
            words = found.expand(template)
            break
    work = WORK.get(job, f"`{job}` {{}}").format(words).strip()
    return ", ".join(filter(None, [work, SETTINGS.get(who, f"`{who.removeprefix('ecmath_')}`")]))
