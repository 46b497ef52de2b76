#include "editor/panels/property_entry.h"

#include "core/scene/property_path.h"
#include "core/scene/quantity.h"

namespace tumble::editor {
namespace {

using scene::Kind;
using scene::Value;

bool isWhole(const scene::Property& property)
{
    return property.kind == Kind::Integer || property.kind == Kind::Counts;
}

Value currentValue(const scene::Scene& scene, const Field& field, const std::string& path)
{
    Result<Value> value = scene::valueAt(scene, path);
    return value ? shownValue(*field.row.property, std::move(*value)) : Value();
}

/// Gives a cloth another resolution, with each pin at the point that is nearest to where it was.
Assignment regridded(const scene::Scene& scene, const std::string& path, const Value& counts)
{
    const std::string clothPath = path.substr(0, path.rfind('.'));
    const Result<scene::Edit> edit = scene::editAt(scene, path, counts);
    if (!edit || edit->objects.empty() || edit->objects.front().before->cloth->pins.empty()) {
        return {path, counts};
    }
    const auto& [before, after] = edit->objects.front();
    const Vec2 ratio = Vec2(after->cloth->resolution - 1) / Vec2(before->cloth->resolution - 1);
    std::set<std::pair<int, int>> taken;
    scene::Cloth cloth = *after->cloth;
    cloth.pins.clear();
    for (const scene::Pin& pin : before->cloth->pins) {
        if (const glm::ivec2 at(glm::round(ratio * Vec2(pin.x, pin.z))); taken.emplace(at.x, at.y).second) {
            cloth.pins.push_back({at.x, at.y, pin.body});
        }
    }
    Value::Record record;
    for (const scene::Property& property : scene::objectTable().find("cloth")->table->properties) {
        record.push_back({std::string(property.key), property.get(&cloth)});
    }
    return {clothPath, record};
}

Assignment assignment(const scene::Scene& scene, const Field& field, const std::string& path, const Value& value)
{
    const scene::Property& property = *field.row.property;
    if (!field.part || (value.isNull() && property.optional)) {
        return {path, value};
    }
    const std::size_t part = *field.part;
    const Value item = value.isNull() ? Value(0) : value;
    const Value whole = currentValue(scene, field, path);
    if (property.kind == Kind::Extent || property.kind == Kind::Counts) {
        Value::List both = *whole.list();
        both[part] = item;
        return property.kind == Kind::Counts ? regridded(scene, path, both) : Assignment{path, both};
    }
    // Naming the part leaves the other two alone on a running body.
    if (whole.list() && property.kind != Kind::Rotation) {
        return {path + kParts.at(part), item};
    }
    Value::List items = whole.list() ? *whole.list() : Value::List(property.kind == Kind::Interval ? 2 : 3, 0);
    // The first of two limits to be typed gets a partner that keeps them in order.
    if (property.kind == Kind::Interval && item.number()) {
        items[1 - part] = part == 0 ? std::max(*item.number(), 0.0) : std::min(*item.number(), 0.0);
    }
    items[part] = item;
    return {path, items};
}

/// A power of ten, or half of one, so that the numbers stay short.
double stepFor(const PropertyRow& row, double value)
{
    const scene::Range& range = row.property->range;
    if (isWhole(*row.property)) {
        return 0.1;
    }
    if (row.unit == "°") {
        return 0.5;
    }
    const double size = range.low >= 0.0 && value > 0.0 && !row.unit.empty() ? value : std::max(std::abs(value), 1.0);
    return (row.unit.empty() ? 0.005 : 0.01) * std::pow(10.0, std::floor(std::log10(size) + 0.5));
}

} // namespace

std::vector<std::string> Field::paths() const
{
    const std::string tail = row.path.substr(row.path.find('.'));
    std::vector<std::string> all(ids.size());
    std::transform(ids.begin(), ids.end(), all.begin(), [&](const std::string& id) { return id + tail; });
    return ids.empty() ? std::vector{row.path} : all;
}

Result<std::vector<Assignment>> assignmentsFor(const scene::Scene& scene, const Field& field, Value value)
{
    const Kind kind = field.row.property->kind;
    if (value.text() && (field.part || kind == Kind::Number || kind == Kind::Integer)) {
        const Result<double> number = scene::readQuantity(*value.text(), field.row.unit);
        if (!number) {
            return Error{"must be a number or a formula, but " + number.error().message}.at(field.row.path);
        }
        value = *number;
    }
    std::vector<Assignment> assignments;
    for (const std::string& path : field.paths()) {
        assignments.push_back(assignment(scene, field, path, value));
    }
    return assignments;
}

Scrub::Scrub(Workspace& workspace, Field field)
    : workspace_(workspace), field_(std::move(field)), gesture_(workspace.beginGesture())
{
    for (const std::string& path : field_.paths()) {
        const Value whole = currentValue(workspace.scene(), field_, path);
        if (const double* number = (field_.part && whole.list() ? (*whole.list())[*field_.part] : whole).number()) {
            starts_.emplace_back(path, *number);
            perPixel_ = stepFor(field_.row, *number);
        }
    }
}

void Scrub::moveTo(double pixels)
{
    const scene::Property& property = *field_.row.property;
    std::vector<Assignment> assignments;
    for (const auto& [path, start] : starts_) {
        const double moved = start + perPixel_ * pixels;
        double number =
            std::clamp(isWhole(property) ? std::round(moved) : moved, property.range.low, property.range.high);
        if (property.range.excludesZero && std::abs(number) < 0.05 * perPixel_) {
            number = perPixel_;
        }
        number = QString::number(number, 'g', 7).toDouble();
        assignments.push_back(assignment(workspace_.scene(), field_, path, number));
    }
    workspace_.setValues(assignments, gesture_);
}

} // namespace tumble::editor
