# Gives Tumble::physics. It is a static library, so what it uses must be found too.
include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(hwy)
find_dependency(PkgConfig)
find_dependency(TBB)
pkg_check_modules(qhull REQUIRED QUIET IMPORTED_TARGET qhull_r)
pkg_check_modules(xxhash REQUIRED QUIET IMPORTED_TARGET libxxhash)
include(${CMAKE_CURRENT_LIST_DIR}/TumbleTargets.cmake)
