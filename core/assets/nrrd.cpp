#include "core/assets/nrrd.h"

#include <bit>
#include <locale>
#include <sstream>

namespace tumble::assets {

std::string encodeNrrd(const DistanceField& field)
{
    static_assert(std::endian::native == std::endian::little);
    std::ostringstream header;
    header.imbue(std::locale::classic());
    header.precision(9);
    header << "NRRD0004\ntype: float\ndimension: 3\nspace dimension: 3\n"
           << "sizes: " << field.size.x << ' ' << field.size.y << ' ' << field.size.z << '\n'
           << "space directions: (" << field.voxel << ",0,0) (0," << field.voxel << ",0) (0,0," << field.voxel << ")\n"
           << "space origin: (" << field.origin.x << ',' << field.origin.y << ',' << field.origin.z << ")\n"
           << "space units: \"m\" \"m\" \"m\"\nkinds: domain domain domain\nendian: little\nencoding: raw\n\n";
    std::string bytes = header.str();
    bytes.append(reinterpret_cast<const char*>(field.values.data()), field.values.size() * sizeof(float));
    return bytes;
}

} // namespace tumble::assets
