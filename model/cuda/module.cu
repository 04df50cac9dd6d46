#include <memory>
#include <optional>
#include <vector>

#include "graph/module.h"
#include "model/cuda/network.h"
#include "model/cuda/product_kernels.cuh"

namespace drbc::cuda {

/// The operations of `network.h` without gradients. All rows are one tile, but a linear layer is
/// put off until its result is needed, and a GRU takes both of its own in. Gate activations, the
/// widest rows by far, thus never exist in memory.
class Operations {
 public:
  struct Table {
    std::shared_ptr<Array<float>> numbers = {};
    std::size_t width = 0;
    /// A layer that has yet to be applied to the numbers.
    std::optional<LayerId> layer = {};
  };

  Operations(const Model& model, const Aggregation& aggregation)
      : layout_(model.layout()),
        count_(aggregation.node_count()),
        self_loops_(aggregation.view().self_loops),
        parameters_(model.parameters()),
        offsets_({aggregation.view().offsets, count_ + 1}),
        targets_({aggregation.view().targets, aggregation.arc_count()}),
        row_scales_({aggregation.view().row_scales, count_}),
        column_scales_({aggregation.view().column_scales, count_}) {}

  Table upload(const Matrix& matrix) {
    return produce(matrix.columns,
                   [&](float* out) { copy(matrix.values.data(), matrix.values.size(), out); });
  }
  Matrix download(const Table& table) const {
    Matrix matrix(count_, table.width);
    copy(table.numbers->data(), matrix.values.size(), matrix.values.data());
    return matrix;
  }

  static Table table(std::size_t /*width*/) { return {}; }
  template <class Body>
  void for_each_tile(const Body& body) {
    body(*this);
  }
  static Table read(const Table& table) { return table; }
  void write(Table& table, const Table& rows) { table = settle(rows); }

  Table aggregate(const Table& table) {
    const AggregationView matrix{offsets_.data(), targets_.data(), row_scales_.data(),
                                 column_scales_.data(), self_loops_};
    return produce(table.width,
                   [&](float* out) { cuda::aggregate(matrix, view(table), 0, count_, out); });
  }
  Table linear(const Table& rows, LayerId id) {
    Table result = settle(rows);
    result.layer = id;
    return result;
  }
  Table gru(const Table& from_message, const Table& from_state, const Table& state) {
    return produce(state.width, [&](float* out) {
      fused_gru(product(from_message), product(from_state), view(state), out);
    });
  }
  Table normalize(const Table& rows) {
    const Table input = settle(rows);
    return produce(input.width, [&](float* out) { cuda::normalize(view(input), out); });
  }
  Table activate(const Table& rows, float slope) {
    const Table input = settle(rows);
    return combine(input, input, [=] __device__(float x, float) { return fmaxf(x, slope * x); });
  }
  Table scale(const Table& rows, float factor) {
    const Table input = settle(rows);
    return combine(input, input, [=] __device__(float x, float) { return factor * x; });
  }
  Table maximum(const Table& left, const Table& right) {
    return combine(left, right, [] __device__(float x, float y) { return fmaxf(x, y); });
  }
  Table add(const Table& left, const Table& right) {
    return combine(left, right, [] __device__(float x, float y) { return x + y; });
  }

  /// Public because nvcc allows a device lambda in no private function.
  template <class Function>
  Table combine(Table left, Table right, const Function& function) {
    left = settle(left);
    right = settle(right);
    const auto quads = [](const Table& table) {
      return reinterpret_cast<float4*>(table.numbers->data());
    };
    const Table result = spare(left.width);
    for_each(divide_up(count_ * left.width, 4), [function, xs = quads(left), ys = quads(right),
                                                 out = quads(result)] __device__(std::size_t at) {
      const float4 x = xs[at];
      const float4 y = ys[at];
      out[at] = {function(x.x, y.x), function(x.y, y.y), function(x.z, y.z), function(x.w, y.w)};
    });
    return result;
  }

 private:
  [[nodiscard]] Rows view(const Table& table) const {
    return {table.numbers->data(), count_, table.width};
  }

  [[nodiscard]] Product product(const Table& table) const {
    const Linear& layer = layout_.layers[table.layer.value()];
    return {view(table), parameters_.data() + layer.offset, static_cast<unsigned>(layer.outputs)};
  }

  /// Reuses memory that no table holds any more. Sizes are padded to whole `float4`s.
  Table spare(std::size_t width) {
    const std::size_t size = 4 * divide_up(count_ * width, 4);
    for (const auto& numbers : pool_) {
      if (numbers.use_count() == 1 && numbers->size() >= size) return {numbers, width};
    }
    return {pool_.emplace_back(std::make_shared<Array<float>>(size)), width};
  }

  template <class Fill>
  Table produce(std::size_t width, const Fill& fill) {
    const Table result = spare(width);
    fill(result.numbers->data());
    return result;
  }

  Table settle(const Table& table) {
    if (!table.layer) return table;
    const Product due = product(table);
    return produce(due.outputs, [&](float* out) { cuda::linear(due, out); });
  }

  const Layout& layout_;
  std::size_t count_;
  bool self_loops_;
  Array<float> parameters_;
  Array<Arc> offsets_;
  Array<Node> targets_;
  Array<float> row_scales_;
  Array<float> column_scales_;
  std::vector<std::shared_ptr<Array<float>>> pool_;
};

static Matrix run(const Model& model, const NetworkInput& input, Stage stage) {
  Operations operations(model, input.aggregation);
  return operations.download(forward(operations, model.architecture(), model.layout(),
                                     operations.upload(input.features), stage));
}

}  // namespace drbc::cuda

DRBC_MODULE(drbc::CudaNetwork, cuda_network){
    drbc::cuda::run,
    {drbc::cuda::aggregate, drbc::cuda::gru, drbc::cuda::gru_backward, drbc::cuda::normalize,
     drbc::cuda::normalize_backward}};
