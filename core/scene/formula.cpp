#include "core/scene/formula.h"

#include "core/scene/spelling.h"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace tumble::scene {
namespace {

constexpr std::size_t kLongest = 1000;
constexpr std::size_t kMostKept = 256;

/// muParser with only functions that give the same value every time.
class Compiled {
public:
    Compiled()
    {
        parser_.ClearFun();
        parser_.ClearConst();
        parser_.DefineConst("pi", std::numbers::pi);
        parser_.DefineConst("e", std::numbers::e);
        parser_.DefineVar("t", &variable_);
        parser_.DefineVar("x", &variable_);
        using OfOne = double (*)(double);
        const std::map<std::string, OfOne> ofOne{{"sin", std::sin},   {"cos", std::cos},     {"tan", std::tan},
                                                 {"asin", std::asin}, {"acos", std::acos},   {"atan", std::atan},
                                                 {"tanh", std::tanh}, {"exp", std::exp},     {"ln", std::log},
                                                 {"sqrt", std::sqrt}, {"log10", std::log10}, {"abs", std::fabs},
                                                 {"ceil", std::ceil}, {"round", std::round}, {"floor", std::floor}};
        for (const auto& [name, function] : ofOne) {
            parser_.DefineFun(name, function);
        }
        parser_.DefineFun(
            "min", +[](double a, double b) { return std::min(a, b); });
        parser_.DefineFun(
            "max", +[](double a, double b) { return std::max(a, b); });
        parser_.DefineFun(
            "mod", +[](double a, double b) { return a - b * std::floor(a / b); });
        parser_.DefineFun(
            "clamp", +[](double a, double low, double high) { return std::min(std::max(a, low), high); });
    }
    Compiled(const Compiled&) = delete;
    Compiled& operator=(const Compiled&) = delete;

    Result<double> evaluate(const std::string& formula, double variable)
    {
        try {
            if (!std::exchange(set_, true)) {
                parser_.SetExpr(formula);
            }
            variable_ = variable;
            const double value = parser_.Eval();
            return parser_.GetNumResults() == 1 ? Result<double>(value) : Error{"write decimals with a point"};
        } catch (const mu::ParserError& error) {
            set_ = false;
            return explain(error);
        }
    }

private:
    Error explain(const mu::ParserError& error) const
    {
        const std::string token = error.GetToken().substr(0, error.GetToken().find_first_of(" ()+-*/^"));
        switch (error.GetCode()) {
        case mu::ecUNASSIGNABLE_TOKEN: {
            std::vector<std::string_view> names{"t", "pi"};
            for (const auto& [name, function] : parser_.GetFunDef()) {
                names.push_back(name);
            }
            const std::string nearest = token.size() > 2 ? suggestion(token, names) : "";
            return {inQuotes(token) + " is not known" + (nearest.empty() ? "; the time is t" : nearest)};
        }
        case mu::ecMISSING_PARENS: return {"a bracket is not closed"};
        case mu::ecEMPTY_EXPRESSION:
        case mu::ecUNEXPECTED_EOF: return {"a number is missing at the end"};
        case mu::ecUNEXPECTED_VAR:
        case mu::ecUNEXPECTED_VAL:
        case mu::ecUNEXPECTED_FUN: return {"a sign such as * is missing before " + inQuotes(token)};
        default: return {error.GetMsg()};
        }
    }

    mu::Parser parser_;
    double variable_ = 0.0;
    bool set_ = false;
};

} // namespace

Result<double> evaluate(const std::string& formula, double variable)
{
    if (formula.size() > kLongest) {
        return Error{"it is longer than " + std::to_string(kLongest) + " characters"};
    }
    // Compiling costs a thousand times as much as evaluating, and a parser cannot be shared between threads.
    thread_local std::map<std::string, Compiled> compiled;
    if (compiled.size() >= kMostKept && !compiled.contains(formula)) {
        compiled.clear();
    }
    return compiled[formula].evaluate(formula, variable);
}

} // namespace tumble::scene
