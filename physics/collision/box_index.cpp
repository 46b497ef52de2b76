#include "physics/collision/box_index.h"

namespace tumble::physics {
namespace {

constexpr double kTreeWorkPerBox = 150.0; // building and searching a tree costs about this many of the hash's box tests

/// The median of an even sample.
float usualWidth(std::span<const BoxTree::Item> items)
{
    std::array<float, 127> widths{};
    const std::size_t count = std::min(items.size(), widths.size());
    for (std::size_t i = 0; i < count; ++i) {
        widths[i] = widthOf(items[i * items.size() / count].box);
    }
    std::nth_element(widths.begin(), widths.begin() + count / 2, widths.begin() + count);
    return widths[count / 2];
}

} // namespace

void BoxIndex::build(std::span<const BoxTree::Item> items)
{
    const float limit = 2.0f * usualWidth(items);
    float cellSize = 1e-6f;
    sorted_.resize(items.size());
    std::size_t hashed = 0;
    std::size_t back = items.size();
    for (const BoxTree::Item& item : items) {
        if (const float width = widthOf(item.box); width <= limit) {
            cellSize = std::max(cellSize, width);
            sorted_[hashed++] = item;
        } else {
            sorted_[--back] = item;
        }
    }
    hash_.build(std::span(sorted_).first(hashed), 1.001f * cellSize);

    double work = hash_.workAmongOwn();
    for (const BoxTree::Item& item : std::span(sorted_).subspan(hashed)) {
        work += hash_.workFor(item.box);
    }
    if (work > kTreeWorkPerBox * static_cast<double>(hashed)) {
        hashed = 0;
        hash_.build({}, cellSize);
    }
    tree_.build(std::span(sorted_).subspan(hashed));
}

} // namespace tumble::physics
