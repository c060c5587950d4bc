import bz2
import gzip
import io
import json
import lzma
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wordkiln._base.errors import InputError
from wordkiln._dictionary.readers.records import read_rows

PETS = ["cat", "dog", "hen"]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


WAYS_TO_WRITE_PETS = [
    "cat,dog,hen",
    "cat, dog, ice cream, hen\n",
    "cat;dog;hen",
    "cat\tdog\then",
    "cat dog hen",
    "'cat', 'dog', 'hen'",
    "My pets\ncat, dog, hen\n",
    '"cat",\n"dog",\n"hen"\n',
    "'cat'\n'dog'\n'hen'",
    "“cat”\n“dog”\n“hen”",
    "- cat\n- dog\n- hen\n",
    "1. cat\n2. dog\n3. hen\n4. ice cream\n",
    "1) cat\n2) dog\n3) hen\n",
    "cat # a pet\ndog # another\nhen\n",
    "[Pets]\ncat\ndog\nhen\n",
    "```\ncat\ndog\nhen\n```\n",
    "cat\n\ufeffdog\nh\xaden\u200b\n\x1a",
    "cat\0\0\ndog\0\0\nhen\0\0\n",
    "cat 1,234\ndog 12\nhen 7\nice cream 5\n",
    "word count\ncat 9\ndog 8\nhen 2\n",
    "Most used words\ncat 9\ndog 8\nhen 2\n",
    "1 cat 900\n2 dog 80\n3 hen 7\n",
    "cat NN 900\ndog NN 80\nhen NN 7\n",
    "cat: 9\ndog: 8\nhen: 2\n",
    "cat:9\ndog:8\nhen:2\n",
    "cat (9)\ndog (8)\nhen (2)\nice cream (1)\n",
    "My pets\nCAT DOG HEN DOG CAT\n",
    "cat n. small pet; feline\ndog n. loyal pet; canine\nhen n. farm bird; layer\n",
    "Cat a furry animal, a pet.\nDog an animal that barks, a friend.\nHen a bird, a layer.",
    "cat,noun\nice cream,noun\ndog,noun\nhot dog,noun\nhen,noun\n",
    "Animal,Colour\ncat,black\ndog,black\nhen,brown\n",
    "Word\ncat\ndog\nhen\n",
    "cat;about 50\ndog;8\nhen;2\n",
    "Word;Term 2\ncat;5\ndog;8\nhen;2\n",
    "cat=9\ndog=8\nhen=2\n",
    "cat,9\ndog,8\nhen,2\n",
    "cat;#DIV/0!\ndog;8\nhen;2\n",
    "cat;50;a pet\ndog;40\nhen;45;lays eggs\n",
    '"\t90\ncat\t9\ndog\t8\nhen\t2\n"\t1\n',
    "CAT a pet, feline [n -S]\nDOG a pet, canine [n -S]\nHEN a bird [n -S]\n",
    "My Lexicon\nCAT a pet\nDOG a friend\nHEN a bird\n",
    "cat - small, furry\ndog - loyal\nhen - lays eggs\nice cream - a treat\n",
    "cat: small, furry\ndog: loyal\nhen: lays eggs\n",
    "cat (n) pet\ndog (n) friend\nhen (n) bird\n",
    "cat a small animal\ndog an animal that barks\nhen a bird\n",
    "cat n\ndog n\nhen n\n",
    'CAT\t"puss" or so\nDOG\ta pet\nHEN\ta "bird\n',
    "cat,noun\ndog,noun\nhen,noun\n",
    "cat,a small pet\ndog,a loyal pet\nhen,a bird\n",
    "Word,Definition\ncat,feline\ndog,canine\nhen,bird\n",
    'word,definition\ncat,"small,\nfurry"\ndog,loyal\nhen,"a ""bird"""\n',
    'id,word,level\n1,cat,"A1\n2,dog,A1\n3,hen,A2\n',
    "#,Word,Hint\n1,cat,meow\n2,dog,woof\n3,hen,cluck\n",
    "Term,Word\n1,cat\n1,dog\n2,hen\n",
    "Teacher,Ms\nRows,3\n\nNo,Word\n1,cat\n2,dog\n3,hen\n",
    "Spelling words\nNo;Animal\n4;cat\n9;dog\n6;hen\n",
    "Teacher;Ms Lee\nWeek;3\nWord;English\ncat;feline\ndog;canine\nhen;bird\n",
    "Week one,\nWord,Meaning\ncat,feline\ndog,canine\nhen,bird\n",
    "Sana;Määrä\ncat;5\ndog;9\nhen;2\n",
    "sep=;\nword;count\ncat;5\ndog;9\nhen;2\n",
    "word,count\ncat,5\ndog,9\nhen,2\nTotal,16\n",
    "\tcat\t5\n\tdog\t9\n\then\t2\n",
    "| Word | Count |\n|---|---|\n| cat | 5 |\n| dog | 9 |\n| hen | 2 |\n",
    '["cat", null, "dog", true, 12, NaN, "hen"]',
    '["cat", "dog", "hen",]',
    "['cat',\n 'dog',\n 'hen']",
    "{'cat', 'dog', 'hen'}",
    '// pets\nexport const WORDS: string[] = [\n"cat",\n"dog",\n"hen",\n];\n',
    '[["cat", 9], ["dog", 8], ["hen", 2]]',
    '[{"cat": 9}, {"dog": 8}, {"hen": 2}]',
    '[{"text": "cat", "pos": "noun"}, {"text": "dog"}, {"text": "hen", "pos": null}]',
    '{"word": "cat"}\n{"word": "dog"}\n{"word": "hen"}\n',
    '{"cat": "feline", "dog": "a pet", "hen": "bird"}',
    '{"cat": ["a pet"], "dog": ["a friend", "to follow"], "hen": ["a bird"]}',
    '{"cat": {"count": 9}, "dog": {"count": 8}, "hen": {"count": 2}}',
    '{"cat": {"a": 1}, "dog": {"a": 1}, "hen": {"a": 2}}',
    '{"cat": true, "dog": true, "hen": true}',
    '{"c": ["cat"], "d": ["dog"], "h": ["hen"]}',
    '{"3": ["cat", "dog", "hen"], "4": []}',
    '{"description": "Pets", "animals": ["cat", "dog", "hen"]}',
    '{"meta": {"by": "me"}, "animals": ["cat", "dog", "hen"]}',
    '{"tags": ["pets"], "words": ["cat", "dog", "hen"]}',
    '{"data": {"words": [{"word": "cat"}, {"word": "dog"}, {"word": "hen"}]}}',
    '{"version": 2, "words": {"cat": 9, "dog": 8, "hen": 2}}',
    bz2.compress(b"cat\ndog\nhen\n"),
    lzma.compress(b"cat\ndog\nhen\n"),
    gzip.compress(b'["cat", "dog", "hen"]'),
    zipped({"README.md": "Read me", "pets/list.txt": "cat\ndog\nhen", "__MACOSX/._list.txt": "x"}),
    workbook([["Spelling, term 2"], [], ["No", "Word"], [1, "cat"], [2, "dog"], [3, "hen"]]),
    workbook([["Word"], ["cat"], ["dog"], ["hen"]]),
    workbook([["Spelling list 2"], ["Words"], ["cat"], ["dog"], ["hen"]]),
    workbook([[None, "cat"], [None, "dog"], [None, "hen"]]),
    workbook([["cat", "dog", "hen"]]),
    workbook([["Notes on this list"]], [["cat"], ["dog"], ["hen"]]),
]


