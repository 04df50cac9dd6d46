#include <algorithm>
#include <filesystem>
#include <set>

#include "tests/formats/reading.h"

namespace drbc::testing {
namespace {

const ReadOptions kWeight = {.length = "weight"};
const ReadOptions kDirected = {.direction = Direction::directed};

/// `samples/` holds one small graph in every format, in a file named after the format.
class EveryFormat : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    for (const auto& entry : std::filesystem::directory_iterator(DRBC_SAMPLES)) {
      if (entry.path().stem() == GetParam()) text = read_file(entry.path());
    }
    ASSERT_FALSE(text.empty());
  }

  std::string text;
};

class WeightedFormat : public EveryFormat {};
/// One that counts its edges or marks its end.
class BoundedFormat : public EveryFormat {};

auto formats_except(std::initializer_list<std::string_view> left_out) {
  std::vector<std::string> names = format_names();
  for (const std::string_view name : left_out) std::erase(names, name);
  return ::testing::ValuesIn(names);
}

const auto kTestName = [](const auto& info) { return info.param; };
INSTANTIATE_TEST_SUITE_P(, EveryFormat, formats_except({}), kTestName);
INSTANTIATE_TEST_SUITE_P(, WeightedFormat, formats_except({"sif"}), kTestName);
INSTANTIATE_TEST_SUITE_P(, BoundedFormat, formats_except({"edgelist", "konect", "pajek", "sif"}),
                         kTestName);

TEST_P(EveryFormat, IsRecognizedByContentHoweverItIsSaved) {
  for (const std::string_view line_end : {"\n", "\r\n", "\r", " \n"}) {
    for (const std::string file : {"in", "in.csv", "in.net", "in.graph"}) {
      const NamedGraph read = parse({"\xef\xbb\xbf\n" + replaced(text, '\n', line_end), {}, file});
      EXPECT_EQ(read.summary.format, GetParam());
      EXPECT_EQ(spell(read), "1-2 2-3 4");
    }
  }
  expect_graphs({{{text, {.format = GetParam()}}, "1-2 2-3 4"}});
}

TEST_P(WeightedFormat, GivesWeightsByNameOrPosition) {
  EXPECT_EQ(parse({text}).summary.unused_weights.size(), 1);
  expect_graphs({{{text, {.length = "WEIGHT"}}, "1-2:2 2-3:0.5 4"},
                 {{text, {.strength = "weight"}}, "1-2:0.5 2-3:2 4"}});
  if (GetParam() != "graphml") expect_graphs({{{text, {.length = "3"}}, "1-2:2 2-3:0.5 4"}});
  expect_errors({{{text, {.length = "toll"}}, "there is no column \"toll\""}});
}

TEST_P(WeightedFormat, NamesTheLineOfAnImpossibleWeight) {
  const std::size_t at = text.find(".5");
  text.replace(at, 2, ".0");
  const auto line = 1 + std::ranges::count(text.substr(0, at), '\n');
  expect_errors({{{text, kWeight}, fmt::format("in:{}: the length is", line)}});
}

TEST_P(EveryFormat, KeepsLabelsBesideIds) {
  const NodeNames names = parse({text}).names;
  const std::set<std::string> with_labels = {"gexf", "gml", "graphml", "json", "pajek"};
  ASSERT_EQ(names.has_labels(), with_labels.contains(GetParam()));
  EXPECT_EQ(names.label(0), names.has_labels() ? "Café & bar" : "");
  EXPECT_EQ(names.label(1), names.has_labels() ? "Mill" : "");
  EXPECT_EQ(names.label(2), "");
}

TEST_P(BoundedFormat, NeverGivesPartOfAGraph) {
  for (std::size_t size = 0; size < text.size(); ++size) {
    const Input cut = {text.substr(0, size), {.format = GetParam()}};
    if (!fails_with("in:", [&] { parse(cut); })) expect_graphs({{cut, "1-2 2-3 4"}});
  }
}

TEST(Formats, RefuseAHeaderThatClaimsMoreThanTheFileCanHold) {
  const std::string banner = "%%MatrixMarket matrix coordinate pattern general\n";
  const std::string words = "declares 400000000 nodes, and the limit for a file of this size";
  expect_errors({{{banner + "400000000 400000000 1\n1 2\n"}, "in:2: " + words},
                 {{banner + "1 399999999 1\n1 2\n"}, words},
                 {{banner + "2 2 1900000000\n1 2\n"}, "in:3: ends before all the entries"},
                 {{"p sp 400000000 1\na 1 2 1\n"}, words},
                 {{"p sp 2 1900000000\na 1 2 1\n"}, "but the file ends after 1"},
                 {{"*Vertices 400000000\n"}, words},
                 {{"*Vertices 900000\n*Matrix\n0 1\n"}, "the matrix ends in its row 1"},
                 {{"400000000 1\n2\n1\n", {}, "in.graph"}, words},
                 {{"400000000 400000000 1\n1 2\n"}, words}});
}

