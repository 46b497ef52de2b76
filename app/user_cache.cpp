#include "app/user_cache.h"

#include "core/assets/field_store.h"

#include <QStandardPaths>

namespace tumble::app {

void useUserCache(engine::ShapeLibrary& library)
{
    if (const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
        !cache.isEmpty()) {
        library.assets().keepFieldsIn(
            std::make_shared<const assets::FieldStore>(cache.toStdString() + "/tumble/fields"));
    }
}

} // namespace tumble::app
