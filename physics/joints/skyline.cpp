#include "physics/joints/skyline.h"

#include <algorithm>

namespace tumble::physics {

void Skyline::clear()
{
    firsts_.clear();
    offsets_.clear();
    size_ = 0;
}

void Skyline::addRow(int firstColumn)
{
    const std::size_t length = firsts_.size() + 1 - firstColumn;
    firsts_.push_back(firstColumn);
    offsets_.push_back(static_cast<std::ptrdiff_t>(size_) - firstColumn);
    size_ += length;
}

void Skyline::setZero()
{
    values_.assign(size_, 0.0);
}

void Skyline::factor(std::span<const std::uint8_t> leftOut)
{
    lower_ = values_;
    inversePivots_.resize(firsts_.size());
    for (int i = 0; i < static_cast<int>(firsts_.size()); ++i) {
        double* const own = lower_.data() + offsets_[i];
        const int first = firsts_[i];
        if (leftOut[i] != 0) {
            std::fill(own + first, own + i, 0.0);
            inversePivots_[i] = 0.0;
            continue;
        }
        for (int j = first + 1; j < i; ++j) {
            const double* const above = lower_.data() + offsets_[j];
            double sum = own[j];
            for (int k = std::max(first, firsts_[j]); k < j; ++k) {
                sum -= own[k] * above[k];
            }
            own[j] = sum;
        }
        double pivot = own[i];
        for (int j = first; j < i; ++j) {
            const double scaled = own[j] * inversePivots_[j];
            pivot -= own[j] * scaled;
            own[j] = scaled;
        }
        inversePivots_[i] = pivot > 1e-13 * own[i] ? 1.0 / pivot : 0.0;
    }
}

void Skyline::solve(std::span<double> x) const
{
    const int size = static_cast<int>(firsts_.size());
    for (int i = 0; i < size; ++i) {
        const double* const own = lower_.data() + offsets_[i];
        double sum = x[i];
        for (int j = firsts_[i]; j < i; ++j) {
            sum -= own[j] * x[j];
        }
        x[i] = sum;
    }
    for (int i = 0; i < size; ++i) {
        x[i] *= inversePivots_[i];
    }
    for (int i = size - 1; i > 0; --i) {
        const double* const own = lower_.data() + offsets_[i];
        const double known = x[i];
        for (int j = firsts_[i]; j < i; ++j) {
            x[j] -= own[j] * known;
        }
    }
}

} // namespace tumble::physics
