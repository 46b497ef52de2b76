tumble_room(base SOURCES hash.cpp jobs.cpp PUBLIC glm::glm PRIVATE TBB::tbb PkgConfig::xxhash)
