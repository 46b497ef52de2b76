#pragma once

#include "core/engine/shape_library.h"

#include <QThreadPool>

#include <atomic>
#include <future>
#include <optional>

class QWidget;

namespace tumble::editor {

/// Work on another thread. Destroying this cancels the work without waiting, so the work must own all that it uses.
template <class T>
class Background {
public:
    explicit Background(std::function<T(const assets::Progress&)> work)
    {
        // These mostly wait, so on a machine with few cores a long one must not keep the next from starting.
        QThreadPool& pool = *QThreadPool::globalInstance();
        pool.setMaxThreadCount(std::max(pool.maxThreadCount(), 8));
        pool.start([state = state_, work = std::move(work)] {
            const assets::Progress progress = [&state](float share) {
                state->share = share;
                return !state->cancelled;
            };
            state->result.set_value(work(progress));
        });
    }

    ~Background() { state_->cancelled = true; }
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    float share() const { return state_->share; }
    bool finishesWithin(std::chrono::milliseconds time) const
    {
        return result_.wait_for(time) == std::future_status::ready;
    }
    /// Once it has finished.
    T take() { return result_.get(); }

private:
    struct State {
        std::atomic<float> share{0.0f};
        std::atomic<bool> cancelled{false};
        std::promise<T> result;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
    std::future<T> result_ = state_->result.get_future();
};

/// Shows a busy dialog until `finished` says so, with the share done once there is one. False when the user cancels
/// first.
bool showBusyUntil(QWidget* window, const QString& label, const std::function<bool()>& finished,
                   const std::function<float()>& share = {});

/// Does the work on another thread while the window stays alive. None when the user cancels, which the work is told.
template <class T>
std::optional<T> waitWithProgress(QWidget* window, const QString& label, std::function<T(const assets::Progress&)> work)
{
    using namespace std::chrono_literals;
    Background<T> task(std::move(work));
    // Quick work should not flash a dialog.
    if (task.finishesWithin(150ms) ||
        showBusyUntil(
            window, label, [&task] { return task.finishesWithin(0ms); }, [&task] { return task.share(); })) {
        return task.take();
    }
    return std::nullopt;
}

template <class T>
std::optional<T> waitFor(QWidget* window, const QString& label, std::function<T()> work)
{
    return waitWithProgress<T>(window, label, [work = std::move(work)](const assets::Progress&) { return work(); });
}

} // namespace tumble::editor
