tumble_room(base SOURCES file.cpp force_field.cpp hash.cpp jobs.cpp PUBLIC glm::glm PRIVATE TBB::tbb PkgConfig::xxhash)
