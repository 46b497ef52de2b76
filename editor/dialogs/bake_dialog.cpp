#include "editor/dialogs/bake_dialog.h"

#include "core/assets/zero_surface.h"
#include "core/scene/scene_limits.h"
#include "editor/dialogs/model_loading.h"
#include "editor/document/text.h"
#include "editor/panels/combo_box.h"
#include "editor/panels/readout.h"
#include "editor/panels/theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QTimer>

namespace tumble::editor {

using namespace std::chrono_literals;

namespace {

Readout* healthReadout(const assets::Model& model)
{
    const assets::MeshHealth& health = model.health;
    const auto tr = [](const char* text) { return BakeDialog::tr(text); };
    auto* readout = new Readout;
    readout->setLines(
        {{tr("Triangles"), grouped(static_cast<qint64>(model.mesh->triangles.size()))},
         {tr("Parts"), grouped(health.parts)},
         {tr("Open edges"), health.watertight() ? tr("none, watertight") : grouped(health.openEdges)},
         {tr("Flipped faces"),
          health.flippedFaces == 0 ? tr("none") : tr("%1, turned outward").arg(grouped(health.flippedFaces))}});
    return readout;
}

/// What a run uses now. None when the user cancels.
std::optional<scene::Sdf> presentSettings(QWidget* window, const Workspace& workspace, const scene::Object& object,
                                          const assets::Model& model)
{
    const scene::Scene& scene = workspace.scene();
    const auto choose = [mesh = model.mesh, frame = engine::FieldFrame(scene.placement(object.id).stretch),
                         spacing = scene.world().fluid.spacing] { return engine::defaultSdf(mesh, frame, spacing); };
    return object.sdf ? object.sdf
                      : waitFor<scene::Sdf>(window, BakeDialog::tr("Measuring the model's walls…"), choose);
}

} // namespace

BakeDialog::BakeDialog(QWidget* window, Workspace& workspace, scene::ObjectPtr object, assets::ModelPtr model,
                       scene::Sdf first)
    : QDialog(window), workspace_(workspace), object_(std::move(object)), model_(std::move(model)),
      frame_(workspace.scene().placement(object_->id).stretch),
      mesh_(engine::inProportions(model_->mesh, frame_.aspect))
{
    setWindowTitle(tr("Bake SDF: %1").arg(toQt(object_->label())));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(tr("Accept"), QDialogButtonBox::AcceptRole);
    accept_->setObjectName("accept");
    connect(buttons, &QDialogButtonBox::accepted, this, &BakeDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 16, 16, 16);
    grid->setSpacing(14);
    grid->addLayout(makeSettings(first), 0, 0);
    grid->addLayout(makePreview(), 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    grid->setColumnMinimumWidth(0, 300);
    grid->setColumnStretch(1, 1);

    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &BakeDialog::poll);
    timer->start(30ms);
    discard();
}

QLayout* BakeDialog::makeSettings(scene::Sdf first)
{
    QLabel* purpose =
        quietLabel(tr("Fluid flows around a model by its signed distance field. More voxels keep finer detail."));
    purpose->setWordWrap(true);
    resolution_ = new ComboBox;
    resolution_->setObjectName("resolution");
    resolution_->setEditable(true);
    resolution_->setCompleter(nullptr);
    resolution_->setInsertPolicy(QComboBox::NoInsert);
    resolution_->addItems({"32", "64", "96", "128", "192", "256"});
    resolution_->setCurrentText(QString::number(first.resolution));
    resolution_->setToolTip(tr("Voxels along the model's longest side"));
    mode_ = new ComboBox;
    mode_->setObjectName("mode");
    mode_->addItems({tr("automatic"), tr("solid"), tr("shell, for sheets and terrain")});
    mode_->setCurrentIndex(static_cast<int>(first.mode));
    facts_ = new Readout;
    start_ = new QPushButton;
    start_->setObjectName("start");
    progress_ = new QProgressBar;
    remarks_ = new QLabel;
    remarks_->setObjectName("remarks");
    remarks_->setWordWrap(true);
    remarks_->setTextFormat(Qt::PlainText);
    remarks_->setProperty("role", "warning");
    remedy_ = new QPushButton;
    remedy_->setObjectName("remedy");
    connect(remedy_, &QPushButton::clicked, this, &BakeDialog::bakeForThinWalls);
    connect(resolution_, &QComboBox::currentTextChanged, this, &BakeDialog::discard);
    connect(mode_, &QComboBox::currentIndexChanged, this, &BakeDialog::discard);
    connect(start_, &QPushButton::clicked, this, [this] { task_ ? discard() : start(); });

    auto* form = new QFormLayout;
    form->setSpacing(10);
    form->addRow(purpose);
    form->addRow(healthReadout(*model_));
    form->addRow(tr("Resolution"), resolution_);
    form->addRow(tr("Mode"), mode_);
    for (QWidget* widget : std::initializer_list<QWidget*>{facts_, start_, progress_, remarks_, remedy_}) {
        form->addRow(widget);
    }
    return form;
}

QLayout* BakeDialog::makePreview()
{
    surface_ = new SurfaceView(mesh_);
    shown_ = new ComboBox;
    shown_->setObjectName("shown");
    shown_->addItems({tr("Zero surface over the mesh"), tr("Mesh alone"), tr("Zero surface alone")});
    connect(shown_, &QComboBox::currentIndexChanged, this,
            [this](int index) { surface_->setShown(static_cast<SurfaceView::Shown>(index)); });
    slice_ = new SliceView(frame_.scale);
    axis_ = new ComboBox;
    axis_->addItems({tr("Slice across X"), tr("Slice across Y"), tr("Slice across Z")});
    const Vec3 size = model_->bounds.size() * frame_.aspect;
    axis_->setCurrentIndex(size.z <= std::min(size.x, size.y) ? 2 : size.x <= size.y ? 0 : 1);
    layer_ = new QSlider(Qt::Horizontal);
    connect(axis_, &QComboBox::currentIndexChanged, this, [this] { showSlice(true); });
    connect(layer_, &QSlider::valueChanged, this, [this] { showSlice(false); });

    auto* slicing = new QHBoxLayout;
    slicing->addWidget(axis_);
    slicing->addWidget(layer_, 1);
    auto* grid = new QGridLayout;
    grid->setSpacing(8);
    grid->addWidget(surface_, 0, 0);
    grid->addWidget(shown_, 1, 0, Qt::AlignLeft);
    grid->addWidget(slice_, 0, 1);
    grid->addLayout(slicing, 1, 1);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    return grid;
}

std::optional<scene::Sdf> BakeDialog::settings() const
{
    const int resolution = resolution_->currentText().toInt();
    if (resolution < scene::kMinSdfResolution || resolution > scene::kMaxSdfResolution) {
        return std::nullopt;
    }
    return scene::Sdf{resolution, static_cast<scene::SdfMode>(mode_->currentIndex())};
}

assets::BakeOptions BakeDialog::optionsFor(scene::Sdf sdf) const
{
    return engine::bakeOptionsOf(sdf, model_->mesh->bounds(), frame_.aspect);
}

void BakeDialog::showFacts(int resolution)
{
    const DistanceField grid = assets::gridFor(mesh_->bounds(), resolution);
    const double mebibytes = static_cast<double>(sizeof(float) * grid.index(0, 0, grid.size.z)) / (1 << 20);
    const float voxel = grid.voxel * frame_.scale;
    const float spacing = workspace_.scene().world().fluid.spacing;
    facts_->setLines(
        {{tr("Grid"), QString("%1 × %2 × %3").arg(grid.size.x).arg(grid.size.y).arg(grid.size.z)},
         {tr("Memory"), mebibytes < 0.1 ? fixed(1024.0 * mebibytes, 0) + " KiB" : fixed(mebibytes) + " MiB"},
         {tr("Particle spacing"), measure(spacing, "m")},
         {tr("Voxel size"), tr("%1, or %2 spacings").arg(measure(voxel, "m"), fixed(voxel / spacing))}});
}

void BakeDialog::discard()
{
    task_.reset();
    bake_.reset();
    surface_->setSurface(nullptr, 0.0f);
    progress_->setValue(0);
    remarks_->clear();
    const std::optional<scene::Sdf> sdf = settings();
    facts_->setEnabled(sdf.has_value());
    if (sdf) {
        showFacts(optionsFor(*sdf).resolution);
    } else {
        remarks_->setText(
            tr("The resolution must be from %1 to %2.").arg(scene::kMinSdfResolution).arg(scene::kMaxSdfResolution));
    }
    showState();
}

void BakeDialog::start()
{
    discard();
    task_.emplace([library = workspace_.library(), mesh = mesh_,
                   options = optionsFor(*settings())](const assets::Progress& progress) -> Result<Baked> {
        Jobs jobs;
        const Result<assets::BakePtr> bake = library->assets().field(*mesh, options, jobs, progress);
        if (!bake) {
            return bake.error();
        }
        const DistanceField& field = (*bake)->field;
        return Baked{*bake, std::make_shared<TriangleMesh>(assets::surfaceThrough(field, assets::crossingsOf(field)))};
    });
    showState();
}

void BakeDialog::poll()
{
    if (!task_) {
        return;
    }
    progress_->setValue(static_cast<int>(99.0f * task_->share()));
    if (!task_->finishesWithin(0ms)) {
        return;
    }
    const Result<Baked> baked = task_->take();
    task_.reset();
    if (baked) {
        bake_ = baked->bake;
        surface_->setSurface(baked->zeroSurface, 0.5f * bake_->field.voxel);
    }
    QStringList remarks;
    const float spacing = workspace_.scene().world().fluid.spacing;
    for (const std::string& remark : baked ? frame_.remarksOn(*bake_, spacing) : std::vector{baked.error().message}) {
        remarks << toQt(remark).left(1).toUpper() + toQt(remark).mid(1) + '.';
    }
    remarks_->setText(remarks.join('\n'));
    progress_->setValue(baked ? 100 : 0);
    showState();
}

void BakeDialog::bakeForThinWalls()
{
    if (const int needed = bake_->wallResolution; needed <= scene::kMaxSdfResolution) {
        resolution_->setCurrentText(QString::number(needed));
    } else {
        mode_->setCurrentIndex(static_cast<int>(scene::SdfMode::Shell));
    }
    start();
}

void BakeDialog::showState()
{
    start_->setText(task_ ? tr("Cancel baking") : tr("Bake"));
    start_->setEnabled(settings().has_value());
    const int needed = bake_ ? bake_->wallResolution : 0;
    remedy_->setVisible(needed > 0);
    remedy_->setText(needed <= scene::kMaxSdfResolution ? tr("Bake at %1").arg(needed) : tr("Bake as a shell"));
    const QString chosen =
        bake_ && bake_->mode == assets::BakeMode::Shell ? tr("automatic: shell") : tr("automatic: solid");
    mode_->setItemText(0, bake_ && mode_->currentIndex() == 0 ? chosen : tr("automatic"));
    for (QWidget* widget : std::initializer_list<QWidget*>{accept_, shown_, axis_, layer_}) {
        widget->setEnabled(bake_ != nullptr);
    }
    (bake_ ? accept_ : start_)->setDefault(true);
    if (bake_) {
        accept_->setFocus();
    }
    showSlice(true);
}

void BakeDialog::showSlice(bool centered)
{
    if (bake_ && centered) {
        const QSignalBlocker quiet(layer_);
        layer_->setMaximum(bake_->field.size[axis_->currentIndex()] - 1);
        layer_->setValue(layer_->maximum() / 2);
    }
    const int axis = axis_->currentIndex();
    slice_->setSlice(bake_, axis, layer_->value());
    if (bake_) {
        surface_->markSlice(axis, bake_->field.origin[axis] + bake_->field.voxel * static_cast<float>(layer_->value()));
    }
}

void BakeDialog::accept()
{
    scene::Object baked = *object_;
    baked.sdf = settings();
    if (bake_ &&
        workspace_.submit(scene::modifyObject(workspace_.scene(), baked), tr("Bake %1").arg(toQt(baked.label())))) {
        QDialog::accept();
    }
}

void bakeSelectedModel(QWidget* window, Workspace& workspace)
{
    std::vector<scene::ObjectPtr> models = workspace.scene().objects();
    std::erase_if(models,
                  [](const auto& object) { return !object->shape || object->shape->type != scene::ShapeType::Mesh; });
    if (models.empty()) {
        workspace.report(Severity::Error,
                         "Only imported models need baking, and this scene has none. Import one first.");
        return;
    }
    if (models.size() > 1) {
        std::erase_if(models, [&](const auto& object) { return !workspace.isSelected(object->id); });
    }
    if (models.size() != 1) {
        workspace.report(Severity::Error, "Select the one model to bake.");
    } else if (const assets::ModelPtr model = loadModel(window, workspace, *models.front()->shape)) {
        workspace.select({models.front()->id});
        if (const std::optional<scene::Sdf> first = presentSettings(window, workspace, *models.front(), *model)) {
            BakeDialog(window, workspace, models.front(), model, *first).exec();
        }
    }
}

} // namespace tumble::editor
