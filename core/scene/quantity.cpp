#include "core/scene/quantity.h"

#include "core/scene/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <optional>

namespace tumble::scene {
namespace {

using Dimension = std::array<double, 4>; // the powers of metre, kilogram, second and radian

struct Quantity {
    double size = 1.0;
    Dimension dimension{};

    bool isBare() const { return dimension == Dimension{}; }
};

constexpr double kPi = std::numbers::pi;
constexpr Dimension kLength{1, 0, 0, 0};
constexpr Dimension kMass{0, 1, 0, 0};
constexpr Dimension kTime{0, 0, 1, 0};
constexpr Dimension kAngle{0, 0, 0, 1};
constexpr Dimension kForce{1, 1, -2, 0};
constexpr Dimension kPressure{-1, 1, -2, 0};
constexpr Dimension kAcceleration{1, 0, -2, 0};

// clang-format off
constexpr std::array<std::pair<std::string_view, Quantity>, 39> kWords{{
    {"m", {1, kLength}}, {"km", {1e3, kLength}}, {"dm", {0.1, kLength}}, {"cm", {0.01, kLength}},
    {"mm", {1e-3, kLength}}, {"um", {1e-6, kLength}}, {"µm", {1e-6, kLength}}, {"in", {0.0254, kLength}},
    {"ft", {0.3048, kLength}}, {"yd", {0.9144, kLength}},
    {"kg", {1, kMass}}, {"g", {1e-3, kMass}}, {"mg", {1e-6, kMass}}, {"t", {1e3, kMass}},
    {"lb", {0.45359237, kMass}}, {"oz", {0.028349523125, kMass}},
    {"s", {1, kTime}}, {"ms", {1e-3, kTime}}, {"min", {60, kTime}}, {"h", {3600, kTime}}, {"Hz", {1, {0, 0, -1, 0}}},
    {"rad", {1, kAngle}}, {"°", {kPi / 180, kAngle}}, {"deg", {kPi / 180, kAngle}}, {"turn", {2 * kPi, kAngle}},
    {"rpm", {kPi / 30, {0, 0, -1, 1}}}, {"mph", {0.44704, {1, 0, -1, 0}}}, {"l", {1e-3, {3, 0, 0, 0}}},
    {"N", {1, kForce}}, {"kN", {1e3, kForce}}, {"lbf", {4.4482216152605, kForce}}, {"Nm", {1, {2, 1, -2, 0}}},
    {"Pa", {1, kPressure}}, {"mPa", {1e-3, kPressure}}, {"cP", {1e-3, {-1, 1, -1, 0}}},
    {"%", {0.01}}, {"pi", {kPi}}, {"π", {kPi}}, {"voxels", {1}},
}};
// clang-format on

Quantity power(Quantity base, double exponent)
{
    base.size = std::pow(base.size, exponent);
    for (double& part : base.dimension) {
        part *= exponent;
    }
    return base;
}

Quantity product(Quantity a, const Quantity& b)
{
    a.size *= b.size;
    std::transform(a.dimension.begin(), a.dimension.end(), b.dimension.begin(), a.dimension.begin(), std::plus());
    return a;
}

/// Whether the unit in "1/2 m" belongs to the whole fraction, or as in "6 m / 2 s" to the number before it.
enum class Binding : std::uint8_t { Loose, Tight };

/// Recursive descent. After the first fault it only winds down.
class Reader {
public:
    Reader(std::string_view text, const Quantity& unit, Binding binding) : rest_(text), unit_(unit), binding_(binding)
    {
    }

    Result<Quantity> read()
    {
        const Quantity all = sum();
        if (!atEnd()) {
            fail(inQuotes(rest_) + " is out of place");
        }
        return fault_ ? Result<Quantity>(*fault_) : all;
    }

private:
    Quantity fail(const std::string& why)
    {
        fault_ = fault_ ? fault_ : Error{why};
        rest_ = {};
        return {};
    }

    bool atEnd()
    {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return rest_.empty();
    }

    bool take(std::string_view sign)
    {
        const bool found = !atEnd() && rest_.starts_with(sign);
        rest_.remove_prefix(found ? sign.size() : 0);
        return found;
    }

    std::string_view nextWord()
    {
        atEnd();
        for (const std::string_view sign : {"°", "%", "π", "µm"}) {
            if (rest_.starts_with(sign)) {
                return sign;
            }
        }
        const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
        return {rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(), isLetter)};
    }

    Quantity sum()
    {
        Quantity total = term();
        for (bool plus = take("+"); plus || take("-") || take("−"); plus = take("+")) {
            Quantity next = term();
            if (total.isBare() != next.isBare()) {
                Quantity& bare = total.isBare() ? total : next;
                bare = product(bare, unit_);
            }
            if (total.dimension != next.dimension) {
                return fail("it adds units of different kinds");
            }
            total.size += plus ? next.size : -next.size;
        }
        return total;
    }

    Quantity term()
    {
        Quantity total = factor();
        for (;;) {
            if (take("/") || take("÷")) {
                total = product(total, power(binding_ == Binding::Tight ? withUnits() : factor(), -1.0));
            } else if (take("*") || take("×") || take("·") || !nextWord().empty()) {
                total = product(total, factor());
            } else {
                return total;
            }
        }
    }

