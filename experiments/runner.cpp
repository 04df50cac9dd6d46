#include "experiments/runner.h"

#include <algorithm>
#include <cmath>

#include "centrality/baselines/node2vec.h"
#include "data/data_set.h"
#include "data/fingerprint.h"
#include "data/formats/input_file.h"
#include "data/output_file.h"
#include "experiments/measures.h"
#include "experiments/projection.h"
#include "graph/error.h"
#include "model/predict.h"
#include "train/train.h"

namespace drbc {
namespace {

namespace fs = std::filesystem;

/// Keeps test graphs apart from those that the same seed trains on.
constexpr std::uint64_t kTestStream = 0x7e57;

Json mean_and_deviation(const std::vector<Evaluation>& evaluations, const Measure& measure) {
  const double count = evaluations.size();
  double mean = 0;
  double squares = 0;
  for (const Evaluation& evaluation : evaluations) mean += measure.of(evaluation) / count;
  for (const Evaluation& evaluation : evaluations) {
    squares += std::pow(measure.of(evaluation) - mean, 2);
  }
  if (count == 1) return {{"mean", mean}};
  return {{"mean", mean}, {"sd", std::sqrt(squares / (count - 1))}};
}

Json describe_training(const Contestant& contestant, const TrainingResult& result,
                       const fs::path& folder) {
  Json log = Json::array();
  for (const TrainingRecord& record : result.records) {
    log.push_back({{"step", record.step},
                   {"loss", record.loss},
                   {"top1", record.validation.top1},
                   {"seconds", record.seconds}});
  }
  return {{"model", result.model.lexically_relative(folder).string()},
          {"preset", contestant.preset},
          {"config", Json::parse(contestant.training->resolved)},
          {"log", std::move(log)}};
}

/// A contestant that is ready to be tested, and its row of results so far.
struct Entrant {
  const Contestant& contestant;
  Scorer scorer;
  Json row;
};

class Runner {
 public:
  Runner(const Experiment& experiment, const ReproduceOptions& options, const Context& context)
      : experiment_(experiment),
        options_(options),
        context_(context),
        labels_(options.folder / "labels") {}

  Json run() {
    for (const Contestant& contestant : experiment_.rows) enter(contestant);
    const std::uint64_t test_seed = Random(options_.seed, kTestStream)();
    for (const auto& [name, recipe] : experiment_.tests) {
      context_.note(fmt::format("{}: testing on {}", experiment_.name, name));
      test(name, generate_labelled({&recipe, 1}, test_seed, labels_, context_));
    }
    if (experiment_.real_graphs && !options_.graphs.empty()) {
      for (const LabelledGraph& real :
           read_data_set(options_.graphs, options_.reading, context_, labels_)) {
        context_.note(fmt::format("{}: testing on {}", experiment_.name, real.name));
        test(real.name, {&real, 1});
      }
    }
    Json rows = Json::array();
    for (Entrant& entrant : entrants_) rows.push_back(std::move(entrant.row));
    rows.insert(rows.end(), experiment_.quoted_rows.begin(), experiment_.quoted_rows.end());
    return {{"title", experiment_.title},
            {"about", experiment_.about},
            {"scaled_down", experiment_.scaled_down},
            {"seed", options_.seed},
            {"hardware", hardware()},
            {"show", experiment_.show},
            {"tests", std::move(tests_)},
            {"rows", std::move(rows)}};
  }

 private:
  [[nodiscard]] std::string hardware() const {
    return fmt::format("{} CPU threads{}", context_.threads,
                       context_.device == Device::cuda ? " and a GPU" : "");
  }

