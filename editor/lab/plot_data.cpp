#include "editor/lab/plot_data.h"

#include "core/scene/formula.h"
#include "editor/lab/probes.h"

namespace tumble::editor {

using engine::Sample;

std::vector<Sample> samplesOf(const engine::Recording& recording, const std::string& across, const std::string& path)
{
    const engine::Series* ys = recording.find(path);
    const engine::Series* xs = across.empty() ? ys : recording.find(across);
    std::vector<Sample> samples(xs && ys ? std::min(xs->size(), ys->size()) : 0);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = {across.empty() ? recording.ticks[i].time : (*xs)[i], (*ys)[i]};
    }
    return samples;
}

std::vector<double> durationsOf(const engine::Recording& recording)
{
    std::vector<double> durations(recording.ticks.size(), 1.0);
    for (std::size_t i = 0; durations.size() > 1 && i < durations.size(); ++i) {
        const std::size_t end = std::max<std::size_t>(i, 1);
        durations[i] = recording.ticks[end].time - recording.ticks[end - 1].time;
    }
    return durations;
}

Result<std::vector<Sample>> samplesOf(const std::string& formula, double from, double to)
{
    constexpr int kPieces = 800;
    std::vector<Sample> samples;
    for (int i = 0; i <= kPieces; ++i) {
        const double x = std::lerp(from, to, static_cast<double>(i) / kPieces);
        const Result<double> y = scene::evaluate(formula, x);
        if (!y) {
            return y.error();
        }
        samples.push_back({x, *y});
    }
    return samples;
}

std::int64_t stepNearest(std::span<const Sample> samples, Sample point)
{
    Sample low = point;
    Sample high = point;
    for (const auto [x, y] : samples) {
        low = {std::fmin(low.x, x), std::fmin(low.y, y)};
        high = {std::fmax(high.x, x), std::fmax(high.y, y)};
    }
    const auto distance = [&](Sample at) {
        const double away =
            std::hypot((at.x - point.x) / (high.x - low.x + 1e-30), (at.y - point.y) / (high.y - low.y + 1e-30));
        return std::isnan(away) ? 2.0 : away;
    };
    return std::ranges::min_element(samples, {}, distance) - samples.begin();
}

std::string plotsCsv(const scene::Scene& scene, const engine::History& history, const std::vector<std::string>& paths,
                     scene::CsvStyle style)
{
    std::vector<const engine::Recording*> branches{&history.recording};
    if (history.ghost) {
        branches.push_back(&*history.ghost);
    }
    scene::Value::List header;
    std::size_t rows = 0;
    for (const engine::Recording* branch : branches) {
        const std::string prefix = branch == branches.front() ? "" : "Ghost, ";
        header.emplace_back(prefix + "Time (s)");
        for (const std::string& path : paths) {
            header.emplace_back(prefix + withUnit(engine::captionOf(scene, path)).toStdString());
        }
        rows = std::max(rows, branch->ticks.size());
    }
    std::string csv;
    scene::appendRow(csv, header, style);
    for (std::size_t step = 0; step < rows; ++step) {
        scene::Value::List row;
        for (const engine::Recording* branch : branches) {
            row.emplace_back(step < branch->ticks.size() ? branch->ticks[step].time : std::nan(""));
            for (const std::string& path : paths) {
                const engine::Series* values = branch->find(path);
                row.emplace_back(values && step < values->size() ? (*values)[step] : std::nan(""));
            }
        }
        scene::appendRow(csv, row, style);
    }
    return csv;
}

} // namespace tumble::editor