TEST(Formats, RefuseDeepNesting) {
  const std::string words = "nested deeper than the limit of 100";
  const auto nested = [](std::string_view open, std::string_view close) {
    return repeated(open, 5000) + repeated(close, 5000);
  };
  expect_errors({
      {{"graph [" + nested(" a [", " ]") + "]"}, words},
      {{"{\"nodes\":" + nested("[", "]") + "}"}, words},
      {{"<graphml>" + nested("<graph><node id='a'>", "</node></graph>") + "</graphml>"}, words},
      {{"<gexf><graph>" + nested("<nodes><node id='a'>", "</node></nodes>") + "</graph></gexf>"},
       words},
  });
}

TEST(Formats, FollowTheDirectionThatTheyDeclare) {
  for (const std::string text : {
           "% asym unweighted\n2 1\n",
           "%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1\n",
           "p sp 2 1\na 2 1 7\n",
           "*Vertices 2\n*Arcs\n2 1\n*Edges\n",
           "graph [ edge [ source 2 target 1 ] directed 1 ]",
           "<graphml><graph edgedefault='directed'><edge source='2' target='1'/></graph></graphml>",
           R"(<gexf><graph><edges><edge source="2" target="1" type="directed"/>
              </edges></graph></gexf>)",
           R"({"edges": [{"source": 2, "target": 1}], "directed": true})",
       }) {
    expect_graphs({{{text}, "2>1"}, {{text, {.direction = Direction::undirected}}, "1-2"}});
  }
}

TEST(Formats, RunUndirectedEdgesBothWaysInADirectedGraph) {
  expect_graphs({
      {{"*Vertices 3\n*Edges\n1 2 5\n*Arcs\n3 2\n", kWeight}, "1>2:5 2>1:5 3>2:1"},
      {{"<graphml><graph edgedefault='directed'><edge source='a' target='b' directed='false'/>"
        "<edge source='c' target='b'/></graph></graphml>"},
       "a>b b>a c>b"},
      {{"%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", kDirected}, "1>2 2>1"},
      {{"2 1\n2\n1\n", kDirected}, "1>2 2>1"},
  });
}

TEST(Formats, KeepTheSidesOfABipartiteGraphApart) {
  expect_graphs({
      {{"% bip unweighted\n1 1\n2 1\n"}, "left 1-right 1 left 2-right 1"},
      {{"%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 1\n"},
       "column 1-row 1 column 2"},
      {{"*Vertices 3 1\n*Matrix\n0 2\n", kWeight}, "1-3:2 2"},
  });
}

TEST(Formats, RefuseANodeThatTheHeaderDoesNotDeclare) {
  expect_errors({{{"p sp 2 1\na 1 3 1\n"}, "in:2: there is no node 3"},
                 {{"*Vertices 2\n*Edges\n0 1\n"}, "in:3: there is no node 0"},
                 {{"%%MatrixMarket matrix\n2 2 1\n1 x\n"}, "in:3: expected a node's number"},
                 {{"2 1\n3\n1\n", {}, "in.metis"}, "in.metis:2: there is no node 3"}});
  EXPECT_EQ(describe(parse({"graph [ node [ id 1 ] node [ id 1 ] edge [ source 1 target 2 ] ]"})),
            "2 nodes, 1 edge, undirected, 1 repeated node id merged, 1 undeclared node added");
}

TEST(Formats, RefuseOptionsThatAreForTables) {
  EXPECT_THROW(parse({"p sp 2 1\na 1 2 1\n", {.header = true}}), UsageError);
  expect_graphs({{{"a pp b\nb pp c\n", {.source = "1", .target = "2"}}, "a-pp b-pp"}});
}

TEST(MatrixMarket, ReadsDenseMatricesByColumns) {
  expect_graphs(
      {{{"%%MatrixMarket matrix array real general\n2 2\n0\n3\n0\n0\n", kWeight}, "2>1:3"},
       {{"%%MatrixMarket matrix array real symmetric\n2 2\n0\n3\n0\n"}, "1-2"}});
  expect_errors({{{"%%MatrixMarket matrix\n2 2 1\n1 2\n2 1\n"}, "in:4: has more entries"}});
}

TEST(Metis, TakesABlankLineForANodeWithNoEdges) {
  expect_graphs({{{"4 1\n\n3\n2\n\n"}, "2-3 1 4"}, {{"4 1\n\n3\n2"}, "2-3 1 4"}});
  expect_errors({{{"3 1\n2\n\n1\n", {}, "in.graph"}, "at only one of its ends"}});
}

