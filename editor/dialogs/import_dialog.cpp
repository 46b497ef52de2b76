#include "editor/dialogs/import_dialog.h"

#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/import_preview.h"
#include "editor/document/text.h"
#include "editor/panels/combo_box.h"
#include "editor/panels/theme.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTimer>

namespace tumble::editor {
namespace {

using namespace std::chrono_literals;
using scene::MeshCollider;

constexpr int kQualitySteps = 20;
constexpr int kMostRemarks = 4;

QString healthOf(const exchange::Imported& imported)
{
    const assets::MeshHealth& health = imported.health;
    return QDialog::tr("%1 triangles, %2")
        .arg(grouped(static_cast<qint64>(imported.triangles)),
             health.watertight() ? QDialog::tr("watertight")
                                 : QDialog::tr("%1 open edges").arg(grouped(health.openEdges)));
}

QString lengthOf(float metres)
{
    return metres < 0.1f ? fixed(1000.0f * metres, 1) + " mm" : fixed(metres) + " m";
}

/// Each change of a setting starts over in the background: first the model, then its collider.
class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* window, Workspace& workspace, std::filesystem::path file, ModelPreview first)
        : QDialog(window), library_(workspace.library()), file_(std::move(file))
    {
        setObjectName("importDialog");
        setWindowTitle(tr("Import %1").arg(toQt(file_.filename().string())));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        accept_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
        accept_->setObjectName("accept");
        accept_->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        progress_->setObjectName("progress");
        remarks_->setObjectName("remarks");
        remarks_->setWordWrap(true);
        remarks_->setTextFormat(Qt::PlainText);
        remarks_->setProperty("role", "warning");
        colliderView_->setObjectName("colliderView");
        modelView_->turnWith(*colliderView_);

        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(16, 16, 16, 16);
        grid->setSpacing(12);
        grid->addLayout(makeSettings(), 0, 0);
        grid->addWidget(modelView_, 0, 1);
        grid->addWidget(colliderView_, 0, 2);
        grid->addWidget(remarks_, 1, 0, 1, 3);
        grid->addWidget(progress_, 2, 0);
        grid->addWidget(buttons, 2, 1, 1, 2);
        grid->setColumnMinimumWidth(0, 350);
        grid->setColumnStretch(1, 1);
        grid->setColumnStretch(2, 1);
        grid->setRowStretch(0, 1);

        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, &ImportDialog::poll);
        timer->start(30ms);
        takeModel(std::move(first));
    }

    const exchange::Imported& imported() const { return model_->imported; }

