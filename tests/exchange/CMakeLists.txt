tumble_tests(exchange SOURCES export_test.cpp import_test.cpp ../engine/run.cpp
    LIBRARIES tumble_exchange tumble_test_meshes tumble_test_main)

# scripts/test installs the validator there.
add_test(NAME gltf_validator
    COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/validate_exports.js $<TARGET_FILE:tumble> ${PROJECT_SOURCE_DIR})
set_tests_properties(gltf_validator PROPERTIES ENVIRONMENT NODE_PATH=${PROJECT_SOURCE_DIR}/build/npm/node_modules)
