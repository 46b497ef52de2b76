#pragma once

#include <map>
#include <memory>

namespace tumble::render {

/// The GPU's copies of shared, immutable things. It does not keep the things alive.
template <class Source, class Uploaded>
class UploadMap {
public:
    template <class Upload>
    Uploaded& findOrAdd(const std::shared_ptr<const Source>& source, const Upload& upload)
    {
        // An expired entry is for an earlier thing at the same address.
        auto found = entries_.find(source.get());
        if (found == entries_.end() || found->second.source.expired()) {
            found = entries_.insert_or_assign(source.get(), Entry{source, upload(*source)}).first;
        }
        return found->second.uploaded;
    }

    void dropUnused()
    {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.source.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const Source> source;
        Uploaded uploaded;
    };
    std::map<const Source*, Entry> entries_;
};

} // namespace tumble::render