TEST(Metis, IsToldFromAnEdgeList) {
  expect_graphs({{{"4 4\n2 4\n1 3\n2 4\n1 3\n"}, "1-2 1-4 2-3 3-4"},
                 {{"1 0\n"}, "0-1"},
                 {{"1 2\n2 3\n3 4\n", {}, "in.graph"}, "1-2 2-3 3-4"}});
}

TEST(Pajek, ReadsListsAndMatrices) {
  expect_graphs(
      {{{"*Vertices 3\n*EdgesList\n1 2 3\n2\n"}, "1-2 1-3"},
       {{"*Vertices 3\n*arcslist\n3 1 2\n*Partition x\n*Vertices 3\n1\n1\n2\n"}, "3>1 3>2"},
       {{"*Vertices 2\n*Matrix\n0 0\n1.5 0\n", kWeight}, "2>1:1.5"}});
}

TEST(Sif, ReadsManyTargetsAndNamesWithSpaces) {
  expect_graphs({{{"a binds b c\n", {}, "in.SIF"}, "a-b a-c"},
                 {{"a 1\tpp\tb 2\nlone node\nc pp d\n", {}, "in.sif"}, "a 1-b 2 c-d lone node"},
                 {{"source\ttype\ttarget\na\tx\tb\n", {}, "in.sif"}, "a-b"},
                 {{"a b\nb c\n", {}, "in.sif"}, "a-b b-c"}});
  expect_errors({{{"a pp b\nb pp\nc pp d\n", {}, "in.sif"}, "in.sif:2: "},
                 {{"a pp b\n", kWeight, "in.sif"}, "no column \"weight\""}});
}

TEST(Gexf, GivesAnEdgeWithNoWeightTheWeightOne) {
  expect_graphs({{{"<gexf><graph><edges><edge source='a' target='b'/>"
                   "<edge source='b' target='c' weight='3'/></edges></graph></gexf>",
                   kWeight},
                  "a-b:1 b-c:3"}});
}

TEST(Gml, ReadsEntitiesAndLeavesOtherTextAlone) {
  const NamedGraph read =
      parse({R"(graph [ node [ id 1 label "&#252;&#xfc; <R&D> &x; &lt;&" ] ])"});
  EXPECT_EQ(read.names.label(0), "üü <R&D> &x; <&");
}

TEST(GraphMl, ReadsTheLabelsOfYEd) {
  const NamedGraph read =
      parse({"<graphml><key id='d' for='node' yfiles.type='nodegraphics'/><graph><node id='n0'>"
             "<data key='d'><y:ShapeNode><y:NodeLabel>Mill<y:LabelModel/></y:NodeLabel>"
             "</y:ShapeNode></data></node></graph></graphml>"});
  EXPECT_EQ(read.names.label(0), "Mill");
}

TEST(NodeLinkJson, TellsIdsFromPositions) {
  const auto with_nodes = [](std::string_view nodes) {
    return Input{
        fmt::format(R"({{"nodes": [{}], "links": [{{"source": 0, "target": 1}}]}})", nodes)};
  };
  expect_graphs({
      {with_nodes(R"({"id": "c"}, {"id": "b"}, {"id": "a"})"), "b-c a"},
      {with_nodes(R"({"name": "c"}, {"name": "b"})"), "b-c"},
      {with_nodes(R"({"id": 7}, {"id": 1}, {"id": 8})"), "1-7 8"},
      {with_nodes(R"({"id": 2}, {"id": 1}, {"id": 0})"), "0-1 2"},
      {with_nodes(R"({}, {})"), "0-1"},
      {with_nodes(R"("b", "a")"), "a-b"},
      {{R"({"links": [{"source": [0, 0], "target": [0, 1]}]})"}, "[0, 0]-[0, 1]"},
      {with_nodes(R"({"i\u0064": "\u00fc\"x", "size": NaN}, {"id": 1e3},)"), "1e3-ü\"x"},
      {{"// Saved today\n" + with_nodes("{}, {}").text}, "0-1"},
      {{R"({"elements": {"edges": [{"data": {"source": "a", "target": "b"}}]}})"}, "a-b"},
  });
  expect_errors({{{"{\"links\": [\n{\"source\": 1}]}"}, "in:2: link 1 has no target"},
                 {{R"({"nodes": [1, 2], "edges": [[1, 2]]})"}, "link 1 has no source"},
                 {{"{\"nodes\": [1,\n2 3]}"}, "in:2: the JSON is damaged or cut off at \"3]}\""},
                 {{"{\"nodes\": [1]}\n{}"}, "in:2: the JSON is damaged"},
                 {{"[[1, 2], [2, 3]]"}, "link 1 has no source"},
                 {{R"({"nodes": [{"id": 1}], "adjacency": [[]]})"}, "is adjacency JSON"}});
}

}  // namespace
}  // namespace drbc::testing
