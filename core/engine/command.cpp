#include "core/engine/command.h"

#include "core/scene/spelling.h"

namespace tumble::engine {

std::optional<ResetMotion> resetFor(std::string_view path)
{
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) {
        return std::nullopt;
    }
    ResetMotion reset{std::string(path.substr(0, dot))};
    std::string_view field = path.substr(dot + 1);
    glm::bvec3 axes(true);
    if (field.size() > 2 && field[field.size() - 2] == '.') {
        const std::string_view axis = field.substr(field.size() - 1);
        axes = {scene::sameWord(axis, "x"), scene::sameWord(axis, "y"), scene::sameWord(axis, "z")};
        field.remove_suffix(2);
    }
    if (scene::sameWord(field, "position")) {
        reset.position = axes;
    } else if (scene::sameWord(field, "rotation")) {
        reset.rotation = true;
    } else if (scene::sameWord(field, "body.velocity")) {
        reset.velocity = axes;
    } else if (scene::sameWord(field, "body.angularVelocity")) {
        reset.angularVelocity = axes;
    } else {
        return std::nullopt;
    }
    return reset;
}

} // namespace tumble::engine
