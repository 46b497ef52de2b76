#include "core/assets/field_store.h"
#include "core/assets/gltf_outline.h"
#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/engine/time/parts_file.h"
#include "core/engine/time/recording_file.h"
#include "core/engine/time/timeline.h"
#include "core/exchange/gltf_physics_reader.h"
#include "core/scene/part.h"
#include "core/scene/property_path.h"
#include "tests/assets/meshes.h"
#include "tests/fuzz/targets.h"

#include <algorithm>

// What programs write: recordings, cache entries and glTF physics. A checksum would turn every change away, so inputs
// have none, and are sealed here.

namespace tumble::fuzz {
namespace {

using namespace engine;

constexpr std::string_view kPartMark = "\n~~"; // then a tag, then the content
const SimulationOptions kOptions{.threads = 1, .particles = ParticleDevice::Cpu};

/// An input with no marks is taken for a whole file.
std::string sealedRecording(std::string_view bytes)
{
    if (!bytes.starts_with(kPartMark)) {
        return std::string(bytes);
    }
    PartWriter writer;
    while (bytes.size() >= kPartMark.size() + 4) {
        const std::string_view tag = bytes.substr(kPartMark.size(), 4);
        bytes.remove_prefix(kPartMark.size() + 4);
        const std::string_view content = bytes.substr(0, bytes.find(kPartMark));
        std::ignore = writer.add(tag, content);
        bytes.remove_prefix(content.size());
    }
    return writer.bytes();
}

Result<Verdict> feedRecording(std::string_view bytes)
{
    const test::Scratch scratch;
    const Result<LoadedRecording> loaded =
        loadRecording(scratch.write("in", sealedRecording(bytes)), scratch.path("a"));
    if (!loaded) {
        return refusal(loaded.error());
    }
    const Recording& recording = loaded->recording;
    const Result<scene::Document> edited = recording.editedScene();
    if (edited && isQuickToRun(*recording.scene) && isQuickToRun(edited->scene())) {
        ShapeLibrary library;
        if (const auto timeline = Timeline::open(recording, library, kOptions, 0)) {
            std::ignore = (*timeline)->seek(std::min<std::int64_t>(recording.lastStep(), 3));
        }
    }
    return edited ? survivesSaving(edited->scene()) : Verdict::Accepted;
}

std::vector<std::string> recordingSeeds()
{
    const scene::Part part = scene::copyObjects(sample().scene(), {"floor", "ball", "crate", "sheet"});
    const scene::Scene scene = scene::documentOf(part)->scene();
    const auto shot = std::make_shared<const scene::Object>(
        scene::Object{.id = "shot", .position = {0.0f, 3.0f, 0.0f}, .shape = scene::Shape{}, .body = scene::Body{}});
    const std::vector<Command> commands{
        *scene::editFromAssignment(scene, "ball.body.mass=3"),
        Poke{"ball", Vec3(0.1f), Vec3(0.2f)},
        Grab{"crate", Vec3(0.1f), Vec3(1.0f)},
        Release{},
        Throw{"ball", Vec3(2.0f)},
        PokePoint{"sheet", 3, Vec3(0.5f)},
        GrabPoint{"sheet", 7, Vec3(1.0f)},
        Cut{{Vec3(0.1f, -9.0f, -9.0f), Vec3(0.1f, 9.0f, -9.0f), Vec3(0.1f, 0.0f, 9.0f)}},
        Hold{{"ball"}},
        Place{"ball", {Vec3(2.0f), kNoRotation}},
        LetGo{{"ball"}},
        Shoot{shot},
        *resetFor("ball.position.y")};
    ShapeLibrary library;
    const std::unique_ptr<Timeline> timeline = std::move(*Timeline::start(scene, library, kOptions, 0));
    for (std::size_t i = 0; i < commands.size(); ++i) {
        std::ignore = timeline->apply(commands[i]);
        std::ignore = i % 6 == 5 ? timeline->step() : Done{};
    }
    const test::Scratch scratch;
    std::ignore = saveRecording(timeline->recording(), scratch.path("seed"));
    const std::string file = scratch.read("seed");
    std::string open;
    PartReader reader = *PartReader::open(file);
    while (const Result<Part> next = reader.next()) {
        open.append(kPartMark).append(next->tag).append(next->content);
    }
    return {open, std::string(kPartMark) + "FILEa/b" + '\0' + "c" + open, file};
}

Result<Verdict> feedGltf(std::string_view bytes)
{
    const Result<std::optional<assets::GltfOutline>> gltf = assets::outlineGltf(bytes);
    if (!gltf || !*gltf || (*gltf)->outline.physics.empty()) {
        return gltf ? Verdict::Refused : refusal(gltf.error());
    }
    // Meshes are Assimp's to read, so a brick stands for each.
    static const auto kBrick = std::make_shared<const assets::Model>(assets::Model{
        {}, std::make_shared<TriangleMesh>(test::brickMesh(Vec3(1.0f))), {Vec3(0.0f), Vec3(1.0f)}, {}, {}});
    assets::ModelTree tree;
    for (const assets::Outline::Part& part : (*gltf)->outline.parts) {
        tree.parts[part.name] = kBrick;
    }
    (*gltf)->outline.arrange(Mat3(1.0f), tree);
    exchange::Level level(tree, {.type = scene::ShapeType::Mesh, .file = "/scenes/level.gltf"});
    ShapeLibrary library;
    exchange::Omissions omissions;
    if (const auto world = exchange::readPhysics(level, library, omissions); !world) {
        return refusal(world.error());
    }
    const Result<scene::Document> document = scene::documentOf({level.objects()});
    return document ? survivesSaving(document->scene()) : refusal(document.error());
}

std::vector<std::string> gltfSeeds()
{
    return {sourceFile("tests/fuzz/level.gltf")};
}

constexpr std::string_view kBaker = "fuzz";
constexpr std::size_t kChecksumBytes = 8;

/// A store that holds a field and a decomposition.
struct Cache {
    test::Scratch scratch;
    assets::FieldStore store{scratch.path(), 1 << 20, kBaker};
    std::vector<std::string> names;

