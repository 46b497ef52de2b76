tumble_tests(base SOURCES base_test.cpp LIBRARIES tumble_test_main)