private:
    QLayout* makeSettings()
    {
        unit_->addItems(
            {tr("as the file says, else metres"), tr("metres"), tr("centimetres"), tr("millimetres"), tr("inches")});
        up_->addItems({tr("Y, or as the file says"), tr("Z, as in most CAD programs")});
        motion_->addItems({tr("stays in place"), tr("falls and tumbles")});
        // In the order of MeshCollider.
        collider_->addItems({tr("automatic"), tr("one convex hull"), tr("hulls that keep hollows"), tr("its triangles"),
                             tr("the primitive that fits best"), tr("a box"), tr("a sphere"), tr("a capsule"),
                             tr("a cylinder"), tr("none")});
        collider_->setToolTip(
            tr("Automatic: its triangles if it stays in place, and hulls that keep hollows if it falls"));
        separate_->setChecked(true);
        const scene::Shape usual;
        quality_->setTracking(false);
        quality_->setRange(0, kQualitySteps);
        quality_->setPageStep(kQualitySteps / 4);
        quality_->setValue(static_cast<int>(usual.quality * kQualitySteps));
        quality_->setToolTip(tr("To the right, the hulls follow the model more closely"));
        budget_->setButtonSymbols(QAbstractSpinBox::NoButtons);
        budget_->setRange(1, assets::kMostHulls);
        budget_->setValue(usual.maxHulls);
        budget_->setToolTip(tr("Fewer hulls are quicker to simulate"));
        suggestion_->setAutoDefault(false);

        for (QComboBox* choice : {unit_, up_, motion_, collider_}) {
            connect(choice, &QComboBox::currentIndexChanged, this, &ImportDialog::restart);
        }
        connect(separate_, &QCheckBox::toggled, this, &ImportDialog::restart);
        connect(quality_, &QSlider::valueChanged, this, &ImportDialog::restart);
        connect(budget_, &QSpinBox::valueChanged, this, &ImportDialog::restart);
        connect(suggestion_, &QPushButton::clicked, this,
                [this] { unit_->setCurrentIndex(static_cast<int>(scene::MeshUnit::Millimetre)); });

        form_->setSpacing(10);
        const auto add = [this](const QString& caption, QWidget* field, const char* name) {
            field->setObjectName(name);
            form_->addRow(qobject_cast<QLabel*>(field) ? quietLabel(caption) : new QLabel(caption), field);
        };
        add(tr("Mesh"), health_, "health");
        add(tr("Size"), size_, "size");
        add(tr("Unit"), unit_, "unit");
        add({}, suggestion_, "suggestion");
        add(tr("Up axis"), up_, "up");
        add(tr("Motion"), motion_, "motion");
        add({}, separate_, "separate");
        add(tr("Collider"), collider_, "collider");
        add(tr("Quality"), quality_, "quality");
        add(tr("Most hulls"), budget_, "maxHulls");
        add(tr("Fit"), fit_, "fit");
        add(tr("Volume"), volume_, "volume");
        return form_;
    }

    exchange::ImportRequest request() const
    {
        exchange::ImportRequest request{
            {.type = scene::ShapeType::Mesh, .file = file_}, motion_->currentIndex() == 1, !separate_->isChecked()};
        scene::Shape& shape = request.shape;
        shape.unit = static_cast<scene::MeshUnit>(unit_->currentIndex());
        shape.up = static_cast<scene::UpAxis>(up_->currentIndex());
        shape.collider = static_cast<MeshCollider>(collider_->currentIndex());
        if (engine::isDecomposed(shape, request.dynamic)) {
            shape.quality = static_cast<float>(quality_->value()) / kQualitySteps;
            shape.maxHulls = budget_->value();
        }
        return request;
    }

    void restart()
    {
        fitting_.reset();
        fitted_.reset();
        reading_.emplace([library = library_, request = request()](const assets::Progress& progress) {
            return previewModel(request, *library, progress);
        });
        showState();
    }

    void takeModel(Result<ModelPreview> read)
    {
        failure_ = read ? QString() : toQt(read.error().message);
        model_ = read ? std::make_shared<const ModelPreview>(std::move(*read)) : nullptr;
        if (model_) {
            fitting_.emplace([library = library_, model = model_](const assets::Progress& progress) {
                return previewCollider(model->document.scene(), *library, progress);
            });
        }
        showState();
    }

    void poll()
    {
        if (reading_ && reading_->finishesWithin(0ms)) {
            Result<ModelPreview> read = reading_->take();
            reading_.reset();
            takeModel(std::move(read));
        } else if (fitting_ && fitting_->finishesWithin(0ms)) {
            const Result<ColliderPreview> made = fitting_->take();
            fitting_.reset();
            fitted_ = made ? std::optional(*made) : std::nullopt;
            failure_ = made ? QString() : toQt(made.error().message);
            showState();
        }
        progress_->setValue(static_cast<int>(99.0f * (reading_   ? reading_->share()
                                                      : fitting_ ? fitting_->share()
                                                                 : 0.0f)));
    }

    void showState()
    {
        const exchange::ImportRequest wanted = request();
        const bool ownPhysics = model_ && imported().hasPhysics;
        const bool decomposed = engine::isDecomposed(wanted.shape, wanted.dynamic);
        for (QWidget* setting : {unit_, up_, motion_, collider_}) {
            setting->setEnabled(!ownPhysics);
        }
        form_->setRowVisible(suggestion_, model_ && !imported().unitDoubt.empty());
        form_->setRowVisible(separate_, model_ && model_->divisible && !ownPhysics && !wanted.dynamic);
        for (QWidget* row : std::initializer_list<QWidget*>{quality_, budget_, fit_}) {
            form_->setRowVisible(row, decomposed);
        }
        form_->setRowVisible(volume_, wanted.dynamic);
        accept_->setEnabled(model_ && !reading_ && failure_.isEmpty());
        progress_->setVisible(reading_ || fitting_);
        progress_->setFormat(reading_ ? tr("Reading the model") : tr("Making the collider"));

        const Aabb bounds = model_ ? imported().bounds : Aabb{};
        const Vec3 size = bounds.size();
        health_->setText(model_ ? healthOf(imported()) : QString());
        size_->setText(
            model_
                ? tr("%1 wide, %2 high, %3 deep").arg(measure(size.x, "m"), measure(size.y, "m"), measure(size.z, "m"))
                : QString());
        const QString hulls = !fitted_              ? QString()
                              : fitted_->hulls == 1 ? tr("1 hull")
                                                    : tr("%1 hulls").arg(fitted_->hulls);
        fit_->setText(fitted_ ? tr("%1, within about %2").arg(hulls, lengthOf(fitted_->gap)) : "…");
        volume_->setText(fitted_ ? measure(1000.0 * fitted_->volume, "litres") : "…");
        showFigures(bounds, ownPhysics);
        showRemarks();
    }

    void showFigures(Aabb bounds, bool ownPhysics)
    {
        bounds.add(fitted_ ? fitted_->figure->mesh.bounds() : Aabb{});
        const std::size_t objects = model_ ? model_->document.scene().size() : 0;
        modelView_->setFigure(model_ ? model_->figure : nullptr, bounds,
                              objects > 1 ? tr("%1 objects").arg(grouped(static_cast<qint64>(objects))) : QString());
        colliderView_->setFigure(fitted_ ? fitted_->figure : nullptr, bounds,
                                 ownPhysics ? tr("as the file's own physics says") : QString());
    }

    void showRemarks()
    {
        QStringList remarks{failure_};
        if (model_) {
            remarks << toQt(imported().unitDoubt);
            for (const std::vector<std::string>& warnings : {imported().health.warnings(), imported().warnings}) {
                std::ranges::transform(warnings, std::back_inserter(remarks), toQt);
            }
        }
        if (fitted_ && fitted_->overBudget) {
            remarks << tr("this quality needs more hulls than are allowed, so small holes may be filled");
        }
        remarks.removeAll(QString());
        remarks.removeDuplicates();
        for (QString& remark : remarks) {
            remark = remark.startsWith("the ") || remark.startsWith("this ") ? "T" + remark.mid(1) : remark;
        }
        remarks_->setToolTip(remarks.size() > kMostRemarks ? remarks.mid(0, 40).join('\n').toHtmlEscaped() : QString());
        if (const qsizetype more = remarks.size() - kMostRemarks; more > 0) {
            remarks = remarks.mid(0, kMostRemarks) << tr("and %1 more").arg(more);
        }
        remarks_->setText(remarks.join('\n'));
    }

    std::shared_ptr<engine::ShapeLibrary> library_;
    std::filesystem::path file_;
    std::shared_ptr<const ModelPreview> model_; // the last that was read; null after a failure
    std::optional<ColliderPreview> fitted_;
    QString failure_;
    std::optional<Background<Result<ModelPreview>>> reading_;
    std::optional<Background<Result<ColliderPreview>>> fitting_;

    QFormLayout* form_ = new QFormLayout;
    QLabel* health_ = new QLabel;
    QLabel* size_ = new QLabel;
    QComboBox* unit_ = new ComboBox;
    QPushButton* suggestion_ = new QPushButton(tr("Use Millimetres"));
    QComboBox* up_ = new ComboBox;
    QComboBox* motion_ = new ComboBox;
    QCheckBox* separate_ = new QCheckBox(tr("An object for each part"));
    QComboBox* collider_ = new ComboBox;
    QSlider* quality_ = new QSlider(Qt::Horizontal);
    QSpinBox* budget_ = new QSpinBox;
    QLabel* fit_ = new QLabel;
    QLabel* volume_ = new QLabel;
    FigureView* modelView_ = new FigureView(tr("Model"));
    FigureView* colliderView_ = new FigureView(tr("Collider"));
    QLabel* remarks_ = new QLabel;
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* accept_ = nullptr;
};

