#pragma once

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>

namespace tumble::test {

/// Qt's table of the current context's OpenGL functions, for a test to stand in. It is put back at the end.
class GlTable {
public:
    GlTable()
        : table_(Access::tableOf(*QOpenGLContext::currentContext()->extraFunctions())), basic_(basic()), extra_(extra())
    {
    }

    ~GlTable()
    {
        basic() = basic_;
        extra() = extra_;
    }

    GlTable(const GlTable&) = delete;
    GlTable& operator=(const GlTable&) = delete;

    QOpenGLFunctionsPrivate::Functions& basic() const { return static_cast<QOpenGLFunctionsPrivate*>(table_)->f; }
    QOpenGLExtraFunctionsPrivate::Functions& extra() const { return table_->f; }

private:
    struct Access : QOpenGLFunctions {
        static QOpenGLExtraFunctionsPrivate* tableOf(QOpenGLFunctions& functions)
        {
            return static_cast<QOpenGLExtraFunctionsPrivate*>(functions.*(&Access::d_ptr));
        }
    };

    QOpenGLExtraFunctionsPrivate* table_;
    QOpenGLFunctionsPrivate::Functions basic_;
    QOpenGLExtraFunctionsPrivate::Functions extra_;
};

} // namespace tumble::test
