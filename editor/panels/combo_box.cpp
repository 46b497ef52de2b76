#include "editor/panels/combo_box.h"

#include <QAbstractItemView>

namespace tumble::editor {

ComboBox::ComboBox()
{
    // Qt caches rules for the popup's frame, and drops them only if the frame has a sheet of its own.
    view()->parentWidget()->setStyleSheet(" ");
}

} // namespace tumble::editor
