"""Lists that are kept in a program."""

import pytest

from wordkiln._base.errors import InputError

PETS = ["cat", "dog", "hen"]
PROGRAMS = [
    ("js", "'use strict';\nconst fs = require('fs');\nmodule.exports = ['cat', 'dog', 'hen'];"),
    ("js", "// 'owl'\nconst W = new Set(['cat', /* 'emu', */ 'dog', `hen`]);\nlog('loaded');"),
    ("js", 'const W = "cat dog hen".split(" ");\nconst HELP = "Guess the word in six tries";'),
    ("js", 'const W = "cat,dog,hen";'),
    ("js", "const W = [cat, dog, hen]"),
    ("js", 'const W = {"cat": 9, "dog": 8, "hen": 2};'),
    ("js", 'const W = {cat: "feline", dog: "a pet", hen: "bird"};'),
    ("js", "const W = {cat: true, dog: true, hen: true};"),
    ("js", 'const W = {"cat": ["a pet"], "dog": ["a friend"], "hen": ["a bird"]};'),
    ("js", 'const W = [["cat", 9], ["dog", 8], ["hen", 2]];'),
    ("js", 'const W = [["cat", "dog"], ["hen"]];'),
    ("js", 'const W = {c: ["c\\u0061t"], d: ["dog"], h: ["hen"], title: "Pets"};'),
    (
        "js",
        'function words() {\n  if (mode === "hard") { say("no") }\n  return ["cat","dog","hen"]\n}',
    ),
    ("js", '```js\nconst W = ["cat", "dog", "hen"];\n```\n'),
    ("ts", "import {\n a } from 'react'\nexport const W: string[] = ['cat','dog','hen'] as const"),
    ("ts", "type Level = 'easy' | 'hard'\nexport default ['cat', 'dog', 'hen']"),
    ("ts", "const W = [{word: 'cat', pos: 'noun'}, {word: 'dog', pos: 'noun'}, {word: 'hen'}]"),
    ("ts", "export const W = `\n  cat\n  dog\n  ice cream\n  hen\n`.trim()"),
    ("py", '"""Pets\nonly"""\n__all__ = ["W"]\nW: list[str] = [r"cat", "dog", "hen"]  # "owl"'),
    ("py", 'W = ("cat", "dog", "hen")\nif __name__ == "__main__":\n    print(os.environ["home"])'),
    ("py", 'W = """cat dog\nhen cat""".split()'),
    ("py", 'import os\nW = {"cat", "dog"}\nW |= {"hen"}\nopen("out", "wb")'),
    ("rb", "require 'set'\nW = %w[cat dog hen]\n"),
    ("go", 'package main\nimport (\n"fmt"\n"os"\n)\nvar W = []string{"cat", "dog", "hen"}'),
    ("java", 'class A { static final String[] W = {"cat", "dog", "hen"}; String b = "en"; }'),
    ("kt", 'val W = listOf("cat", "dog", "hen")'),
    ("rs", '/// Pets\npub const W: [&str; 3] = ["cat", "dog", "hen"];'),
    ("c", '#include "pets"\nconst char *W[] = {"cat", "dog", "hen"};'),
    ("php", "<?php\n$w = array('cat', 'dog', 'hen');"),
    ("swift", 'import Foundation\nlet w = ["cat", "dog", "hen"]'),
]


@pytest.mark.parametrize(("suffix", "code"), PROGRAMS)
def test_only_the_lists_of_a_program_are_read(suffix, code, read):
    assert read(code, f"words.{suffix}", min_length=1).lexicon.words == PETS


def test_a_word_may_be_a_keyword_or_a_sign(read):
    loaded = read('W = ["import", "require", ":", "split", "]", "cat"]', "words.py")
    assert loaded.lexicon.words == ["cat", "import", "require", "split"]


@pytest.mark.parametrize(
    "text",
    [
        "cat = [noun] a pet\ndog = [noun] a pal\nhen = [noun] a bird",
        "cat = 'a'\ndog = 'b'\nhen = 'c'",
        "cat: a pet\ndog: as in x = [1, 2]\nhen: a bird",
    ],
)
def test_a_glossary_is_not_taken_for_a_program(text, read):
    assert read(text).lexicon.words == PETS


TWO_LISTS = 'const answers: Array<string> = ["cat"];\nconst more = {rare: ["dog",\n"x-ray"]};'


def test_several_lists_are_named_and_one_can_be_chosen(read, caplog):
    loaded = read(TWO_LISTS, "words.ts")
    assert "(answers, rare)" in caplog.text
    assert loaded.rejected.to_pylist() == [{"entry": "x-ray", "line": 3, "reason": "hyphen"}]
    assert read(TWO_LISTS, "words.ts", column="answers").lexicon.words == ["cat"]
    assert read(TWO_LISTS, "words.ts", column="more").lexicon.words == ["dog"]
    with pytest.raises(InputError, match=r"no list 'other'.*answers, rare"):
        read(TWO_LISTS, "words.ts", column="other")


def test_records_keep_their_columns_and_counts(read):
    code = 'const W = [{en: "cat", fr: "chat", count: 2}, {en: "dog", fr: "chien", count: 9}];'
    lexicon = read(code, "words.js", column="fr", common_top=1).lexicon
    assert (lexicon.words, lexicon.common.tolist()) == (["chat", "chien"], [False, True])


def test_the_json_format_still_reads_an_assigned_array(read):
    assert read('const W = ["cat", "dog", "hen"];', format="json").lexicon.words == PETS


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("const W = ['cat', 'dog',", "ends early"),
        ("const W = `cat\ndog", "ends early"),
        ("import words from 'words';\nrun(words);", "no strings"),
        ("const W = " + "[" * 5000, "nested too deeply"),
    ],
    ids=["array", "string", "no list", "deep"],
)
def test_a_program_without_a_whole_list_is_refused(code, cause, read):
    with pytest.raises(InputError, match=cause):
        read(code, "words.js")
