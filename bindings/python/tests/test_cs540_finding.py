"""Who is found in a class, however it was collected."""

import os
import random
import tempfile
from pathlib import Path

import pytest
from cs540_support import write, zipped

from teeko.cs540 import _items
from teeko.cs540._finding import Finder, with_distinct_names

P = "class TeekoPlayer: pass"
GRADESCOPE = """---
submission_501:
  :submitters:
  - :name: Ann Example
    :sid: '1'
  - :sid: '2'
    :name: "Jos\\xE9 O'Example"
  :history:
  - :name: Not a student
submission_502:
  :submitters:
  - :name: Bo Example
"""


def found(tmp_path, *paths):
    """Each student's files, with the player's first. Empty if there is nothing to grade."""
    (tmp_path / "scratch").mkdir()
    finder = Finder(tmp_path / "scratch")
    entries = with_distinct_names([entry for path in paths for entry in finder.find(path)], {})
    return {entry.name: entry for entry in entries}


def files_of(entry):
    places = sorted(entry.files, key=lambda place: (place != entry.player, place))
    return "" if entry.problem else " ".join("/".join(place.parts[1:]) for place in places)


@pytest.mark.parametrize("as_archive", [False, True])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"game.py": P, "notes.py": "", "docs/a.html": ""},
            {"top": "game.py docs/a.html notes.py"},
        ),
        (
            {"game.py": P, "copy.py": P, "test.py": "import game"},
            {"top": "game.py copy.py test.py"},
        ),
        ({"ai.py": "import util\n" + P, "util.py": ""}, {"top": "ai.py util.py"}),
        ({"__init__.py": "", "ai.py": P, "rules.py": ""}, {"top": "ai.py __init__.py rules.py"}),
        ({"src/teeko.py": P}, {"top": "src/teeko.py"}),
        ({"game.py": "from ai.a import TeekoPlayer", "ai/a.py": P}, {"top": "game.py ai/a.py"}),
        (
            {"ann.py": P, "bob.py": "def (", "cy.ipynb": ""},
            {"ann": "ann.py", "bob": "bob.py", "cy": ""},
        ),
        ({"game.py": P, "bob.py": P}, {"game": "game.py", "bob": "bob.py"}),
        ({"ann.py": P, "bo.py": "from ann import *"}, {"ann": "ann.py", "bo": "bo.py"}),
        (
            {"ann.py": "import copy, util\n" + P, "copy.py": P, "util.py": "", "essay.txt": ""},
            {"ann": "ann.py util.py", "copy": "copy.py"},
        ),
        (
            {"ann/old/game.py": P, "ann/hw/ai.py": P, "bob.py": P, "__MACOSX/bob.py": P},
            {"ann": "hw/ai.py old/game.py", "bob": "bob.py"},
        ),
        (
            {"ann/game.py": P, "grades/grades.csv": "kept_share", ".git/x.py": ""},
            {"ann": "game.py"},
        ),
        ({"ann/a.py": P, "ann/b.py": P, "bo/game.py": P}, {"ann": "a.py b.py", "bo": "game.py"}),
        ({f"ann/{'d/' * 28}a.py": P, "bo/a.py": P}, {"ann": f"{'d/' * 28}a.py", "bo": "a.py"}),
        ({"a/b/ann/game.py": P, "a/b/bo/game.py": P}, {"ann": "game.py", "bo": "game.py"}),
        ({"final/ann/game.py": P, "final/bo/game.py": P}, {"ann": "game.py", "bo": "game.py"}),
        ({"v100/game.py": P, "v200/game.py": P}, {"v100": "game.py", "v200": "game.py"}),
        ({"test1/game.py": P, "test2/game.py": P}, {"test1": "game.py", "test2": "game.py"}),
        ({"a_v2/game.py": P, "b_v2/game.py": P}, {"a_v2": "game.py", "b_v2": "game.py"}),
        (
            {"ann/v1/a.py": P, "ann/v2/a.py": P, "bo.py": P},
            {"ann": "v1/a.py v2/a.py", "bo": "bo.py"},
        ),
        (
            {"ann/game.py": P, "bo/hw/a.py": P, "late/cy/game.py": P, "late/di/game.py": P},
            {"ann": "game.py", "bo": "hw/a.py", "cy": "game.py", "di": "game.py"},
        ),
        (
            {"one/ann/game.py": P, "one/bo/a.pdf": "", "two/cy/game.py": P, "two/di/a.txt": ""},
            {"ann": "game.py", "bo": "", "cy": "game.py", "di": ""},
        ),
        (
            {"ann/game.py": P, "late/cy.py": P, "Section 2/di/game.py": P},
            {"ann": "game.py", "cy": "cy.py", "di": "game.py"},
        ),
        ({"hw9/game.py": P, "slides/a.pdf": ""}, {"top": "hw9/game.py slides/a.pdf"}),
        (
            {"ann/hw9/game.py": P, "ann/extra_credit/game.py": P, "bo/game.py": P},
            {"ann": "hw9/game.py extra_credit/game.py", "bo": "game.py"},
        ),
        (
            {"ann.py": '"""It is important not to think long."""\n' + P, "long.py": "("},
            {"ann": "ann.py", "long": "long.py"},
        ),
        ({"ann.py": "import numpy as np\n" + P, "np.py": "("}, {"ann": "ann.py", "np": "np.py"}),
        (
            {"ann.py": P, "ann.pdf": "", "bo.py": P, "cy.docx": "", "hw9.pdf": ""},
            {"ann": "ann.py", "bo": "bo.py", "cy": ""},
        ),
        (
            {"cs_5_1_a.py": P, "cs_5_1_b.py": P, "cs_5_2_c.py": P},
            {f"cs_5_{end}": f"cs_5_{end}.py" for end in ("1_a", "1_b", "2_c")},
        ),
        (
            {"game.py": P, "a_1_1_game.py": P, "a_1_2_game (1).py": P, "b_2_3_game.pdf": ""},
            {"game": "game.py", "a": "game.py superseded a_1_1_game.py", "b": ""},
        ),
        ({"hw/game.py": P, "hw/ann.py": P}, {"game": "game.py", "ann": "ann.py"}),
        (
            {"hw_1_2_a.py": P, "hw_1_2_b.py": P},
            {"hw_1_2_a": "hw_1_2_a.py", "hw_1_2_b": "hw_1_2_b.py"},
        ),
        ({"a_1_1_game.py": P, "a_1_2_game-1.py": "("}, {"a": "game.py superseded a_1_1_game.py"}),
        ({"a/game.py": P, "a/pyvenv.cfg": "", "b.py": P}, {"a": "game.py pyvenv.cfg", "b": "b.py"}),
        ({"class/ann/game.py": P, "class/bo/essay.txt": ""}, {"ann": "game.py", "bo": ""}),
        (
            {"one/ann/game.py": P, "one/bo/game.py": P, "two/cy/game.py": P, "three/di/a.pdf": ""},
            {"ann": "game.py", "bo": "game.py", "cy": "game.py", "di": ""},
        ),
        (
            {"one/ann.py": P, "one/bo.py": P, "two/cy.py": P},
            {"ann": "ann.py", "bo": "bo.py", "cy": "cy.py"},
        ),
        (
            {"ann/hw.zip": zipped({"hw\\game.py": P, "../../x": ""}), "bo.zip": "torn", "cy.py": P},
            {"ann": "hw/game.py x", "bo": "", "cy": "cy.py"},
        ),
        (
            {
                "ann_1_11_game.py": "old",
                "ann_1_12_game-1.py": P,
                "ann_1_13_util-2.py": "",
                "bo_LATE_2_21_hw.zip": zipped({"ai.py": P}),
                "cy_3_31_game.py.txt": P,
                "cy_4_text.html": "",
            },
            {
                "ann": "game.py superseded ann_1_11_game.py util.py",
                "bo": "ai.py",
                "cy (3)": "",
                "cy (4)": "",
            },
        ),
        (
            {"Ann Lee_1_assignsubmission_file_/game.py": P, "Bo_2_assignsubmission_file_ai.py": P},
            {"Ann Lee": "Ann Lee_1_assignsubmission_file_/game.py", "Bo": "ai.py"},
        ),
        (
            {"x/Ann Lee_1_assignsubmission_file_/game.py": P},
            {"Ann Lee": "Ann Lee_1_assignsubmission_file_/game.py"},
        ),
        (
            {"x/submission_501/game.py": P, "x/submission_metadata.yml": GRADESCOPE},
            {
                "Ann Example": "submission_501/game.py",
                "José O'Example": "submission_501/game.py",
                "Bo Example": "",
            },
        ),
    ],
)
def test_each_student_is_found_with_their_own_files(tmp_path, files, expected, as_archive):
    if as_archive:
        top = write(tmp_path, {"top.zip": zipped(files)}) / "top.zip"
    else:
        top = write(tmp_path / "top", files)
    assert {name: files_of(entry) for name, entry in found(tmp_path, top).items()} == expected
    assert sorted(os.listdir(tmp_path)) == ["scratch", top.name]