@pytest.mark.parametrize("content", WAYS_TO_WRITE_PETS, ids=range(len(WAYS_TO_WRITE_PETS)))
def test_the_form_of_a_list_is_found_from_its_content(content, read):
    assert read(content).lexicon.words == PETS


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("word\ncat\ndog", "cat dog word"),
        ("word 90\ncat 9\ndog 8", "cat dog word"),
        ("count,90\nword,9\ndog,8", "count dog word"),
        ("WORD\ta unit of speech\nCAT\ta pet", "cat word"),
        ("word,noun\ncat,noun\nrun,verb\nfly,verb", "cat fly run word"),
        ("word, count, cat", "cat count word"),
        ('{"word": 3, "words": 2, "data": 1}', "data word words"),
        ('{"words": ["units of speech"], "cat": ["a pet"]}', "cat words"),
        ("cat,9\ndog,8\ntotal,3", "cat dog total"),
        ("cat\n'tis\ndog", "cat dog"),
        ("2\ncat\nand/or\n" + "dog\n" * 20, "cat dog"),
        (workbook([["cat"], [True], ["null"]]), "cat null true"),
    ],
)
def test_a_word_is_not_mistaken_for_a_heading_or_a_value(content, words, read):
    assert read(content).lexicon.words == words.split()


@pytest.mark.parametrize("separator", [" ", ", ", "\t", ";"])
@pytest.mark.parametrize("width", [3, 4, 7])
def test_words_wrapped_over_several_lines_are_all_read(separator, width, read):
    words = [
        "cat",
        "cot",
        "cog",
        "dog",
        "null",
        "nan",
        "true",
        "none",
        "word",
        "react",
        "care",
        "car",
        "fig",
        "emu",
    ]
    lines = (separator.join(words[start : start + width]) for start in range(0, 14, width))
    assert read("\n".join(lines)).lexicon.words == sorted(words)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cat chat\ndog chien\nhen poule", "--format"),
        ("ice cream\nhot dog\nnew york", "--format"),
        ("cat\tchat\ndog\tchien\nhen\tpoule", "two columns could hold the words"),
        ("english,french,german,dutch\ncat,chat,katze,kat\ndog,chien,hund,hond", "--column"),
        ('{"easy": ["cat", "dog"], "hard": ["lynx", "okapi"]}', r"--column \(easy, hard\)"),
        ('{"cat": 1,\n "dog": 1,,\n "hen": 1}', "line 2: the JSON is not valid"),
        ('{"words": ["cat", "dog"]', "the JSON ends early"),
        ('{"error": "Not found", "status": 404}', "error message"),
        ("[CAT, DOG, HE", "ends early"),
        ('["cat", "\\ud83d"]', "half of a"),
        ("404: Not Found", "web page"),
        ("\ufeff\n<html><body>cat</body></html>", "web page"),
        ("<html>\n<p>\ncat\n".encode("utf-16"), "web page"),
        ("# only a comment\n\n", "holds no words"),
        ("12\n13\n14", "holds no words.*3 digit"),
        ('{"version": 1, "words": []}', "holds no words"),
        ('{"words": "cat dog hen"}', "one string"),
        ("[]", "holds no words"),
        ("%PDF-1.7\ncat", "a PDF"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", "binary"),
        (zipped({"a.txt": "cat", "b.txt": "dog"}), r"2 files \(a.txt, b.txt\)"),
        (zipped({"a.txt": "cat\ndog"})[:40], "the archive ends early"),
        (zipped({"xl/workbook.xml": "<"}), "workbook is damaged"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "office document"),
        (gzip.compress(b"cat\ndog", mtime=0)[:-8] + bytes(8), "damaged"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_doubtful_or_broken_file_is_refused_with_the_cause(content, cause, read):
    with pytest.raises(InputError, match=cause):
        read(content)


TRANSLATIONS = "english,french\ncat,chat\ndog,chien\n"
GROUPS = '{"easy": ["cat", "dog"], "hard": ["lynx"]}'


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        (TRANSLATIONS, {"column": "French"}, "chat chien"),
        (TRANSLATIONS, {"column": "1"}, "cat dog"),
        ("Farm,,\nanimal,sound,legs\ncat,meow,4\nhen,cluck,2", {"column": "sound"}, "cluck meow"),
        ("cat,chat\ndog,chien", {"format": "separated"}, "cat chat chien dog"),
        ("cat chat\ndog chien", {"format": "separated"}, "cat chat chien dog"),
        ("cat chat\ndog chien", {"format": "definitions"}, "cat dog"),
        ("cat chat\ndog chien", {"column": "2"}, "chat chien"),
        ("ice cream\nhot dog\ncat", {"format": "plain"}, "cat"),
        ("cat/S\ndog/M", {"format": "hunspell"}, "cat dog"),
        ("word\ncat\ndog", {"format": "csv"}, "cat dog"),
        ("word\ncat\ndog", {"name": "list.CSV"}, "cat dog"),
        ("cat\nword\ndog", {"column": "word"}, "cat dog word"),
        ("Animal\ncat\ndog", {"column": "animal"}, "cat dog"),
        (GROUPS, {"column": "easy"}, "cat dog"),
        (GROUPS, {"column": "keys"}, "easy hard"),
        (GROUPS, {"column": "values"}, "cat dog lynx"),
        (
            '[{"en": "cat", "fr": "chat"}, {"en": "dog", "fr": "chien"}]',
            {"column": "en"},
            "cat dog",
        ),
    ],
)
def test_flags_settle_how_a_file_is_read(content, flags, words, read):
    assert read(content, **flags).lexicon.words == words.split()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"column": "german"}, "no column 'german'.*'english', 'french'"),
        ({"column": "3"}, "from 1 to 2"),
        ({"format": "yaml"}, "plain, separated"),
        ({"format": "xlsx"}, "not an xlsx"),
        ({"format": "json"}, "JSON is not valid"),
        ({"encoding": "klingon"}, "not a known encoding"),
        ({"encoding": "zip"}, "not a known encoding"),
        ({"language": "English"}, "not a language code"),
    ],
)
def test_a_wrong_flag_is_refused_with_the_choices(flags, cause, read):
    with pytest.raises(InputError, match=cause):
        read(TRANSLATIONS, **flags)


