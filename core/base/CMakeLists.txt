tumble_room(base SOURCES file.cpp hash.cpp jobs.cpp PUBLIC glm::glm PRIVATE TBB::tbb PkgConfig::xxhash)
