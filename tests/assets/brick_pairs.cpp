#include "tests/assets/brick_pairs.h"

#include "tests/assets/meshes.h"

#include <map>

namespace tumble::test {
namespace {

const TriangleMesh kBrick = brickMesh({2.0f, 4.0f, 6.0f});

/// The pattern once for each row, with its numbers for %1, %2 and %3.
template <class Rows>
QString listed(const QString& pattern, const Rows& rows, const QString& between = " ")
{
    QStringList texts;
    for (const auto& row : rows) {
        texts << pattern.arg(row[0]).arg(row[1]).arg(row[2]);
    }
    return texts.join(between);
}

QByteArray littleEndian(std::initializer_list<std::pair<qsizetype, int>> numbersAndSizes)
{
    QByteArray bytes;
    for (const auto& [number, size] : numbersAndSizes) {
        for (int i = 0; i < size; ++i) {
            bytes += static_cast<char>(number >> 8 * i);
        }
    }
    return bytes;
}

std::uint32_t crcOf(const QByteArray& bytes)
{
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ (crc & 1U) * 0xEDB88320U;
        }
    }
    return ~crc;
}

QByteArray zipOf(const std::map<QByteArray, QByteArray>& files)
{
    QByteArray zip;
    QByteArray directory;
    for (const auto& [name, bytes] : files) {
        const QByteArray deflated = qCompress(bytes).mid(6).chopped(4); // without Qt's and zlib's wrapping
        const QByteArray facts = littleEndian({{20, 4}, {8, 6}, {crcOf(bytes), 4}, {deflated.size(), 4}}) +
                                 littleEndian({{bytes.size(), 4}, {name.size(), 4}});
        directory +=
            "PK\1\2" + littleEndian({{20, 2}}) + facts + QByteArray(10, '\0') + littleEndian({{zip.size(), 4}}) + name;
        zip += "PK\3\4" + facts + name + deflated;
    }
    const auto count = static_cast<qsizetype>(files.size());
    return zip + directory + "PK\5\6" +
           littleEndian({{0, 4}, {count, 2}, {count, 2}, {directory.size(), 4}, {zip.size(), 6}});
}

} // namespace

QByteArray inchFbx()
{
    std::vector<glm::ivec3> polygons;
    polygons.reserve(kBrick.triangles.size());
    for (const TriangleMesh::Triangle& face : kBrick.triangles) {
        polygons.emplace_back(face[0], face[1], -1 - static_cast<int>(face[2]));
    }
    return QString(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
FBXVersion: 7400
}
GlobalSettings: {
Properties70: {
P: "UnitScaleFactor", "double", "Number", "",2.54
}
}
Objects: {
Geometry: 1, "Geometry::brick", "Mesh" {
Vertices: *24 {
a: %1
}
PolygonVertexIndex: *36 {
a: %2
}
}
Model: 2, "Model::near", "Mesh" {
}
Model: 3, "Model::far", "Mesh" {
Properties70: {
P: "Lcl Translation", "Lcl Translation", "", "A",10,0,0
}
}
}
Connections: {
C: "OO",2,0
C: "OO",3,0
C: "OO",1,2
C: "OO",1,3
}
)")
        .arg(listed("%1,%2,%3", kBrick.vertices, ","), listed("%1,%2,%3", polygons, ","))
        .toUtf8();
}

QByteArray centimetreCollada()
{
    return QString(R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="brick"><mesh>
<source id="points"><float_array id="numbers" count="24">%1</float_array><technique_common>
<accessor source="#numbers" count="8" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
<triangles count="12"><input semantic="VERTEX" source="#corners" offset="0"/><p>%2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="all"><node name="near"><instance_geometry url="#brick"/></node>
<node name="far"><translate>10 0 0</translate><instance_geometry url="#brick"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#all"/></scene></COLLADA>)")
        .arg(listed("%1 %2 %3", kBrick.vertices), listed("%1 %2 %3", kBrick.triangles))
        .toUtf8();
}

QByteArray package3mf(const QString& unit)
{
    const QString model = QString(R"(<?xml version="1.0" encoding="UTF-8"?>
<model %1 xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>
<object id="1" type="model"><mesh><vertices>%2</vertices><triangles>%3</triangles></mesh></object></resources>
<build><item objectid="1"/><item objectid="1" transform="1 0 0 0 1 0 0 0 1 10 0 0"/></build></model>)")
                              .arg(unit, listed(R"(<vertex x="%1" y="%2" z="%3"/>)", kBrick.vertices),
                                   listed(R"(<triangle v1="%1" v2="%2" v3="%3"/>)", kBrick.triangles));
    return zipOf({{"3D/3dmodel.model", model.toUtf8()},
                  {"_rels/.rels", R"(<Relationships><Relationship Id="a" Target="/3D/3dmodel.model"
                       Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"}});
}

} // namespace tumble::test
