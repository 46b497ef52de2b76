tumble_tests(exchange SOURCES export_test.cpp import_test.cpp ../engine/run.cpp
    LIBRARIES tumble_exchange tumble_test_meshes tumble_test_main)
