"""Where the results go. A rerun replaces what mark wrote, and nothing that a person did."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from calc.course.pages import write_all
from calc.text.errors import OddsError


class Outputs:
    """The names beside `grades`, and a record of the last run that wrote to them."""

    def __init__(self, grades: Path, homework: str) -> None:
        if grades.suffix.lower() != ".csv":
            raise OddsError(f"--out {grades} is not a CSV file. Use a name such as grades.csv.")
        self.folder, self._stem = grades.parent, grades.stem
        self.grades = grades.name
        self.summary = f"{grades.stem}-summary.html"
        self.feedback = f"{grades.stem}-feedback"
        self._record = f".{grades.stem}-written.json"
        self._written: dict[str, str] = {}
        self._homework = self._last_homework = homework
        self.marked_before: list[str] = []
        with suppress(OSError, ValueError):  # With no record, no file counts as ours.
            match json.loads((self.folder / self._record).read_bytes()):
                case {"homework": str(last), "files": dict(files), "marked": list(marked)}:
                    self._last_homework, self._written = last, files
                    self.marked_before = marked if last == homework else []

    def gradebook(self, suffix: str) -> str:
        return f"{self._stem}-gradebook{suffix}"

    def earlier(self) -> set[Path]:
        """The last run's files, which are no hand-ins even if they lie among them."""
        names = [name for name in self._written if self._is_ours(name)]
        return {(self.folder / name).resolve() for name in (*names, self._record)}

    def left_over(self, names: Collection[str]) -> list[Path]:
        """An earlier run's files that are not among these, and so are out of date."""
        paths = [self.folder / name for name in self._written if name not in names]
        return [path for path in paths if path.exists()]

    def write(
        self,
        files: Mapping[str, str | bytes],
        marked: list[str],
        inputs: Collection[Path],
        overwrite: bool,
    ) -> None:
        """Nothing is written if a file is in the way. `inputs` are never replaced."""
        # A student's text can hold half of a surrogate pair, which UTF-8 cannot.
        contents = {
            name: data if isinstance(data, bytes) else data.encode(errors="replace")
            for name, data in files.items()
        }
        is_begun = False
        try:
            self._check(contents, inputs, overwrite)
            # Grades come first: they are the likeliest to be locked by a spreadsheet.
            for name, content in contents.items():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(content)
                self._written[name] = sha256(content).hexdigest()
                is_begun = True
        except OSError as error:
            raise OddsError(
                f"{error.filename or self.folder} cannot be written: {error.strerror}. "
                "Close it if it is open, or choose another place with --out."
            ) from error
        finally:
            if is_begun:
                record = {"homework": self._homework, "files": self._written, "marked": marked}
                write_all(self.folder, {self._record: json.dumps(record)}, overwrite=True)

    def _check(self, files: Mapping[str, bytes], inputs: Collection[Path], overwrite: bool) -> None:
        protected = {_identity(path) for path in inputs if path.exists()}
        for name, content in files.items():
            if not (path := self.folder / name).exists():
                continue
            if _identity(path) in protected:
                raise OddsError(
                    f"{path} is your gradebook, the key or among the hand-ins, "
                    "and is never replaced. Choose another name with --out."
                )
            if overwrite or path.read_bytes() == content:
                continue
            remedy = "Choose another name with --out, or add --overwrite."
            if not self._is_ours(name):
                raise OddsError(f"{path} has been edited, or was not written by mark. {remedy}")
            if self._last_homework != self._homework:
                raise OddsError(f"{path} holds another homework's results. {remedy}")

    def _is_ours(self, name: str) -> bool:
        try:
            return sha256((self.folder / name).read_bytes()).hexdigest() == self._written.get(name)
        except OSError:
            return False


def _identity(path: Path) -> object:
    """The same for every link to a file, and every spelling of its name."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
