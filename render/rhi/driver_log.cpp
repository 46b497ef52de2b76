#include "render/rhi/driver_log.h"

#include <QString>

#include <atomic>
#include <mutex>
#include <utility>

namespace tumble::render {
namespace {

// Qt has one message handler for the whole process, so the logs of all threads share it.
std::mutex installation;
int liveLogs = 0;
std::atomic<QtMessageHandler> replacedHandler = nullptr;
thread_local std::string* collected = nullptr;

void collect(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    if (collected != nullptr && (type == QtWarningMsg || type == QtCriticalMsg)) {
        // A failed shader's log is followed by its whole source, which helps no one.
        *collected += "\n" + message.section("Source was:", 0, 0).trimmed().toStdString();
    } else if (const QtMessageHandler handler = replacedHandler) {
        handler(type, context, message);
    }
}

} // namespace

DriverLog::DriverLog() : outer_(std::exchange(collected, &text_))
{
    const std::lock_guard lock(installation);
    if (liveLogs++ == 0) {
        replacedHandler = qInstallMessageHandler(collect);
    }
}

DriverLog::~DriverLog()
{
    collected = outer_;
    const std::lock_guard lock(installation);
    if (--liveLogs == 0) {
        qInstallMessageHandler(replacedHandler);
    }
}

std::string DriverLog::explain(const std::string& failure) const
{
    return text_.empty() ? failure : failure + ":" + text_;
}

} // namespace tumble::render