    Cache()
    {
        store.keep(0, {}, assets::Bake{{{2, 2, 2}, Vec3(0.0f), 0.1f, std::vector(8, 1.0f)}, {}, {"thin"}, 0});
        store.keep(0, {}, assets::Decomposition{{test::brickMesh(Vec3(1.0f))}});
        for (const auto& entry : std::filesystem::directory_iterator(scratch.path())) {
            names.push_back(entry.path().filename().string());
        }
    }
};

bool isSound(const DistanceField& field)
{
    return field.values.size() == field.index(0, 0, field.size.z) && field.voxel > 0.0f &&
           std::ranges::all_of(field.values, [](float value) { return std::isfinite(value); });
}

bool isSound(const TriangleMesh& hull)
{
    return std::ranges::all_of(hull.triangles, [&hull](const auto& triangle) {
        return std::max({triangle[0], triangle[1], triangle[2]}) < hull.vertices.size();
    });
}

Result<Verdict> feedCacheEntry(std::string_view bytes)
{
    static const Cache kCache;
    for (const std::string& name : kCache.names) {
        Hasher sum;
        sum.addAll(kBaker);
        sum.addAll(name);
        sum.addAll(bytes);
        std::string sealed;
        appendNumber(sealed, sum.value());
        kCache.scratch.write(name, sealed.append(bytes));
    }
    const std::optional<assets::Bake> bake = kCache.store.find(0, {});
    const std::optional<assets::Decomposition> pieces = kCache.store.findHulls(0, {});
    if ((bake && !isSound(bake->field)) ||
        (pieces && !std::ranges::all_of(pieces->hulls, [](const TriangleMesh& hull) { return isSound(hull); }))) {
        return Error{"an entry that cannot be used was found"};
    }
    return bake || pieces ? Verdict::Accepted : Verdict::Refused;
}

std::vector<std::string> cacheSeeds()
{
    const Cache cache;
    return {cache.scratch.read(cache.names[0]).substr(kChecksumBytes),
            cache.scratch.read(cache.names[1]).substr(kChecksumBytes)};
}

} // namespace

const Target kRecording{"recording", feedRecording, recordingSeeds};
const Target kGltfPhysics{"gltf", feedGltf, gltfSeeds};
const Target kCacheEntries{"cache", feedCacheEntry, cacheSeeds};

} // namespace tumble::fuzz
