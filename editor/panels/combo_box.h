#pragma once

#include <QComboBox>

namespace tumble::editor {

/// Use it in place of QComboBox, which leaves memory behind under a style sheet.
class ComboBox : public QComboBox {
public:
    ComboBox();
};

} // namespace tumble::editor
