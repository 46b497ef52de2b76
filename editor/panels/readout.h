#pragma once

#include <QWidget>

class QGridLayout;
class QLabel;

namespace tumble::editor {

/// Figures with their captions, one to a line. Each figure's label has its caption as object name.
class Readout : public QWidget {
public:
    using Lines = std::vector<std::pair<QString, QString>>;

    explicit Readout(QWidget* parent = nullptr);
    void setLines(const Lines& lines);

private:
    QGridLayout* grid_;
    std::vector<std::pair<QLabel*, QLabel*>> labels_;
};

} // namespace tumble::editor