def test_the_notes_name_the_format_and_the_encoding(read):
    content = gzip.compress("No;Word\n1;cat\n2;dog".encode("utf-16"))
    found = "semicolon-separated table, words in column 'Word', header on line 1, UTF-16, gzip"
    assert found in read(content).notes[0]


def test_a_guessed_reading_is_shown_with_the_flag_that_changes_it(read, caplog):
    read("cat a small animal\ndog an animal that barks")
    assert "(cat, dog)" in caplog.text
    assert "--format separated" in caplog.text


def test_sheets_that_were_not_read_are_named(read, caplog):
    read(workbook([["cat"], ["dog"]], [["hen"]]))
    assert "'Sheet1'" in caplog.text


def test_hunspell_stems_are_read_in_the_encoding_of_their_aff(read, save, caplog):
    save("SET KOI8-R\n", "ru.aff")
    loaded = read("2\nкот/A\nдом\tpo:noun\n".encode("koi8-r"), "ru.dic")
    assert loaded.lexicon.words == ["дом", "кот"]
    assert "inflections are missing" in caplog.text


@pytest.mark.parametrize(
    ("affixes", "stems"),
    [
        ("NEEDAFFIX h\nFORBIDDENWORD d", "3\n\tA notice\ncat/S\nkatt/Sd\nfeli/h"),
        ("FLAG long\nNEEDAFFIX bc", "2\ncat/abcd\nfeli/adbc"),
        ("FLAG num\nONLYINCOMPOUND 1", "2\ncat/11,21\nfeli/11,1"),
        ("AF 2\nAF S\nAF Sh\nNEEDAFFIX h", "2\ncat/1\nfeli/2"),
    ],
)
def test_hunspell_stems_that_are_no_words_are_rejected(affixes, stems, read):
    loaded = read(zipped({"en.aff": affixes, "en.dic": stems, "hyph_en.dic": "x"}))
    assert loaded.lexicon.words == ["cat"]
    assert set(loaded.rejected["reason"].to_pylist()) == {"not a word alone"}


