#include "render/passes/canvas.h"

#include "render/passes/uniforms.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>

namespace tumble::render {
namespace {

using State = QRhiGraphicsPipeline;

constexpr QRhiShaderResourceBinding::StageFlags kStages =
    QRhiShaderResourceBinding::VertexStage | QRhiShaderResourceBinding::FragmentStage;

/// Makes depth run from 0 to 1 with no rounding on the way. It is core in OpenGL 4.5, and macOS lacks it.
bool useClipControl(Device& device)
{
    const QOpenGLContext& context = *device.openGLContext();
    if (!device.rhi().makeThreadLocalNativeContextCurrent() || !context.hasExtension("GL_ARB_clip_control")) {
        return false;
    }
    reinterpret_cast<PFNGLCLIPCONTROLPROC>(context.getProcAddress("glClipControl"))(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    return true;
}

std::unique_ptr<QRhiSampler> makeSampler(Device& device, Sampling sampling)
{
    const auto filter = sampling == Sampling::Nearest ? QRhiSampler::Nearest : QRhiSampler::Linear;
    const auto levels = sampling >= Sampling::Levels ? QRhiSampler::Linear : QRhiSampler::None;
    const auto edge = sampling == Sampling::Repeated ? QRhiSampler::Repeat : QRhiSampler::ClampToEdge;
    QRhiSampler* sampler = device.rhi().newSampler(filter, filter, levels, edge, edge);
    sampler->setTextureCompareOp(sampling == Sampling::Compared ? QRhiSampler::GreaterOrEqual : QRhiSampler::Never);
    return device.create(sampler, "a sampler");
}

State::TargetBlend blendOf(Blend blend)
{
    State::TargetBlend result;
    result.enable = true;
    result.dstColor = result.dstAlpha = blend == Blend::Over ? State::OneMinusSrcAlpha : State::One;
    result.opColor = result.opAlpha = blend == Blend::Greatest ? State::Max : State::Add;
    return result;
}

const QRhiVertexInputLayout kAreaLayout = [] {
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Area), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes({{0, 0, QRhiVertexInputAttribute::Float4, 0}});
    return layout;
}();

template <class Map>
void dropUnused(Map& map)
{
    for (auto entry = map.begin(); entry != map.end();) {
        entry = std::exchange(entry->second.used, false) ? std::next(entry) : map.erase(entry);
    }
}

} // namespace

Canvas::Canvas(Device& device)
    : device_(device), storage_(device), depthFloor_(useClipControl(device) ? 0.0f : 0.5f),
      uniforms_(storage_.buffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, sizeof(FrameUniforms))),
      layout_(device.bindings({uniformBinding()}))
{
    for (int sampling = 0; sampling <= static_cast<int>(Sampling::Repeated); ++sampling) {
        samplers_.push_back(makeSampler(device, static_cast<Sampling>(sampling)));
    }
}

Canvas::~Canvas()
{
    if (device_.rhi().makeThreadLocalNativeContextCurrent()) {
        device_.openGLContext()->extraFunctions()->glDeleteQueries(static_cast<int>(queries_.size()), queries_.data());
    }
}

void Canvas::beginFrame(QRhiCommandBuffer& commands, std::span<const std::byte> uniforms)
{
    commands_ = &commands;
    statistics_ = {};
    timed_.clear();
    storage_.reclaim();
    switchTimers(Pass::Upload);
    send(0, [&](QRhiResourceUpdateBatch& batch) {
        batch.updateDynamicBuffer(uniforms_.get(), 0, static_cast<int>(uniforms.size()), uniforms.data());
    });
    if (!white_) {
        white_ = storage_.texture(QRhiTexture::RGBA8, {1, 1});
        upload(*white_, {{0, 0, QRhiTextureSubresourceUploadDescription(QByteArray(4, '\xff'))}});
    }
}

void Canvas::enter(Pass pass)
{
    if (pass != timed_.back()) {
        switchTimers(pass);
    }
}

void Canvas::switchTimers(std::optional<Pass> next)
{
    QOpenGLExtraFunctions& gl = *device_.openGLContext()->extraFunctions();
    commands_->beginExternal(); // issues what has been recorded
    if (!timed_.empty()) {
        gl.glEndQuery(GL_TIME_ELAPSED);
        cost().cpuMs += std::chrono::duration<float, std::milli>(Clock::now() - entered_).count();
    }
    if (next) {
        if (queries_.size() == timed_.size()) {
            gl.glGenQueries(1, &queries_.emplace_back());
        }
        gl.glBeginQuery(GL_TIME_ELAPSED, queries_[timed_.size()]);
        timed_.push_back(*next);
        entered_ = Clock::now();
    }
    commands_->endExternal();
    boundPipeline_ = nullptr;
}

