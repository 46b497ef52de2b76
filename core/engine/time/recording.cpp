#include "core/engine/time/recording.h"

namespace tumble::engine {

double Recording::timeAt(std::int64_t step) const
{
    return ticks[std::clamp<std::int64_t>(step, 0, lastStep())].time;
}

std::int64_t Recording::stepNear(double time) const
{
    const std::int64_t after = std::ranges::upper_bound(ticks, time, {}, &Tick::time) - ticks.begin();
    const bool nearerBefore = time - timeAt(after - 1) < timeAt(after) - time;
    return std::clamp<std::int64_t>(nearerBefore ? after - 1 : after, 0, lastStep());
}

const Series* Recording::find(const std::string& path) const
{
    const auto found = series.find(path);
    return found != series.end() ? &found->second : nullptr;
}

Result<scene::Document> Recording::editedScene() const
{
    scene::Document document(*scene);
    for (const LoggedCommand& logged : log) {
        if (const auto* edit = std::get_if<scene::Edit>(&logged.command)) {
            if (const Result<scene::ChangeSet> applied = document.apply(*edit); !applied) {
                return applied.error();
            }
        }
    }
    return document;
}

std::size_t Recording::bytes() const
{
    // An edit mostly holds one new object.
    return log.size() * (sizeof(LoggedCommand) + sizeof(scene::Object)) + markers.size() * sizeof(Marker) +
           ticks.size() * (sizeof(Tick) + series.size() * sizeof(double));
}

void Recording::endAt(std::int64_t step)
{
    log.keepFirst(std::ranges::upper_bound(log, step, {}, &LoggedCommand::step) - log.begin());
    markers.keepFirst(std::ranges::upper_bound(markers, step, {}, &Marker::step) - markers.begin());
    ticks.keepFirst(step + 1);
    for (auto& [path, values] : series) {
        values.keepFirst(step + 1);
    }
}

} // namespace tumble::engine