@pytest.mark.parametrize(
    "content",
    [
        "2027-01-01,ladder,cat\n\n2027-01-02,survival,été\n",
        "2027-01-01 ladder  cat\n# later\n2027-01-02 survival été".encode("utf-16"),
        '2027-01-01; ladder;"cat";\r\n;;;\r\n2027-01-02;survival;été;\r\n'.encode("cp1252"),
        workbook([[date(2027, 1, 1), "ladder", "cat"], [], [date(2027, 1, 2), "survival", "été"]]),
    ],
    ids=["commas", "spaces", "excel-csv", "xlsx"],
)
def test_small_tables_give_cells_with_their_line_numbers(content, save):
    assert [(row.number, row.cells) for row in read_rows(save(content)) if not row.is_note] == [
        (1, ["2027-01-01", "ladder", "cat"]),
        (3, ["2027-01-02", "survival", "été"]),
    ]


def test_rows_of_a_small_table_may_differ_in_width(save):
    rows = read_rows(save("Pins for May\n2027-05-01,ladder,cat,dog\n2027-05-02,survival,react"))
    assert [len(row.cells) for row in rows] == [1, 4, 3]
    assert read_rows(save("")) == []


def each_line(template, header=""):
    return lambda words: (
        header
        + "".join(
            template.format(word=word, number=number, count=7 * number % 50)
            for number, word in enumerate(words, 1)
        )
    )


