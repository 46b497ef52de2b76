#include "core/exchange/gltf_colliders.h"

#include "core/exchange/gltf_shapes.h"
#include "physics/shapes/geometry.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <set>

namespace tumble::exchange {
namespace {

using scene::CombineRule;
using scene::MeshCollider;
using scene::ShapeType;
using Systems = std::set<std::string>;

Systems systemsOf(const Entry& names)
{
    Systems systems;
    for (const Entry& name : names.items()) {
        systems.insert(name.text());
    }
    return systems;
}

/// Whether a filter accepts a collider depends on all of that one's systems together, so each set of systems gets a
/// layer of its own. The first is for those that are in none.
class Filters {
public:
    Filters(const Entry& filters, Omissions& omissions)
    {
        constexpr std::size_t kLayers = 32;
        std::vector<Systems> layers(1);
        for (const Entry& filter : filters.items()) {
            const Systems own = systemsOf(filter["collisionSystems"]);
            const auto layer = static_cast<std::size_t>(std::ranges::find(layers, own) - layers.begin());
            if (layer == kLayers) {
                omissions.add("collision systems past the first 31 combinations");
            } else if (layer == layers.size()) {
                layers.push_back(own);
            }
            masks_.push_back({{1U << layer % kLayers}, {~0U}});
        }
        for (std::size_t number = 0; number < masks_.size(); ++number) {
            const Entry only = filters.item(number)["collideWithSystems"];
            const Systems wanted = systemsOf(only);
            const Systems unwanted = systemsOf(filters.item(number)["notCollideWithSystems"]);
            for (std::size_t layer = 1; layer < layers.size(); ++layer) {
                if ((only && !std::ranges::includes(wanted, layers[layer])) ||
                    std::ranges::includes(unwanted, layers[layer])) {
                    masks_[number].second.bits &= ~(1U << layer);
                }
            }
        }
    }

    void apply(const Entry& index, scene::Shape& shape) const
    {
        if (const std::optional<std::size_t> number = index.index(masks_.size())) {
            std::tie(shape.layers, shape.collidesWith) = masks_[*number];
        }
    }

private:
    std::vector<std::pair<scene::Layers, scene::Layers>> masks_;
};

scene::Look lookOf(const assets::ModelPart& part)
{
    const auto rounded = [](auto value) { return glm::round(value * 1000.0f) / 1000.0f; };
    const assets::ModelFinish finish = part.finish.value_or(assets::ModelFinish{});
    const float brightness = glm::length(glm::convertSRGBToLinear(part.color));
    return {.color = rounded(part.color),
            .metalness = finish.metalness > 0.0f ? std::optional(finish.metalness) : std::nullopt,
            .roughness = finish.roughness,
            .opacity = finish.opacity < 1.0f ? std::optional(finish.opacity) : std::nullopt,
            .glow = brightness > 0.1f ? rounded(glm::length(finish.glow) / brightness) : 0.0f};
}

class ColliderReader {
public:
    ColliderReader(const Entry& file, Level& level, Omissions& omissions)
        : file_(file), tables_(file["extensions"][kRigidBodies]), level_(level), tree_(level.tree()),
          omissions_(omissions), filters_(tables_["collisionFilters"], omissions), coversModel_(tree_.nodes.size())
    {
        for (const std::uint32_t number : std::vector(level.shown().rbegin(), level.shown().rend())) {
            const bool drawn = !tree_.nodes[number].part.empty();
            drawsAnything_ = drawsAnything_ || drawn;
            if (const std::optional<std::uint32_t> parent = level.nodes()[number].parent;
                parent && (coversModel_[number] || (drawn && !isPictureOfCollider(number)))) {
                coversModel_[*parent] = true;
            }
        }
    }

