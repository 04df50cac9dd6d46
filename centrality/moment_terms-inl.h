// What one probe adds to each `Moment`. Each vector target and the GPU compile this for their own
// number type, so it has no guard. It goes into a namespace that has `Term`, with its `*`, and the
// functions `square_root` and `if_above`.

/// Calls `add(moment, term)` with one term of each moment.
template <class Add>
[[gnu::always_inline]] constexpr void for_each_term(Term dependency, Term distance, Term weight,
                                                    Term uncertainty, const Add& add) {
  const Term term = dependency * weight;
  add(Moment::mean, term);
  add(Moment::variance, term * term * uncertainty);
  add(Moment::root, square_root(dependency) * weight);
  add(Moment::far, if_above(distance, 2, term));
  add(Moment::farther, if_above(distance, 3, term));
  add(Moment::hits, if_above(dependency, 0, weight));
  add(Moment::distance, distance * weight);
}
