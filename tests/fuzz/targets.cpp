#include "tests/fuzz/targets.h"

#include "core/base/file.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"

#include <algorithm>

namespace tumble::fuzz {

std::string withOddNumber(std::string text, std::minstd_rand& random)
{
    constexpr std::array kOdd{"0",     "-0",    "-1",  "1",     "2",    "0.5",   "255",        "1e-4",       "1e-9",
                              "1e-38", "1e-45", "1e5", "1e9",   "-1e9", "3e38",  "2147483648", "4294967296", "1e300",
                              "null",  "[]",    "{}",  "\"x\"", "true", "1e-20", "1e20"};
    const std::size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
    if (digit == std::string::npos) {
        return text;
    }
    const std::size_t begin = text.find_last_not_of("0123456789.-", digit) + 1;
    const std::size_t end = text.find_first_not_of("0123456789.-e", digit);
    return text.replace(begin, end - begin, kOdd[random() % kOdd.size()]);
}

std::string sourceFile(const std::string& name)
{
    return *readFile(TUMBLE_SOURCE "/" + name, scene::kMaxFileBytes);
}

const scene::Document& sample()
{
    static const scene::Document kSample = [] {
        scene::Document document = scene::parseScene(sourceFile("tests/scene/versions/version1.tumble"), {})->document;
        return document.apply(scene::removeObjects(document.scene(), {"linked"})) ? document : scene::Document();
    }();
    return kSample;
}

Result<Verdict> refusal(const Error& error)
{
    return error.message.empty() ? Result<Verdict>(Error{"it was refused with no reason"}) : Verdict::Refused;
}

Result<Verdict> survivesSaving(const scene::Scene& scene)
{
    const std::string saved = scene::sceneText(scene, "/scenes");
    const Result<scene::LoadedScene> again = scene::parseScene(saved, "/scenes");
    if (!again) {
        return Error{"what was saved does not open: " + again.error().message + '\n' + saved};
    }
    if (const std::string twice = scene::sceneText(again->document.scene(), "/scenes"); twice != saved) {
        return Error{"a second save differs:\n" + saved + twice};
    }
    return Verdict::Accepted;
}

bool isQuickToRun(const scene::Scene& scene)
{
    const auto isQuick = [](const scene::ObjectPtr& object) {
        return (!object->shape || object->shape->file.empty()) && (!object->sdf || object->sdf->resolution <= 16) &&
               (!object->rope || object->rope->segments <= 30) &&
               (!object->cloth ||
                (object->cloth->file.empty() && object->cloth->resolution.x <= 8 && object->cloth->resolution.y <= 8));
    };
    return (!scene.hasParticles() || scene.world().fluid.maxParticles <= 300) &&
           std::ranges::all_of(scene.objects(), isQuick);
}

} // namespace tumble::fuzz
