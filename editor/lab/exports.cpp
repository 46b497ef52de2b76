#include "editor/lab/exports.h"

#include "core/base/file.h"
#include "editor/dialogs/file_choice.h"
#include "editor/lab/chart.h"
#include "editor/panels/actions.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>

namespace tumble::editor {
namespace {

/// It starts as the user's spreadsheet is likely to want it.
std::optional<scene::CsvStyle> askForStyle(QWidget* window)
{
    QDialog dialog(window);
    dialog.setWindowTitle(QDialog::tr("Export CSV"));
    auto* form = new QFormLayout(&dialog);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto addChoice = [form](const char* name, const QString& label, const QStringList& choices) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->addItems(choices);
        box->setMinimumWidth(150);
        form->addRow(label, box);
        return box;
    };
    QComboBox* separator = addChoice("separator", QDialog::tr("Between columns"),
                                     {QDialog::tr("Comma"), QDialog::tr("Semicolon"), QDialog::tr("Tab")});
    QComboBox* mark =
        addChoice("decimalMark", QDialog::tr("Decimal mark"), {QDialog::tr("Point"), QDialog::tr("Comma")});
    QObject::connect(mark, &QComboBox::currentIndexChanged, separator, [separator](int chosen) {
        separator->setCurrentIndex(std::max(chosen, separator->currentIndex()));
    });
    mark->setCurrentIndex(QLocale::system().decimalPoint() == "," ? 1 : 0);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(QDialog::tr("Export…"), QDialogButtonBox::AcceptRole)->setDefault(true);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    return scene::CsvStyle{",;\t"[separator->currentIndex()], ".,"[mark->currentIndex()]};
}

} // namespace

QPushButton* makeExportButton(const char* name, Chart& chart, const std::function<std::string(scene::CsvStyle)>& csv)
{
    auto* button = new QPushButton(QObject::tr("Export"));
    button->setAutoDefault(false);
    button->setMenu(new QMenu(button));
    for (const QString suffix : {"csv", "png", "pdf"}) {
        const bool data = suffix == "csv";
        const QString text =
            (data ? QObject::tr("The Data as %1…") : QObject::tr("The Picture as %1…")).arg(suffix.toUpper());
        button->menu()->addAction(makeAction(button, {name + (" " + suffix), text}, [=, &chart] {
            QWidget* window = button->window();
            const std::optional<scene::CsvStyle> style = data ? askForStyle(window) : scene::CsvStyle{};
            const QString file = style ? chooseSaveFile(window, name + ("." + suffix), QObject::tr("Export")) : "";
            // Without the byte order mark, some spreadsheets garble units such as m/s².
            const Status saved = file.isEmpty() ? Done{}
                                 : data         ? writeFileAtomically(file.toStdString(), "\xEF\xBB\xBF" + csv(*style))
                                                : chart.save(file);
            if (!saved) {
                showError(window, QObject::tr("It could not be exported."), saved.error().message);
            }
        }));
    }
    return button;
}

} // namespace tumble::editor
