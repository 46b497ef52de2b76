tumble_room(fuzz_targets
    SOURCES file_targets.cpp targets.cpp text_targets.cpp
    PUBLIC tumble_exchange tumble_model_reader tumble_test_meshes)
target_compile_definitions(tumble_fuzz_targets PUBLIC TUMBLE_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(tumble_fuzz_targets PRIVATE $<$<CONFIG:Release>:-O1>)
tumble_tests(fuzz SOURCES fuzz_test.cpp LIBRARIES tumble_fuzz_targets tumble_test_main)

if(TUMBLE_FUZZ)
    add_executable(fuzzer libfuzzer_main.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    # Only parsers guide the search: counting the branches of solvers would slow them, and lead it astray.
    foreach(room scene engine exchange model_reader)
        target_compile_options(tumble_${room} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    set_property(SOURCE ${PROJECT_SOURCE_DIR}/core/assets/field_store.cpp TARGET_DIRECTORY tumble_assets
        APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
else()
    # So that it is linted.
    add_library(fuzzer OBJECT libfuzzer_main.cpp)
endif()
target_link_libraries(fuzzer PRIVATE tumble_fuzz_targets)
