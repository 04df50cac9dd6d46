#include "python/binding/packing.h"

#include <vector>

#include "graph/graph.h"

namespace drbc::python {
namespace {

namespace nb = nanobind;

/// Takes a borrowed reference, or the null of a failed look-up. `nb::cast` is far slower.
Node node_of(PyObject* number) {
  const long node = number == nullptr ? -1 : PyLong_AsLong(number);
  if (node >= 0) return static_cast<Node>(node);
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  throw nb::value_error("an edge ends at something that is not a node of the graph");
}

nb::bytes bytes_of(const std::vector<Node>& ends) {
  return nb::bytes(ends.data(), ends.size() * sizeof(Node));
}

}  // namespace

nb::bytes pack_pairs(const nb::list& pairs) {
  std::vector<Node> ends;
  ends.reserve(2 * pairs.size());
  for (const nb::handle pair : pairs) {
    ends.push_back(node_of(PyTuple_GetItem(pair.ptr(), 0)));
    ends.push_back(node_of(PyTuple_GetItem(pair.ptr(), 1)));
  }
  return bytes_of(ends);
}

nb::bytes pack_rows(const nb::iterable& rows, const nb::dict& numbers) {
  const auto number_of = [&](nb::handle node) {
    return node_of(PyDict_GetItemWithError(numbers.ptr(), node.ptr()));
  };
  std::vector<Node> ends;
  for (const nb::handle row : rows) {
    const Node source = number_of(row[0]);
    for (const nb::handle neighbor : nb::object(row[1])) {
      ends.push_back(source);
      ends.push_back(number_of(neighbor));
    }
  }
  return bytes_of(ends);
}

}  // namespace drbc::python
