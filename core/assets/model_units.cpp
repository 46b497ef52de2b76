#include "core/assets/model_units.h"

#include "core/assets/file_names.h"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#define ZLIB_CONST
#include <zlib.h>

namespace tumble::assets {
namespace {

constexpr std::size_t kEnoughXml = 16384; // to hold the first tag
const Mat3 kFromZUp(1, 0, 0, 0, 0, -1, 0, 1, 0);

/// Little-endian; zero past the end.
std::size_t numberAt(std::string_view bytes, std::size_t at, std::size_t size)
{
    std::size_t number = 0;
    for (std::size_t i = 0; i < size && at + i < bytes.size(); ++i) {
        number |= std::size_t{static_cast<unsigned char>(bytes[at + i])} << 8 * i;
    }
    return number;
}

std::string startOfInflated(std::string_view deflated)
{
    std::string text(kEnoughXml, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(deflated.data());
    stream.avail_in = static_cast<uInt>(deflated.size());
    stream.next_out = reinterpret_cast<Bytef*>(text.data());
    stream.avail_out = static_cast<uInt>(text.size());
    if (inflateInit2(&stream, -MAX_WBITS) == Z_OK) {
        inflate(&stream, Z_SYNC_FLUSH);
        inflateEnd(&stream);
    }
    return text;
}

/// The start of the first .model file in a ZIP archive, found by its local header.
std::string startOfModel(std::string_view zip)
{
    constexpr std::string_view kSignature = "PK\3\4";
    constexpr std::size_t kHeader = 30;
    for (std::size_t at = zip.find(kSignature); at < zip.size(); at = zip.find(kSignature, at + 1)) {
        const std::size_t nameLength = numberAt(zip, at + 26, 2);
        const std::size_t data = at + kHeader + nameLength + numberAt(zip, at + 28, 2);
        if (data < zip.size() && suffixOf(zip.substr(at + kHeader, nameLength)) == "model") {
            const bool stored = numberAt(zip, at + 8, 2) == 0;
            return stored ? std::string(zip.substr(data, kEnoughXml)) : startOfInflated(zip.substr(data));
        }
    }
    return {};
}

} // namespace

float unitOf3mf(std::string_view zip)
{
    const std::string xml = startOfModel(zip);
    const std::size_t tag = std::min(xml.find("<model"), xml.size());
    const std::string attributes = xml.substr(tag, xml.find('>', tag) - tag);
    const std::size_t quote = attributes.find_first_of("\"'", attributes.find("unit"));
    const std::string value = quote == std::string::npos ? "" : attributes.substr(quote + 1);
    for (const auto& [name, metres] :
         {std::pair{"micron", 1e-6f}, {"centimeter", 0.01f}, {"inch", 0.0254f}, {"foot", 0.3048f}, {"meter", 1.0f}}) {
        if (value.starts_with(name)) {
            return metres;
        }
    }
    return 0.001f;
}

Mat3 takeUnitAndAxes(const aiScene& scene, const ModelSource& source, std::optional<float> unit3mf)
{
    float unit = unit3mf.value_or(1.0f);
    Mat3 turn = unit3mf ? kFromZUp : Mat3(1.0f);
    const std::string suffix = suffixOf(source.file);
    if (suffix == "fbx" && scene.mMetaData != nullptr) {
        float centimetres = 1.0f;
        if (double wide = 1.0; !scene.mMetaData->Get("UnitScaleFactor", centimetres)) {
            scene.mMetaData->Get("UnitScaleFactor", wide);
            centimetres = static_cast<float>(wide);
        }
        unit = centimetres / 100.0f;
        std::int32_t upAxis = 1;
        scene.mMetaData->Get("UpAxis", upAxis);
        turn = upAxis == 2 ? kFromZUp : turn;
    } else if (suffix == "dae") {
        aiMatrix4x4& root = scene.mRootNode->mTransformation;
        const Mat3 stated(glm::transpose(glm::make_mat4(&root.a1)));
        unit = glm::length(stated[0]);
        turn = stated / unit;
        root = aiMatrix4x4();
    }
    return (source.zUp ? kFromZUp : turn) * source.unit.value_or(unit);
}

} // namespace tumble::assets
