#include "editor/lab/exports.h"

#include "core/base/file.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/form_dialog.h"
#include "editor/lab/chart.h"
#include "editor/panels/actions.h"

#include <QComboBox>
#include <QMenu>
#include <QPushButton>

namespace tumble::editor {
namespace {

/// It starts as the user's spreadsheet is likely to want it.
std::optional<scene::CsvStyle> askForStyle(QWidget* window)
{
    FormDialog dialog(window, QDialog::tr("Export CSV"));
    QComboBox* separator = dialog.addChoice("separator", QDialog::tr("Between columns"),
                                            {QDialog::tr("Comma"), QDialog::tr("Semicolon"), QDialog::tr("Tab")});
    QComboBox* mark =
        dialog.addChoice("decimalMark", QDialog::tr("Decimal mark"), {QDialog::tr("Point"), QDialog::tr("Comma")});
    for (QComboBox* box : {separator, mark}) {
        box->setMinimumWidth(150);
    }
    QObject::connect(mark, &QComboBox::currentIndexChanged, separator, [separator](int chosen) {
        separator->setCurrentIndex(std::max(chosen, separator->currentIndex()));
    });
    mark->setCurrentIndex(QLocale::system().decimalPoint() == "," ? 1 : 0);
    if (!dialog.ask(QDialog::tr("Export…"))) {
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
