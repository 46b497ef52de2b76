#include "core/engine/measure/analysis.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace tumble::engine {
namespace {

constexpr double kRippleShare = 0.05; // of the range; a smaller dip below the mean does not start a new swing
constexpr double kUnevenShare = 0.25;

/// Where the samples pass the level, upward for a positive sign.
std::vector<double> crossingsOf(std::span<const Sample> samples, double level, double ripple, double sign)
{
    std::vector<double> crossings;
    bool armed = false;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const double before = sign * (samples[i - 1].y - level);
        const double after = sign * (samples[i].y - level);
        armed = armed || before < -ripple;
        if (armed && after >= 0.0) {
            crossings.push_back(std::lerp(samples[i - 1].x, samples[i].x, before / (before - after)));
            armed = false;
        }
    }
    return crossings;
}

/// Rising and falling crossings together cancel the drift that a dying swing gives each kind.
std::optional<double> periodOf(std::span<const Sample> samples, const Analysis& found)
{
    std::vector<double> gaps;
    double sum = 0.0;
    for (const double sign : {1.0, -1.0}) {
        const std::vector<double> at =
            crossingsOf(samples, found.mean, kRippleShare * (found.most - found.least), sign);
        for (std::size_t i = 1; i < at.size(); ++i) {
            sum += gaps.emplace_back(at[i] - at[i - 1]);
        }
    }
    const double period = sum / static_cast<double>(std::max<std::size_t>(gaps.size(), 1));
    const bool even =
        std::ranges::all_of(gaps, [&](double gap) { return std::abs(gap - period) < kUnevenShare * period; });
    const bool swings = found.most - found.least > 1e-5 * std::abs(found.mean); // more than rounding does
    return gaps.size() > 1 && even && swings ? std::optional(period) : std::nullopt;
}

} // namespace

std::size_t joltOf(std::span<const Sample> samples)
{
    constexpr std::size_t kJolt = 3;
    constexpr std::size_t kLeastRest = 30;
    if (samples.size() < kJolt + kLeastRest) {
        return 0;
    }
    const auto largestIn = [](std::span<const Sample> some) {
        double largest = 0.0;
        for (const Sample& sample : some) {
            largest = std::fmax(largest, std::abs(sample.y));
        }
        return largest;
    };
    // With nothing after it, the jolt is all that there is to see.
    const double rest = largestIn(samples.subspan(kJolt));
    const double start = largestIn(samples.first(kJolt));
    return start > 5.0 * rest && start < 1e4 * rest ? kJolt : 0;
}

std::optional<Analysis> analyse(std::span<const Sample> samples, std::span<const double> weights)
{
    std::vector<Sample> good;
    std::vector<double> shares;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (std::isfinite(samples[i].x + samples[i].y)) {
            good.push_back(samples[i]);
            shares.push_back(weights.empty() ? 1.0 : weights[i]);
        }
    }
    if (good.empty()) {
        return std::nullopt;
    }
    Analysis found{good[0].y, good[0].y};
    double meanX = 0.0;
    for (std::size_t i = 0; i < good.size(); ++i) {
        found.least = std::min(found.least, good[i].y);
        found.most = std::max(found.most, good[i].y);
        found.mean += shares[i] * good[i].y;
        meanX += shares[i] * good[i].x;
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    found.mean /= total;
    meanX /= total;
    double spread = 0.0;
    double covariance = 0.0;
    const bool varies = std::ranges::any_of(good, [&](Sample sample) { return sample.x != good[0].x; });
    for (std::size_t i = 0; varies && i < good.size(); ++i) {
        spread += shares[i] * (good[i].x - meanX) * (good[i].x - meanX);
        covariance += shares[i] * (good[i].x - meanX) * (good[i].y - found.mean);
    }
    found.slope = spread > 0.0 ? std::optional(covariance / spread) : std::nullopt;
    found.period = std::ranges::is_sorted(good, {}, &Sample::x) ? periodOf(good, found) : std::nullopt;
    return found;
}

} // namespace tumble::engine
