#pragma once

#include "core/base/math.h"
#include "render/frame/statistics.h"
#include "render/passes/storage.h"

#include <chrono>
#include <map>
#include <span>

namespace tumble::render {

/// A file of resources/shaders/draw, and the value of VARIANT that it was compiled with.
struct Shader {
    std::string_view file;
    int variant = 0;

    auto operator<=>(const Shader&) const = default;
};

enum class Blend : std::uint8_t { None, Over, Add, Greatest };
enum class Depth : std::uint8_t { Ignored, Tested, Written };

/// What makes a pipeline.
struct Style {
    Shader vertex;
    Shader fragment;
    const QRhiVertexInputLayout* layout = nullptr;
    Depth depth = Depth::Written;
    Blend blend = Blend::None;
    QRhiGraphicsPipeline::CullMode cull = QRhiGraphicsPipeline::None;
    bool wireframe = false;

    auto operator<=>(const Style&) const = default;
};

enum class Sampling : std::uint8_t { Nearest, Linear, Compared, Levels, Repeated };

struct Sampled {
    QRhiTexture* texture = nullptr;
    Sampling sampling = Sampling::Nearest;
};

/// The shaders' bindings. A pass numbers its own textures from `kOwn`.
enum Binding : std::uint8_t { kShadowMap = 1, kSkyImage, kOcclusion, kTable, kOwn, kNearestGlass = 10, kBindings };
using Textures = std::array<Sampled, kBindings>;

struct DrawCall {
    Style style;
    Textures textures{};
    std::uint32_t vertices = 3;
    std::uint32_t instances = 1;
    QVarLengthArray<QRhiCommandBuffer::VertexInput, 2> inputs{};
    QRhiBuffer* indices = nullptr;
};

/// A part of the picture: its lower left corner and its upper right one, from −1 to 1.
using Area = Vec4;
inline constexpr Area kWholePicture(-1.0f, -1.0f, 1.0f, 1.0f);

/// The one place where uploads and draw calls are issued, and so where they are counted. It makes pipelines, bindings
/// and targets when they are first needed.
class Canvas {
public:
    explicit Canvas(Device& device);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    Device& device() const { return device_; }
    Storage& storage() { return storage_; }
    /// What a depth buffer holds for what is endlessly far: 0, or 0.5 where OpenGL has no clip control.
    float depthFloor() const { return depthFloor_; }
    Sampled white() const { return {white_.get()}; }

    void beginFrame(QRhiCommandBuffer& commands, std::span<const std::byte> uniforms);
    /// What follows is counted and timed for this pass.
    void enter(Pass pass);
    void endFrame();
    /// Once the frame has been submitted. Waits until it is drawn.
    FrameStatistics takeStatistics();

    /// Kept from frame to frame for as long as each asks for it.
    const Target& target(std::string_view name, const TargetDef& def);

    // Uploads go between layers.
    BufferPtr keep(std::span<const std::byte> bytes, QRhiBuffer::UsageFlag usage);
    /// For this frame only.
    template <class T>
    QRhiBuffer* stream(const std::vector<T>& items, QRhiBuffer::UsageFlag usage = QRhiBuffer::VertexBuffer)
    {
        return streamBytes(std::as_bytes(std::span(items)), usage);
    }
    void upload(QRhiTexture& texture, const std::vector<QRhiTextureUploadEntry>& entries, bool makeLevels = false);
    void copy(const Target& from, const Target& to);

    void beginLayer(const Target& target, const QColor& background = Qt::transparent);
    /// Goes on with a target that has a depth buffer.
    void resumeLayer(const Target& target);
    void draw(const DrawCall& call);
    void draw(const std::vector<DrawCall>& calls);
    void endLayer();

    /// A call that runs a shader on each pixel of an area. It uploads.
    DrawCall covering(Area area, Shader shader, const Textures& textures);
    /// A whole layer of that one call.
    Sampled filter(const Target& target, Area area, Shader shader, Sampled source, Sampled second = {});

private:
    using Clock = std::chrono::steady_clock;

    template <class T>
    struct Recent {
        T thing;
        bool used = true; // in this frame
    };

    struct Pipeline {
        std::unique_ptr<QRhiRenderPassDescriptor> pass;
        std::unique_ptr<QRhiGraphicsPipeline> state;
    };

    QRhiBuffer* streamBytes(std::span<const std::byte> bytes, QRhiBuffer::UsageFlag usage);
    void send(std::size_t bytes, const std::function<void(QRhiResourceUpdateBatch&)>& record);
    QRhiGraphicsPipeline* pipeline(const Style& style);
    QRhiShaderResourceBindings* bindings(const Textures& textures);
    QRhiShaderResourceBinding uniformBinding() const;
    void switchTimers(std::optional<Pass> next);
    Cost& cost() { return statistics_.of(timed_.back()); }

    Device& device_;
    Storage storage_;
    float depthFloor_;
    BufferPtr uniforms_;
    ImagePtr white_;
    std::vector<std::unique_ptr<QRhiSampler>> samplers_;
    std::unique_ptr<QRhiShaderResourceBindings> layout_;
    std::map<std::string_view, Recent<Target>> targets_;
    std::map<std::array<quint64, kBindings>, Recent<std::unique_ptr<QRhiShaderResourceBindings>>> bindings_;
    std::map<std::tuple<Style, QRhiTexture::Format, int>, Pipeline> pipelines_;
    std::vector<unsigned> queries_;

    QRhiCommandBuffer* commands_ = nullptr;
    const Target* layer_ = nullptr; // null also when it could not be made
    QRhiGraphicsPipeline* boundPipeline_ = nullptr;
    QRhiShaderResourceBindings* boundTextures_ = nullptr;
    std::vector<Pass> timed_; // by each query
    Clock::time_point entered_;
    FrameStatistics statistics_;
};

} // namespace tumble::render
