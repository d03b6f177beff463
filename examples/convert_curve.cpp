// Reads curves from the content of a file, and writes them in another format.
#include <ecmath/curve/named.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/io/write.hpp>

#include <iostream>
#include <sstream>

int main() {
    const ecmath::curve_description b233 = ecmath::named_curve("B-233");
    std::istringstream file(ecmath::format_curve(b233, ecmath::curve_format::pem));

    ecmath::read_curves(file, [](const ecmath::curve_entry& entry) {
        if (entry.curve) {
            std::cout << ecmath::format_curve(*entry.curve, ecmath::curve_format::gp);
        } else {
            std::cerr << entry.place() << ": " << entry.problem << '\n';
        }
    });
}