    void read(std::uint32_t number)
    {
        scene::Object& object = *level_.nodes()[number].object;
        const Entry physics = file_["nodes"].item(number)["extensions"][kRigidBodies];
        const std::string& part = tree_.nodes[number].part;
        std::vector<scene::Object*> solids;
        if (const Entry collider = physics["collider"]) {
            solids = addShapes(number, collider);
            for (scene::Object* solid : solids) {
                const scene::Material material =
                    materialOf(collider["physicsMaterial"].in(tables_["physicsMaterials"]), object.id);
                if (material != scene::Material{} || inheritsMaterial(number)) {
                    solid->material = material;
                }
            }
        }
        // A compound trigger has no geometry: it only lists nodes that have their own.
        if (const Entry trigger = physics["trigger"]; trigger && !trigger["nodes"]) {
            for (scene::Object* sensor : addShapes(number, trigger)) {
                sensor->shape->sensor = true;
            }
        }
        const bool ownsSolid = !solids.empty() && solids.front() == &object;
        const bool drawsItself = ownsSolid && !part.empty() && object.shape->part == part;
        // A look is inherited, so one that lay over a model would paint it.
        const bool pictured = ownsSolid && isPictureOfCollider(number) && !coversModel_[number];
        for (scene::Object* solid : solids) {
            if (drawsAnything_ && (solid != &object || !drawsItself)) {
                solid->look = scene::Look{.visible = false};
            }
        }
        if (pictured) {
            object.look = lookOf(tree_.parts.at(part)->parts.front());
        } else if (!part.empty() && !drawsItself) {
            scene::Object& holder = object.shape ? level_.addChild(object, "look") : object;
            holder.shape = level_.shapeOf(part);
            holder.shape->collider = MeshCollider::None;
        }
    }

    std::optional<CombineRule> finish() const
    {
        if (combinesFriction_ && frictions_.size() > 1) {
            omissions_.add("rules for combining friction, which is always the geometric mean");
        }
        if (rules_.size() > 1) {
            omissions_.add("more than one rule for combining restitution");
        }
        // glTF's order of precedence.
        for (const CombineRule rule :
             {CombineRule::Average, CombineRule::Min, CombineRule::Max, CombineRule::Multiply}) {
            if (rules_.contains(nameOf(rule))) {
                return rule;
            }
        }
        return std::nullopt;
    }

private:
    struct Piece {
        scene::Shape shape;
        scene::Placement placement{}; // in the collider's node
    };

    bool isPictureOfCollider(std::uint32_t number) const
    {
        return !tree_.nodes[number].part.empty() &&
               file_["nodes"].item(number)["mesh"].in(file_["meshes"])["tumble"].text() == kPictureOfCollider;
    }

    /// The first goes on the node's object, if that is free and in the right place.
    std::vector<scene::Object*> addShapes(std::uint32_t number, const Entry& collider)
    {
        scene::Object& object = *level_.nodes()[number].object;
        std::vector<scene::Object*> holders;
        for (Piece& piece : piecesOf(number, collider["geometry"].required())) {
            const bool inPlace = piece.placement == scene::Placement{};
            scene::Object& holder = inPlace && !object.shape ? object : level_.addChild(object, "collider");
            if (!inPlace) {
                scene::place(holder, piece.placement, {});
            }
            filters_.apply(collider["collisionFilter"], piece.shape);
            holder.shape = std::move(piece.shape);
            holders.push_back(&holder);
        }
        return holders;
    }

    std::vector<Piece> piecesOf(std::uint32_t number, const Entry& geometry)
    {
        const std::string& id = level_.nodes()[number].object->id;
        if (geometry["shape"]) {
            const Entry extended = file_["extensions"][kImplicitShapes]["shapes"];
            const bool upsideDown = level_.nodes()[number].placement.stretch[1].y < 0.0f;
            const std::optional<scene::Shape> shape = readImplicitShape(
                geometry["shape"].in(extended ? extended : file_["shapes"]), upsideDown, id, omissions_);
            if (shape && shape->type == ShapeType::Plane && isOnDynamicBody(number)) {
                omissions_.add("endless planes on dynamic bodies", id);
                return {};
            }
            return shape ? std::vector<Piece>{{*shape}} : std::vector<Piece>{};
        }
        std::vector<Piece> pieces;
        if (const std::optional<std::size_t> node = geometry["node"].index(tree_.nodes.size())) {
            pieces = meshesBelow(*node);
        } else if (const std::optional<std::size_t> mesh = geometry["mesh"].index(tree_.gltfParts.size())) {
            pieces.push_back({level_.shapeOf(tree_.gltfParts[*mesh])});
        } else {
            geometry.refuse("needs a shape or a node");
        }
        std::erase_if(pieces, [](const Piece& piece) { return piece.shape.part.empty(); });
        if (pieces.empty()) {
            omissions_.add("colliders with no triangles", id);
        } else if (geometry["convexHull"].flag() && pieces.size() == 1 && !isPictureOfCollider(number)) {
            pieces.front().shape.collider = MeshCollider::Hull;
        } else if (geometry["convexHull"].flag()) {
            return hullAround(pieces, id);
        }
        return pieces;
    }

