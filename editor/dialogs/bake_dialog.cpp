#include "editor/dialogs/bake_dialog.h"

#include "core/scene/scene_limits.h"
#include "editor/dialogs/model_loading.h"
#include "editor/document/text.h"
#include "editor/panels/readout.h"
#include "editor/panels/theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QTimer>

namespace tumble::editor {

using namespace std::chrono_literals;

BakeDialog::BakeDialog(QWidget* window, Workspace& workspace, scene::ObjectPtr object, assets::ModelPtr model)
    : QDialog(window), workspace_(workspace), object_(std::move(object)), model_(std::move(model))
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
    grid->addLayout(makeSettings(), 0, 0);
    grid->addLayout(makePreview(), 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    grid->setColumnMinimumWidth(0, 280);
    grid->setColumnStretch(1, 1);

    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &BakeDialog::poll);
    timer->start(30ms);
    discard();
}

QLayout* BakeDialog::makeSettings()
{
    const scene::Sdf current = object_->sdf.value_or(scene::Sdf{});
    QLabel* purpose =
        quietLabel(tr("Fluid flows around a model by its signed distance field. More voxels keep finer detail."));
    purpose->setWordWrap(true);
    resolution_ = new QComboBox;
    resolution_->setObjectName("resolution");
    resolution_->setEditable(true);
    resolution_->setCompleter(nullptr);
    resolution_->setInsertPolicy(QComboBox::NoInsert);
    resolution_->addItems({"32", "64", "96", "128", "192", "256"});
    resolution_->setCurrentText(QString::number(current.resolution));
    resolution_->setToolTip(tr("Voxels along the model's longest side"));
    mode_ = new QComboBox;
    mode_->addItems({tr("automatic"), tr("solid"), tr("shell, for sheets and terrain")});
    mode_->setCurrentIndex(static_cast<int>(current.mode));
    facts_ = new Readout;
    start_ = new QPushButton;
    start_->setObjectName("start");
    progress_ = new QProgressBar;
    remarks_ = new QLabel;
    remarks_->setWordWrap(true);
    remarks_->setTextFormat(Qt::PlainText);
    remarks_->setProperty("role", "warning");
    connect(resolution_, &QComboBox::currentTextChanged, this, &BakeDialog::discard);
    connect(mode_, &QComboBox::currentIndexChanged, this, &BakeDialog::discard);
    connect(start_, &QPushButton::clicked, this, [this] { task_ ? discard() : start(); });

    auto* form = new QFormLayout;
    form->setSpacing(10);
    form->addRow(purpose);
    form->addRow(tr("Resolution"), resolution_);
    form->addRow(tr("Mode"), mode_);
    for (QWidget* widget : std::initializer_list<QWidget*>{facts_, start_, progress_, remarks_}) {
        form->addRow(widget);
    }
    return form;
}

QLayout* BakeDialog::makePreview()
{
    slice_ = new SliceView;
    axis_ = new QComboBox;
    axis_->addItems({tr("Slice across X"), tr("Slice across Y"), tr("Slice across Z")});
    const Vec3 size = model_->bounds.size();
    axis_->setCurrentIndex(size.z <= std::min(size.x, size.y) ? 2 : size.x <= size.y ? 0 : 1);
    layer_ = new QSlider(Qt::Horizontal);
    connect(axis_, &QComboBox::currentIndexChanged, this, [this] { showSlice(true); });
    connect(layer_, &QSlider::valueChanged, this, [this] { showSlice(false); });

    auto* grid = new QGridLayout;
    grid->setSpacing(8);
    grid->addWidget(slice_, 0, 0, 1, 2);
    grid->addWidget(axis_, 1, 0);
    grid->addWidget(layer_, 1, 1);
    grid->setRowStretch(0, 1);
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

void BakeDialog::discard()
{
    task_.reset();
    bake_.reset();
    progress_->setValue(0);
    remarks_->clear();
    if (const std::optional<scene::Sdf> sdf = settings()) {
        const DistanceField grid = assets::gridFor(model_->bounds, sdf->resolution);
        const double bytes = static_cast<double>(sizeof(float)) * grid.size.x * grid.size.y * grid.size.z;
        facts_->setLines({{tr("Grid"), QString("%1 × %2 × %3").arg(grid.size.x).arg(grid.size.y).arg(grid.size.z)},
                          {tr("Voxel size"), measure(grid.voxel, "m")},
                          {tr("Particle spacing"), measure(workspace_.scene().world().fluid.spacing, "m")},
                          {tr("Memory"), fixed(bytes / (1 << 20)) + " MiB"}});
    } else {
        remarks_->setText(
            tr("The resolution must be from %1 to %2.").arg(scene::kMinSdfResolution).arg(scene::kMaxSdfResolution));
    }
    showState();
}

void BakeDialog::start()
{
    discard();
    task_.emplace([library = workspace_.library(), model = model_,
                   options = engine::bakeOptionsOf(*settings())](const assets::Progress& progress) {
        Jobs jobs;
        return library->assets().field(*model->mesh, options, jobs, progress);
    });
    showState();
}

void BakeDialog::poll()
{
    if (!task_) {
        return;
    }
    progress_->setValue(static_cast<int>(100.0f * task_->share()));
    if (!task_->finishesWithin(0ms)) {
        return;
    }
    const Result<assets::BakePtr> baked = task_->take();
    task_.reset();
    bake_ = baked ? *baked : nullptr;
    QStringList remarks;
    for (const std::string& remark : baked ? bake_->warnings : std::vector{baked.error().message}) {
        remarks << toQt(remark);
    }
    remarks_->setText(remarks.join('\n'));
    progress_->setValue(baked ? 100 : 0);
    showState();
}

void BakeDialog::showState()
{
    start_->setText(task_ ? tr("Cancel baking") : tr("Bake"));
    start_->setEnabled(settings().has_value());
    for (QWidget* widget : std::initializer_list<QWidget*>{accept_, axis_, layer_}) {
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
    slice_->setSlice(bake_, axis_->currentIndex(), layer_->value());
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
        BakeDialog(window, workspace, models.front(), model).exec();
    }
}

} // namespace tumble::editor
