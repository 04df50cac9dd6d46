#include <algorithm>
#include <vector>

#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

/// The share of authors who are chosen for their number of papers.
constexpr double kFame = 0.4;

/// Writes papers until every node is an author. Each has a leader, who is joined by newcomers, by
/// the team of the leader's last paper, and by strangers.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const Range team_sizes{2, given.at("largest") + 1};
  const double size_exponent = given.at("size_exponent");
  const double newcomers = given.at("newcomers");
  const double loyalty = given.at("loyalty");

  std::vector<std::vector<Node>> papers{{0}};
  std::vector<std::size_t> last_paper(draft.node_count(), 0);
  const auto draw_from = [&](const auto& items) -> auto& {
    return items[random.below(items.size())];
  };
  for (Node authors = 1; authors < draft.node_count();) {
    const auto draw_author = [&]() -> Node {
      return random.chance(kFame) ? draw_from(draw_from(papers)) : random.below(authors);
    };
    std::vector<Node> team{draw_author()};
    const std::vector<Node>& last_team = papers[last_paper[team[0]]];
    const auto size = static_cast<std::size_t>(draw_power_law(team_sizes, size_exponent, random));
    while (team.size() < size && authors < draft.node_count()) {
      if (random.chance(newcomers)) {
        team.push_back(authors++);
      } else {
        team.push_back(random.chance(loyalty) ? draw_from(last_team) : draw_author());
      }
    }
    std::ranges::sort(team);
    team.erase(std::ranges::unique(team).begin(), team.end());
    for (std::size_t a = 0; a < team.size(); ++a) {
      last_paper[team[a]] = papers.size();
      for (std::size_t b = 0; b < a; ++b) draft.link(team[a], team[b]);
    }
    papers.push_back(std::move(team));
  }
}

}  // namespace

Family cliques_family() {
  return {"cliques",
          "A union of overlapping cliques, like co-authorship",
          draw,
          {{"largest", 30, {2, 500}, "Nodes in the largest clique"},
           kSizeExponent.with_default(3.2),
           {"newcomers", 0.4, {0.05, 1}, "Share of a clique's nodes that are new"},
           {"loyalty", 0.7, {0, 1}, "Share of its other nodes that come from one earlier clique"}}};
}

}  // namespace drbc
