# Users of core/base/quads-inl.h leave out these Highway targets: a vector of unknown size cannot be in a struct.
set(TUMBLE_SIZELESS_SIMD "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")

# tumble_room(NAME SOURCES … [PUBLIC …] [PRIVATE …] [PRECOMPILE <header> …] [MOC])
# Makes the library tumble_NAME. Includes are written from the project's root.
function(tumble_room name)
    cmake_parse_arguments(ARG "MOC" "" "SOURCES;PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
    add_library(tumble_${name} STATIC ${ARG_SOURCES})
    target_include_directories(tumble_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(tumble_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    set_target_properties(tumble_${name} PROPERTIES AUTOMOC ${ARG_MOC})
    if(ARG_PRECOMPILE)
        target_precompile_headers(tumble_${name} PRIVATE ${ARG_PRECOMPILE})
    endif()
endfunction()

# tumble_tests(NAME SOURCES … LIBRARIES … [PRECOMPILE <header> …] [DISPLAY])
# Makes the executable NAME_tests from Qt Test classes. DISPLAY runs it in its own Xvfb.
function(tumble_tests name)
    cmake_parse_arguments(ARG "DISPLAY" "" "SOURCES;LIBRARIES;PRECOMPILE" ${ARGN})
    add_executable(${name}_tests ${ARG_SOURCES})
    target_link_libraries(${name}_tests PRIVATE tumble_test_support ${ARG_LIBRARIES})
    target_precompile_headers(${name}_tests PRIVATE <QTest> <glm/gtc/quaternion.hpp> ${ARG_PRECOMPILE})
    target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-O1>)
    set_target_properties(${name}_tests PROPERTIES AUTOMOC ON)
    if(ARG_DISPLAY)
        add_test(NAME ${name} COMMAND xvfb-run -a -s "-screen 0 1920x1080x24" $<TARGET_FILE:${name}_tests>)
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display ENVIRONMENT QT_QPA_PLATFORM=xcb)
    else()
        add_test(NAME ${name} COMMAND ${name}_tests)
    endif()
    # After a crash, Qt Test would attach a debugger, which can hang.
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT QTEST_DISABLE_STACK_DUMP=1)
endfunction()
