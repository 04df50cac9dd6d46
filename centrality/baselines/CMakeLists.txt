target_sources(drbc_centrality PRIVATE
  centralities.cpp closeness.cpp components.cpp distances.cpp eigenvector.cpp node2vec.cpp
  skip_gram.cpp statistics.cpp trees.cpp triangles.cpp)
