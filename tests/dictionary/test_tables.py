"""Columns of counts, cells of several lines, workbooks, Parquet files and folders."""

import io
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wordkiln
from wordkiln._base.errors import InputError

PETS = ["cat", "dog", "hen"]
TWO_COUNTS = "word,lemma freq,form freq,Lg10WF\ncat,9,1,2\ndog,5,7,1\nhen,2,3,3\n"


def common(loaded):
    return loaded.lexicon.column.filter(loaded.lexicon.common).to_pylist()


def test_a_choice_among_counts_is_announced(read, caplog):
    assert common(read(TWO_COUNTS, common_top=1)) == ["cat"]
    assert "'lemma freq' was used" in caplog.text
    assert "not 'form freq'. Choose one with --count-column" in caplog.text


@pytest.mark.parametrize(("column", "top"), [("Form Freq", "dog"), ("3", "dog"), ("lg10wf", "hen")])
def test_the_count_column_is_named_in_a_dictionary_or_a_common_list(
    column, top, read, save, caplog
):
    assert common(read(TWO_COUNTS, common_top=1, count_column=column)) == [top]
    counts = str(save(TWO_COUNTS, "counts.csv"))
    assert common(read("cat\ndog\nhen", common=counts, common_top=1, count_column=column)) == [top]
    assert not caplog.text


def test_the_count_column_may_be_a_field_under_each_key(read):
    text = '{"cat": {"freq": 9, "films": 1}, "dog": {"freq": 1, "films": 9}}'
    assert common(read(text, common_top=1, count_column="films")) == ["dog"]


@pytest.mark.parametrize(
    ("column", "cause"), [("frq", "no column 'frq'"), ("9", "no column"), ("word", "no numbers")]
)
def test_a_wrong_count_column_is_refused(column, cause, read):
    with pytest.raises(InputError, match=cause):
        read(TWO_COUNTS, count_column=column)


def test_a_keyboard_list_gives_its_words_and_frequencies(read):
    text = (
        "dictionary=main:en,locale=en\n word=cat,f=90\n  bigram=flap,f=200\n word=Cat,f=80\n"
        " word=dog,f=120,flags=\n word=im,f=0,not_a_word=true\n  shortcut=I'm,f=whitelist\n"
    )
    loaded = read(text, common_top=1)
    assert (loaded.lexicon.words, common(loaded)) == (["cat", "dog"], ["dog"])


def test_many_entries_that_give_few_words_are_announced(read, caplog):
    read("".join(f"{number},noun\n" for number in range(500)), column="2")
    assert "VERY FEW WORDS: 500 entries came down to 1 word (noun)" in caplog.text


def test_the_summary_shows_entries_for_each_reason(read):
    notes = read("cat\nit's\n2nd\n3rd\n4th\n5th\ndog\nhen\nowl\nemu").notes
    assert '  apostrophe: "it\'s"' in notes
    assert "  digit: '2nd', '3rd', '4th', ..." in notes


@pytest.mark.parametrize("name", ["list", "list.csv"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "note", ["a\nowl\nemu\tyak", "owl\n" * 40, "a\n\n# owl", "\nowl, emu; yak", 'a ""b""\nowl 5']
)
def test_no_word_comes_from_inside_a_quoted_cell(note, separator, name, read):
    rows = [["word", "note"], ["cat", f'"{note}"'], ["dog", "x"], ["b4", "x"], ["hen", f'"{note}"']]
    loaded = read("\n".join(map(separator.join, rows)), name)
    assert loaded.lexicon.words == PETS
    assert loaded.rejected["line"].to_pylist() == [4 + note.count("\n")]


def test_stray_quotation_marks_swallow_no_rows_in_silence(read, caplog):
    assert read('"the\t9\ncat\t8\ndog\t7\nhen\t6\nend"\t5\n').lexicon.words == PETS
    read('word,size\ncat,"big\ndog,small\nhen,5"\nowl,big\n')
    assert "line 2: a quoted cell of 3 lines" in caplog.text


def workbook(rows, change=lambda content: content):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(file := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)))
    return file.getvalue()


def test_a_strict_workbook_is_named_as_one(read):
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = workbook(
        [["cat"]], lambda xml: xml.replace(usual, b"purl.oclc.org/ooxml/spreadsheetml/main")
    )
    with pytest.raises(InputError, match="Strict Open XML"):
        read(strict)


def test_formulas_without_values_are_named(read, caplog):
    with pytest.raises(InputError, match="no value is stored for 2 formulas, the first in row 2"):
        read(workbook([["Word"], ['=LOWER("CAT")'], ['=LOWER("DOG")']]))
    assert read(workbook([[word, "=LEN(A1)"] for word in PETS])).lexicon.words == PETS
    assert "no value is stored for 3 formulas" in caplog.text


def test_a_formula_gives_its_stored_value(read, caplog):
    def store(xml):
        xml = xml.replace(b"<v></v>", b"<v/>").replace(b"<v />", b"<v/>")
        xml = xml.replace(b"><f>A</f><v/>", b' t="str"><f>A</f><v>hen</v>')
        return xml.replace(b"><f>B</f>", b' t="str"><f>B</f>')

    assert read(workbook([["cat"], ["dog"], ["=A"], ["=B"]], store)).lexicon.words == PETS
    assert not caplog.text


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


def test_a_parquet_file_is_read_like_any_table(read):
    words = pa.array([*PETS, None]).dictionary_encode()
    data = parquet(tags=[["a"]] * 4, Word=words, freq=[1.125, 30.0, 2.0, None])
    loaded = read(data, common_top=1)
    assert (loaded.lexicon.words, common(loaded)) == (PETS, ["dog"])
    with pytest.raises(InputError, match="Parquet file is damaged or ends early"):
        read(data[:-20])


def test_a_folder_is_one_list_and_a_new_file_in_it_is_noticed(tmp_path):
    (folder := tmp_path / "lists").mkdir()
    files = {"c.txt": "cat 5\ncow 1", "d.txt": "dog 9\ndoe 2", "README.md": "read", ".keep": "no"}
    for name, text in files.items():
        (folder / name).write_text(text)

    def build():
        settings = {"dictionary": folder, "common_top": 2, "out": tmp_path / "out"}
        return wordkiln.build("dictionary", **settings).table("dictionary/words")

    assert build().query("common").word.tolist() == ["cat", "dog"]
    (folder / "h.txt").write_text("hen 7\nhog 1")
    assert build().query("common").word.tolist() == ["dog", "hen"]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no word list"):
        wordkiln.build("dictionary", dictionary=tmp_path, out=tmp_path / "out")
