#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "data/formats/scores.h"
#include "graph/error.h"
#include "infer/evaluation.h"
#include "infer/evaluation_writer.h"
#include "infer/order.h"
#include "infer/ranking.h"
#include "python/binding/graphs.h"
#include "python/binding/packing.h"
#include "train/train.h"

namespace drbc::python {
namespace {

void make_scorer(Scorer* place, std::string method, std::string model,
                 std::optional<std::size_t> probes, std::optional<std::uint64_t> seed,
                 bool normalize, bool intervals) {
  new (place) Scorer({.method = std::move(method),
                      .model = std::move(model),
                      .sampling = {probes, seed.value_or(kDefaultSeed)},
                      .normalize = normalize,
                      .intervals = intervals});
}

Estimate score(const Scorer& scorer, const Graph& graph, const Context& context) {
  const Method& method = scorer.method_for(graph, context);
  context.note(fmt::format("Method: {}", scorer.describe(method)));
  return scorer.score(graph, method, context);
}

nb::list rank(const Scorer& scorer, const PythonGraph& named, const std::string& top,
              const Job& job) {
  const std::size_t count = Top::parse(top).of(named.graph.node_count());
  Estimate estimate;
  std::vector<Node> best;
  job.run([&](const Context& context) {
    estimate = score(scorer, named.graph, context);
    best = best_nodes(estimate.scores, count);
    note_trust(estimate, best, context);
  });
  nb::list rows;
  for (const Node node : best) {
    if (scorer.options().intervals) {
      const auto [low, high] = estimate.interval(node);
      rows.append(nb::make_tuple(named.label(node), estimate.scores[node], low, high));
    } else {
      rows.append(nb::make_tuple(named.label(node), estimate.scores[node]));
    }
  }
  return rows;
}

nb::dict scores(const Scorer& scorer, const PythonGraph& named, const Job& job) {
  Estimate estimate;
  job.run([&](const Context& context) { estimate = score(scorer, named.graph, context); });
  nb::dict by_node;
  for (const Node node : named.graph.nodes()) by_node[named.label(node)] = estimate.scores[node];
  return by_node;
}

std::string evaluate_as_json(const Scorer& scorer, const PythonGraph& named,
                             const std::vector<double>& truth, const Job& job) {
  Evaluation evaluation;
  job.run(
      [&](const Context& context) { evaluation = evaluate(scorer, named.graph, truth, context); });
  return evaluations_as_json({&evaluation, 1});
}

std::vector<double> read_truth(const std::filesystem::path& path, const PythonGraph& named) {
  if (named.names) return read_scores(path, *named.names);
  if (named.labels.is_none())
    return read_scores(path, NodeNames::numbered(named.graph.node_count()));
  throw UsageError("this graph's nodes are Python objects, so give the truth as a dict");
}

TrainingConfig parse_config(const std::string& json) {
  Settings settings(std::string_view(json), "config");
  return read_training_config(settings);
}

/// Returns the model's path.
std::filesystem::path train_from(const TrainingConfig& config, const std::filesystem::path& folder,
                                 bool resume, const Job& job) {
  TrainingResult result;
  job.run([&](const Context& context) { result = train(config, {folder, resume}, context); });
  return result.model;
}

}  // namespace
}  // namespace drbc::python

// The package's Python files document these functions, and _core.pyi gives their types.
NB_MODULE(_core, module) {
  using namespace drbc::python;
  using namespace nb::literals;
  module.attr("__version__") = DRBC_VERSION;
  // A message may quote bytes of a file that are not UTF-8.
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const drbc::Error& error) {
      PyErr_SetObject(PyExc_ValueError, to_text(error.what()).ptr());
    }
  });
  nb::class_<Job>(module, "Job")
      .def(nb::init<std::optional<int>, std::string, nb::object, nb::object>(), "threads"_a.none(),
           "device"_a, "draw"_a.none(), "note"_a.none());
  module.def("pack_pairs", pack_pairs);
  module.def("pack_rows", pack_rows);
  bind_graphs(module);
  nb::class_<drbc::Scorer>(module, "Scorer")
      .def("__init__", make_scorer, "method"_a, "model"_a, "probes"_a.none(), "seed"_a.none(),
           "normalize"_a, "intervals"_a)
      .def("rank", rank)
      .def("scores", scores)
      .def("evaluate", evaluate_as_json);
  module.def("read_truth", read_truth);
  nb::class_<drbc::TrainingConfig>(module, "TrainingConfig")
      .def_static("load", drbc::load_training_config, "name_or_path"_a, "seed"_a.none())
      .def_static("parse", parse_config)
      .def("train", train_from);
}
