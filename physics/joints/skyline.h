#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tumble::physics {

/// A symmetric matrix whose rows are stored from their first non-zero to the diagonal. Factoring it fills in nothing
/// outside that envelope, so a chain of joints costs time in proportion to its length.
class Skyline {
public:
    void clear();
    void addRow(int firstColumn);

    void setZero();
    /// Index the result by column, up to the diagonal.
    double* row(int index) { return values_.data() + offsets_[index]; }

    /// LDLᵀ of the rows that are not left out. A row that repeats earlier ones is left out as well.
    void factor(std::span<const std::uint8_t> leftOut);
    /// In place. Rows that were left out get zero.
    void solve(std::span<double> x) const;

private:
    std::vector<int> firsts_;
    std::vector<std::ptrdiff_t> offsets_;
    std::size_t size_ = 0;
    std::vector<double> values_;
    std::vector<double> lower_;
    std::vector<double> inversePivots_;
};

} // namespace tumble::physics
