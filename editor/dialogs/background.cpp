#include "editor/dialogs/background.h"

#include <QProgressDialog>
#include <QTimer>

namespace tumble::editor {

bool showBusyUntil(QWidget* window, const QString& label, const std::function<bool()>& finished)
{
    QProgressDialog dialog(label, QObject::tr("Cancel"), 0, 0, window);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (finished()) {
            dialog.accept();
        }
    });
    poll.start(5);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace tumble::editor