void Canvas::endFrame()
{
    switchTimers(std::nullopt);
    commands_ = nullptr;
}

FrameStatistics Canvas::takeStatistics()
{
    QOpenGLExtraFunctions& gl = *device_.openGLContext()->extraFunctions();
    gl.glFinish();
    for (std::size_t i = 0; i < timed_.size(); ++i) {
        GLuint nanoseconds = 0;
        gl.glGetQueryObjectuiv(queries_[i], GL_QUERY_RESULT, &nanoseconds);
        statistics_.of(timed_[i]).gpuMs += 1e-6f * static_cast<float>(nanoseconds);
    }
    for (const Cost& pass : statistics_.passes) {
        statistics_.drawCalls += pass.drawCalls;
        statistics_.uniformUploads += pass.uniformUploads;
        statistics_.bytes += pass.bytes;
        statistics_.triangles += pass.triangles;
        statistics_.cpuMs += pass.cpuMs;
        statistics_.gpuMs += pass.gpuMs;
    }
    dropUnused(bindings_);
    dropUnused(targets_);
    statistics_.buffersMade = storage_.buffersMade();
    statistics_.memory = storage_.bytes();
    return statistics_;
}

const Target& Canvas::target(std::string_view name, const TargetDef& def)
{
    Recent<Target>& entry = targets_[name];
    entry.used = true;
    if (entry.thing.def != def) {
        entry.thing = {}; // first, so that both are never held at once
        entry.thing = storage_.target(def);
    }
    return entry.thing;
}

void Canvas::send(std::size_t bytes, const std::function<void(QRhiResourceUpdateBatch&)>& record)
{
    if (device_.status()) {
        QRhiResourceUpdateBatch* batch = device_.rhi().nextResourceUpdateBatch();
        record(*batch);
        commands_->resourceUpdate(batch);
        cost().bytes += static_cast<std::int64_t>(bytes);
    }
}

BufferPtr Canvas::keep(std::span<const std::byte> bytes, QRhiBuffer::UsageFlag usage)
{
    BufferPtr buffer = storage_.buffer(QRhiBuffer::Immutable, usage, bytes.size());
    send(bytes.size(), [&](QRhiResourceUpdateBatch& batch) {
        batch.uploadStaticBuffer(buffer.get(), 0, static_cast<int>(bytes.size()), bytes.data());
    });
    return buffer;
}

QRhiBuffer* Canvas::streamBytes(std::span<const std::byte> bytes, QRhiBuffer::UsageFlag usage)
{
    if (bytes.empty()) {
        return nullptr;
    }
    QRhiBuffer* buffer = storage_.borrow(usage, bytes.size());
    send(bytes.size(), [&](QRhiResourceUpdateBatch& batch) {
        batch.updateDynamicBuffer(buffer, 0, static_cast<int>(bytes.size()), bytes.data());
    });
    return buffer;
}

void Canvas::upload(QRhiTexture& texture, const std::vector<QRhiTextureUploadEntry>& entries, bool makeLevels)
{
    std::size_t bytes = 0;
    for (const QRhiTextureUploadEntry& entry : entries) {
        bytes += entry.description().data().size() + entry.description().image().sizeInBytes();
    }
    send(bytes, [&](QRhiResourceUpdateBatch& batch) {
        QRhiTextureUploadDescription description;
        description.setEntries(entries.begin(), entries.end());
        batch.uploadTexture(&texture, description);
        if (makeLevels) {
            batch.generateMips(&texture);
        }
    });
}

void Canvas::copy(const Target& from, const Target& to)
{
    send(0, [&](QRhiResourceUpdateBatch& batch) { batch.copyTexture(to.texture.get(), from.texture.get()); });
}

void Canvas::beginLayer(const Target& target, const QColor& background)
{
    if (device_.status()) {
        layer_ = &target;
        commands_->beginPass(target.cleared.get(), background, {depthFloor_, 0});
    }
}

void Canvas::resumeLayer(const Target& target)
{
    if (device_.status()) {
        layer_ = &target;
        commands_->beginPass(target.resumed.get(), Qt::transparent, {depthFloor_, 0});
    }
}

void Canvas::endLayer()
{
    if (std::exchange(layer_, nullptr) != nullptr) {
        commands_->endPass();
    }
    boundPipeline_ = nullptr;
}

