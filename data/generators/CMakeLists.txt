target_sources(drbc_data PRIVATE
  delaunay.cpp distributions.cpp draft.cpp family.cpp generate.cpp recipe.cpp terrain.cpp)
target_link_libraries(drbc_data PRIVATE hwy::hwy)

# The first is the default.
drbc_registry(drbc_data families TYPE Family NAMESPACE drbc HEADER data/generators/family.h FILES
  families/powerlaw_cluster.cpp
  families/erdos_renyi.cpp
  families/barabasi_albert.cpp
  families/watts_strogatz.cpp
  families/kronecker.cpp
  families/hyperbolic.cpp
  families/chung_lu.cpp
  families/communities.cpp
  families/cliques.cpp
  families/copying.cpp
  families/bipartite.cpp
  families/components.cpp
  families/road.cpp
  families/grid.cpp
  families/mesh_2d.cpp
  families/mesh_3d.cpp
)
