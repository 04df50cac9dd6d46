#include "train/checkpoint.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "data/formats/input_file.h"
#include "data/output_file.h"
#include "data/settings.h"
#include "graph/error.h"
#include "model/tensor_file.h"

namespace drbc {
namespace {

constexpr TensorFormat kCheckpointFormat{"drbc-checkpoint", 1};

template <class Record, class Visit>
void for_each_field(Record& record, const Visit& visit) {
  visit("step", record.step);
  visit("seconds", record.seconds);
  visit("loss", record.loss);
  visit("learning_rate", record.learning_rate);
  visit("top1", record.validation.top1);
  visit("top5", record.validation.top5);
  visit("top10", record.validation.top10);
  visit("kendall_tau_a", record.validation.kendall_tau_a);
  visit("kendall_tau_b", record.validation.kendall_tau_b);
}

template <class AnyCheckpoint, class Visit>
void for_each_tensor(AnyCheckpoint& checkpoint, const Visit& visit) {
  visit("parameters", checkpoint.learner.parameters);
  visit("first_moments", checkpoint.learner.first_moments);
  visit("second_moments", checkpoint.learner.second_moments);
  visit("best_parameters", checkpoint.best_parameters);
}

std::vector<TrainingRecord> parse_log(const std::string& log, const std::string& name) {
  std::vector<TrainingRecord> records;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    Settings fields(std::string_view(line), name + " (damaged log)");
    for_each_field(records.emplace_back(), [&](const char* key, auto& value) {
      if (!fields.has(key)) fields.fail(key, "is missing");
      value = fields.number(key, 0, {-1e18, 1e18});
    });
  }
  if (records.empty() || records.back().step < 1) throw Error("{}: its log is damaged", name);
  return records;
}

}  // namespace

void Checkpoint::add(const TrainingRecord& record) {
  records.push_back(record);
  Json line;
  for_each_field(record, [&](const char* key, auto value) { line[key] = value; });
  log += line.dump() + '\n';
}

void save_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& path) {
  TensorFile file{.metadata = {{"log", checkpoint.log}}, .tensors = {}};
  for_each_tensor(checkpoint, [&](const char* key, const std::vector<float>& values) {
    file.tensors[key] = {{values.size()}, values};
  });
  write_file(path, encode_tensor_file(file, kCheckpointFormat));
}

Checkpoint load_checkpoint(const std::filesystem::path& path, std::size_t parameter_count) {
  const TensorFile file = decode_tensor_file(read_file(path), path.string(), kCheckpointFormat);
  Checkpoint checkpoint;
  for_each_tensor(checkpoint, [&](const char* key, std::vector<float>& values) {
    values = file.tensor(key, {parameter_count});
  });
  checkpoint.log = file.text("log");
  checkpoint.records = parse_log(checkpoint.log, file.name);
  checkpoint.learner.steps = checkpoint.records.back().step;
  return checkpoint;
}

}  // namespace drbc
