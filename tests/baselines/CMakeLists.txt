drbc_test(baselines SOURCES baselines_test.cpp LIBRARIES drbc_centrality)
