add_library(entitled_tables STATIC)
entitled_sources(entitled_tables)
target_link_libraries(entitled_tables PUBLIC entitled_postgres PRIVATE glog::glog)