QRhiGraphicsPipeline* Canvas::pipeline(const Style& style)
{
    Pipeline& entry = pipelines_[{style, layer_->def.format, layer_->def.samples}];
    if (entry.state) {
        return entry.state.get();
    }
    const auto path = [](Shader shader) { return std::string(shader.file) + "." + std::to_string(shader.variant); };
    entry.pass.reset(layer_->pass->newCompatibleRenderPassDescriptor());
    State* state = device_.rhi().newGraphicsPipeline();
    state->setShaderStages({{QRhiShaderStage::Vertex, device_.shader("draw/" + path(style.vertex))},
                            {QRhiShaderStage::Fragment, device_.shader("draw/" + path(style.fragment))}});
    state->setVertexInputLayout(style.layout != nullptr ? *style.layout : QRhiVertexInputLayout());
    state->setShaderResourceBindings(layout_.get()); // OpenGL takes any other in its place
    state->setRenderPassDescriptor(entry.pass.get());
    state->setSampleCount(layer_->def.samples);
    state->setCullMode(style.cull);
    state->setPolygonMode(style.wireframe ? State::Line : State::Fill);
    state->setDepthTest(style.depth != Depth::Ignored);
    state->setDepthWrite(style.depth == Depth::Written);
    state->setDepthOp(State::GreaterOrEqual);
    if (style.blend != Blend::None) {
        state->setTargetBlends({blendOf(style.blend)});
    }
    entry.state = device_.create(state, "the shaders " + path(style.vertex) + " and " + path(style.fragment));
    return state;
}

QRhiShaderResourceBinding Canvas::uniformBinding() const
{
    // The offset is always zero. Without one, Qt 6.4's OpenGL back end leaves last frame's uniforms in a pipeline that
    // follows another with the same bindings.
    return QRhiShaderResourceBinding::uniformBufferWithDynamicOffset(0, kStages, uniforms_.get(),
                                                                     sizeof(FrameUniforms));
}

QRhiShaderResourceBindings* Canvas::bindings(const Textures& textures)
{
    std::array<quint64, kBindings> key{};
    std::transform(textures.begin(), textures.end(), key.begin(), [](const Sampled& one) {
        return one.texture != nullptr ? 8 * one.texture->globalResourceId() + static_cast<quint64>(one.sampling) : 0;
    });
    auto& entry = bindings_[key];
    entry.used = true;
    if (!entry.thing) {
        std::vector list{uniformBinding()};
        for (int binding = 1; binding < kBindings; ++binding) {
            if (const auto [texture, sampling] = textures[binding]; texture != nullptr) {
                list.push_back(QRhiShaderResourceBinding::sampledTexture(binding, kStages, texture,
                                                                         samplers_[static_cast<int>(sampling)].get()));
            }
        }
        entry.thing = device_.bindings(list);
    }
    return entry.thing.get();
}

void Canvas::draw(const DrawCall& call)
{
    if (call.vertices == 0 || call.instances == 0 || layer_ == nullptr) {
        return;
    }
    QRhiGraphicsPipeline* state = pipeline(call.style);
    QRhiShaderResourceBindings* textures = bindings(call.textures);
    if (!device_.status()) {
        return;
    }
    if (state != boundPipeline_ || textures != boundTextures_) {
        const Vec2 size(layer_->def.size.width(), layer_->def.size.height());
        const QRhiCommandBuffer::DynamicOffset atStart(0, 0);
        commands_->setGraphicsPipeline(boundPipeline_ = state);
        commands_->setViewport({0.0f, 0.0f, size.x, size.y});
        commands_->setShaderResources(boundTextures_ = textures, 1, &atStart);
        ++cost().uniformUploads;
    }
    if (!call.inputs.isEmpty()) {
        commands_->setVertexInput(0, static_cast<int>(call.inputs.size()), call.inputs.data(), call.indices, 0,
                                  QRhiCommandBuffer::IndexUInt32);
    }
    if (call.indices != nullptr) {
        commands_->drawIndexed(call.vertices, call.instances);
    } else {
        commands_->draw(call.vertices, call.instances);
    }
    ++cost().drawCalls;
    cost().triangles += std::int64_t{call.vertices / 3} * call.instances;
}

void Canvas::draw(const std::vector<DrawCall>& calls)
{
    for (const DrawCall& call : calls) {
        draw(call);
    }
}

DrawCall Canvas::covering(Area area, Shader shader, const Textures& textures)
{
    return {{{"screen.vert"}, shader, &kAreaLayout, Depth::Ignored}, textures, 6, 1, {{stream(std::vector{area}), 0}}};
}

Sampled Canvas::filter(const Target& target, Area area, Shader shader, Sampled source, Sampled second)
{
    Textures textures;
    textures[kOwn] = source;
    textures[kOwn + 1] = second;
    const DrawCall call = covering(area, shader, textures);
    beginLayer(target);
    draw(call);
    endLayer();
    return {target.texture.get()};
}

} // namespace tumble::render
