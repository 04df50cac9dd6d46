#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "centrality/baselines/centralities.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

using Vector = std::vector<double>;

constexpr double kTolerance = 1e-10;
constexpr std::size_t kMostSteps = 5000;
constexpr std::size_t kNodesPerTask = 1 << 13;
/// With fewer nodes and arcs, a step is over before a second thread could start.
constexpr std::size_t kLeastSharedWork = 1 << 17;

/// Sums `term(node)` in parallel, in an order that does not depend on the thread count.
template <class Term>
double sum_over(std::size_t nodes, const Context& context, const Term& term) {
  Vector parts(nodes / kNodesPerTask + 1);
  parallel_ranges(nodes, kNodesPerTask, context, [&](Node begin, Node end) {
    double sum = 0;
    for (Node node = begin; node < end; ++node) sum += term(node);
    parts[begin / kNodesPerTask] = sum;
  });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

double neighbor_sum(const Adjacency& rows, Node node, const Vector& values) {
  double sum = 0;
  for (const Node neighbor : rows.neighbors(node)) sum += values[neighbor];
  return sum;
}

void normalize(Vector& values) {
  const double length =
      std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
  for (double& value : values) value = std::abs(value) / length;
}

/// A symmetric tridiagonal matrix with no negative entries. `beside[i]` joins rows i and i + 1.
struct Tridiagonal {
  Vector diagonal;
  Vector beside;

  /// The pivots of `shift` minus the matrix. They stop short unless all are positive, which is so
  /// just if `shift` is above every eigenvalue.
  [[nodiscard]] Vector pivots(double shift) const {
    Vector pivots;
    for (std::size_t row = 0; row < diagonal.size(); ++row) {
      const double carried = row == 0 ? 0 : beside[row - 1] * beside[row - 1] / pivots.back();
      if (shift - diagonal[row] - carried <= 0) break;
      pivots.push_back(shift - diagonal[row] - carried);
    }
    return pivots;
  }

  /// Bisects for the largest eigenvalue, and then iterates with the inverse from just above it.
  [[nodiscard]] Vector leading_eigenvector() const {
    double low = 0;
    double high = 1 + std::ranges::max(diagonal) + 2 * std::ranges::max(beside);
    while (high - low > 1e-14 * (1 + high)) {
      const double middle = (low + high) / 2;
      (pivots(middle).size() == diagonal.size() ? high : low) = middle;
    }
    const Vector pivot = pivots(high);
    Vector x(pivot.size(), 1);
    for (int round = 0; round < 3; ++round) {
      for (std::size_t row = 1; row < x.size(); ++row)
        x[row] += beside[row - 1] / pivot[row - 1] * x[row - 1];
      x.back() /= pivot.back();
      for (std::size_t row = x.size() - 1; row-- > 0;)
        x[row] = (x[row] + beside[row] * x[row + 1]) / pivot[row];
      normalize(x);
    }
    return x;
  }
};

/// Lanczos' basis of the vectors that repeated multiplication makes from the constant one.
class Lanczos {
 public:
  explicit Lanczos(const Adjacency& rows)
      : rows_(rows),
        current_(rows.node_count(), 1 / std::sqrt(rows.node_count())),
        other_(rows.node_count()) {}

  [[nodiscard]] const Vector& current() const { return current_; }
  /// The adjacency matrix in the basis so far.
  [[nodiscard]] const Tridiagonal& matrix() const { return matrix_; }

  void step(const Context& context) {
    const double behind = matrix_.beside.empty() ? 0 : matrix_.beside.back();
    const double along = sum_over(current_.size(), context, [&](Node node) {
      other_[node] = neighbor_sum(rows_, node, current_) - behind * other_[node];
      return other_[node] * current_[node];
    });
    const double length = std::sqrt(sum_over(current_.size(), context, [&](Node node) {
      other_[node] -= along * current_[node];
      return other_[node] * other_[node];
    }));
    const double scale = length > 0 ? 1 / length : 0;
    for (double& value : other_) value *= scale;
    current_.swap(other_);
    matrix_.diagonal.push_back(along);
    matrix_.beside.push_back(length);
  }

 private:
  const Adjacency& rows_;
  Vector current_;
  Vector other_;
  Tridiagonal matrix_;
};

struct Solution {
  Vector vector;
  bool settled = false;
};

/// Runs Lanczos twice, to find the basis vectors' weights and then to add them up, so that memory
/// stays linear however many steps it takes.
Solution solve_symmetric(const Adjacency& rows, const Context& context) {
  Solution solution{Vector(rows.node_count())};
  Vector weights;
  for (Lanczos first(rows); !solution.settled && weights.size() < kMostSteps;) {
    const Tridiagonal& matrix = first.matrix();
    do {
      first.step(context);
    } while (matrix.beside.size() < weights.size() * 17 / 16 && matrix.beside.back() > kTolerance);
    weights = matrix.leading_eigenvector();
    solution.settled =
        matrix.beside.back() * weights.back() <= kTolerance * (1 + matrix.diagonal[0]);
  }
  Lanczos second(rows);
  for (const double weight : weights) {
    for (Node node = 0; node < rows.node_count(); ++node) {
      solution.vector[node] += weight * second.current()[node];
    }
    second.step(context);
  }
  normalize(solution.vector);
  return solution;
}

/// Multiplies by the matrix plus the identity, which keeps cycles from making it swing.
Solution solve_by_powers(const Adjacency& rows, const Context& context) {
  Solution solution{Vector(rows.node_count(), 1)};
  Vector& current = solution.vector;
  Vector next(current.size());
  for (std::size_t step = 0; !solution.settled && step < kMostSteps; ++step) {
    const double length = std::sqrt(sum_over(current.size(), context, [&](Node node) {
      next[node] = current[node] + neighbor_sum(rows, node, current);
      return next[node] * next[node];
    }));
    const double change = std::sqrt(sum_over(current.size(), context, [&](Node node) {
      const double before = std::exchange(current[node], next[node] / length);
      return (current[node] - before) * (current[node] - before);
    }));
    solution.settled = change <= kTolerance;
  }
  return solution;
}

}  // namespace

std::vector<double> eigenvector_centrality(const Graph& graph, const Context& context) {
  if (graph.node_count() == 0) return {};
  const bool is_small = graph.node_count() + graph.arc_count() < kLeastSharedWork;
  const auto solve = graph.directed() ? solve_by_powers : solve_symmetric;
  auto [vector, settled] = solve(graph.in(), is_small ? context.serial() : context);
  if (!settled) {
    context.note("Eigenvector centrality did not settle, so its scores are approximate");
  }
  return std::move(vector);
}

}  // namespace drbc
