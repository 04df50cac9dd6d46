#include "python/binding/graphs.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <cmath>

#include "data/formats/read_graph.h"
#include "data/generators/generate.h"
#include "graph/builder.h"
#include "graph/error.h"

namespace drbc::python {
namespace {

template <class T>
using Column = nb::ndarray<const T, nb::ndim<1>, nb::device::cpu>;

Direction direction_of(bool directed) {
  return directed ? Direction::directed : Direction::undirected;
}

/// Errors name the edge as the caller knows it.
Buffer<double> lengths_of(const Column<double>& weights, bool inverse, const EdgeList& list,
                          const PythonGraph& named) {
  if (weights.size() != list.edges.size()) {
    throw Error("there are {} weights for {} edges", weights.size(), list.edges.size());
  }
  Buffer<double> lengths(weights.size());
  for (std::size_t edge = 0; edge < lengths.size(); ++edge) {
    const auto [source, target] = list.edges[edge];
    const double weight = source == target ? 1 : weights(edge);  // No path uses a loop.
    if (!std::isfinite(weight) || weight <= 0) {
      throw Error("the edge {} has the weight {}, but weights must be positive and finite",
                  nb::repr(nb::make_tuple(named.label(source), named.label(target))).c_str(),
                  weight);
    }
    lengths[edge] = inverse ? 1 / weight : weight;
  }
  return lengths;
}

/// A matrix does not say whether it is directed, but a symmetric one stands for an undirected
/// graph.
Graph undirected_if_symmetric(Graph graph) {
  const Adjacency& out = graph.out();
  const Adjacency& in = graph.in();
  const bool symmetric =
      out.offsets == in.offsets && out.targets == in.targets && out.lengths == in.lengths;
  return symmetric ? Graph(out, Direction::undirected) : std::move(graph);
}

PythonGraph build(std::size_t node_count, nb::object labels, const Column<Node>& sources,
                  const Column<Node>& targets, const std::optional<Column<double>>& weights,
                  bool inverse, std::optional<bool> directed, const Job& job) {
  if (sources.size() != targets.size()) throw Error("each edge needs two end points");
  PythonGraph built{.labels = std::move(labels)};
  EdgeList list{node_count, direction_of(directed.value_or(true)), Buffer<Edge>(sources.size())};
  for (std::size_t edge = 0; edge < list.edges.size(); ++edge) {
    list.edges[edge] = {sources(edge), targets(edge)};
  }
  if (weights) list.lengths = lengths_of(*weights, inverse, list, built);
  job.run([&](const Context& context) {
    built.graph = build_graph(list, context).graph;
    if (!directed) built.graph = undirected_if_symmetric(std::move(built.graph));
  });
  return built;
}

PythonGraph read(const std::filesystem::path& path, const Job& job, std::optional<bool> directed,
                 std::string length, std::string strength, std::string format, std::string source,
                 std::string target, std::optional<bool> header, std::string separator,
                 bool decimal_comma) {
  const ReadOptions options{
      .format = std::move(format),
      .direction = directed ? std::optional(direction_of(*directed)) : std::nullopt,
      .length = std::move(length),
      .strength = std::move(strength),
      .source = std::move(source),
      .target = std::move(target),
      .header = header,
      .separator = std::move(separator),
      .decimal_comma = decimal_comma};
  NamedGraph named;
  job.run([&](const Context& context) {
    named = read_graph(path, options, context);
    context.note(fmt::format("Read {}", describe(named)));
  });
  return {.graph = std::move(named.graph), .names = std::move(named.names)};
}

PythonGraph generate_from(const std::string& recipe_json, std::optional<std::uint64_t> seed,
                          const Job& job) {
  Settings settings(std::string_view(recipe_json), "generate");
  const GraphRecipe recipe = read_recipe(settings);
  settings.reject_unknown_keys();
  PythonGraph generated;
  job.run([&](const Context& context) {
    generated.graph = generate(recipe, seed.value_or(kDefaultSeed), context);
  });
  return generated;
}

nb::list nodes_of(const PythonGraph& named) {
  nb::list nodes;
  for (const Node node : named.graph.nodes()) nodes.append(named.label(node));
  return nodes;
}

nb::list labelled_edges(const PythonGraph& named) {
  const nb::list nodes = nodes_of(named);
  const EdgeList list = edges_of(named.graph);
  nb::list edges;
  for (std::size_t edge = 0; edge < list.edges.size(); ++edge) {
    const nb::object source = nodes[list.edges[edge].source];
    const nb::object target = nodes[list.edges[edge].target];
    edges.append(list.lengths.empty() ? nb::make_tuple(source, target)
                                      : nb::make_tuple(source, target, list.lengths[edge]));
  }
  return edges;
}

}  // namespace

nb::object PythonGraph::label(Node node) const {
  if (names) return to_text(names->name(node));
  return labels.is_none() ? nb::int_(node) : nb::object(labels[node]);
}

void bind_graphs(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<PythonGraph>(module, "Graph")
      .def_prop_ro("node_count", [](const PythonGraph& named) { return named.graph.node_count(); })
      .def_prop_ro("directed", [](const PythonGraph& named) { return named.graph.directed(); })
      .def("nodes", nodes_of)
      .def("edges", labelled_edges);
  module.def("build", build, "node_count"_a, "labels"_a.none(), "sources"_a, "targets"_a,
             "weights"_a.none(), "inverse"_a, "directed"_a.none(), "job"_a);
  module.def("read", read, "path"_a, "job"_a, "directed"_a.none(), "length"_a, "strength"_a,
             "format"_a = "", "source"_a = "", "target"_a = "", "header"_a = nb::none(),
             "separator"_a = "", "decimal_comma"_a = false);
  module.def("generate", generate_from, "recipe"_a, "seed"_a.none(), "job"_a);
}

}  // namespace drbc::python
