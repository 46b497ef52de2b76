#include "app/run_editor.h"

#include "app/commands/console.h"

namespace tumble::app {

int runEditor(int& /*argc*/, char** /*argv*/, const std::filesystem::path& /*scene*/)
{
    return static_cast<int>(Console().fail({"this build has no editor"}));
}

} // namespace tumble::app
