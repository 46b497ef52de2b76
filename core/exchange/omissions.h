#pragma once

#include <map>
#include <string>
#include <vector>

namespace tumble::exchange {

/// What an import or an export cannot carry, gathered so that a thousand objects with one lack make one warning.
class Omissions {
public:
    /// The id is empty for what belongs to no object.
    void add(const std::string& what, const std::string& id = {});
    /// Each reads "not carried: what (id, id)".
    std::vector<std::string> warnings() const;

private:
    std::map<std::string, std::vector<std::string>> ids_;
};

} // namespace tumble::exchange
