// Anagram Survival scores by a trie of sorted letters, on one thread. Reads a word a line, and
// prints the seconds taken and then each word's score.

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

struct Node {
  std::array<int, 26> child{};
  int words = 0;
  int best = 0;       // The words played from entering this class on.
  int best_below = 0; // The highest `best` at or under this node.
};

std::vector<Node> trie(1);

// Raises `found` to the best class that can be spelt from letters[from:], skipping any subtree
// that cannot beat it.
void search(int node, const std::string& letters, size_t from, int& found) {
  found = std::max(found, trie[node].best);
  for (size_t at = from; at < letters.size(); ++at) {
    if (at > from && letters[at] == letters[at - 1]) continue;
    int next = trie[node].child[letters[at] - 'a'];
    if (next && trie[next].best_below > found) search(next, letters, at + 1, found);
  }
}

int main() {
  std::vector<std::string> keys;
  for (std::string word; std::cin >> word;) keys.push_back(word);
  auto started = std::chrono::steady_clock::now();

  std::vector<int> node_of(keys.size()), order(keys.size());
  for (size_t word = 0; word < keys.size(); ++word) {
    std::sort(keys[word].begin(), keys[word].end());
    int node = 0;
    for (char letter : keys[word]) {
      if (!trie[node].child[letter - 'a']) {
        trie[node].child[letter - 'a'] = trie.size();
        trie.emplace_back();
      }
      node = trie[node].child[letter - 'a'];
    }
    trie[node].words += 1;
    node_of[word] = node;
  }
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int one, int other) {
    return keys[one].size() != keys[other].size() ? keys[one].size() < keys[other].size()
                                                  : keys[one] < keys[other];
  });
  for (int word : order) {
    if (trie[node_of[word]].best) continue;
    int inside = 0, node = 0;
    search(0, keys[word], 0, inside);
    int best = trie[node_of[word]].best = inside + trie[node_of[word]].words;
    for (char letter : keys[word]) {
      node = trie[node].child[letter - 'a'];
      trie[node].best_below = std::max(trie[node].best_below, best);
    }
  }

  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  for (int node : node_of) std::cout << '\n' << trie[node].best - 1;
}
