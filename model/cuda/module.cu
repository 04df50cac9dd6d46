#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "graph/module.h"
#include "model/cuda/network.h"
#include "model/cuda/product_kernels.cuh"

namespace drbc::cuda {

/// Memory in a few large slabs, since `cudaMalloc` takes longer than a small graph's kernels.
class Arena {
 public:
  explicit Arena(std::size_t first_bytes) { slabs_.emplace_back(first_bytes); }

  /// Aligned and padded for any vector load.
  template <class T>
  std::span<T> take(std::size_t count) {
    constexpr std::size_t kAlignment = 256;
    const std::size_t bytes = divide_up(count * sizeof(T), kAlignment) * kAlignment;
    if (used_ + bytes > slabs_.back().size()) {
      slabs_.emplace_back(bytes);
      used_ = 0;
    }
    return {reinterpret_cast<T*>(slabs_.back().data() + std::exchange(used_, used_ + bytes)),
            count};
  }

  template <class T>
  const T* upload(const T* values, std::size_t count) {
    T* const copied = take<T>(count).data();
    copy(values, count, copied);
    return copied;
  }

 private:
  std::vector<Array<std::byte>> slabs_;
  std::size_t used_ = 0;
};

/// The operations of `network.h` without gradients. All rows are one tile, but a GRU is one kernel,
/// so gate activations, the widest rows by far, never exist in memory.
class Operations {
 public:
  struct Table {
    std::shared_ptr<std::span<float>> numbers = {};
    std::size_t width = 0;
  };

  Operations(const Model& model, const NetworkInput& input)
      : layout_(model.layout()),
        count_(input.aggregation.node_count()),
        arena_(sizeof(float) * (count_ * (kUsualTables * model.architecture().width + 3) +
                                input.features.values.size() + input.aggregation.arc_count() +
                                4 * model.parameters().size())),
        parameters_(arena_.upload(model.parameters().data(), model.parameters().size())),
        matrix_(input.aggregation.view()) {
    matrix_.offsets = arena_.upload(matrix_.offsets, count_ + 1);
    matrix_.targets = arena_.upload(matrix_.targets, input.aggregation.arc_count());
    matrix_.row_scales = arena_.upload(matrix_.row_scales, count_);
    matrix_.column_scales = arena_.upload(matrix_.column_scales, count_);
  }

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
  static void write(Table& table, const Table& rows) { table = rows; }

  Table aggregate(const Table& table) {
    return produce(table.width,
                   [&](float* out) { cuda::aggregate(matrix_, view(table), 0, count_, out); });
  }
  Table linear(const Table& rows, LayerId id) {
    const Product layer = product(rows, id, 1);
    return produce(layer.columns, [&](float* out) { cuda::linear(layer, out); });
  }
  Table gru(const Table& message, const Table& state, const Layout::Round& round) {
    return produce(state.width, [&](float* out) {
      fused_gru(product(message, round.from_message, 3), product(state, round.from_state, 3),
                view(state), out);
    });
  }
  Table normalize(const Table& rows) {
    return produce(rows.width, [&](float* out) { cuda::normalize(view(rows), out); });
  }
  Table activate(const Table& rows, float slope) {
    return combine(rows, rows, [=] __device__(float x, float) { return fmaxf(x, slope * x); });
  }
  Table scale(const Table& rows, float factor) {
    return combine(rows, rows, [=] __device__(float x, float) { return factor * x; });
  }
  Table maximum(const Table& left, const Table& right) {
    return combine(left, right, [] __device__(float x, float y) { return fmaxf(x, y); });
  }
  Table add(const Table& left, const Table& right) {
    return combine(left, right, [] __device__(float x, float y) { return x + y; });
  }

  /// Public because nvcc allows a device lambda in no private function.
  template <class Function>
  Table combine(const Table& left, const Table& right, const Function& function) {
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
  static constexpr std::size_t kUsualTables = 6;

  [[nodiscard]] Rows view(const Table& table) const {
    return {table.numbers->data(), count_, table.width};
  }

  Product product(const Table& table, LayerId id, unsigned gates) {
    const Linear& layer = layout_.layers[id];
    const unsigned columns = layer.outputs / gates;
    const auto [known, is_new] = products_.try_emplace(id);
    if (is_new) {
      known->second = pack(view(table), parameters_ + layer.offset, columns, gates,
                           arena_.take<Factors>(packed_size(layer.inputs, columns, gates)).data());
    }
    known->second.input = view(table);
    return known->second;
  }

  /// Reuses memory that no table holds any more.
  Table spare(std::size_t width) {
    for (const auto& numbers : pool_) {
      if (numbers.use_count() == 1 && numbers->size() >= count_ * width) return {numbers, width};
    }
    pool_.push_back(std::make_shared<std::span<float>>(arena_.take<float>(count_ * width)));
    return {pool_.back(), width};
  }

  template <class Fill>
  Table produce(std::size_t width, const Fill& fill) {
    const Table result = spare(width);
    fill(result.numbers->data());
    return result;
  }

  const Layout& layout_;
  std::size_t count_;
  Arena arena_;
  const float* parameters_;
  AggregationView matrix_;
  std::map<LayerId, Product> products_;
  std::vector<std::shared_ptr<std::span<float>>> pool_;
};

static Matrix run(const Model& model, const NetworkInput& input, Stage stage) {
  Operations operations(model, input);
  return operations.download(forward(operations, model.architecture(), model.layout(),
                                     operations.upload(input.features), stage));
}

}  // namespace drbc::cuda

DRBC_MODULE(drbc::CudaNetwork, cuda_network){
    drbc::cuda::run,
    {drbc::cuda::aggregate, drbc::cuda::gru, drbc::cuda::gru_backward, drbc::cuda::normalize,
     drbc::cuda::normalize_backward}};
