#pragma once

#include <QWidget>

class QGridLayout;
class QLabel;

namespace tumble::editor {

/// Figures with their captions, one to a line. Each figure's label has its caption as object name, and both labels have
/// the property "quantity".
class Readout : public QWidget {
public:
    struct Line {
        Line(QString name = {}, QString text = {}, const char* path = "")
            : caption(std::move(name)), figure(std::move(text)), quantity(path)
        {
        }

        QString caption;
        QString figure;
        QString quantity; // its path within its owner's report, if it can be plotted
    };
    using Lines = std::vector<Line>;

    explicit Readout(QWidget* parent = nullptr);
    void setLines(const Lines& lines);

private:
    QGridLayout* grid_;
    std::vector<std::pair<QLabel*, QLabel*>> labels_;
};

} // namespace tumble::editor
