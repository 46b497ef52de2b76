#pragma once

#include "core/scene/document.h"

#include <array>
#include <random>

namespace tumble::fuzz {

enum class Verdict : std::uint8_t { Accepted, Refused };

/// One of our parsers, with the laws that hold for whatever it is fed.
struct Target {
    std::string_view name;
    /// The error is a law that was broken.
    Result<Verdict> (*feed)(std::string_view bytes);
    /// Inputs that are accepted.
    std::vector<std::string> (*seeds)();
};

extern const Target kScene;
extern const Target kPaths;
extern const Target kExpressions;
extern const Target kRecording;
extern const Target kGltfPhysics;
extern const Target kCacheEntries;
inline const std::array kTargets{&kScene, &kPaths, &kExpressions, &kRecording, &kGltfPhysics, &kCacheEntries};

/// The text with an extreme in the place of one of its numbers, which changes of single bytes seldom reach.
std::string withOddNumber(std::string text, std::minstd_rand& random);

/// From the root of the project.
std::string sourceFile(const std::string& name);
/// Has nearly every field, but names no files.
const scene::Document& sample();
/// A refusal must have a reason.
Result<Verdict> refusal(const Error& error);
/// What is saved must open again, and save to the same bytes.
Result<Verdict> survivesSaving(const scene::Scene& scene);
/// Whether a step takes little time and opens no file.
bool isQuickToRun(const scene::Scene& scene);

} // namespace tumble::fuzz
