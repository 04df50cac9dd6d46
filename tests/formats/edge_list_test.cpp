#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <vector>

#include "data/formats/edge_list_writer.h"
#include "data/formats/table/rows.h"
#include "tests/formats/reading.h"
#include "tests/support/graphs.h"

namespace drbc::testing {
namespace {

const ReadOptions kThird = {.length = "3"};
const ReadOptions kWeight = {.length = "weight"};

TEST(EdgeList, ReadsTheSameHoweverATableIsSaved) {
  const std::string_view rows = "<Ann>|<Bo>|<1.5>\n<Bo>|<Cy>|<2>\n<Cy>|<Ann>|<0.25>\n";
  for (const std::string_view top :
       {"", "<Source>|<Target>|<Weight>\n", "<FROM>|<TO>|<WEIGHT>\n", "# A note\n% Another\n\n",
        "Ties of the club\n\n<node_1>|<node_2>|<weight>\n", "#node1|node2|weight\n",
        "Ties\n<Person>|<Friend>|<Weight>\n"}) {
    for (const std::string_view separator : {" ", "\t", " \t ", ",", ", ", ";", " ; ", "|"}) {
      for (const std::string_view quote : {"", "\""}) {
        for (const std::string_view end : {"\n", "\r\n", "\r", "\n\n", " \n", "|\n||\n"}) {
          std::string text = replaced(std::string(top) + std::string(rows), '\n', end);
          text = replaced(replaced(replaced(text, '<', quote), '>', quote), '|', separator);
          expect_graphs({{{"\xef\xbb\xbf" + text, kWeight}, "Ann-Bo:1.5 Ann-Cy:0.25 Bo-Cy:2"}});
        }
      }
    }
  }
}

TEST(EdgeList, TellsTheSeparator) {
  expect_graphs({
      {{"1  2\n2\t3\n 3 \t 4"}, "1-2 2-3 3-4"},
      {{"1\t2\n2\t3\n3\t4\n4 5\n"}, "1-2 2-3 3-4 4-5"},
      {{"1 2\t0.5\n2 3\t2\n", kThird}, "1-2:0.5 2-3:2"},
      {{"a\t\tb\nb\t\tc\n"}, "a-b b-c"},
      {{"New York\tSan Jose\nSan Jose\tLima\n"}, "Lima-San Jose New York-San Jose"},
      {{"Smith, J.;Doe, A.\nDoe, A.;Roe, B.\n"}, "Doe, A.-Roe, B. Doe, A.-Smith, J."},
      {{"source,target,tags\na,b,x;y\nb,c,y;z\n"}, "a-b b-c"},
      {{"a \"Smith, J.\"\nb \"Smith, J.\"\n"}, "Smith, J.-a Smith, J.-b"},
      {{"\"Smith, J.\" a\na b\n"}, "Smith, J.-a a-b"},
      {{"a b\nb x,y\nc x,y\n"}, "a-b b-x,y c-x,y"},
      {{"sep=;\na;b\nb;c\n"}, "a-b b-c"},
      {{"a:b\nb:c\n", {.separator = ":"}}, "a-b b-c"},
      {{"a -> b\nb -> c\n"}, "a-b b-c"},
      {{"1 2\n2 3\n", {}, "spaces.csv"}, "1-2 2-3"},
  });
}

TEST(EdgeList, KeepsNamesAsTheyAreWritten) {
  const NamedGraph read =
      parse({"TP53,007\n007,7\n7,11223344556\n11223344556,\"Smith, J.\"\n"
             "\"Smith, J.\",Zürich\nZürich,\"a \"\"b\"\"\"\n\"Big\" Joe,-7\n"});
  const std::vector<std::string> expected = {
      "7", "11223344556", "\"Big\" Joe", "-7", "007", "Smith, J.", "TP53", "Zürich", "a \"b\""};
  ASSERT_EQ(read.names.size(), expected.size());
  for (const Node node : read.graph.nodes()) {
    EXPECT_EQ(read.names.name(node), expected[node]);
    EXPECT_EQ(read.names.find(expected[node]), node);
  }
  EXPECT_EQ(read.names.find("07"), std::nullopt);
  expect_graphs({{{"source,target\n#a,#b\n# A note, long\n#b,%c\n"}, "#a-#b #b-%c"},
                 {{"(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n"}, "(0, 0)-(0, 1) (0, 1)-(1, 1)"},
                 {{"a b # a note\n#a c\nb c\n"}, "a-b b-c"}});
}

TEST(EdgeList, NeverTakesAHeaderForAnEdge) {
  for (const std::string header :
       {"Source,Target", "node_1,node_2", "id1,id2", "protein1,protein2", "Gene A,Gene B",
        "src,dst", "From Node,To Node", "SOURCE_ID,TARGET_ID", "user,item"}) {
    expect_graphs({{{header + "\n1,2\n2,3\n"}, "1-2 2-3"},
                   {{fmt::format("{0}\nx,y\ny,z\n{0}\nz,w\n", header)}, "w-z x-y y-z"}});
  }
  expect_graphs({
      {{"u v\n1 2\n"}, "1-2"},
      {{"Absender,Empfänger,Anzahl\nAnn,Bo,2\nBo,Cy,1\n"}, "Ann-Bo Bo-Cy"},
      {{"Absender Empfänger\n" + repeated("1 2\n", 10)}, "1-2"},
      {{"Report,,\n,,\nPeople,,Values\nsource,target,weight\na,b,1\n"}, "a-b"},
      {{"Report\t\tValues\n#node1\tnode2\tscore\na\tb\t1\n"}, "a-b"},
      {{"My own edge list\n1 2\n2 3\n"}, "1-2 2-3"},
      {{"0,1\na,b\n", {.header = true}}, "a-b"},
  });
}

TEST(EdgeList, NeverTakesAnEdgeForAHeader) {
  expect_graphs({
      {{"a b\n"}, "a-b"},
      {{"a b\nc d\nd e\n"}, "a-b c-d d-e"},
      {{"u v\nv w\n"}, "u-v v-w"},
      {{"node1 node2\nnode2 node3\n"}, "node1-node2 node2-node3"},
      {{"gene1,gene2\ngene3,gene4\n"}, "gene1-gene2 gene3-gene4"},
      {{"CDK1,CDK2\nTP53,MDM2\nMDM2,ATM\n"}, "ATM-MDM2 CDK1-CDK2 MDM2-TP53"},
      {{"hub 1\n1 2\n2 3\n"}, "1-2 1-hub 2-3"},
      {{"Ann,Bob\n" + repeated("x,y\n", 300) + "Bob,x\n"}, "Ann-Bob Bob-x x-y"},
      {{"a b\n\nc d\nd e\n"}, "a-b c-d d-e"},
      {{"a b NA\nc d 1\nd e 2\n"}, "a-b c-d d-e"},
      {{"a b\nc d 1\nd e 2\n"}, "a-b c-d d-e"},
      {{"source target\ntarget x\n", {.header = false}}, "source-target target-x"},
  });
}

TEST(EdgeList, AsksWhereATableIsAmbiguous) {
  expect_errors({
      {{"source target\ntarget x\n"}, "in:1: \"source target\" may be a header or an edge"},
      {{"Absender,Empfänger\nAnn,Bo\nBo,Cy\n"}, "pass --header or --no-header"},
      {{"Ties of the club, 2020\n\na,b\nb,c\n"}, "pass --header or --no-header"},
      {{"0,1,0\n1,0,1\n0,1,0\n"}, "looks like an adjacency matrix"},
      {{"Id,Label\n1,Ann\n2,Bo\n"}, "looks like a table of nodes"},
      {{"4 3\n3 2\n2 1\n1 0\n"}, "in:1: \"4 3\" may be an edge, or the numbers of nodes"},
      {{"year,exporter,importer\n2001,a,b\n2002,b,c\n"}, "pass --header or --no-header"},
      {{"year,exporter,importer\n2001,a,b\n", {.header = true}}, "pass --source and --target"},
  });
}

TEST(EdgeList, ReadsALineOfSizes) {
  const std::string edges = "1 2\n2 3\n3 4\n4 1\n1 3\n";
  expect_graphs({{{"4 5\n" + edges}, "1-2 1-3 1-4 2-3 3-4"},
                 {{"5 5 5\n" + edges}, "1-2 1-3 1-4 2-3 3-4 5"},
                 {{"4 2\n0 1\n1 2\n", {}, "old.net"}, "0-1 1-2 3"},
                 {{"4 6\n" + edges}, "1-2 1-3 1-4 2-3 3-4 4-6"}});
  expect_errors(
      {{{"4 6\n" + edges, {}, "cut.mtx"}, "declares 6 edges, but the file ends after 5"}});
}

TEST(EdgeList, FindsTheEndPointsInAnyColumn) {
  const ReadOptions directed = {.direction = Direction::directed};
  expect_graphs({
      {{",weight,target,source\n0,1,b,a\n1,1,c,b\n", directed}, "a>b b>c"},
      {{",,a,b\n,,b,c\n"}, "a-b b-c"},
      {{"name1,name2,from,to\na,b,1990,1995\n"}, "a-b"},
      {{"year,Exporter,Importer\n2001,a,b\n", {.source = "exporter", .target = "3"}}, "a-b"},
      {{"9 a b\n8 b c\n", {.length = "1", .source = "2", .target = "3"}}, "a-b:9 b-c:8"},
  });
  expect_errors({{{"from,to\na,b\n", {.source = "x", .target = "to"}},
                  "no column \"x\"; the columns are \"from\", \"to\""},
                 {{"a b\n", {.source = "1"}}, "must be given together"}});
}

TEST(EdgeList, IsUndirectedUnlessItDeclaresOtherwise) {
  expect_graphs(
      {{{"# Directed graph\nb a\n"}, "a-b"},
       {{"b a\n", {.direction = Direction::directed}}, "b>a"},
       {{"Source,Target,Type\nb,a,Directed\nb,c,Undirected\n"}, "b>a b>c c>b"},
       {{"Source,Target,Type\nb,a,Directed\n", {.direction = Direction::undirected}}, "a-b"}});
}

TEST(EdgeList, ReadsLengthsAndStrengths) {
  expect_graphs({
      {{"a b 10\nb c 10\na c 1\n", {.strength = "3"}}, "a-b:0.1 a-c:1 b-c:0.1"},
      {{"a c 9\nc a 1\na b 2\nz z\nb b 0\n", kThird}, "a-b:2 a-c:1 z"},
      {{"a b +1e1\nb c .5\n", kWeight}, "a-b:10 b-c:0.5"},
      {{"a b {'kind': 'x, y', 'weight': 2}\nb c {'weight': np.float64(0.5)}\n", kWeight},
       "a-b:2 b-c:0.5"},
      {{"a;b;1,250\n", kThird}, "a-b:1.25"},
      {{"a b 1,250\nb c 0,5\n", kThird}, "a-b:1.25 b-c:0.5"},
      {{"a,b,\"1,250\"\n", {.length = "3", .decimal_comma = true}}, "a-b:1.25"},
  });
  expect_errors({{{"a\tb\t1,250\n", kThird}, "in:1: the comma in \"1,250\" may mark decimals or"},
                 {{"a;b;1,5\nb;c;1.250\n", kThird}, "in:2: the weights"},
                 {{"a b\n", kThird}, "in:1: there is no column \"3\""},
                 {{"a b 1\n", {.length = "2"}}, "holds end points"},
                 {{"a b 1\n", {.length = "3", .strength = "3"}}, "cannot be used together"}});
}

TEST(EdgeList, RefusesImpossibleWeightsAtTheirLine) {
  for (const std::string weight : {"-1", "0", "", "NaN", "inf", "1e999", "1e-999", "5 km", "n/a"}) {
    const std::string text = "a,b,1\r\n\r\nb,c," + weight + "\r\nc,d,1\r\n";
    expect_errors({{{text, kThird}, "in:3: "}, {{text, {.strength = "3"}}, "in:3: "}});
  }
}

TEST(EdgeList, RefusesADamagedLine) {
  expect_errors({
      {{"1 2\n3\n2 3\n"}, "in:2: an edge needs two end points"},
      {{"a\na b\nb c\n"}, "in:1: an edge needs two end points"},
      {{"a,b\nb,\nb,c\n"}, "in:2: an edge needs two end points"},
      {{"A B\tC\nA B\nC\tD\n"}, "in:2: an edge needs two end points"},
      {{"source,target\na,b\nSmith, J.,b\n"}, "in:3: has 3 cells and not 2"},
      {{"a b\nNew York b\nb c\n"}, "in:2: has 3 cells and not 2"},
      {{"a,b\nb,c\n\"c,d\nd,e\n"}, "in:3: a quote is opened and never closed"},
      {{repeated("1 2\n", 100'000) + "3\n" + repeated("1 2\n", 100'000) + "4\n"}, "in:100001: "},
  });
}

TEST(EdgeList, RefusesWhatIsPastTheLimits) {
  expect_errors(
      {{{"a b\nb " + std::string(formats::kMaxRowBytes, 'x')}, "in:2: the line is longer than"},
       {{"a b\nb " + std::string(70'000, 'x')}, "limit of 65536 bytes"},
       {{"a,b\nb,c" + std::string(formats::kMaxColumns, ',')}, "in:2: has over 16384 columns"}});
}

TEST(EdgeList, SaysWhatWasRead) {
  const auto line = [](const Input& input) { return describe(parse(input)); };
  EXPECT_EQ(line({"a b\nb a\nb b\nz z\n"}),
            "3 nodes, 1 edge, undirected, 2 loops dropped, 1 duplicate merged");
  EXPECT_EQ(line({"z z\n"}), "1 node, 0 edges, undirected, 1 loop dropped");
  EXPECT_EQ(line({"a b 2\n", kThird}), "2 nodes, 1 edge, undirected, weighted");
  EXPECT_EQ(line({"\x1b[2J\nfrom,to,id,km\n1,2,7,2\n"}),
            "2 nodes, 1 edge, undirected, title \"\\x1b[2J\" skipped, "
            "unused weight column \"km\" (see --length and --strength)");
  EXPECT_TRUE(line({"P,Q\nAnn,Bo\nBo,Cy\n"}).ends_with("\"P,Q\" taken as an edge (see --header)"));
  EXPECT_TRUE(line({"1 2.0\n2 3.0\n"}).ends_with("\"2\" and \"2.0\" kept as two nodes"));
  EXPECT_TRUE(line({"from,to\na,NA\nb,NA\n"}).ends_with("\"NA\" taken as a node"));
  EXPECT_TRUE(line({"Ann b\nb ANN\n"}).ends_with("\"ANN\" and \"Ann\" kept as two nodes"));
}

TEST(EdgeList, MatchesAPlainReferenceInAnyOrderOnAnyThreadCount) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): runs must repeat.
  const auto draw_name = [&]() -> std::string {
    const std::uint64_t number = random() % 400;
    const std::array<std::string, 6> names = {std::to_string(number),
                                              std::to_string(number * 2'499),
                                              std::to_string(number * 24'999'001),
                                              "0" + std::to_string(number),
                                              "9606.ENSP00000" + std::to_string(number),
                                              std::string(1 + number % 30, 'x')};
    return names[random() % names.size()];
  };
  std::vector<std::array<std::string, 2>> rows(20'000);
  std::set<std::array<std::string, 2>> expected;
  for (auto& row : rows) {
    row = {draw_name(), draw_name()};
    if (row[0] != row[1]) expected.insert(row);
  }

  std::string first;
  for (const int threads : {1, 2, 5}) {
    std::ranges::shuffle(rows, random);
    std::string text;
    for (const auto& [source, target] : rows)
      text.append(source).append(" ").append(target) += '\n';
    const NamedGraph read = parse({text, {.direction = Direction::directed}}, {.threads = threads});
    ASSERT_EQ(read.graph.edge_count(), expected.size());
    for (const auto [source, target] : edges_of(read.graph).edges) {
      ASSERT_TRUE(expected.contains({read.names.name(source), read.names.name(target)}));
    }
    for (const Node node : read.graph.nodes())
      ASSERT_EQ(read.names.find(read.names.name(node)), node);
    if (first.empty()) first = format_edge_list(read.graph);
    EXPECT_TRUE(format_edge_list(read.graph) == first);
  }
}

TEST(EdgeList, ReadsCellsThatSpanLinesWhereverAChunkEnds) {
  std::string text = "source,target,note\n";
  for (int node = 0; node < 3000; ++node) {
    text += fmt::format("{},{},\"{}\"\n", node, node + 1, repeated("x,y\n", node % 100));
  }
  for (const int threads : {1, 3}) {
    EXPECT_EQ(describe(parse({text}, {.threads = threads})), "3001 nodes, 3000 edges, undirected");
  }
}

TEST(EdgeList, ReadsBackWhatTheWriterWrote) {
  for (const Direction direction : {Direction::undirected, Direction::directed}) {
    for (const int longest : {0, 9}) {
      NamedGraph original{
          random_graph({300, 250, direction, longest}, 7), NodeNames::numbered(300), {}};
      const ReadOptions options = {.direction = direction, .length = longest > 0 ? "3" : ""};
      EXPECT_EQ(spell(parse({format_edge_list(original.graph), options})), spell(original));
    }
  }
  EXPECT_EQ(format_edge_list(sketch("a c 0.1")), "0 2 0.1\n1 1 1\n");
}

TEST(EdgeList, StopsWhenAsked) {
  EXPECT_THROW(parse({"a b\n"}, {.should_stop = [] { return true; }}), Cancelled);
}

}  // namespace
}  // namespace drbc::testing
