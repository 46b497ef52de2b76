#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace tumble::engine {

/// A list that grows at its end, and costs nothing to copy. Copies share their items until they grow differently, and
/// each may be used by a thread of its own.
template <class Item>
class Tape {
public:
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Item* begin() const { return store_ ? store_->items.data() : nullptr; }
    const Item* end() const { return begin() + size_; }
    const Item& operator[](std::size_t index) const { return store_->items[index]; }
    const Item& back() const { return store_->items[size_ - 1]; }

    void add(Item item)
    {
        // Only the first copy to claim a free place may fill it.
        std::size_t expected = size_;
        if (!store_ || size_ == store_->items.size() || !store_->used.compare_exchange_strong(expected, size_ + 1)) {
            const auto larger = std::make_shared<Store>();
            larger->items.resize(size_ + size_ / 2 + 4);
            std::copy(begin(), end(), larger->items.begin());
            larger->used = size_ + 1;
            store_ = larger;
        }
        store_->items[size_++] = std::move(item);
    }

    void keepFirst(std::size_t count) { size_ = std::min(size_, count); }

private:
    struct Store {
        std::vector<Item> items;
        std::atomic<std::size_t> used{0};
    };

    std::shared_ptr<Store> store_;
    std::size_t size_ = 0;
};

} // namespace tumble::engine
