tumble_room(test_support SOURCES support/suite.cpp PUBLIC tumble_base Qt6::Test)
# A separate archive, so that a suite which needs a QApplication can bring its own main().
tumble_room(test_main SOURCES support/main.cpp PUBLIC tumble_test_support)
tumble_room(test_allocations SOURCES support/allocations.cpp)

foreach(room base physics fluid scene assets engine exchange render editor app bench)
    add_subdirectory(${room})
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME rooms COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/rooms_test.py)
