#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "data/formats/read_graph.h"
#include "graph/builder.h"
#include "tests/support/errors.h"

namespace drbc::testing {

struct Input {
  std::string text;
  ReadOptions options = {};
  std::string file = "in";
};

inline NamedGraph parse(const Input& input, const Context& context = {}) {
  return read_graph(TextFile(input.file, input.text), input.options, context);
}

/// A graph in words, such as "a-b b-c:2.5 z": its edges, with > for an arc, and its lone nodes.
inline std::string spell(const NamedGraph& read) {
  const auto& [graph, names, summary] = read;
  const EdgeList list = edges_of(graph);
  std::string words;
  for (std::size_t edge = 0; edge < list.edges.size(); ++edge) {
    words += ' ' + names.name(list.edges[edge].source) + (graph.directed() ? '>' : '-') +
             names.name(list.edges[edge].target);
    if (graph.weighted()) words += fmt::format(":{}", list.lengths[edge]);
  }
  for (const Node node : graph.nodes()) {
    if (graph.out().degree(node) + graph.in().degree(node) == 0) words += ' ' + names.name(node);
  }
  return words.substr(1);
}

/// An input with its graph as `spell` gives it, or with words of its error message.
struct Case {
  Input input;
  std::string expected;
};

inline void expect_graphs(std::initializer_list<Case> cases) {
  for (const auto& [input, expected] : cases) {
    SCOPED_TRACE(input.text.substr(0, 300));
    EXPECT_NO_THROW(EXPECT_EQ(spell(parse(input)), expected));
  }
}

inline void expect_errors(std::initializer_list<Case> cases) {
  for (const Case& each : cases) {
    EXPECT_TRUE(fails_with(each.expected, [&] { parse(each.input); }))
        << each.input.text.substr(0, 300);
  }
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  for (; times > 0; --times) result += text;
  return result;
}

inline std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

}  // namespace drbc::testing
