tumble_room(base
    SOURCES file.cpp force_field.cpp hash.cpp jobs.cpp platform.cpp
    PUBLIC glm::glm
    PRIVATE TBB::tbb PkgConfig::xxhash)

if(TUMBLE_SANITIZE MATCHES thread)
    # The sanitizer cannot see how oneTBB orders its threads, so this file tells it instead of being watched.
    set_source_files_properties(jobs.cpp PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS TUMBLE_THREAD_SANITIZER)
endif()
