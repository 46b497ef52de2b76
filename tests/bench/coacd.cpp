// peer_coacd MESH HULLS: decomposes what `bench_decompose mesh` wrote with CoACD at its defaults, writes each hull's
// corners on a line, and reports the time as JSON. It links nothing of Tumble's, since it brings its own oneTBB.

#include "tests/bench/cpu_time.h"

#include <coacd/coacd.h>

#include <fstream>
#include <iostream>

int main(int argc, char** argv)
{
    coacd::Mesh input;
    std::ifstream mesh(argc == 3 ? argv[1] : "");
    for (char kind = 0; mesh >> kind;) {
        if (kind == 'v') {
            auto& [x, y, z] = input.vertices.emplace_back();
            mesh >> x >> y >> z;
        } else {
            auto& [a, b, c] = input.indices.emplace_back();
            mesh >> a >> b >> c;
        }
    }
    if (input.indices.empty()) {
        std::cerr << "usage: peer_coacd MESH HULLS\n";
        return 2;
    }
    coacd::set_log_level("off");
    std::vector<coacd::Mesh> hulls;
    const double milliseconds = tumble::bench::cpuMilliseconds([&] { hulls = coacd::CoACD(input); });

    std::ofstream file(argv[2]);
    file.precision(9);
    for (const coacd::Mesh& hull : hulls) {
        for (const auto& [x, y, z] : hull.vertices) {
            file << x << ' ' << y << ' ' << z << ' ';
        }
        file << '\n';
    }
    std::cout << R"({"seconds": )" << milliseconds / 1000.0 << "}\n";
    return file.flush() ? 0 : 1;
}
