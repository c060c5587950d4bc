// Reads a node count and edges, runs LEMON's MaxMatching, and prints the seconds that it took and
// then the nodes that every maximum matching covers. Reading the graph is not timed.
#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <chrono>
#include <iostream>

int main() {
  using Graph = lemon::SmartGraph;
  using Matching = lemon::MaxMatching<Graph>;

  Graph graph;
  int nodes, one, other;
  std::cin >> nodes;
  for (int node = 0; node < nodes; ++node) graph.addNode();
  while (std::cin >> one >> other) graph.addEdge(graph.nodeFromId(one), graph.nodeFromId(other));

  const auto started = std::chrono::steady_clock::now();
  Matching matching(graph);
  matching.run();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;

  std::cout << taken.count() << '\n';
  for (int node = 0; node < nodes; ++node) {
    if (matching.status(graph.nodeFromId(node)) != Matching::EVEN) std::cout << node << '\n';
  }
}