USUAL = ["@/game.py", "@/hw9/game.py", "@/@_hw9/game.py", "@/hw9.zip", "@.zip", "@.py"]
ODD = [
    *("@/game.pdf", "@/my_ai.py", "@/game.py @/better.py", "@/game.py @/old/game.py"),
    *("@/TeekoAI/game.py @/screenshots/a.png", "@/p9.zip @/p9/game.py", "@/src/ai.py @/art/a.png"),
]


@pytest.mark.parametrize("odd", ODD)
@pytest.mark.parametrize("usual", USUAL)
def test_one_odd_student_changes_no_row_of_a_class(tmp_path, usual, odd):
    pick = random.Random(usual + odd).choice
    top, sections = pick(["", "class/", "hw9/"]), pick([[""], ["one/", "two/"], ["", "late/"]])
    names = ["ann", "bo", "cy", "di", "ed"]
    paths = [
        top + sections[at % len(sections)] + path.replace("@", name)
        for at, name in enumerate(names)
        for path in (odd if name == "ed" else usual).split()
    ]
    files = {path: zipped({"game.py": P}) if path.endswith(".zip") else P for path in paths}
    assert sorted(found(tmp_path, write(tmp_path / "top", files))) == names, paths


def test_files_of_one_name_are_named_after_their_folders(tmp_path):
    write(tmp_path, {"ann/game.py": P, "bob/game.py": P})
    assert list(found(tmp_path, *sorted(tmp_path.glob("*/game.py")))) == ["ann", "bob"]


