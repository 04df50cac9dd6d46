target_sources(drbc_centrality PRIVATE components.cpp)
