#pragma once

#include <nanobind/nanobind.h>

// The two loops of a conversion that are too slow in Python. Each gives the bytes of its edges'
// end points, as 32-bit numbers.
namespace drbc::python {

/// From tuples of two node numbers.
nanobind::bytes pack_pairs(const nanobind::list& pairs);

/// From tuples of a node and its neighbours, all of which `numbers` must hold.
nanobind::bytes pack_rows(const nanobind::iterable& rows, const nanobind::dict& numbers);

}  // namespace drbc::python
