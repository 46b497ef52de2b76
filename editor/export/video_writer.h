#pragma once

#include "core/base/result.h"

#include <QImage>

#include <memory>

namespace tumble::editor {

/// Replaces the file in one step.
Status savePng(const QImage& picture, const QString& file);

/// Writes pictures of one size as a video. Dropped before finish(), it leaves an earlier video of that name as it was.
class VideoWriter {
public:
    /// NAME.png gives NAME_0000.png, NAME_0001.png and so on. An .mp4, .webm or .gif needs ffmpeg on the PATH.
    static Result<std::unique_ptr<VideoWriter>> open(const QString& file, QSize size, int framesPerSecond);
    /// Whether the name is that of a video in one file.
    static bool isEncoded(const QString& file);

    virtual ~VideoWriter() = default;

    /// Takes a picture of Format_RGB888.
    virtual Status add(const QImage& picture) = 0;
    /// Ends the video, and waits for it for at most a moment. Call it until it gives true.
    virtual Result<bool> finish() = 0;
};

} // namespace tumble::editor