  void enter(const Contestant& contestant) {
    Json row{{"name", contestant.name}, {"quoted", false}, {"scores", Json::object()}};
    ScoreOptions scoring = contestant.scoring;
    if (const std::optional<TrainingConfig>& config = contestant.training) {
      context_.note(fmt::format("{}: training {}", experiment_.name, contestant.name));
      const fs::path folder = options_.folder / "models" / fingerprint(config->resolved);
      const TrainingResult result =
          train(*config, {.folder = folder, .resume = true, .label_cache = labels_}, context_);
      scoring.model = result.model;
      row["training"] = describe_training(contestant, result, options_.folder);
    }
    entrants_.push_back({contestant, Scorer(scoring), std::move(row)});
  }

  void test(const std::string& name, std::span<const LabelledGraph> graphs) {
    Node most_nodes = 0;
    std::string prints;
    for (const LabelledGraph& labelled : graphs) {
      most_nodes = std::max(most_nodes, labelled.graph.node_count());
      prints += fingerprint(labelled.graph) + fingerprint(bytes_of(labelled.betweenness));
    }
    const bool draws = tests_.empty() && std::ranges::count(experiment_.show, "embeddings") > 0;
    tests_[name] = {{"graphs", graphs.size()}, {"most_nodes", most_nodes}};
    for (Entrant& entrant : entrants_) {
      if (most_nodes > entrant.contestant.most_nodes) continue;
      try {
        Json scores = cached_scores(entrant.scorer, graphs, prints);
        entrant.row["scores"][name] = std::move(scores);
        if (draws) add_embeddings(entrant, graphs.front());
      } catch (const UsageError& unfit) {
        context_.note(fmt::format("{} on {}: {}", entrant.contestant.name, name, unfit.what()));
      }
    }
  }

  [[nodiscard]] Json cached_scores(const Scorer& scorer, std::span<const LabelledGraph> graphs,
                                   std::string_view prints) const {
    const ScoreOptions& scoring = scorer.options();
    // A model's file is known by its bytes. Times depend on the hardware.
    const std::string key = fingerprint(fmt::format(
        "{} {} {} {} {} {}", scoring.method,
        fs::is_regular_file(scoring.model) ? read_file(scoring.model) : scoring.model,
        scoring.sampling.probes.value_or(0), scoring.sampling.seed, hardware(), prints));
    const fs::path file = options_.folder / "scores" / (key + ".json");
    if (exists(file)) return parse_json(read_file(file), file.string());

    std::vector<Evaluation> evaluations;
    for (const LabelledGraph& labelled : graphs) {
      context_.report({"Testing", evaluations.size(), graphs.size()});
      evaluations.push_back(
          evaluate(scorer, labelled.graph, labelled.betweenness, context_.silent()));
    }
    Json scores;
    for (const Measure& measure : kMeasures) {
      scores[measure.key] = mean_and_deviation(evaluations, measure);
    }
    make_folder(file.parent_path());
    write_file(file, scores.dump());
    return scores;
  }

  /// Adds `[x, y, betweenness]` for each node, if the method has embeddings.
  void add_embeddings(Entrant& entrant, const LabelledGraph& labelled) const {
    const ScoreOptions& scoring = entrant.scorer.options();
    std::vector<std::array<double, 2>> places;
    if (scoring.method == "node2vec") {
      places = project_to_plane(node2vec(labelled.graph, {}, context_), kNode2VecDimensions);
    } else if (scoring.method == "model") {
      const Matrix rows = embed(load_model(scoring.model), labelled.graph, context_);
      places = project_to_plane(rows.values, rows.columns);
    }
    for (Node node = 0; node < places.size(); ++node) {
      entrant.row["embeddings"].push_back(
          {places[node][0], places[node][1], labelled.betweenness[node]});
    }
  }

  const Experiment& experiment_;
  const ReproduceOptions& options_;
  const Context& context_;
  fs::path labels_;
  std::vector<Entrant> entrants_;
  Json tests_ = Json::object();
};

}  // namespace

Json run_experiment(const Experiment& experiment, const ReproduceOptions& options,
                    const Context& context) {
  return Runner(experiment, options, context).run();
}

}  // namespace drbc
