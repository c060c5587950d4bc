import itertools

import pytest

import twins


@pytest.mark.parametrize("alphabet", twins.ALPHABETS, ids=len)
@pytest.mark.parametrize("seed", range(3))
def test_arrows_are_the_transitive_reduction_of_fitting_inside(seed, alphabet):
    words = twins.random_words(seed, alphabet)
    plain, ours = twins.anagram_graph(words), twins.word_list(words).anagram_graph()
    assert plain.number_of_edges() > 0
    assert sorted(ours) == sorted(plain)
    assert sorted(ours.edges) == sorted(plain.edges)


def test_a_class_may_have_hundreds_of_arrows():
    letters = twins.HUNDRED_LETTERS[:64]
    graph = twins.word_list([letters, *itertools.combinations(letters, 2)]).anagram_graph()
    assert graph.out_degree("".join(letters)) == graph.number_of_edges() == 64 * 63 // 2


def test_classes_list_their_words_under_their_sorted_letters():
    table = twins.word_list(["react", "crate", "car", "arc", "at"]).table("anagrams/classes")
    assert {key: list(words) for key, words in table.to_numpy()} == {
        "acert": ["crate", "react"],
        "acr": ["arc", "car"],
        "at": ["at"],
    }