/// One model stands on the floor at the site, or if it can fall on whatever is there. A level, or a file with physics,
/// keeps the height that it was made at.
bool addImported(Workspace& workspace, const exchange::Imported& imported, const Site& site)
{
    const scene::Scene& scene = workspace.scene();
    const Aabb& bounds = imported.bounds;
    Vec3 offset = tidy(site.center - bounds.center(), glm::length(bounds.size()));
    const float width = std::max(bounds.size().x, bounds.size().z);
    const std::vector<scene::Object>& objects = imported.part.objects;
    offset.y =
        objects.size() != 1 ? 0.0f : (objects[0].body ? topAt(workspace, site.center, width).y : 0.0f) - bounds.min.y;
    offset.y = std::abs(offset.y) < 1e-6f * glm::length(bounds.size()) ? 0.0f : offset.y; // only rounding
    scene::Pasted pasted = scene::pasteObjects(scene, imported.part, offset);

    std::vector<std::string> warnings = imported.hasPhysics ? imported.warnings : std::vector<std::string>();
    const scene::WorldSettings world = imported.appliedTo(scene.world());
    if (world != scene.world() && scene.size() == 0) {
        pasted.edit.append(scene::changeWorld(scene, world));
    } else if (world != scene.world()) {
        warnings.emplace_back("its gravity or its rule for restitution differs from the world's, which was kept");
    }
    const QString name = toQt(pasted.ids.front());
    if (!workspace.submit(pasted.edit, Workspace::tr("Add %1").arg(name))) {
        return false;
    }
    workspace.select(pasted.ids);
    for (const std::string& warning : warnings) {
        workspace.report(Severity::Warning, Error{warning}.at(pasted.ids.front()).message);
    }
    return true;
}

} // namespace

bool importModel(QWidget* window, Workspace& workspace, const Site& site, const QString& file)
{
    const QString chosen = file.isEmpty() ? chooseFile(window, FileKind::Model) : file;
    if (chosen.isEmpty()) {
        return false;
    }
    const exchange::ImportRequest request{{.type = scene::ShapeType::Mesh, .file = chosen.toStdString()}};
    std::optional<Result<ModelPreview>> first = waitWithProgress<Result<ModelPreview>>(
        window, Workspace::tr("Reading %1…").arg(chosen.section('/', -1)),
        [request, library = workspace.library()](const assets::Progress& progress) {
            return previewModel(request, *library, progress);
        });
    if (first && !*first) {
        showError(window, Workspace::tr("The model could not be read. The scene is unchanged."),
                  first->error().message);
    }
    if (!first || !*first) {
        return false;
    }
    ImportDialog dialog(window, workspace, request.shape.file, std::move(**first));
    return dialog.exec() == QDialog::Accepted && addImported(workspace, dialog.imported(), site);
}

} // namespace tumble::editor
