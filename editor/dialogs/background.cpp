#include "editor/dialogs/background.h"

#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>

namespace tumble::editor {

bool showBusyUntil(QWidget* window, const QString& label, const std::function<bool()>& finished,
                   const std::function<float()>& share)
{
    QProgressDialog dialog(label, QObject::tr("Cancel"), 0, 0, window);
    auto* bar = new QProgressBar(&dialog); // the dialog's own setValue would run the event loop
    bar->setRange(0, 0);
    dialog.setBar(bar);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (finished()) {
            dialog.accept();
        } else if (const int percent = share ? static_cast<int>(99.0f * share()) : 0; percent > 0) {
            bar->setRange(0, 100);
            bar->setValue(percent);
        }
    });
    poll.start(5);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace tumble::editor
