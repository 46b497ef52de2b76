#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace tumble::engine {

/// A table by index whose copies share the pages that neither has changed. Change it on one thread only.
template <class Item>
class Pages {
public:
    /// Null for an index that was never set.
    const Item* find(std::size_t index) const
    {
        const Page* page = index / kPageSize < pages_.size() ? pages_[index / kPageSize].get() : nullptr;
        return page != nullptr && (*page)[index % kPageSize] ? &*(*page)[index % kPageSize] : nullptr;
    }

    void set(std::size_t index, const Item& item)
    {
        const std::size_t number = index / kPageSize;
        if (number >= pages_.size()) {
            pages_.resize(number + 1);
            owned_.resize(number + 1);
        }
        if (!owned_[number]) {
            pages_[number] = pages_[number] ? std::make_shared<Page>(*pages_[number]) : std::make_shared<Page>();
            owned_[number] = true;
        }
        (*pages_[number])[index % kPageSize] = item;
    }

    /// A copy that later changes to this table leave as it is.
    Pages share()
    {
        owned_.assign(owned_.size(), false);
        return *this;
    }

private:
    static constexpr std::size_t kPageSize = 32;
    using Page = std::array<std::optional<Item>, kPageSize>;

    std::vector<std::shared_ptr<Page>> pages_;
    std::vector<bool> owned_; // no copy has seen the page
};

} // namespace tumble::engine
