#include "render/passes/texture_cache.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>

namespace tumble::render {
namespace {

Result<QImage> decode(const Texture& texture)
{
    QByteArray bytes = QByteArray::fromRawData(reinterpret_cast<const char*>(texture.bytes.data()),
                                               static_cast<qsizetype>(texture.bytes.size()));
    if (bytes.isEmpty()) {
        QFile file(QString::fromStdString(texture.file));
        if (!file.open(QIODevice::ReadOnly)) {
            return Error{file.errorString().toStdString()};
        }
        bytes = file.readAll();
    }
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    QImage image = reader.read();
    if (image.isNull()) {
        return Error{reader.errorString().toStdString()};
    }
    return image;
}

QImage checker()
{
    constexpr int kSide = 256;
    constexpr int kSquare = 32;
    QImage image(kSide, kSide, QImage::Format_RGB32);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            image.setPixel(x, y, (x / kSquare + y / kSquare) % 2 == 0 ? qRgb(255, 0, 255) : qRgb(60, 60, 60));
        }
    }
    return image;
}

} // namespace

TextureCache::TextureCache(Canvas& canvas)
    : canvas_(canvas),
      sampler_(canvas.device().create(canvas.device().rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear,
                                                                       QRhiSampler::Linear, QRhiSampler::Repeat,
                                                                       QRhiSampler::Repeat),
                                      "the texture sampler"))
{
}

const TextureBindings* TextureCache::find(const TexturePtr& texture, QRhiResourceUpdateBatch& uploads)
{
    if (!texture) {
        return nullptr;
    }
    return &uploaded_.findOrAdd(texture, [&](const Texture& source) { return upload(source, uploads); }).bindings;
}

TextureCache::Uploaded TextureCache::upload(const Texture& texture, QRhiResourceUpdateBatch& uploads)
{
    const std::string name = texture.file.empty() ? "an embedded texture" : texture.file;
    const Result<QImage> decoded = decode(texture);
    if (!decoded) {
        warnings_.push_back(name + ": cannot read the texture (" + decoded.error().message + "); showing a checker");
    }
    Device& device = canvas_.device();
    QImage image = decoded ? *decoded : checker();
    if (const int limit = device.rhi().resourceLimit(QRhi::TextureSizeMax);
        std::max(image.width(), image.height()) > limit) {
        image = image.scaled(image.size().boundedTo({limit, limit}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    Uploaded result;
    result.texture = device.create(device.rhi().newTexture(QRhiTexture::RGBA8, image.size(), 1,
                                                           QRhiTexture::MipMapped | QRhiTexture::UsedWithGenerateMips),
                                   "a texture of " + name);
    result.bindings = canvas_.bind(*result.texture, *sampler_);
    uploads.uploadTexture(result.texture.get(), image.convertToFormat(QImage::Format_RGBA8888));
    uploads.generateMips(result.texture.get());
    return result;
}

} // namespace tumble::render
