#include "core/exchange/omissions.h"

namespace tumble::exchange {

void Omissions::add(const std::string& what, const std::string& id)
{
    std::vector<std::string>& ids = ids_[what];
    if (!id.empty() && (ids.empty() || ids.back() != id)) {
        ids.push_back(id);
    }
}

std::vector<std::string> Omissions::warnings() const
{
    constexpr std::size_t kMostNamed = 8;
    std::vector<std::string> warnings;
    for (const auto& [what, ids] : ids_) {
        std::string& text = warnings.emplace_back("not carried: " + what);
        for (std::size_t i = 0; i < ids.size() && i < kMostNamed; ++i) {
            text += i == 0 ? " (" : ", ";
            text += ids[i];
        }
        text += ids.size() > kMostNamed ? " and " + std::to_string(ids.size() - kMostNamed) + " more" : "";
        text += ids.empty() ? "" : ")";
    }
    return warnings;
}

} // namespace tumble::exchange
