tumble_room(test_support SOURCES support/suite.cpp PUBLIC tumble_base Qt6::Test)
# A separate archive, so that a suite which needs a QApplication can bring its own main().
tumble_room(test_main SOURCES support/main.cpp PUBLIC tumble_test_support)
tumble_room(test_allocations SOURCES support/allocations.cpp)

foreach(room base physics fluid scene assets engine exchange fuzz render editor app bench)
    add_subdirectory(${room})
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME rooms COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/rooms_test.py)

add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/install_test ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
# So that the example is linted, and held to the project's warnings.
add_library(install_example OBJECT install/example/drop.cpp)
target_link_libraries(install_example PRIVATE tumble_physics)

# Both write a comma for the point, and Turkish also has an I of its own.
foreach(locale de_DE tr_TR)
    set(in_locale ${CMAKE_CURRENT_SOURCE_DIR}/support/in_locale ${locale})
    foreach(room scene exchange)
        add_test(NAME ${room}_in_${locale} COMMAND ${in_locale} $<TARGET_FILE:${room}_tests>)
    endforeach()
    foreach(class AnimationTest SweepTest TimelineTest)
        add_test(NAME ${class}_in_${locale} COMMAND ${in_locale} $<TARGET_FILE:engine_tests> ${class})
    endforeach()
endforeach()

# The thread sanitizer slows a test about thirty times, so it gets one or a few for each use of threads.
if(TUMBLE_SANITIZE STREQUAL "thread")
    function(tumble_races room class)
        add_test(NAME races_${class} COMMAND ${room}_tests ${class} ${ARGN})
    endfunction()
    tumble_races(base BaseTest)
    tumble_races(physics DeterminismTest threadsDoNotChangeABit)
    tumble_races(physics ClothTest threadsInstructionSetsAndCopiesDoNotChangeABit)
    tumble_races(fluid CpuSolverTest sameBitsForAnyThreadCountAndVectorWidth)
    tumble_races(assets BakeTest)
    tumble_races(assets DecompositionTest anyThreadCountGivesTheSameBits)
    tumble_races(engine SimulationTest)
    tumble_races(engine SweepTest)
    tumble_races(engine ExamplesTest eachStartsWithTheSameBitsOnAnyThreads)
endif()
