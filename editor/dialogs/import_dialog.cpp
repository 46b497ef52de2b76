#include "editor/dialogs/import_dialog.h"

#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/model_loading.h"
#include "editor/document/text.h"
#include "editor/panels/theme.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace tumble::editor {
namespace {

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* window, Workspace& workspace, const scene::Shape& shape, const assets::Model& model)
        : QDialog(window), workspace_(workspace), shape_(shape)
    {
        setObjectName("importDialog");
        setWindowTitle(tr("Import %1").arg(toQt(shape.file.filename().string())));
        unit_->setObjectName("unit");
        unit_->addItems(
            {tr("as the file says, else metres"), tr("metres"), tr("centimetres"), tr("millimetres"), tr("inches")});
        up_->addItems({"Y", "Z"});
        body_->addItems({tr("stays in place"), tr("falls and tumbles")});
        size_->setObjectName("size");
        doubts_->setWordWrap(true);
        doubts_->setTextFormat(Qt::PlainText);
        doubts_->setProperty("role", "warning");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole)->setDefault(true);

        auto* form = new QFormLayout(this);
        form->setContentsMargins(16, 16, 16, 16);
        form->setSpacing(10);
        form->setSizeConstraint(QLayout::SetFixedSize);
        form->addRow(quietLabel(tr("Triangles")),
                     new QLabel(grouped(static_cast<qint64>(model.mesh->triangles.size())) +
                                (model.health.watertight() ? tr(", watertight") : tr(", not watertight"))));
        form->addRow(quietLabel(tr("Size")), size_);
        form->addRow(tr("Unit"), unit_);
        form->addRow(tr("Up axis"), up_);
        form->addRow(tr("Motion"), body_);
        form->addRow(doubts_);
        form->addRow(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(unit_, &QComboBox::activated, this, &ImportDialog::reload);
        connect(up_, &QComboBox::activated, this, &ImportDialog::reload);
        describe(model);
    }

    const scene::Shape& shape() const { return shape_; }
    bool dynamic() const { return body_->currentIndex() == 1; }

private:
    void reload()
    {
        scene::Shape wanted = shape_;
        wanted.unit = static_cast<scene::MeshUnit>(unit_->currentIndex());
        wanted.up = static_cast<scene::UpAxis>(up_->currentIndex());
        if (const assets::ModelPtr model = loadModel(this, workspace_, wanted)) {
            shape_ = wanted;
            describe(*model);
        }
        unit_->setCurrentIndex(static_cast<int>(shape_.unit));
        up_->setCurrentIndex(static_cast<int>(shape_.up));
    }

    void describe(const assets::Model& model)
    {
        const Vec3 size = model.bounds.size();
        size_->setText(
            tr("%1 wide, %2 high, %3 deep").arg(measure(size.x, "m"), measure(size.y, "m"), measure(size.z, "m")));
        QStringList doubts{toQt(assets::unitDoubt(engine::modelSourceOf(shape_), model))};
        for (const std::vector<std::string>& warnings : {model.health.warnings(), model.warnings}) {
            for (const std::string& warning : warnings) {
                doubts << toQt(warning);
            }
        }
        doubts_->setText(doubts.join('\n').trimmed());
        doubts_->setVisible(!doubts_->text().isEmpty());
    }

    Workspace& workspace_;
    scene::Shape shape_;
    QComboBox* unit_ = new QComboBox;
    QComboBox* up_ = new QComboBox;
    QComboBox* body_ = new QComboBox;
    QLabel* size_ = new QLabel;
    QLabel* doubts_ = new QLabel(this);
};

} // namespace

bool importModel(QWidget* window, Workspace& workspace, const Site& site, const QString& file)
{
    const QString chosen = file.isEmpty() ? chooseFile(window, FileKind::Model) : file;
    const scene::Shape shape{.type = scene::ShapeType::Mesh, .file = chosen.toStdString()};
    const assets::ModelPtr model = shape.file.empty() ? nullptr : loadModel(window, workspace, shape);
    if (!model) {
        return false;
    }
    ImportDialog dialog(window, workspace, shape, *model);
    return dialog.exec() == QDialog::Accepted && addModel(workspace, dialog.shape(), dialog.dynamic(), site);
}

} // namespace tumble::editor
