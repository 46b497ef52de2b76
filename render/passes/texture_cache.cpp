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
    reader.setAutoTransform(texture.bytes.empty()); // a photograph is shown upright, but a model's texels stay put
    QImage image = reader.read();
    if (image.isNull()) {
        const bool unknown = reader.error() == QImageReader::UnsupportedFormatError;
        return Error{unknown ? "save it as PNG or JPEG" : reader.errorString().toStdString()};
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

void TextureCache::dress(DrawCall& call, const TexturePtr& picture, const MapsPtr& maps)
{
    if (!picture && !maps) {
        return;
    }
    call.style.fragment.variant |= maps ? kMapped : kTextured;
    call.textures[kOwn] = find(picture);
    if (maps) {
        int binding = kOwn;
        for (const TexturePtr* map : {&maps->normal, &maps->metalRough, &maps->glow, &maps->occlusion}) {
            call.textures[++binding] = find(*map);
        }
    }
}

Sampled TextureCache::find(const TexturePtr& texture)
{
    if (!texture) {
        return canvas_.white();
    }
    return {uploaded_.findOrAdd(texture, [this](const Texture& source) { return upload(source); }).get(),
            Sampling::Repeated};
}

ImagePtr TextureCache::upload(const Texture& texture)
{
    const bool missing = texture.file.empty() && texture.bytes.empty();
    const Result<QImage> decoded = missing ? checker() : decode(texture);
    if (!decoded) {
        warnings_.push_back((texture.file.empty() ? "an embedded texture" : texture.file) +
                            ": cannot read the texture (" + decoded.error().message + "); showing a checker");
    }
    QImage image = decoded ? *decoded : checker();
    if (const int limit = canvas_.device().rhi().resourceLimit(QRhi::TextureSizeMax);
        std::max(image.width(), image.height()) > limit) {
        image = image.scaled(image.size().boundedTo({limit, limit}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    ImagePtr result = canvas_.storage().texture(QRhiTexture::RGBA8, image.size(),
                                                QRhiTexture::MipMapped | QRhiTexture::UsedWithGenerateMips);
    const QRhiTextureSubresourceUploadDescription pixels(image.convertToFormat(QImage::Format_RGBA8888));
    canvas_.upload(*result, {{0, 0, pixels}}, true);
    return result;
}

} // namespace tumble::render
