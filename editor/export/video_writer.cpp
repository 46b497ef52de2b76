#include "editor/export/video_writer.h"

#include "core/base/file.h"

#include <QBuffer>
#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace tumble::editor {
namespace {

/// Empty for a name that is not a video's.
QStringList encodingOf(const QString& file)
{
    const QString suffix = QFileInfo(file).suffix().toLower();
    // Players expect even sides, and the colours of HDTV.
    const QStringList usual{
        "-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace", "bt709"};
    if (suffix == "mp4") {
        return usual + QStringList{"-crf", "18", "-movflags", "+faststart", "-f", "mp4"};
    }
    if (suffix == "webm") {
        return usual + QStringList{"-crf", "28", "-b:v", "0", "-cpu-used", "4", "-f", "webm"};
    }
    if (suffix == "gif") {
        return {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer", "-f", "gif"};
    }
    return {};
}

/// Work goes into a hidden folder beside the file, and is moved out of it at the end.
class StagedWriter : public VideoWriter {
public:
    explicit StagedWriter(const QString& file) : file_(file), stage_(file_.absoluteDir().filePath(".tumble-XXXXXX")) {}

    Status staged() const
    {
        return stage_.isValid() ? Status(Done{}) : fault("cannot be written: " + stage_.errorString());
    }

protected:
    Error fault(const QString& cause) const { return Error{cause.toStdString()}.at(file_.filePath().toStdString()); }

    Result<bool> moveOut(const QString& from, const QString& to) const
    {
        std::error_code failure;
        std::filesystem::rename(stage_.filePath(from).toStdString(), file_.absoluteDir().filePath(to).toStdString(),
                                failure);
        if (failure) {
            return fault("cannot be written: " + QString::fromStdString(failure.message()));
        }
        return true;
    }

    QFileInfo file_;
    QTemporaryDir stage_;
};

class SequenceWriter : public StagedWriter {
public:
    using StagedWriter::StagedWriter;

    Status add(const QImage& picture) override { return savePng(picture, stage_.filePath(nameOf(count_++))); }

    Result<bool> finish() override
    {
        Result<bool> moved = true;
        for (int number = 0; number < count_ && moved; ++number) {
            moved = moveOut(nameOf(number), nameOf(number));
        }
        return moved;
    }

private:
    QString nameOf(int number) const
    {
        return file_.completeBaseName() + "_" + QString::number(number).rightJustified(4, '0') + ".png";
    }

    int count_ = 0;
};

class FfmpegWriter : public StagedWriter {
public:
    FfmpegWriter(const QString& file, const QString& program, QSize size, int rate) : StagedWriter(file)
    {
        const QString shape = QString("%1x%2").arg(size.width()).arg(size.height());
        const QStringList input{
            "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", shape, "-r", QString::number(rate), "-i", "-"};
        // It runs in the stage, so that no name of the user's can be taken for an option or an address.
        ffmpeg_.setWorkingDirectory(stage_.path());
        ffmpeg_.start(program, input + encodingOf(file) + QStringList{kStagedName});
    }

    ~FfmpegWriter() override
    {
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    Status add(const QImage& picture) override
    {
        for (int row = 0; row < picture.height() && ffmpeg_.state() != QProcess::NotRunning; ++row) {
            ffmpeg_.write(reinterpret_cast<const char*>(picture.constScanLine(row)), 3 * picture.width());
        }
        while (ffmpeg_.bytesToWrite() > 0 && ffmpeg_.waitForBytesWritten(-1)) {
        }
        return ffmpeg_.state() == QProcess::Running && ffmpeg_.bytesToWrite() == 0 ? Status(Done{}) : failure();
    }

    Result<bool> finish() override
    {
        ffmpeg_.closeWriteChannel();
        if (!ffmpeg_.waitForFinished(20) && ffmpeg_.state() != QProcess::NotRunning) {
            return false;
        }
        if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0) {
            return failure();
        }
        return moveOut(kStagedName, file_.fileName());
    }

private:
    static constexpr const char* kStagedName = "video";

    Error failure()
    {
        ffmpeg_.waitForFinished(1000);
        const QString log = QString::fromLocal8Bit(ffmpeg_.readAllStandardError()).trimmed();
        return fault("ffmpeg failed: " + (log.isEmpty() ? ffmpeg_.errorString() : log));
    }

    QProcess ffmpeg_;
};

} // namespace

Status savePng(const QImage& picture, const QString& file)
{
    QBuffer buffer;
    if (!picture.save(&buffer, "PNG")) {
        return Error{"the picture could not be encoded"}.at(file.toStdString());
    }
    return writeFileAtomically(file.toStdString(),
                               {buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
}

bool VideoWriter::isEncoded(const QString& file)
{
    return !encodingOf(file).isEmpty();
}

Result<std::unique_ptr<VideoWriter>> VideoWriter::open(const QString& file, QSize size, int framesPerSecond)
{
    std::unique_ptr<StagedWriter> writer;
    if (file.endsWith(".png", Qt::CaseInsensitive)) {
        writer = std::make_unique<SequenceWriter>(file);
    } else if (!isEncoded(file)) {
        return Error{"the name of a video must end in .mp4, .webm, .gif or .png"}.at(file.toStdString());
    } else if (const QString program = QStandardPaths::findExecutable("ffmpeg"); !program.isEmpty()) {
        writer = std::make_unique<FfmpegWriter>(file, program, size, framesPerSecond);
    } else {
        return Error{"ffmpeg is needed to write this, and is not on the PATH; install it, or give a name that ends in "
                     ".png for a sequence of pictures"}
            .at(file.toStdString());
    }
    if (const Status staged = writer->staged(); !staged) {
        return staged.error();
    }
    return std::unique_ptr<VideoWriter>(std::move(writer));
}

} // namespace tumble::editor
