#include "render/passes/mesh_pass.h"

namespace tumble::render {
namespace {

const QRhiVertexInputLayout kLayout = [] {
    using Attribute = QRhiVertexInputAttribute;
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Vertex)}, {sizeof(Entry), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes({{1, 0, Attribute::Float2, 0},
                          {0, 1, Attribute::Float3, offsetof(Vertex, position)},
                          {0, 2, Attribute::Float, offsetof(Vertex, part)},
                          {0, 3, Attribute::Float2, offsetof(Vertex, uv)},
                          {0, 4, Attribute::Float3, offsetof(Vertex, normal)},
                          {0, 5, Attribute::UNormByte4, offsetof(Vertex, color)}});
    return layout;
}();

DrawCall silhouetteOf(DrawCall call, const Batch& batch, bool fromSun)
{
    const MapsPtr& maps = batch.sample->finish.maps;
    const bool holed = maps && maps->cutoff > 0.0f;
    const int variant = (fromSun ? 1 : 0) + (holed ? 2 : 0);
    call.style.vertex = {"silhouette.vert", variant};
    call.style.fragment = {"silhouette.frag", variant};
    for (int binding = 0; binding < kBindings; ++binding) {
        call.textures[binding] = binding == kTable || (holed && binding == kOwn) ? call.textures[binding] : Sampled{};
    }
    return call;
}

void applyMode(ViewMode mode, Style& style)
{
    if (mode != ViewMode::Shaded) {
        style.fragment = {"inspect.frag", static_cast<int>(mode) - 1};
        style.wireframe = mode == ViewMode::Wireframe;
    }
    if (mode == ViewMode::Overdraw) {
        style.depth = Depth::Ignored;
        style.blend = Blend::Add;
    }
}

} // namespace

DrawCall MeshPass::litCall(const Batch& batch, Sampled table)
{
    const Mesh& mesh = **batch.mesh;
    std::array<QRhiBuffer*, 2> buffers{};
    if (!mesh.fleeting) {
        const auto& kept = kept_.findOrAdd(*batch.mesh, [this](const Mesh& source) {
            return std::array{canvas_.keep(std::as_bytes(std::span(source.vertices)), QRhiBuffer::VertexBuffer),
                              canvas_.keep(std::as_bytes(std::span(source.indices)), QRhiBuffer::IndexBuffer)};
        });
        buffers = {kept[0].get(), kept[1].get()};
    } else if (buffers = streamed_[&mesh]; buffers[0] == nullptr) {
        buffers = {canvas_.stream(mesh.vertices), canvas_.stream(mesh.indices, QRhiBuffer::IndexBuffer)};
        streamed_[&mesh] = buffers;
    }
    DrawCall call = lighting_.call({{"mesh.vert"}, {"mesh.frag"}, &kLayout});
    if (!mesh.twoSided) {
        call.style.cull = batch.mirrored ? QRhiGraphicsPipeline::Front : QRhiGraphicsPipeline::Back;
    }
    call.textures[kTable] = table;
    call.vertices = static_cast<std::uint32_t>(mesh.indices.size());
    call.inputs = {{buffers[0], 0}, {nullptr, 0}};
    call.indices = buffers[1];
    textures_.dress(call, batch.sample->texture, batch.sample->finish.maps);
    return call;
}

void MeshPass::add(std::vector<DrawCall>& calls, DrawCall call, const std::vector<Entry>& entries)
{
    call.instances = instancing_ ? static_cast<std::uint32_t>(entries.size()) : 1;
    for (std::size_t first = 0; first < entries.size(); first += call.instances) {
        call.inputs[1].second = static_cast<quint32>((entries_.size() + first) * sizeof(Entry));
        calls.push_back(call);
    }
    entries_.insert(entries_.end(), entries.begin(), entries.end());
}

MeshCalls MeshPass::prepare(const DrawList& list, const View& view, Sampled table)
{
    kept_.dropUnused();
    streamed_.clear();
    entries_.clear();
    instancing_ = view.settings.instancing;
    MeshCalls calls;
    for (const Batch& batch : list.batches) {
        DrawCall call = litCall(batch, table);
        add(calls.shadows, silhouetteOf(call, batch, true), batch.casting);

        DrawCall mask = silhouetteOf(call, batch, false);
        mask.style.depth = Depth::Ignored;
        mask.style.blend = Blend::Greatest;
        add(calls.outlined, mask, batch.outlined);

        add(calls.opaque, call, batch.seen);
        for (std::size_t i = calls.depths.size(); i < calls.opaque.size(); ++i) {
            calls.depths.push_back(silhouetteOf(calls.opaque[i], batch, false));
            applyMode(view.settings.mode, calls.opaque[i].style);
        }
    }
    for (const Batch& batch : list.glass) {
        DrawCall call = litCall(batch, table);
        call.style.fragment.variant |= kOverlaid;
        call.style.depth = Depth::Tested;
        call.style.blend = Blend::Over;
        call.style.cull = QRhiGraphicsPipeline::None;
        call.textures[kNearestGlass] = canvas_.white();
        add(calls.glass, call, batch.seen);
    }
    QRhiBuffer* entries = canvas_.stream(entries_);
    for (std::vector<DrawCall>* group : {&calls.shadows, &calls.depths, &calls.outlined, &calls.opaque, &calls.glass}) {
        for (DrawCall& call : *group) {
            call.inputs[1].first = entries;
        }
    }
    // Calls of one style follow each other with no new uniforms.
    for (std::vector<DrawCall>* group : {&calls.shadows, &calls.depths, &calls.opaque}) {
        std::stable_sort(group->begin(), group->end(),
                         [](const DrawCall& a, const DrawCall& b) { return a.style < b.style; });
    }
    return calls;
}

} // namespace tumble::render