    /// The node's own transform does not count: its meshes are in the space of the collider that names it.
    std::vector<Piece> meshesBelow(std::size_t top) const
    {
        std::vector<Piece> pieces;
        std::vector<std::pair<std::size_t, scene::Placement>> found{{top, {}}};
        for (std::size_t next = 0; next < found.size(); ++next) {
            const auto [number, placement] = found[next];
            pieces.push_back({level_.shapeOf(tree_.nodes[number].part), placement});
            for (const std::uint32_t child : tree_.nodes[number].children) {
                if (tree_.nodes[child].scale != Vec3(0.0f)) {
                    found.emplace_back(child, placement * transformOf(tree_.nodes[child]));
                }
            }
        }
        return pieces;
    }

    std::vector<Piece> hullAround(const std::vector<Piece>& pieces, const std::string& id) const
    {
        physics::Hull all;
        for (const Piece& piece : pieces) {
            for (const Vec3 vertex : tree_.parts.at(piece.shape.part)->mesh->vertices) {
                all.points.push_back(piece.placement.toWorld(vertex));
            }
        }
        const Result<physics::ShapePtr> hull = physics::makeShape(all);
        if (!hull) {
            omissions_.add("convex hulls with no volume", id);
            return {};
        }
        return {{{.type = ShapeType::Hull, .points = physics::hullSurface(**hull).vertices}}};
    }

    bool isOnDynamicBody(std::optional<std::uint32_t> number) const
    {
        while (number && !level_.nodes()[*number].object->body) {
            number = level_.nodes()[*number].parent;
        }
        return number && level_.nodes()[*number].object->body->type == scene::BodyType::Dynamic;
    }

    bool inheritsMaterial(std::optional<std::uint32_t> number) const
    {
        while (number && !level_.nodes()[*number].object->material) {
            number = level_.nodes()[*number].parent;
        }
        return number.has_value();
    }

    scene::Material materialOf(const Entry& entry, const std::string& id)
    {
        scene::Material material;
        // The extension has no density, and without it the parts of a compound would weigh alike.
        material.density = entry["extras"].ifObject()["tumble"]["density"].amount().value_or(material.density);
        const std::optional<float> atRest = entry["staticFriction"].amount();
        material.friction = entry["dynamicFriction"].amount().value_or(material.friction);
        material.restitution = entry["restitution"].amount().value_or(0.0f);
        if (atRest && *atRest != material.friction) {
            omissions_.add("static friction, where it differs from dynamic friction", id);
        }
        if (material.restitution > 1.0f) {
            omissions_.add("restitution above 1", id);
            material.restitution = 1.0f;
        }
        frictions_.insert(material.friction);
        combinesFriction_ = combinesFriction_ || entry["frictionCombine"];
        if (const Entry rule = entry["restitutionCombine"]) {
            rules_.insert(rule.text());
        }
        return material;
    }

    Entry file_;
    Entry tables_;
    Level& level_;
    const assets::ModelTree& tree_;
    Omissions& omissions_;
    Filters filters_;
    std::vector<bool> coversModel_; // by node: one below it shows a mesh with materials of its own
    bool drawsAnything_ = false;
    std::set<float> frictions_;
    bool combinesFriction_ = false;
    std::set<std::string> rules_;
};

} // namespace

std::optional<CombineRule> readColliders(const Entry& file, Level& level, Omissions& omissions)
{
    ColliderReader reader(file, level, omissions);
    for (const std::uint32_t number : level.shown()) {
        reader.read(number);
    }
    return reader.finish();
}

const char* nameOf(CombineRule rule)
{
    constexpr std::array kNames{"minimum", "maximum", "average", "multiply"};
    return kNames.at(static_cast<std::size_t>(rule));
}

} // namespace tumble::exchange
