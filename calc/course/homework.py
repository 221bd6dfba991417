"""Homework with each student's own numbers, and its key. Both come from one tagged notebook."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell as markdown

from calc.course.answers import Exercise
from calc.course.pages import notebook_html, page, without, write_all
from calc.course.shipped import shipped_notebook
from calc.course.syllabus import variant
from calc.present.sheets import to_csv
from calc.text.progress import tracked


def write_homework(
    students: Sequence[str],
    lessons: Sequence[int],
    seed: str,
    folder: Path,
    overwrite: bool = False,
) -> None:
    files, key = {}, []
    for name, stem in tracked(
        list(zip(students, _stems(students), strict=True)), "Writing homework"
    ):
        exercises = {
            k: v for lesson in lessons for k, v in variant(lesson, f"{seed}:{name}").items()
        }
        source = _source(name, exercises)
        for path, title, tags in (
            (f"students/{stem}", "Homework", ["solution"]),
            (f"key/{stem}", "Answer key", ["on-paper", "on-screen"]),
        ):
            copy = without(source, tags)
            files[f"{path}.ipynb"] = nbformat.writes(without(copy, ["on-paper"]))
            files[f"{path}.html"] = page(
                f"{title}: {name}", notebook_html(without(copy, ["on-screen"]))
            )
        key += [[name, stem, k, e.question, e.answer_text, e.working] for k, e in exercises.items()]
    headers = ["name", "file", "exercise", "question", "answer", "working"]
    write_all(folder, files | {"key/answers.csv": "\ufeff" + to_csv(headers, key)}, overwrite)


def _source(name: str, exercises: dict[str, Exercise]) -> NotebookNode:
    parts: list[tuple[NotebookNode, list[str]]] = [
        (markdown(f"# Homework\n\n{_as_text(name)}"), []),
        (markdown("Give a fraction, or at least three digits. All coins are play money."), []),
    ]
    for label, exercise in exercises.items():
        parts += [
            (markdown(f"**{label}** {exercise.question}"), []),
            (markdown('<div class="working-space"></div>'), ["on-paper"]),
            (markdown(f"> **Solution.** {exercise.solution}"), ["solution"]),
        ]
    sheet = f"import calc\n\ncalc.answer_sheet({name!r}, {list(exercises)!r})"
    parts += [
        (
            markdown("Choose **Run ▸ Run All Cells**, fill in the boxes, and download."),
            ["on-screen"],
        ),
        (nbformat.v4.new_code_cell(sheet), ["on-screen"]),
    ]
    for number, (cell, tags) in enumerate(parts):
        cell.id, cell.metadata.tags = f"cell-{number}", tags  # Fixed ids make a rerun identical.
    metadata = shipped_notebook("explorer").metadata
    notebook: NotebookNode = nbformat.v4.new_notebook(
        cells=[c for c, _ in parts], metadata=metadata
    )
    return notebook


def _as_text(name: str) -> str:
    """Character references, so that neither Markdown, HTML nor MathJax reads anything into it."""
    escaped = re.sub(r"[^\w ]|_", lambda match: f"&#{ord(match[0])};", name)
    return f'<p class="tex2jax_ignore mathjax_ignore">{escaped}</p>'


def _stems(students: Sequence[str]) -> list[str]:
    """File names that are safe and distinct on any system."""
    stems: list[str] = []
    for name in students:
        plain = "".join(
            c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
        )
        stem = "homework-" + (re.sub(r"[\W_]+", "-", plain.casefold()).strip("-")[:40] or "student")
        while stem in stems:
            stem += f"-{len(stems) + 1}"
        stems.append(stem)
    return stems