FORMS = {
    "plain": "\n".join,
    "windows": lambda words: "\r\n".join(words).encode("utf-8-sig"),
    "utf-16": lambda words: "\r\n".join(words).encode("utf-16"),
    "spaces": " ".join,
    "commas": ", ".join,
    "bracketed": lambda words: f"[{', '.join(words)}]",
    "quoted": each_line('"{word}"\n'),
    "counts": each_line("{word} {count}\n"),
    "counts first": each_line("{count:7} {word}\n"),
    "scores": each_line("{word};{count}\n"),
    "definitions": each_line("{word}\tthe meaning of it, in short\n"),
    "dashes": each_line("{word} - the meaning, in short\n"),
    "csv": each_line('{number},"{word}",A1\r\n', "Our list,,\r\nNo,Word,Level\r\n"),
    "tsv": each_line("{word}\t{count}\n", "word\tcount\n"),
    "hunspell": each_line("{word}/SM\n", "99\n"),
    "array": json.dumps,
    "object": lambda words: json.dumps(dict.fromkeys(words, 1), ensure_ascii=False),
    "wrapped": lambda words: json.dumps({"words": words}, indent=1),
    "records": lambda words: json.dumps([{"id": 1, "word": word} for word in words]),
    "gzip": lambda words: gzip.compress("\n".join(words).encode()),
    "zip": lambda words: zipped({"words.txt": "\n".join(words)}),
    "xlsx": lambda words: workbook([["Word", "Count"], *([word, 3] for word in words)]),
}
TRAPS = [
    "word",
    "words",
    "count",
    "null",
    "nan",
    "true",
    "no",
    "english",
    "french",
    "data",
    "total",
]
WORDS = st.text("abcdeéñßжяक", min_size=2, max_size=8) | st.sampled_from(TRAPS)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words=st.lists(WORDS, min_size=1, max_size=12, unique=True))
def test_a_list_written_in_any_form_reads_back_the_same(read, words):
    for form, write in FORMS.items():
        assert read(write(words), no_blocklist=True).lexicon.words == sorted(words), form
