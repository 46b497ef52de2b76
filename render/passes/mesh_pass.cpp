#include "render/passes/mesh_pass.h"

namespace tumble::render {
namespace {

QRhiVertexInputLayout inputLayout(Layer layer)
{
    using Attribute = QRhiVertexInputAttribute;
    std::vector<Attribute> attributes{{0, 0, Attribute::Float3, offsetof(Vertex, position)},
                                      {1, 1, Attribute::Float4, 0},
                                      {1, 2, Attribute::Float4, sizeof(Vec4)},
                                      {1, 3, Attribute::Float4, 2 * sizeof(Vec4)},
                                      {1, 4, Attribute::UNormByte4, offsetof(InstanceData, flags)}};
    if (layer == Layer::Color) {
        attributes.insert(attributes.end(), {{0, 7, Attribute::Float3, offsetof(Vertex, normal)},
                                             {0, 5, Attribute::Float2, offsetof(Vertex, uv)},
                                             {1, 6, Attribute::UNormByte4, offsetof(InstanceData, color)}});
    }
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Vertex)}, {sizeof(InstanceData), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes(attributes.begin(), attributes.end());
    return layout;
}

int pipelineIndex(bool twoSided, bool mirrored)
{
    return (twoSided ? 2 : 0) + (mirrored ? 1 : 0);
}

} // namespace

MeshPass::MeshPass(Canvas& canvas)
    : canvas_(canvas),
      maskPipeline_(canvas.pipeline({"mesh_mask.vert", "depth.frag", inputLayout(Layer::Depth), Layer::Depth}))
{
    for (const bool twoSided : {false, true}) {
        for (const bool mirrored : {false, true}) {
            const auto cull = twoSided ? QRhiGraphicsPipeline::None : QRhiGraphicsPipeline::Back;
            const int index = pipelineIndex(twoSided, mirrored);
            pipelines_[index] =
                canvas.pipeline({"mesh.vert", "mesh.frag", inputLayout(Layer::Color), Layer::Color, cull, mirrored});
            shadowPipelines_[index] = canvas.pipeline(
                {"mesh_shadow.vert", "depth.frag", inputLayout(Layer::Depth), Layer::Depth, cull, mirrored});
        }
    }
}

MeshPass::Uploaded MeshPass::upload(const Mesh& mesh, QRhiResourceUpdateBatch& uploads)
{
    const auto fill = [&](QRhiBuffer::UsageFlag usage, std::span<const std::byte> bytes) {
        std::unique_ptr<QRhiBuffer> buffer = canvas_.device().buffer(QRhiBuffer::Immutable, usage, bytes.size());
        if (canvas_.device().status()) {
            uploads.uploadStaticBuffer(buffer.get(), 0, static_cast<int>(bytes.size()), bytes.data());
        }
        return buffer;
    };
    Uploaded result;
    result.vertices = fill(QRhiBuffer::VertexBuffer, std::as_bytes(std::span(mesh.vertices)));
    result.indices = fill(QRhiBuffer::IndexBuffer, std::as_bytes(std::span(mesh.indices)));
    return result;
}

const MeshPass::Uploaded& MeshPass::stream(const MeshPtr& mesh, std::size_t slot, QRhiResourceUpdateBatch& uploads)
{
    Streamed& streamed = slot < streamed_.size() ? streamed_[slot] : streamed_.emplace_back();
    if (streamed.mesh.lock() != mesh) {
        canvas_.stream(streamed.buffers.vertices, mesh->vertices, uploads);
        canvas_.stream(streamed.buffers.indices, mesh->indices, uploads, QRhiBuffer::IndexBuffer);
        streamed.mesh = mesh;
    }
    return streamed.buffers;
}

void MeshPass::prepare(const DrawList& list, TextureCache& textures, QRhiResourceUpdateBatch& uploads)
{
    meshes_.dropUnused();
    canvas_.stream(instances_, list.instances, uploads);
    colorCalls_.clear();
    shadowCalls_.clear();
    outlinedCalls_.clear();
    std::size_t streams = 0;
    for (const Batch& batch : list.batches) {
        const Uploaded& mesh = batch.mesh->fleeting
                                   ? stream(batch.mesh, streams++, uploads)
                                   : meshes_.findOrAdd(batch.mesh, [&](const Mesh& m) { return upload(m, uploads); });
        const auto firstByte = static_cast<quint32>(batch.first * sizeof(InstanceData));
        const int index = pipelineIndex(batch.mesh->twoSided, batch.mirrored);
        DrawCall call{.pipeline = shadowPipelines_[index].get(),
                      .vertices = static_cast<std::uint32_t>(batch.mesh->indices.size()),
                      .instances = batch.count,
                      .inputs = {{mesh.vertices.get(), 0}, {instances_.get(), firstByte}},
                      .indices = mesh.indices.get()};
        shadowCalls_.push_back(call);
        call.instances = batch.visible;
        if (batch.outlined) {
            call.pipeline = maskPipeline_.get();
            outlinedCalls_.push_back(call);
        }
        call.pipeline = pipelines_[index].get();
        call.bindings = textures.find(batch.texture, uploads);
        colorCalls_.push_back(call);
    }
    streamed_.resize(streams);
}

} // namespace tumble::render
