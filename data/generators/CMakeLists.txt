target_sources(drbc_data PRIVATE
  delaunay.cpp distributions.cpp draft.cpp family.cpp generate.cpp recipe.cpp terrain.cpp
  families/barabasi_albert.cpp
  families/bipartite.cpp
  families/chung_lu.cpp
  families/cliques.cpp
  families/communities.cpp
  families/components.cpp
  families/copying.cpp
  families/erdos_renyi.cpp
  families/grid.cpp
  families/hyperbolic.cpp
  families/kronecker.cpp
  families/mesh_2d.cpp
  families/mesh_3d.cpp
  families/powerlaw_cluster.cpp
  families/road.cpp
  families/watts_strogatz.cpp)