def test_namesakes_keep_their_own_rows_from_run_to_run(tmp_path):
    def names(files, earlier):
        run = Path(tempfile.mkdtemp(dir=tmp_path))
        entries = Finder(run).find(write(run / "top", files))
        return {e.name: str(e.origin) for e in with_distinct_names(entries, earlier)}

    first = names({"lee_1_11_game.py": P}, {})
    second = first | names({"lee_2_21_game.py": P}, first)
    assert list(second) == ["lee", "lee (2)"]
    assert list(names({"lee_1_12_game.py": P, "lee_2_22_game.py": P}, second)) == list(second)

    index = "submission_{0}:\n  :submitters:\n  - :sid: '{0}0'\n    :name: Li\n"
    files = {"submission_metadata.yml": "".join(map(index.format, "312")), "submission_1/a.py": P}
    assert list(names(files, {})) == ["Li (30)", "Li (10)", "Li (20)"]


def test_one_file_of_an_export_stands_for_its_student(tmp_path):
    write(tmp_path, {"ann_1_11_game.py": P, "ann_1_12_util.py": "", "bo_2_21_game.py": P})
    (ann,) = found(tmp_path, *tmp_path.glob("ann*")).values()
    assert (ann.name, files_of(ann)) == ("ann", "game.py util.py")


def test_a_player_that_is_passed_over_is_named(tmp_path):
    files = {"ann/game.py": P, "ann/better.py": P, "bo/game.py.txt": P, "cy/game.py": P}
    entries = found(tmp_path, write(tmp_path / "top", files)).values()
    assert [entry.passed_over for entry in entries] == [("better.py",), ("game.py.txt",), ()]


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege")
def test_a_link_in_a_submission_is_not_followed(tmp_path):
    top = write(tmp_path / "top", {"ann/game.py": P, "bo/notes.txt": ""})
    (top / "bo/game.py").symlink_to(top / "ann/game.py")
    (top / "ann/up").symlink_to(tmp_path)
    ann, bo = found(tmp_path, top).values()
    assert files_of(ann) == "game.py" and "is a link" in bo.problem


def test_limits_cost_only_the_student_who_is_past_them(tmp_path, monkeypatch):
    monkeypatch.setattr(_items, "MOST_MEGABYTES", 1)
    large = {"game.py": P, "data": bytes(2_000_000)}
    nested = zipped({"game.py": P})
    for _ in range(3):
        nested = zipped({"a.zip": nested})
    top = write(tmp_path / "top", {"ann.zip": zipped(large), "bo.zip": nested, "di.py": P})
    write(top / "cy", large)
    ann, bo, cy, di = found(tmp_path, top).values()
    assert "or 1 MB" in ann.problem and "or 1 MB" in cy.problem and di.problem is None
    assert "inside 3 other archives" in bo.problem


def test_a_class_archive_past_the_limit_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(_items, "MOST_UNPACKED_MEGABYTES", 1)
    write(tmp_path, {"top.zip": zipped({"ann.py": bytes(2_000_000)})})
    with pytest.raises(_items.Refusal, match="more than 100,000 files or 1 MB"):
        found(tmp_path, tmp_path / "top.zip")
    assert not list(tmp_path.glob("scratch/*/*"))