    Quantity withUnits()
    {
        Quantity total = factor();
        while (!nextWord().empty()) {
            total = product(total, factor());
        }
        return total;
    }

    Quantity factor()
    {
        if (take("-") || take("−")) {
            return product({-1.0}, factor());
        }
        if (take("+")) {
            return factor();
        }
        const Quantity base = atom();
        if (take("^")) {
            const Quantity exponent = factor();
            return exponent.isBare() ? power(base, exponent.size) : fail("a power cannot have a unit");
        }
        return power(base, take("²") ? 2.0 : take("³") ? 3.0 : 1.0);
    }

    Quantity atom()
    {
        if (take("(")) {
            const Quantity inner = sum();
            return take(")") ? inner : fail("a bracket is not closed");
        }
        const std::string_view word = nextWord();
        if (word.empty()) {
            return number();
        }
        rest_.remove_prefix(word.size());
        if (word == "sqrt") {
            return power(atom(), 0.5);
        }
        if (word == "sin" || word == "cos" || word == "tan") {
            const Quantity angle = atom();
            const double a = angle.size;
            const double ratio = word == "sin" ? std::sin(a) : word == "cos" ? std::cos(a) : std::tan(a);
            return angle.dimension == kAngle ? Quantity{std::abs(ratio) < 1e-15 ? 0.0 : ratio}
                                             : fail("the angle needs deg or rad after it");
        }
        // "kg/m3" and "m/s2" are easier to type than the raised digits.
        const int raised = rest_.starts_with('2') || rest_.starts_with('3') ? rest_.front() - '0' : 1;
        rest_.remove_prefix(raised > 1 ? 1 : 0);
        return power(named(word), raised);
    }

    Quantity named(std::string_view word)
    {
        if (word == "g" && unit_.dimension == kAcceleration) {
            return {9.81, kAcceleration};
        }
        for (const auto& [name, quantity] : kWords) {
            if (sameWord(name, word) && (name == word || (name != "Nm" && name != "mPa" && name != "mg"))) {
                return quantity; // the case matters only where it makes another unit: nm, MPa, Mg
            }
        }
        return fail(inQuotes(word) + " is neither a number nor a unit");
    }

    Quantity number()
    {
        constexpr std::string_view kDigits = "0123456789";
        // People who group thousands and people who write a decimal comma would both be sure of what this means.
        if (const std::size_t comma = rest_.find_first_not_of(kDigits);
            comma >= 1 && comma <= 3 && rest_[comma] == ',' && rest_.front() != '0' &&
            std::min(rest_.find_first_not_of(kDigits, comma + 1), rest_.size()) == comma + 4) {
            const std::string whole(rest_.substr(0, comma));
            const std::string part(rest_.substr(comma + 1, 3));
            return fail("the comma may mean two things; write " + whole + part + " or " + whole + '.' + part);
        }
        std::string digits(rest_);
        std::replace(digits.begin(), digits.end(), ',', '.');
        double size = 0.0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
        if (error != std::errc()) {
            return fail(error == std::errc::result_out_of_range ? "it is out of range"
                        : rest_.empty()                         ? "a number is missing at the end"
                                                                : inQuotes(rest_) + " is out of place");
        }
        rest_.remove_prefix(static_cast<std::size_t>(end - digits.data()));
        return {size};
    }

    std::string_view rest_;
    Quantity unit_;
    Binding binding_;
    std::optional<Error> fault_;
};

/// Sheds the rounding of the arithmetic, so that 0.1*30 is a whole number.
double toTwelveDigits(double number)
{
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 12).ptr;
    std::from_chars(digits.data(), end, number);
    return number + 0.0;
}

} // namespace

Result<double> readQuantity(std::string_view text, std::string_view unit)
{
    constexpr std::size_t kLongest = 200; // bounds the recursion
    if (text.size() > kLongest) {
        return Error{"it is longer than " + std::to_string(kLongest) + " characters"};
    }
    const Result<Quantity> wanted = unit.empty() ? Quantity{} : Reader(unit, {}, Binding::Loose).read();
    if (!wanted) {
        return wanted.error();
    }
    const auto fits = [&](const Result<Quantity>& read) {
        return read && (read->isBare() || read->dimension == wanted->dimension);
    };
    Result<Quantity> typed = Reader(text, *wanted, Binding::Loose).read();
    if (!fits(typed)) {
        const Result<Quantity> other = Reader(text, *wanted, Binding::Tight).read();
        typed = fits(other) ? other : typed;
    }
    if (!typed) {
        return typed.error();
    }
    if (!fits(typed)) {
        return Error{unit.empty() ? "this field takes no unit" : "its unit does not convert to " + std::string(unit)};
    }
    const double number = typed->isBare() ? typed->size : typed->size / wanted->size;
    return std::isfinite(number) ? Result<double>(toTwelveDigits(number)) : Error{"it has no finite value"};
}

} // namespace tumble::scene
