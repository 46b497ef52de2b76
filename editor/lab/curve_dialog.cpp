#include "editor/lab/curve_dialog.h"

#include "core/engine/measure/quantities.h"
#include "core/scene/animation.h"
#include "core/scene/formula.h"
#include "core/scene/property_path.h"
#include "core/scene/quantity.h"
#include "editor/document/text.h"
#include "editor/lab/chart.h"
#include "editor/panels/combo_box.h"
#include "editor/panels/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableWidget>
#include <QVBoxLayout>

namespace tumble::editor {
namespace {

using scene::Curve;
using scene::CurveKey;

const scene::Animation& animationOf(const scene::Scene& scene, const std::string& owner)
{
    return owner == "world" ? scene.world().animation : scene.find(owner)->animation;
}

/// With no curve, it takes away the one of that path.
scene::Edit curveEdit(const scene::Scene& scene, const std::string& owner, const std::string& path,
                      const std::optional<Curve>& curve)
{
    scene::Animation animation = animationOf(scene, owner);
    std::erase_if(animation, [&](const Curve& other) { return other.path == path; });
    if (curve) {
        animation.push_back(*curve);
    }
    if (owner == "world") {
        scene::WorldSettings world = scene.world();
        world.animation = animation;
        return scene::changeWorld(scene, world);
    }
    scene::Object object = *scene.find(owner);
    object.animation = animation;
    if (curve && scene::drivesPose(*curve)) {
        object.body = object.body.value_or(scene::Body{});
        object.body->type = scene::BodyType::Kinematic;
    }
    return scene::modifyObject(scene, std::move(object));
}

class CurveDialog : public QDialog {
public:
    CurveDialog(QWidget* window, Workspace& workspace, const std::string& path)
        : QDialog(window), workspace_(workspace), owner_(path.substr(0, path.find('.'))),
          path_(path.substr(owner_.size() + 1)), unit_(*scene::unitAt(workspace.scene(), path))
    {
        setObjectName("curveDialog");
        setWindowTitle(tr("Animate %1").arg(toQt(engine::captionOf(workspace.scene(), path).title)));
        const scene::Animation& curves = animationOf(workspace.scene(), owner_);
        const auto old = std::ranges::find(curves, path_, &Curve::path);
        const scene::Value value = *scene::valueAt(workspace.scene(), path);
        const double now = value.number() ? *value.number() : 1.0;
        const Curve start = old != curves.end() ? *old : Curve{path_, {}, {{0.0, now}, {2.0, now}}};
        tabs_->addTab(makeKeysPage(start.keys.empty() ? std::vector<CurveKey>{{0.0, now}} : start.keys), tr("Keys"));
        tabs_->addTab(
            makeFormulaPage(start.keys.empty() ? toQt(start.formula) : QString("%1 + 0.1*sin(2*pi*t)").arg(now)),
            tr("Formula"));
        tabs_->setCurrentIndex(start.keys.empty() ? 1 : 0);
        tabs_->setDocumentMode(true);
        tabs_->setFixedWidth(340);
        note_->setWordWrap(true);
        note_->setObjectName("curveNote");

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        ok_ = buttons->button(QDialogButtonBox::Ok);
        if (old != curves.end()) {
            QPushButton* remove = buttons->addButton(tr("Stop Animating"), QDialogButtonBox::ResetRole);
            connect(remove, &QPushButton::clicked, this, [this] { submit(std::nullopt); });
        }
        auto* grid = new QGridLayout(this);
        grid->addWidget(tabs_, 0, 0);
        grid->addWidget(chart_, 0, 1);
        grid->addWidget(note_, 1, 0, 1, 2);
        grid->addWidget(buttons, 2, 0, 1, 2);
        resize(780, 380);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { submit(*curve()); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(tabs_, &QTabWidget::currentChanged, this, &CurveDialog::preview);
        connect(keys_, &QTableWidget::itemChanged, this, &CurveDialog::preview);
        connect(formula_, &QLineEdit::textChanged, this, &CurveDialog::preview);
        connect(chart_, &Chart::rangeChanged, this, &CurveDialog::preview);
        preview();
    }

private:
    QWidget* makeKeysPage(const std::vector<CurveKey>& keys)
    {
        keys_->setObjectName("keys");
        keys_->setColumnCount(3);
        keys_->setHorizontalHeaderLabels(
            {tr("Time (s)"), unit_.empty() ? tr("Value") : tr("Value (%1)").arg(toQt(unit_)), tr("Gets there")});
        keys_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        keys_->verticalHeader()->hide();
        keys_->setEditTriggers(QAbstractItemView::AllEditTriggers);
        std::ranges::for_each(keys, [this](const CurveKey& key) { addKey(key); });
        auto* add = new QPushButton(icon("add"), tr("Add Key"));
        auto* remove = new QPushButton(icon("delete"), tr("Remove Key"));
        add->setObjectName("addKey");
        add->setAutoDefault(false);
        remove->setAutoDefault(false);
        connect(add, &QPushButton::clicked, this, [this] {
            const Result<Curve> now = curve();
            const CurveKey last = now ? now->keys.back() : CurveKey{};
            addKey({last.time + 1.0, last.value, last.ease});
            preview();
        });
        connect(remove, &QPushButton::clicked, this, [this] {
            keys_->removeRow(keys_->currentRow() >= 0 ? keys_->currentRow() : keys_->rowCount() - 1);
            preview();
        });
        auto* grid = new QGridLayout(new QWidget);
        grid->setContentsMargins(0, 4, 0, 0);
        grid->addWidget(keys_, 0, 0, 1, 2);
        grid->addWidget(add, 1, 0);
        grid->addWidget(remove, 1, 1);
        return grid->parentWidget();
    }

    QWidget* makeFormulaPage(const QString& formula)
    {
        formula_->setObjectName("formula");
        formula_->setText(formula);
        QLabel* help = quietLabel(tr("The time is t, in seconds. Angles in sin and cos are in radians.\n\n"
                                     "Shake three times a second:\n    0.05*sin(2*pi*3*t)\n\n"
                                     "Switch on at 2 s:\n    t < 2 ? 0 : 5\n\n"
                                     "Rise, and then stay:\n    min(0.5*t, 1)"));
        help->setWordWrap(true);
        auto* column = new QVBoxLayout(new QWidget);
        column->setContentsMargins(0, 8, 0, 0);
        column->addWidget(formula_);
        column->addWidget(help);
        column->addStretch();
        return column->parentWidget();
    }

    void addKey(const CurveKey& key)
    {
        const QSignalBlocker quiet(keys_);
        const int row = keys_->rowCount();
        keys_->insertRow(row);
        keys_->setItem(row, 0, new QTableWidgetItem(toQt(scene::Value(key.time).toJson())));
        keys_->setItem(row, 1, new QTableWidgetItem(toQt(scene::Value(key.value).toJson())));
        auto* ease = new ComboBox;
        ease->addItems({tr("Evenly"), tr("Smoothly"), tr("In a jump")});
        ease->setCurrentIndex(static_cast<int>(key.ease));
        keys_->setCellWidget(row, 2, ease);
        connect(ease, &QComboBox::currentIndexChanged, this, &CurveDialog::preview);
    }

    Result<Curve> curve() const
    {
        Curve made{path_};
        if (tabs_->currentIndex() == 1) {
            made.formula = formula_->text().toStdString();
            const Result<double> tried = scene::evaluate(made.formula, 0.0);
            return tried ? Result<Curve>(made) : tried.error().at("The formula");
        }
        for (int row = 0; row < keys_->rowCount(); ++row) {
            const Result<double> time = scene::readQuantity(keys_->item(row, 0)->text().toStdString(), "s");
            const Result<double> value = scene::readQuantity(keys_->item(row, 1)->text().toStdString(), unit_);
            if (!time || !value) {
                return (time ? value : time).error().at("Key " + std::to_string(row + 1));
            }
            const int ease = static_cast<QComboBox*>(keys_->cellWidget(row, 2))->currentIndex();
            made.keys.push_back({*time, *value, static_cast<scene::Ease>(ease)});
        }
        std::ranges::stable_sort(made.keys, {}, &CurveKey::time);
        if (made.keys.empty() || std::ranges::adjacent_find(made.keys, {}, &CurveKey::time) != made.keys.end()) {
            return Error{made.keys.empty() ? "Add a key" : "Two keys have the same time"};
        }
        const Status fits =
            scene::checkAnimation(owner_ == "world" ? scene::worldTable() : scene::objectTable(), {made});
        return fits ? Result<Curve>(made) : fits.error();
    }

    void preview()
    {
        const Result<Curve> made = curve();
        const scene::ObjectPtr object = workspace_.scene().find(owner_);
        const bool changesType =
            object && scene::drivesPose({path_}) && (!object->body || object->body->type != scene::BodyType::Kinematic);
        note_->setText(!made         ? toQt(made.error().message) + '.'
                       : changesType ? tr("%1 will become kinematic: it follows the curve, whatever is in its way.")
                                           .arg(toQt(object->label()))
                                     : QString());
        ok_->setEnabled(static_cast<bool>(made));
        if (!made) {
            return;
        }
        constexpr int kPieces = 600;
        const double end = made->keys.empty() ? 5.0 : std::max(1.25 * made->keys.back().time, 1.0);
        Chart::Line line{.color = Chart::colorOf(0)};
        for (int i = 0; i <= kPieces; ++i) {
            line.samples.push_back({end * i / kPieces, scene::valueOf(*made, end * i / kPieces)});
        }
        Chart::Pointing pointing;
        for (const CurveKey& key : made->keys) {
            pointing.dots.push_back({0, {key.time, key.value}});
        }
        chart_->showLines(tr("Time (s)"), {toQt(unit_)}, {line}, pointing);
    }

    void submit(const std::optional<Curve>& made)
    {
        const QString label = (made ? tr("Animate %1.%2") : tr("Stop Animating %1.%2")).arg(toQt(owner_), toQt(path_));
        if (workspace_.submit(curveEdit(workspace_.scene(), owner_, path_, made), label)) {
            accept();
        }
    }

    Workspace& workspace_;
    std::string owner_;
    std::string path_; // within the owner
    std::string_view unit_;
    QTabWidget* tabs_ = new QTabWidget;
    QTableWidget* keys_ = new QTableWidget;
    QLineEdit* formula_ = new QLineEdit;
    Chart* chart_ = new Chart;
    QLabel* note_ = quietLabel({});
    QPushButton* ok_ = nullptr;
};

} // namespace

bool canAnimate(const scene::Scene& scene, const std::string& path)
{
    const scene::Table& table = path.starts_with("world.") ? scene::worldTable() : scene::objectTable();
    return scene::unitAt(scene, path) && scene::findNumber(table, path.substr(path.find('.') + 1));
}

void editCurve(QWidget* window, Workspace& workspace, const std::string& path)
{
    if (canAnimate(workspace.scene(), path)) {
        CurveDialog(window, workspace, path).exec();
        return;
    }
    // The curve has outlived its property, as that of a radius does when the shape becomes a box.
    const std::size_t dot = path.find('.');
    workspace.submit(curveEdit(workspace.scene(), path.substr(0, dot), path.substr(dot + 1), std::nullopt),
                     QObject::tr("Stop Animating %1").arg(toQt(path)));
}

QLabel* makeCurveList(Workspace& workspace, bool ofWorld)
{
    auto* list = new QLabel;
    list->setWordWrap(true);
    list->setTextFormat(Qt::RichText);
    list->setContentsMargins(4, 2, 4, 4);
    list->hide();
    const auto show = [list, ofWorld, &workspace] {
        const std::string owner = ofWorld ? "world" : workspace.selection().size() == 1 ? workspace.selection()[0] : "";
        const bool exists = ofWorld || workspace.scene().find(owner);
        QStringList links;
        for (const Curve& curve : exists ? animationOf(workspace.scene(), owner) : scene::Animation()) {
            const QString path = toQt(owner + '.' + curve.path).toHtmlEscaped();
            links << QString("<a href=\"%1\">%2</a>").arg(path, toQt(curve.path).replace('.', "&nbsp;"));
        }
        list->setText(QObject::tr("Animated: %1").arg(links.join(", ")));
        list->setVisible(!links.empty());
    };
    QObject::connect(&workspace, &Workspace::edited, list, show);
    QObject::connect(&workspace, &Workspace::replaced, list, show);
    QObject::connect(&workspace, &Workspace::selectionChanged, list, show);
    QObject::connect(list, &QLabel::linkActivated, list, [list, &workspace](const QString& path) {
        editCurve(list->window(), workspace, path.toStdString());
    });
    return list;
}

} // namespace tumble::editor
