#include "core/exchange/gltf_entry.h"

namespace tumble::exchange {

Entry Entry::below(const scene::Value* value, std::string place) const
{
    Entry entry = *this;
    entry.value_ = value != nullptr && !value->isNull() ? value : nullptr;
    entry.place_ = std::move(place);
    return entry;
}

Entry Entry::operator[](const std::string& key) const
{
    if (value_ != nullptr && value_->record() == nullptr) {
        refuse("must be an object");
    }
    return below(value_ != nullptr ? value_->find(key) : nullptr, place_.empty() ? key : place_ + '.' + key);
}

std::size_t Entry::size() const
{
    if (value_ != nullptr && value_->list() == nullptr) {
        refuse("must be an array");
    }
    return value_ != nullptr && value_->list() != nullptr ? value_->list()->size() : 0;
}

Entry Entry::item(std::size_t number) const
{
    return below(number < size() ? &(*value_->list())[number] : nullptr, place_ + '[' + std::to_string(number) + ']');
}

std::vector<Entry> Entry::items() const
{
    std::vector<Entry> entries;
    entries.reserve(size());
    while (entries.size() < size()) {
        entries.push_back(item(entries.size()));
    }
    return entries;
}

bool Entry::flag() const
{
    if (value_ != nullptr && value_->flag() == nullptr) {
        refuse("must be true or false");
    }
    return value_ != nullptr && value_->flag() != nullptr && *value_->flag();
}

std::string Entry::text() const
{
    if (value_ != nullptr && value_->text() == nullptr) {
        refuse("must be a string");
    }
    return value_ != nullptr && value_->text() != nullptr ? *value_->text() : std::string();
}

std::optional<float> Entry::number() const
{
    if (value_ != nullptr && value_->number() != nullptr) {
        // Exporters write the largest float or double for what has no bound.
        constexpr double kLargest = std::numeric_limits<float>::max();
        return static_cast<float>(glm::clamp(*value_->number(), -kLargest, kLargest));
    }
    if (value_ != nullptr) {
        refuse("must be a number");
    }
    return std::nullopt;
}

std::optional<float> Entry::amount() const
{
    const std::optional<float> stated = number();
    if (stated && *stated < 0.0f) {
        refuse("cannot be negative");
        return std::nullopt;
    }
    return stated;
}

std::optional<Vec4> Entry::numbers(int count) const
{
    if (value_ == nullptr) {
        return std::nullopt;
    }
    if (value_->list() == nullptr || std::ssize(*value_->list()) != count) {
        refuse("must be " + std::to_string(count) + " numbers");
        return std::nullopt;
    }
    Vec4 all(0.0f);
    for (int i = 0; i < count; ++i) {
        all[i] = item(i).required().number().value_or(0.0f);
    }
    return all;
}

std::optional<Vec3> Entry::vector() const
{
    const std::optional<Vec4> all = numbers(3);
    return all ? std::optional(Vec3(*all)) : std::nullopt;
}

std::optional<Quat> Entry::rotation() const
{
    const std::optional<Vec4> all = numbers(4);
    return all ? std::optional(glm::normalize(Quat(all->w, Vec3(*all)))) : std::nullopt;
}

std::optional<std::size_t> Entry::index(std::size_t count) const
{
    if (!number()) {
        return std::nullopt;
    }
    const double stated = *value_->number();
    if (stated < 0.0 || stated >= static_cast<double>(count) || stated != std::floor(stated)) {
        refuse(value_->toJson() + " is not an index: " +
               (count == 0 ? "there is nothing to choose from" : "they run from 0 to " + std::to_string(count - 1)));
        return std::nullopt;
    }
    return static_cast<std::size_t>(stated);
}

Entry Entry::in(const Entry& list) const
{
    const std::optional<std::size_t> number = index(list.size());
    return number ? list.item(*number) : below(nullptr, place_);
}

void Entry::refuse(const std::string& cause) const
{
    if (*fault_) {
        *fault_ = Error{cause}.at(place_);
    }
}

Entry Entry::required() const
{
    if (value_ == nullptr) {
        refuse("is missing");
    }
    return *this;
}

} // namespace tumble::exchange
